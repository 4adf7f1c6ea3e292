"""The query's frequency in each group, as a chart whose bars lead to their lines."""

from dataclasses import replace
from itertools import chain, groupby, repeat

from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.fields import path_pattern
from wordkin.engine.analyses.groups.frequency import Trend, Trends, frequency_steps
from wordkin.tui.views.declaring import Dial
from wordkin.tui.views.groups import NoGroupsError, is_by_file
from wordkin.tui.views.request import Request, varied
from wordkin.tui.views.table import answering, item_of, pane_of
from wordkin.tui.widgets.bar_chart import MARKS, BarChart, Series
from wordkin.tui.widgets.listing import Cell, Column, Row
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.style import CONTEXT, span


@pane_of.register
def _chart(asked: Trends, request: Request) -> Pane:
    """The first query has the bars, and each of the others a mark or a column."""
    bench = asked.bench
    found, *others = (list(rows) for _, rows in groupby(asked.entries, lambda each: each.query))
    names = [f"{mark} {rows[0].query}".lstrip() for rows, mark in zip(others, chain(MARKS, repeat("")), strict=False)]

    def row(i: int) -> Row:
        each = found[i]
        steps = frequency_steps(each)
        steps[1:1] = (frequency_steps(rows[i])[0] for rows in others)
        cells: list[Cell] = [each.group, f"{each.count:,}", f"{each.documents:,}", f"{each.per_million:,.1f}"]
        cells += [[span(f"{rows[i].per_million:,.1f}", CONTEXT)] for rows in others]
        return Row(cells, replace(item_of(asked, each, request), detail=lambda: steps))

    bars = Series(
        labels=[each.group for each in found],
        values=[each.per_million for each in found],
        label_axis=bench.settings.by or tr("group"),
        value_axis=tr("per million tokens"),
        marks=[[each.per_million for each in rows] for rows in others[: len(MARKS)]],
    )
    columns = [
        Column(bars.label_axis, cursor=True),
        Column(tr("count"), right=True, optional=1),
        Column(tr("docs"), right=True, optional=2),
        Column(tr("per million"), right=True),
        *(Column(name, right=True, most=12) for name in names),
    ]
    chart = BarChart(asked.title(), bars, columns, row)
    if others and bars.is_series:
        more = [tr("F10 draws the others too")] if len(others) > len(MARKS) else []
        chart.legend = [f"█ {found[0].query}", *names[: len(MARKS)], *more]
    return answering(chart, asked)


def trend_field(request: Request) -> str:
    """Files that are named by their year make a trend by year, until other groups are chosen."""
    base = request.base
    return "year" if is_by_file(base) and "year" in path_pattern(base.source).groupindex else base.settings.by


GROUPED_BY = Dial(
    "f7",
    N_("by"),
    "by",
    lists="fields",
    default=trend_field,
    says=lambda request: tr("by {field}", field=trend_field(request) or tr("group")),
)


def trend(request: Request) -> Pane:
    if len(request.base.whole.groups) < 2:
        raise NoGroupsError(tr("A trend runs across groups of documents, and this corpus has only one."))
    return _chart(Trend(varied(request.bench, "by", trend_field(request)), request.text), request)
