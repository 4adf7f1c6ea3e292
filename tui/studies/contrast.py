"""How differently two groups use the query, and the words that they use most differently."""

from functools import partial

import numpy as np
from rich.style import Style

from wordkin import engine
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine import Workbench
from wordkin.engine.groups.keywords import CHANCE
from wordkin.engine.groups.side_by_side import two_sides
from wordkin.engine.worked.contrast import chance_steps, difference_step, passing_by_chance, verdict
from wordkin.engine.worked.groups import p_value
from wordkin.tui.common.columns import of_changes, of_contrast
from wordkin.tui.panels.pins import pin_row
from wordkin.tui.panels.request import Panel, Request, has_query
from wordkin.tui.studies.groups import AGAINST, chosen_group, group_dial, need_groups, opponent
from wordkin.tui.studies.side_by_side import sentences_of_sides
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import ACCENT, BOLD, DIM, PLAIN, UP, bar, cut_names, span

_GROUP = group_dial("f7", N_("group"), "contrast", N_("largest group"))
_UNITS = {"file": N_("files"), "row": N_("rows")}


def _chosen(request: Request) -> tuple[str, str]:
    """Until the dials are turned: the group with the most documents, and the other group or the rest."""
    need_groups(request)
    corpus, against = request.bench.whole, chosen_group(AGAINST, request)
    by_size = np.argsort(-np.bincount(corpus.arrays["document_group"]), kind="stable")
    group = chosen_group(_GROUP, request) or next(corpus.groups[i] for i in by_size if corpus.groups[i] != against)
    return group, opponent(request, group)


def _flags(against: str) -> list[str]:
    return ["--against", against] if against else []


def contrast(request: Request) -> Pane:
    group, against = _chosen(request)
    if not has_query(request):
        raise InputError(tr("Type a word, to see whether two groups use it differently."))
    return _contrast_of(request.bench, request.query, group, against)


def _contrast_of(bench: Workbench, query: str, group: str, against: str) -> Listing:
    found = engine.contrast(bench, query, group, against, None)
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
    title = tr("contrast of {query}", query=brief(query))
    above = [[span(verdict(found), BOLD)], [span(chance_steps(found)[0], DIM)]]
    listing = Listing(title, columns, len(found.contexts), row, above=above, order=(group, against))
    listing.result = lambda: of_contrast(found)
    listing.command = ["contrast", query, group], _flags(against)
    return listing


def changes(request: Request) -> Pane:
    bench = request.bench
    group, against = _chosen(request)
    found = engine.changes(bench, group, against, None)
    places = {each.word: place for place, each in enumerate(found)}

    def row(i: int) -> Row:
        each = found[i]
        texts = each.rank, each.word, f"{each.count:,}", f"{each.drop:z.3f}", p_value(each.p)
        cells: list[Cell] = [[span(text, DIM if each.p > CHANCE else PLAIN)] for text in texts]
        evidence = partial(_contrast_of, bench, each.word, group, against)
        drawn = partial(bar, max(0, each.drop) / (abs(found[0].drop) or 1))
        return Row([*cells, drawn], Item(partial(chance_steps, each), evidence, each.word))

    columns = [
        Column(right=True),
        Column(tr("word"), cursor=True, most=16),
        *(Column(name, right=True) for name in (tr("count"), tr("drop"), tr("p"))),
        Column(flex=1, least=3, optional=1),
    ]
    names = cut_names([group, against or tr("the rest")], 15)
    title = tr("changes in {group} against {against}", group=names[0], against=names[1])
    start = next((places[word] for word in request.own_words if word in places), None)
    listing = Listing(title, columns, len(found), row, start=start, order=(group, against))
    listing.above.append([span(passing_by_chance(found), BOLD)])
    if pinned := request.pinned:
        why = tr("{word} is too rare on one side or both to be tested.", word=pinned)
        pin_row(listing, pinned, places.get(pinned), lambda: [why])
    listing.result = lambda: of_changes(found)
    listing.command = ["changes", group], _flags(against)
    return listing


CONTRAST = Panel("contrast", N_("contrast"), contrast, (_GROUP, AGAINST), needs_text=True, wide=True, reads="phrase")
CHANGES = Panel("changes", N_("changes"), changes, (_GROUP, AGAINST), needs_text=True, wide=True, reads=None)
