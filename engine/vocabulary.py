"""Which row each word has, and what to say when it has none."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from wordkin.corpus.corpus import Array
from wordkin.corpus.errors import InputError, brief
from wordkin.engine.workbench import Workbench, stage


class UnknownWordError(InputError):
    def __init__(self, word: str, suggestions: list[str]) -> None:
        hint = f" Did you mean {', '.join(map(brief, suggestions[:3]))}?" if suggestions else ""
        super().__init__(f'"{brief(word)}" is not in the corpus.{hint}')
        self.word, self.suggestions = word, suggestions


@dataclass(frozen=True)
class Vocabulary:
    """All but the stop words, most frequent first.

    --min-count and --max-words keep a prefix, so a word has the same row in every matrix.
    """

    words: list[str]
    counts: Array
    ids: Array  # of each row, in the corpus
    rows: Array  # of each corpus id, or −1 for a stop word


@stage("stop_words")
def vocabulary(bench: Workbench) -> Vocabulary:
    corpus = bench.corpus
    ids = np.argsort(-corpus.counts, kind="stable")
    if stopped := [corpus.ids[word] for word in bench.settings.stop_words if word in corpus.ids]:
        ids = ids[~np.isin(ids, stopped)]
    rows = np.full(len(corpus.words), -1, np.int32)
    rows[ids] = np.arange(len(ids))
    return Vocabulary(np.array(corpus.words, object)[ids].tolist(), corpus.counts[ids], ids, rows)


@stage(vocabulary, "min_count", "max_words")
def context_size(bench: Workbench) -> int:
    """How many words the co-occurrence matrix has."""
    frequent = np.count_nonzero(vocabulary(bench).counts >= bench.settings.min_count)
    return min(int(frequent), bench.settings.max_words)


@stage(vocabulary)
def code_point_order(bench: Workbench, size: int) -> Array:
    """The first `size` rows by descending code point, which is how ties are broken."""
    return np.array(sorted(range(size), key=vocabulary(bench).words.__getitem__, reverse=True), int)


def word_id(bench: Workbench, word: str) -> int:
    if word not in bench.corpus.ids:
        raise UnknownWordError(word, suggestions(bench, word))
    return bench.corpus.ids[word]


def row_of(bench: Workbench, word: str) -> int:
    row = int(vocabulary(bench).rows[word_id(bench, word)])
    if row < 0:
        raise InputError(f'"{brief(word)}" is a stop word (--stop-words), so it is in no matrix.')
    return row


def context_row_of(bench: Workbench, word: str) -> int:
    row, settings = row_of(bench, word), bench.settings
    if row < context_size(bench):
        return row
    count = int(vocabulary(bench).counts[row])
    if count < settings.min_count:
        times = "once" if count == 1 else f"{count:,} times"
        why = f"occurs {times}, so --min-count {settings.min_count} trims it"
    else:
        why = f"is number {row + 1:,} by frequency, so --max-words {settings.max_words} trims it"
    raise InputError(f'"{brief(word)}" {why} from the co-occurrence matrix.')


def completions(bench: Workbench, typed: str, limit: int) -> list[str]:
    return list(islice((word for word in vocabulary(bench).words if word.startswith(typed)), limit))


def suggestions(bench: Workbench, typed: str, limit: int = 50) -> list[str]:
    """Completions and near spellings, each kind with the most frequent first."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    words = vocabulary(bench).words
    if len(longer := completions(bench, typed, limit)) == limit:
        return longer
    slips = min(2, (len(typed) + 1) // 3)
    near = extract(typed, words, scorer=OSA.distance, score_cutoff=slips, limit=limit)
    # A Chinese character is a part of a word, not a letter, so it is looked for anywhere.
    inside = [] if typed.isascii() else list(islice((word for word in words if typed in word), limit))
    return list(dict.fromkeys([*longer, *inside, *(word for word, _, _ in near)]))[:limit]
