"""The query's frequency in each group, as a chart whose bars lead to their lines."""

from dataclasses import replace

from wordkin import engine
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import tr
from wordkin.engine.analyses.groups.frequency import Trend, frequency_steps
from wordkin.tui.views.request import Request, has_query
from wordkin.tui.views.table import answering, item_of, pane_of
from wordkin.tui.widgets.bar_chart import BarChart, Series
from wordkin.tui.widgets.listing import Cell, Column, Row
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.style import CONTEXT, span


@pane_of.register
def _chart(asked: Trend, request: Request) -> Pane:
    if not has_query(request):
        raise InputError(tr("Type a word, a pattern such as whale* or a phrase, to see how often each group uses it."))
    bench, query = request.bench, request.query
    found = asked.entries
    pinned = engine.frequency(bench, request.pinned) if request.pinned else []

    def row(i: int) -> Row:
        each = found[i]
        steps = frequency_steps(each, brief(query))
        cells: list[Cell] = [each.group, f"{each.count:,}", f"{each.documents:,}", f"{each.per_million:,.1f}"]
        if request.pinned:
            steps.insert(1, frequency_steps(pinned[i], request.pinned)[0])
            cells.append([span(f"{pinned[i].per_million:,.1f}", CONTEXT)])
        return Row(cells, replace(item_of(asked, each, request), detail=lambda: steps))

    bars = Series(
        labels=[each.group for each in found],
        values=[each.per_million for each in found],
        label_axis=bench.settings.by or tr("group"),
        value_axis=tr("per million tokens"),
        marks=[each.per_million for each in pinned],
    )
    columns = [
        Column(bars.label_axis, cursor=True),
        Column(tr("count"), right=True, optional=1),
        Column(tr("docs"), right=True, optional=2),
        Column(tr("per million"), right=True),
        *([Column(f"◇ {request.pinned}", right=True, most=12)] if request.pinned else []),
    ]
    chart = BarChart(tr("frequency of {query}", query=brief(query)), bars, columns, row)
    return answering(chart, asked)
