"""What a view offers when it has no answer: other words, or the things that would help."""

import re
from collections.abc import Sequence
from functools import partial

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.engine.pipeline.vocabulary import UnknownWordError, completions, vocabulary
from wordkin.tui.views.documents import word_lines_page
from wordkin.tui.views.request import Request
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import DIM, Line, bar, span


def rank_cell(rank: int, tied: bool) -> Line:
    return [span(f"{rank}{'=' if tied else ' '}", DIM)]


def word_choices(request: Request, title: str, words: Sequence[str], replacing: str = "", note: str = "") -> Listing:
    bench = request.bench
    corpus = bench.corpus
    peak = max((int(corpus.counts[corpus.ids[word]]) for word in words[:50]), default=1) or 1

    def row(i: int) -> Row:
        word = words[i]
        count = int(corpus.counts[corpus.ids[word]])
        query, found = re.subn(rf"(?is)(.*){re.escape(replacing)}", lambda head: head[1] + word, request.query, count=1)
        share = ngettext(
            "{word} is {times:,} of the {count:,} token",
            "{word} is {times:,} of the {count:,} tokens",
            corpus.size,
            word=brief(word),
            times=count,
        )
        steps = [share, tr("Choose a word with ↑ ↓, and enter makes it the query.")]
        item = Item(
            lambda: steps,
            partial(word_lines_page, bench, word, [share]),
            word,
            query=query if found and replacing else word,
        )
        return Row([request.named(word), f"{count:,}", partial(bar, count / peak)], item)

    columns = [Column(tr("word"), cursor=True), Column(tr("count"), right=True), Column(flex=1, least=3, optional=1)]
    return Listing(title, columns, len(words), row, above=[note] if note else [])


def frequent_words(request: Request) -> Pane:
    words = vocabulary(request.bench).words
    return word_choices(request, tr("frequent words"), words, note="" if words else tr("Every word is a stop word."))


def instead(request: Request, error: InputError) -> Listing:
    """What a list shows when the query has no answer: why, and other words to try."""
    if isinstance(error, UnknownWordError):
        if error.group:
            note = str(error)
        elif error.suggestions:
            note = tr('"{word}" is not in the corpus.', word=brief(error.word))
        else:
            note = tr('"{word}" is not in the corpus, nor is anything like it.', word=brief(error.word))
        title = tr("completions and near spellings")
        if error.suggestions:
            return word_choices(request, title, error.suggestions, replacing=error.word, note=note)
        return word_choices(request, tr("frequent words"), vocabulary(request.bench).words, note=note)
    if longer := longer_words(request):
        return word_choices(request, tr("longer words"), longer, replacing=request.words[-1], note=str(error))
    return word_choices(request, tr("frequent words"), vocabulary(request.bench).words, note=str(error))


_REMEDIES = {
    "by": N_("Group the documents by a field, or cut the text into equal parts"),
    "groups": N_("Choose other groups"),
    "open": N_("Open another corpus"),
    "menu": N_("Change a setting"),
}


def refusal(title: str, error: InputError, *remedies: str) -> Listing:
    """Why a view cannot answer, above the things that would let it."""

    def row(i: int) -> Row:
        return Row([tr(_REMEDIES[remedies[i]])], Item(remedy=remedies[i]))

    return Listing(title, [Column(cursor=True, most=76)], len(remedies), row, above=["", str(error), ""])


def longer_words(request: Request) -> list[str]:
    if not (request.typed and request.words) or request.patterns:
        return []
    typed = request.words[-1]
    return [word for word in completions(request.bench, typed, 20) if word != typed]
