"""The query's frequency in each group, as a chart whose bars lead to their lines."""

from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.engine.groups.frequency import Frequency
from wordkin.engine.worked.groups import frequency_steps
from wordkin.tui.common.columns import of_frequencies
from wordkin.tui.panels.documents import concordance_listing
from wordkin.tui.panels.request import Panel, Request, has_query
from wordkin.tui.studies.chart import Bars, Chart
from wordkin.tui.widgets.listing import Cell, Column, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import BOLD, CONTEXT, DIM, span


def frequency(request: Request) -> Pane:
    if not has_query(request):
        raise InputError(tr("Type a word, a pattern such as whale* or a phrase, to see how often each group uses it."))
    bench, query = request.bench, request.query
    found = engine.frequency(bench, query)
    pinned = engine.frequency(bench, request.pinned) if request.pinned else []

    def row(i: int) -> Row:
        each = found[i]
        steps = frequency_steps(each, brief(query))
        cells: list[Cell] = [each.group, f"{each.count:,}", f"{each.documents:,}", f"{each.per_million:,.1f}"]
        if request.pinned:
            steps.insert(1, frequency_steps(pinned[i], request.pinned)[0])
            cells.append([span(f"{pinned[i].per_million:,.1f}", CONTEXT)])
        return Row(cells, Item(lambda: steps, partial(_lines_page, request, each, len(found) > 1)))

    bars = Bars(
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
    chart = Chart(tr("frequency of {query}", query=brief(query)), bars, columns, row)
    if len(bench.whole.groups) < 2:
        advice = tr("This is one group. Open several files, or group by a field (ctrl+f).")
        chart.above.append([span(advice, DIM)])
    chart.result = lambda: of_frequencies(found)
    chart.command = ["frequency", query], []
    return chart


def _lines_page(request: Request, each: Frequency, among_others: bool) -> Pane:
    bench = request.bench.using(group=each.group) if among_others else request.bench
    found = engine.concordance(bench, request.query) if each.count else []
    title = ngettext(
        "{query} in {group} · {count:,} line",
        "{query} in {group} · {count:,} lines",
        len(found),
        query=brief(request.query),
        group=each.group,
    )
    page = concordance_listing(bench, title, found, [])
    page.above = [*([span(step, BOLD)] for step in frequency_steps(each, brief(request.query))), ""]
    return page


FREQUENCY = Panel("frequency", N_("frequency"), frequency, needs_text=True, wide=True, reads="phrase")
