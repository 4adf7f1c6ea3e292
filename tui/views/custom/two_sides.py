"""Two groups side by side: each word or context between its two scores."""

from dataclasses import replace
from functools import partial

from rich.style import Style

from wordkin.corpus.base.messages import N_, tr
from wordkin.engine import Workbench
from wordkin.engine.analyses.groups.contrast import UsageContrast, chance_steps, difference_step, verdict
from wordkin.engine.analyses.groups.side_by_side import CollocatesAgainst, two_sides
from wordkin.engine.analyses.words.collocates import Collocate, collocate_steps
from wordkin.engine.pipeline.query import one_term
from wordkin.engine.worked.measures import MEASURES
from wordkin.tui.views.request import Request
from wordkin.tui.views.sentences import sentences_page
from wordkin.tui.views.table import answering, pane_of
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import ACCENT, BOLD, DIM, UP, cut_names, span


@pane_of.register
def _collocates(asked: CollocatesAgainst, request: Request) -> Pane:
    query, measure, found = asked.query, asked.measure, asked.entries
    sides = two_sides(asked.bench, asked.against)
    names = cut_names(list(asked.names.values()), 15)
    peak = max((each.score for pair in found[:2] for each in (pair.here, pair.against) if each), default=1) or 1

    def row(i: int) -> Row:
        pair = found[i]
        steps = [f"{name}: {_step(each, measure)}" for name, each in zip(names, (pair.here, pair.against), strict=True)]
        evidence = partial(sentences_of_sides, sides, names, query, pair.word, (bool(pair.here), bool(pair.against)))
        cells = [*_cells(pair.here, peak, ACCENT)[::-1], pair.word, *_cells(pair.against, peak, UP)]
        return Row(cells, Item(lambda: steps, evidence, pair.word))

    label = tr(MEASURES[measure].label)
    columns = [
        Column(names[0], right=True, flex=1, least=8, marked=True),
        Column(label, right=True),
        Column(tr("count"), right=True, gap=3),
        Column(tr("word"), cursor=True, least=10, most=16),
        Column(tr("count"), right=True),
        Column(label, right=True),
        Column(names[1], flex=1, least=8, marked=True),
    ]
    listing = Listing(asked.title(), columns, len(found), row, order=(names, measure))
    listing.legend = [tr("· no collocate on that side")]
    return answering(listing, asked)


def _cells(each: Collocate | None, peak: float, style: Style) -> list[Cell]:
    if each is None:
        return [[span("·", DIM)], [span("·", DIM)], ""]
    share = min(1.0, max(0.0, each.score / peak))
    return [str(each.count), f"{each.score:z.2f}", lambda width: [span("━" * round(share * width), style)]]


def _step(each: Collocate | None, measure: str) -> str:
    return collocate_steps(each, measure)[0] if each else tr("It is no collocate here.")


def sentences_of_sides(
    sides: tuple[Workbench, Workbench], names: list[str], query: str, context: str, met: tuple[bool, bool]
) -> Pane:
    """Those of the first side, and then those of the second."""
    rows = [
        (name, sentences_page(bench.using(decay="flat"), one_term(bench, query), context))
        for bench, name, meets in zip(sides, names, met, strict=True)
        if meets
    ]
    first = rows[0][1]

    def row(i: int) -> Row:
        name, page = rows[0] if i < first.count else rows[1]
        each = page.row(i if i < first.count else i - first.count)
        return Row([name, *each.cells], replace(each.item, doc=None))  # a side numbers its own documents

    columns = [Column(tr("group"), most=12), *first.columns]
    return Listing(first.title, columns, sum(page.count for _, page in rows), row)


_UNITS = {"file": N_("files"), "row": N_("rows")}


@pane_of.register
def _contrast(asked: UsageContrast, request: Request) -> Pane:
    bench, query, group, against = asked.bench, asked.query, asked.of, asked.against
    found = asked.result(None)
    sides = two_sides(bench.using(group=group), against)
    names = cut_names([group, against or tr("the rest")], 15)
    peak = max(max(each.weights) for each in found.contexts[:100])

    def weight_bar(weight: float, style: Style) -> Cell:
        return lambda width: [span("━" * round(min(1, weight / peak) * width), style)]

    def row(i: int) -> Row:
        each = found.contexts[i]
        here, there = each.units
        cells: list[Cell] = [
            weight_bar(each.weights[0], ACCENT),
            f"{here:,}",
            each.context,
            f"{there:,}",
            weight_bar(each.weights[1], UP),
            [span(f"{each.difference:+z.3f}", ACCENT if each.difference > 0 else UP)],
        ]
        steps = [difference_step(each, names), *chance_steps(found)[::-1]]
        evidence = partial(sentences_of_sides, sides, names, query, each.context, (here > 0, there > 0))
        return Row(cells, Item(lambda: steps, evidence, each.context))

    columns = [
        Column(names[0], right=True, flex=1, least=8, marked=True),
        Column(tr(_UNITS[found.unit]), right=True, gap=3),
        Column(tr("context"), cursor=True, least=10, most=16),
        Column(tr(_UNITS[found.unit]), right=True),
        Column(names[1], flex=1, least=8, marked=True),
        Column(tr("difference"), right=True),
    ]
    title = asked.title()
    above = [[span(verdict(found), BOLD)], [span(chance_steps(found)[0], DIM)]]
    listing = Listing(title, columns, len(found.contexts), row, above=above, order=(group, against))
    return answering(listing, asked)
