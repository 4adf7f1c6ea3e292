"""The query's collocates in two groups: each word between its two scores."""

from dataclasses import replace
from functools import partial

from rich.style import Style

from wordkin import engine
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine import Workbench
from wordkin.engine.analyses.collocates import Collocate
from wordkin.engine.groups.side_by_side import two_sides
from wordkin.engine.pipeline.query import one_term
from wordkin.engine.worked import scores
from wordkin.engine.worked.measures import MEASURES
from wordkin.tui.common.columns import of_collocate_pairs
from wordkin.tui.panels.evidence import sentences_page
from wordkin.tui.panels.request import Dial, Request, has_query
from wordkin.tui.studies.groups import AGAINST, chosen_group, group_dial, need_groups, opponent
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import ACCENT, DIM, UP, cut_names, span

GROUP = group_dial("f7", N_("group"), "collocates", N_("most hits"))


def side_by_side(request: Request, measure_dial: Dial) -> Pane:
    need_groups(request)
    if not has_query(request):
        raise InputError(tr("Type a word, to see its collocates in two groups side by side."))
    query, measure = request.query, measure_dial.value(request)
    group, against = _chosen(request)
    sides = two_sides(request.bench.using(group=group), against)
    names = cut_names([group, against or tr("the rest")], 15)
    found = engine.collocates_against(sides[0], query, against, measure, None)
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
    title = tr("collocates of {query} in two groups", query=brief(query))
    listing = Listing(title, columns, len(found), row, order=(group, against, measure))
    if not found:
        listing.above.append(tr("It has no collocates on either side. Lower min pair count (ctrl+p)."))
    listing.result = lambda: of_collocate_pairs(found)
    if not request.bench.settings.group:  # the command would add the filter's groups to the first side
        other = ["--against", against] if against else ["--against-rest"]
        listing.command = ["collocates", query], ["--group", group, *other, "--measure", measure]
    return listing


def _chosen(request: Request) -> tuple[str, str]:
    """Until the dials are turned: the group that uses the query most, and the other group or the rest."""
    group, against = chosen_group(GROUP, request), chosen_group(AGAINST, request)
    if not group:
        counted = engine.frequency(request.bench, request.query)
        group = max(counted, key=lambda each: (each.group != against, each.count)).group
    return group, opponent(request, group)


def _cells(each: Collocate | None, peak: float, style: Style) -> list[Cell]:
    if each is None:
        return [[span("·", DIM)], [span("·", DIM)], ""]
    share = min(1.0, max(0.0, each.score / peak))
    return [str(each.count), f"{each.score:z.2f}", lambda width: [span("━" * round(share * width), style)]]


def _step(each: Collocate | None, measure: str) -> str:
    return scores.collocate_steps(each, measure)[0] if each else tr("It is no collocate here.")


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
