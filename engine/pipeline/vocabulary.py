"""Which row each word has, and what to say when it has none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Literal

import numpy as np

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.layers.stopping import matches, stop_patterns, stopped_ids
from wordkin.engine.numeric.ranking import items_of
from wordkin.engine.numeric.spellings import EDGE, JoinedWords
from wordkin.engine.pipeline.workbench import Workbench, stage


class UnknownWordError(InputError):
    def __init__(self, word: str, suggestions: list[str], group: str = "") -> None:
        """`group` names the groups in use, if only other groups hold the word."""
        if group:
            message = N_('"{word}" is only in other groups, not in {group}.')
        elif suggestions:
            message = N_('"{word}" is not in the corpus. Did you mean {suggestions}?')
        else:
            message = N_('"{word}" is not in the corpus.')
        super().__init__(
            tr(message, word=brief(word), group=brief(group), suggestions=", ".join(map(brief, suggestions[:3])))
        )
        self.word = word
        self.suggestions = suggestions
        self.group = group


@dataclass(frozen=True)
class Vocabulary:
    """All but the stop words, most frequent first.

    --min-count and --max-words keep a prefix, so a word has the same row in every matrix.
    """

    spellings: Sequence[str] = field(metadata={"shared": True})  # by corpus id
    counts: Array
    ids: Array  # of each row, in the corpus
    rows: Array  # of each corpus id, or −1 for a stop word

    def word(self, row: int) -> str:
        return self.spellings[int(self.ids[row])]

    def first(self, size: int) -> list[str]:
        return list(map(self.spellings.__getitem__, self.ids[:size].tolist()))

    @cached_property
    def words(self) -> list[str]:
        return self.first(len(self.ids))


@stage("stop_words")
def vocabulary(bench: Workbench) -> Vocabulary:
    corpus = bench.corpus
    ids = np.argsort(-corpus.counts, kind="stable")
    stopped = stopped_ids(corpus, bench.settings.stop_words)
    if stopped:
        ids = ids[~np.isin(ids, stopped)]
    rows = np.full(len(corpus.words), -1, np.int32)
    rows[ids] = np.arange(len(ids))
    return Vocabulary(spellings=corpus.words, counts=corpus.counts[ids], ids=ids, rows=rows)


@stage("stop_words")
def idle_stop_patterns(bench: Workbench) -> list[str]:
    corpus = bench.layered
    return [each for each in stop_patterns(corpus, bench.settings.stop_words) if not matches(corpus, each)]


@stage(vocabulary, "min_count", "max_words")
def context_size(bench: Workbench) -> int:
    """How many words the co-occurrence matrix has."""
    frequent = np.count_nonzero(vocabulary(bench).counts >= bench.settings.min_count)
    return min(int(frequent), bench.settings.max_words)


def context_kind(bench: Workbench) -> Literal["word", "document"]:
    """What the columns of the co-occurrence matrix are. A table of counts brings its own."""
    return "word" if bench.corpus.table is None else "document"


@stage(vocabulary)
def code_point_order(bench: Workbench, size: int) -> Array:
    """The first `size` rows by descending code point, which is how ties are broken."""
    return np.array(sorted(range(size), key=vocabulary(bench).first(size).__getitem__, reverse=True), int)


def word_id(bench: Workbench, word: str) -> int:
    if word not in bench.corpus.ids:
        group = ", ".join(bench.settings.filters) if word in bench.source.ids else ""
        raise UnknownWordError(word, suggestions(bench, word), group)
    return bench.corpus.ids[word]


def row_of(bench: Workbench, word: str) -> int:
    row = int(vocabulary(bench).rows[word_id(bench, word)])
    if row < 0:
        raise InputError(
            tr('"{word}" is a stop word (--stop-words or --stop), so it is in no matrix.', word=brief(word))
        )
    return row


def context_row_of(bench: Workbench, word: str) -> int:
    row = row_of(bench, word)
    if row >= context_size(bench):
        raise InputError(_why_trimmed(bench, brief(word), row))
    return row


def _why_trimmed(bench: Workbench, word: str, row: int) -> str:
    settings = bench.settings
    count = int(vocabulary(bench).counts[row])
    if count >= settings.min_count:
        return tr(
            '"{word}" is number {rank:,} by frequency, so --max-words {limit} trims it from the co-occurrence matrix.',
            word=word,
            rank=row + 1,
            limit=settings.max_words,
        )
    if context_size(bench):
        return ngettext(
            '"{word}" occurs once, so --min-count {limit} trims it from the co-occurrence matrix.',
            '"{word}" occurs {count:,} times, so --min-count {limit} trims it from the co-occurrence matrix.',
            count,
            word=word,
            limit=settings.min_count,
        )
    return ngettext(
        '"{word}" occurs once, so --min-count {limit} trims it from the co-occurrence matrix, like every other word.',
        '"{word}" occurs {count:,} times, so --min-count {limit} trims it from the co-occurrence matrix, '
        "like every other word.",
        count,
        word=word,
        limit=settings.min_count,
    )


@stage(vocabulary)
def _spellings(bench: Workbench) -> JoinedWords:
    return JoinedWords.of(vocabulary(bench).words)


def completions(bench: Workbench, typed: str, limit: int) -> list[str]:
    words = vocabulary(bench).words
    return [words[row] for row in _spellings(bench).holding(EDGE + typed, limit)]


def suggestions(bench: Workbench, typed: str, limit: int = 50) -> list[str]:
    """Completions and near spellings, each kind with the most frequent first."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    found = completions(bench, typed, limit)
    if len(found) < limit:
        words, spellings = vocabulary(bench).words, _spellings(bench)
        slips = min(2, (len(typed) + 1) // 3)
        if not typed.isascii():  # a Chinese character is a part of a word, so it is looked for anywhere
            found += [words[row] for row in spellings.holding(typed, limit)]
        alike = list(compress(words, (abs(spellings.lengths - len(typed)) <= slips).tolist()))
        found += [word for word, _, _ in extract(typed, alike, scorer=OSA.distance, score_cutoff=slips, limit=limit)]
    return list(dict.fromkeys(found))[:limit]


def word_rows(bench: Workbench) -> Callable[[str], int]:
    """Each word's row, or −1 if it has none."""
    ids, rows = bench.corpus.ids, vocabulary(bench).rows
    return lambda word: int(rows[ids[word]]) if word in ids else -1


def place_in(bench: Workbench, found: Sequence[object], word: str) -> int | None:
    """Where a word stands in a whole ranked list, without making its entries."""
    at = np.flatnonzero(items_of(found) == word_rows(bench)(word))
    return int(at[0]) if len(at) else None
