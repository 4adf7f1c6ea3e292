"""The senses of the query, each with its own neighbours and lines."""

from dataclasses import replace
from functools import cache, partial

from wordkin import engine
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.engine.analyses.words.senses import Sense, Senses, sense_steps
from wordkin.tui.views.documents import concordance_listing
from wordkin.tui.views.request import Request
from wordkin.tui.views.table import pane_of, plain_list
from wordkin.tui.widgets.listing import Row
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.style import BOLD, CONTEXT, DIM, WORD, Line, score, span

_NEIGHBOURS = 6
_LINES = 4  # under the list; the page of a sense has all


@pane_of.register
def _with_lines(asked: Senses, request: Request) -> Pane:
    bench, query, found = asked.bench, asked.query, asked.entries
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
        lines = concordance_listing(bench, title, each.lines, query, request.pins)
        contexts = tr("contexts: {words}", words=", ".join(each.contexts) or tr("none"))
        lines.above = [
            *([span(step, BOLD)] for step in sense_steps(bench, each, found)),
            contexts,
            nearest(i, True),
            "",
        ]
        return lines

    listing = plain_list(asked, request)
    plain = listing.row

    @cache
    def row(i: int) -> Row:
        return replace(plain(i), item=replace(plain(i).item, evidence=partial(page, i)))

    listing.row = row
    listing.below = lambda i: [nearest(i, False), "", *_typical(found[i])]
    return listing


def _typical(sense: Sense) -> list[Line]:
    return [
        [span("· ", DIM), span(each.left), span(each.word, WORD), span(each.right)] for each in sense.lines[:_LINES]
    ]
