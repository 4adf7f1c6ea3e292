"""The sentences in which a context falls in the window of a word."""

from functools import partial

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.engine import Workbench
from wordkin.engine.analyses.text.excerpts import sentences
from wordkin.engine.formulas.notation import number
from wordkin.engine.pipeline import occurrences
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.places import term_meetings
from wordkin.tui.views.documents import document_page, short_source, source_cell
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item
from wordkin.tui.widgets.style import (
    BOLD,
    CONTEXT,
    PLAIN,
    WINDOW,
    WORD,
    Line,
    fit,
    span,
    width_of,
)

_ROLES = {"": PLAIN, "window": WINDOW, "word": WORD + WINDOW, "context": CONTEXT + WINDOW}


def sentences_page(bench: Workbench, word: str, context: str) -> Listing:
    bench.corpus.need_running_text(N_("Showing sentences needs running text, and {name} is a table of counts."))
    met = term_meetings(bench, word, context)
    if len(met.positions):
        lead = ngettext(
            "{count:,} meeting, with a total weight of {weight}",
            "{count:,} meetings, with a total weight of {weight}",
            len(met.positions),
            weight=number(float(met.weights.sum())),
        )
    elif is_pattern(bench.lexicon, word):
        lead = tr("They never meet in a window.")
    else:
        met = occurrences.closest(bench, word, context, "both")
        if len(met.positions):
            lead = tr("They never meet in a window. Here they come nearest:")
        else:
            lead = tr("They never meet in a window. No document holds both.")
    found = sentences(bench, met)

    def row(i: int) -> Row:
        each = found[i]
        if each.offset > 0:
            where = N_("{source}: {context} is {distance} to the right of {word}, which counts {weight}")
        else:
            where = N_("{source}: {context} is {distance} to the left of {word}, which counts {weight}")
        step = tr(
            where,
            source=short_source(each.source),
            context=brief(context),
            distance=abs(each.offset),
            word=brief(word),
            weight=number(each.weight),
        )
        item = Item(lambda: [step], partial(document_page, bench, each.doc - 1, [word], int(met.positions[i])))
        return Row(
            [source_cell(bench.corpus, each.doc - 1, each.source), number(each.weight), partial(_centred, each.parts)],
            item,
        )

    columns = [Column(tr("source"), cursor=True, most=20), Column(tr("weight"), right=True), Column(flex=1, least=20)]
    legend = [
        span(f"{lead}   ", BOLD),
        span(tr("word"), _ROLES["word"]),
        span(" "),
        span(tr("context"), _ROLES["context"]),
        span(" "),
        span(tr("window"), WINDOW),
    ]
    title = tr("{context} in the window of {word}", context=context, word=word)
    return Listing(title, columns, len(found), row, above=[legend])


def _centred(parts: list[tuple[str, str]], width: int) -> Line:
    """Cut the start of a long sentence so that the word and its context stay in view."""
    line = [span(text, _ROLES[role]) for text, role in parts]
    marked = [i for i, (_, role) in enumerate(parts) if role in ("word", "context")] or [0]
    before, rest = line[: marked[0]], line[marked[0] :]
    room = max(width - width_of(rest), (width - width_of(line[marked[0] : marked[-1] + 1])) // 2, 1)
    return fit(before, min(room, width_of(before)), right=True) + rest
