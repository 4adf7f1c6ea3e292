"""The senses of the query, each with its own neighbours and lines."""

from functools import partial

from wordkin import engine
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.engine.trust.senses import Sense
from wordkin.engine.worked.senses import sense_steps
from wordkin.tui.common.columns import of_senses
from wordkin.tui.panels.documents import concordance_listing
from wordkin.tui.panels.request import Panel, Request
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import BOLD, CONTEXT, DIM, WORD, Line, score, span

_NEIGHBOURS = 6
_LINES = 4  # under the list; the page of a sense has all


def senses(request: Request) -> Pane:
    bench, query = request.bench, request.query
    found = engine.senses(bench, query)
    neighbours = [engine.sense_neighbours(bench, query, each.sense, _NEIGHBOURS) for each in found]

    def nearest(i: int, scored: bool) -> Line:
        words = [f"{each.word} {score(each.score)}" if scored else each.word for each in neighbours[i]]
        return [span(tr("neighbours: {words}", words=", ".join(words) or tr("none")), CONTEXT)]

    def page(i: int) -> Pane:
        each = found[i]
        title = ngettext(
            "sense {sense} of {query} · {count:,} line",
            "sense {sense} of {query} · {count:,} lines, the most typical first",
            each.count,
            sense=each.sense,
            query=query,
        )
        lines = concordance_listing(bench, title, each.lines, request.words, request.pinned)
        contexts = tr("contexts: {words}", words=", ".join(each.contexts) or tr("none"))
        lines.above = [
            *([span(step, BOLD)] for step in sense_steps(bench, each, found)),
            contexts,
            nearest(i, True),
            "",
        ]
        return lines

    def row(i: int) -> Row:
        each = found[i]
        item = Item(partial(sense_steps, bench, each, found), partial(page, i))
        return Row([str(each.sense), f"{each.share:.0%}", " ".join(each.contexts)], item)

    below: list[list[Line | str]] = [[nearest(i, False), "", *_typical(each)] for i, each in enumerate(found)]
    columns = [
        Column(right=True, cursor=True),
        Column(tr("share"), right=True),
        Column(tr("contexts"), flex=1, least=10),
    ]
    title = tr("senses of {query}", query=query)
    listing = Listing(
        title,
        columns,
        len(found),
        row,
        above=[[span(tr("This finds topics and misses rare senses."), DIM)]],
        below=lambda i: below[i],
    )
    listing.result = lambda: of_senses(found)
    listing.command = ["senses", query], []
    return listing


def _typical(sense: Sense) -> list[Line]:
    return [
        [span("· ", DIM), span(each.left), span(each.word, WORD), span(each.right)] for each in sense.lines[:_LINES]
    ]


SENSES = Panel("senses", N_("senses"), senses, needs_text=True, reads="phrase")
