"""Words to choose from, when the query has no answer."""

import re
from collections.abc import Sequence
from functools import partial

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import ngettext, tr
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
        return Row([word, f"{count:,}", partial(bar, count / peak)], item)

    columns = [Column(tr("word"), cursor=True), Column(tr("count"), right=True), Column(flex=1, least=3, optional=1)]
    return Listing(title, columns, len(words), row, above=[note] if note else [])


def frequent_words(request: Request) -> Pane:
    words = vocabulary(request.bench).words
    return word_choices(request, tr("frequent words"), words, note="" if words else tr("Every word is a stop word."))


def instead(request: Request, error: InputError) -> Pane:
    """What a list shows when the query has no answer: why, and other words to try."""
    if isinstance(error, UnknownWordError):
        if error.group:
            note = str(error)
        elif error.suggestions:
            note = tr('"{word}" is not in the corpus.', word=brief(error.word))
        else:
            note = tr('"{word}" is not in the corpus, nor is anything like it.', word=brief(error.word))
        title = tr("completions and near spellings")
        return word_choices(request, title, error.suggestions, replacing=error.word, note=note)
    last = request.words[-1] if request.words else ""
    return word_choices(request, tr("no list"), longer_words(request), replacing=last, note=str(error))


def longer_words(request: Request) -> list[str]:
    if not (request.typed and request.words) or request.patterns:
        return []
    typed = request.words[-1]
    return [word for word in completions(request.bench, typed, 20) if word != typed]
