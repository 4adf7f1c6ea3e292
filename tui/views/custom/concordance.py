"""The concordance, under a strip that shows where its hits fall."""

from functools import partial

from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.text.concordance import Concordance, dispersion
from wordkin.engine.numeric import viewport
from wordkin.tui.views.documents import (
    concordance_listing,
)
from wordkin.tui.views.request import Request
from wordkin.tui.views.table import answering, pane_of
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.style import DIM, WORD, Line, span, width_of


@pane_of.register
def concordance(asked: Concordance, request: Request) -> Pane:
    listing = concordance_listing(asked.bench, asked.title(), asked.entries, asked.query, request.pins)
    listing.aside = ngettext("{count:,} line", "{count:,} lines", len(asked.entries))
    listing.legend = [tr("· ▁▄█ no, few and many hits in each stretch of the corpus")]
    if asked.entries:
        listing.above.append(partial(_strip, dispersion(asked.bench, asked.query)))
    return answering(listing, asked)


def _strip(hits: Array, width: int) -> Line:
    start = [span(tr("start"), DIM), span(" ")]
    end = [span(" "), span(tr("end"), DIM)]
    counts = viewport.rebin(hits, max(1, width - width_of(start + end)))
    levels = (-(-counts * 8 // counts.max())).tolist()  # rounded up, so that a single hit shows
    return [*start, *(span("·▁▂▃▄▅▆▇█"[level], WORD if level else DIM) for level in levels), *end]
