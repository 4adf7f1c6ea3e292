"""Finding phrases, and making each one token.

A phrase is two words that are not function words, side by side or linked by up to two of "of, and, the, for".
It never crosses punctuation.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.files.wordlists import STOP_LISTS, built_in_stop_words
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.layer import Layer
from wordkin.corpus.model.punctuation import after_a_break, letters_in_words
from wordkin.corpus.model.subset import in_use
from wordkin.engine.layers.stopping import stopped_ids

LINKS = ("of", "and", "the", "for")
_BASE = len(LINKS) + 1  # a link is a digit from 1, and 0 is none
_MOST_LINKS = 2
LONGEST = _MOST_LINKS + 2  # tokens
_LINKINGS = _BASE**_MOST_LINKS


@dataclass(frozen=True)
class Runs:
    """Every place that has the shape of a phrase, in the order of the text. Only neighbours can overlap."""

    starts: Array
    lengths: Array
    keys: Array  # the same for the same words


@dataclass(frozen=True)
class Found:
    """A phrase, with the numbers behind its score."""

    words: tuple[str, ...]
    name: str  # as it is most often written
    together: int
    first: int
    last: int
    size: int
    score: float


def npmi(together: Array, first: Array, last: Array, size: int) -> Array:
    """Normalised PMI, ln(n(ab)·N / (n(a)·n(b))) / −ln(n(ab)/N): 0 by chance, and 1 if never apart."""
    return np.asarray(np.log(together / first * size / last) / np.log(size / together))


def runs_in(corpus: Corpus) -> Runs:
    tokens, surface = np.asarray(corpus.tokens), corpus.surface
    letters = letters_in_words(surface)
    breaks = after_a_break(surface, letters)
    content = np.ones(len(corpus.words), bool)
    content[stopped_ids(corpus, frozenset().union(*map(built_in_stop_words, STOP_LISTS)))] = False
    links = _link_digits(corpus).take(tokens)
    is_content = content.take(tokens) & (letters > 0).take(surface.tokens)
    ends = np.flatnonzero(is_content)
    barriers = np.cumsum(breaks | ~(is_content | (links > 0)), dtype=np.uint32)[ends]
    shaped = np.flatnonzero((np.diff(barriers) == 0) & (np.diff(ends) <= _MOST_LINKS + 1))
    starts, lasts = ends[shaped], ends[shaped + 1]
    keys = tokens[starts].astype(np.int64) * len(corpus.words) + tokens[lasts]
    for offset in range(1, _MOST_LINKS + 1):
        keys = keys * _BASE + links[np.minimum(starts + offset, lasts)]
    return Runs(starts=starts, lengths=(lasts - starts + 1).astype(np.int8), keys=keys)


def _link_digits(corpus: Corpus) -> Array:
    digits = np.zeros(len(corpus.words), np.int8)
    for digit, link in enumerate(LINKS, 1):
        if link in corpus.ids:
            digits[corpus.ids[link]] = digit
    return digits


def _key(corpus: Corpus, words: Sequence[str]) -> int:
    """The key that a phrase has among a corpus's runs, or −1."""
    if not all(word in corpus.ids for word in words):
        return -1
    key = corpus.ids[words[0]] * len(corpus.words) + corpus.ids[words[-1]]
    digits = [LINKS.index(link) + 1 for link in words[1:-1]]
    for digit in [*digits, *[0] * _MOST_LINKS][:_MOST_LINKS]:
        key = key * _BASE + digit
    return key


def _ranks(runs: Runs, keys: Array) -> Array:
    """For each run, the place of its key in `keys`, or −1."""
    order = np.append(np.argsort(keys), -1)
    at = np.searchsorted(keys[order[:-1]], runs.keys)
    return np.where(np.append(keys, -1)[order][at] == runs.keys, order[at], -1)


def find_phrases(corpus: Corpus, runs: Runs, least_count: int, least_score: float) -> list[Found]:
    """The phrases, best first. A word that is only repeated, as in "ha ha", is none."""
    keys, counts = np.unique(runs.keys, return_counts=True)
    first, last = np.divmod(keys // _LINKINGS, len(corpus.words))
    kept = (counts >= least_count) & ((first != last) | (keys % _LINKINGS > 0))
    keys, counts, first, last = keys[kept], counts[kept], corpus.counts[first[kept]], corpus.counts[last[kept]]
    scores = npmi(counts, first, last, corpus.size)
    order = np.lexsort((-counts, -scores.round(12)))
    order = order[scores[order].round(12) >= least_score]
    ranks = _ranks(runs, keys[order])
    usual = _usual_spellings(corpus.surface, runs, ranks)
    spans = zip(runs.starts[usual].tolist(), (runs.starts[usual] + runs.lengths[usual]).tolist(), strict=True)
    return [
        Found(
            words=tuple(corpus.words_between(*span)),
            name=" ".join(corpus.surface.words_between(*span)),
            together=int(counts[i]),
            first=int(first[i]),
            last=int(last[i]),
            size=corpus.size,
            score=float(scores[i]),
        )
        for i, span in zip(order.tolist(), spans, strict=True)
    ]


def _usual_spellings(surface: Corpus, runs: Runs, ranks: Array) -> Array:
    """For each phrase, a run that has its most frequent forms. Over lemmas, "united states" is no "unite state"."""
    chosen = np.flatnonzero(ranks >= 0)
    starts = runs.starts[chosen]
    ends = surface.tokens[starts].astype(np.int64) * len(surface.words)
    ends += surface.tokens[starts + runs.lengths[chosen] - 1]
    spellings = np.unique(ends, return_inverse=True)[1] * (len(chosen) + 1) + ranks[chosen]
    _, examples, counts = np.unique(spellings, return_index=True, return_counts=True)
    examples = chosen[examples[np.lexsort((examples, -counts))]]
    return np.asarray(examples[np.unique(ranks[examples], return_index=True)[1]])


def _winners(starts: Array, lengths: Array, ranks: Array) -> Array:
    """Which runs remain if the best is taken first, then the best that overlaps none taken, and so on.

    Going downhill from a run that beats both its neighbours, every second one remains.
    """
    overlap = starts[:-1] + lengths[:-1] > starts[1:]
    left_wins = ranks[:-1] <= ranks[1:]
    from_left = _streaks(np.r_[False, overlap & left_wins])
    from_right = _streaks(np.r_[overlap & ~left_wins, False][::-1])[::-1]
    return np.asarray((from_left % 2 == 0) & (from_right % 2 == 0))[: len(starts)]


def _streaks(flags: Array) -> Array:
    """How many flags in a row are set, up to and including each."""
    at = np.arange(len(flags))
    return np.asarray(at - np.maximum.accumulate(np.where(flags, -1, at)))


def with_phrases(corpus: Corpus, runs: Runs, phrases: Sequence[Found]) -> Layer:
    ranks = _ranks(runs, _keys(corpus, phrases))
    chosen = np.flatnonzero(ranks >= 0)
    chosen = chosen[_winners(runs.starts[chosen], runs.lengths[chosen], ranks[chosen])]
    starts, lengths = runs.starts[chosen], runs.lengths[chosen]
    ids = dict(zip(corpus.words, range(len(corpus.words)), strict=True))
    numbers = np.array([ids.setdefault(each.name, len(ids)) for each in phrases], np.int32)
    tokens = np.array(corpus.tokens)
    tokens[starts] = numbers[ranks[chosen]]
    kept = np.ones(len(tokens) + 1, bool)
    for offset in range(1, LONGEST):
        kept[starts[offset < lengths] + offset] = False
    words, tokens = in_use(list(ids), tokens[kept[:-1]])
    used = set(ranks[chosen].tolist())
    joined = {each.words: each.name for rank, each in enumerate(phrases) if rank in used}
    return Layer.over(corpus, words, tokens, starts=np.flatnonzero(kept), joined=joined)


def spread_of(corpus: Corpus, runs: Runs, phrases: Sequence[Found]) -> tuple[Array, Array]:
    """How often each phrase occurs in a corpus, and in how many documents."""
    ranks = _ranks(runs, _keys(corpus, phrases))
    starts, ranks = runs.starts[ranks >= 0], ranks[ranks >= 0]
    once_a_document = np.unique(ranks * len(corpus) + corpus.document_at(starts)) // len(corpus)
    return np.bincount(ranks, minlength=len(phrases)), np.bincount(once_a_document, minlength=len(phrases))


def _keys(corpus: Corpus, phrases: Sequence[Found]) -> Array:
    return np.array([_key(corpus, each.words) for each in phrases], np.int64)
