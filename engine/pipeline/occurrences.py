"""Where words stand in the text: the tokens behind every count."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from operator import or_

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.limits import need_memory
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.parallel import THREADS
from wordkin.corpus.model.arrays import gather
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas.cooccurrence import Side, decay_weight
from wordkin.engine.pipeline.vocabulary import word_id
from wordkin.engine.pipeline.workbench import Workbench, stage

_SCAN = 1 << 20  # tokens
_BY_POSTINGS = 30_000  # tokens that are scanned in the time that one word's postings are read
_FEW = 3  # words, up to which comparing with each is quicker than looking each token up


def find(values: Array, wanted: int) -> Array:
    """Where a value occurs."""
    return _scan(values, lambda block: block == wanted)


def _scan(values: Array, accept: Callable[[Array], Array]) -> Array:
    starts = range(0, max(1, len(values)), _SCAN)
    found: list[Array] = []
    for part in THREADS.map(lambda at: at + np.flatnonzero(accept(values[at : at + _SCAN])), starts):
        progress.report(tr("search"), len(found), len(starts))
        found.append(part)
    return np.concatenate(found)


@stage()
def by_word(bench: Workbench) -> tuple[Array, Array]:
    """All positions, word after word, and where each word's start. It pays only if many queries follow."""
    corpus = bench.corpus
    keys = corpus.tokens.astype(np.int64) << 32 | np.arange(len(corpus.tokens))
    keys.sort()
    return keys.astype(np.uint32), np.concatenate([[0], np.cumsum(corpus.counts)])


def positions_of(bench: Workbench, ids: Array) -> Array:
    """Where any of some words stands, in the order of the text. Each id is given once."""
    corpus = bench.corpus
    places_of = getattr(corpus.tokens, "places_of", None)
    if places_of and len(ids) == 1:
        found: Array = places_of(ids[0])
        return found
    if places_of and 0 < len(ids) * _BY_POSTINGS < len(corpus.tokens):
        need_memory(50 * int(corpus.counts[ids].sum()))
        return np.sort(np.concatenate([places_of(each) for each in ids.tolist()], dtype=np.int64))
    if by_word.ready(bench):
        ordered, starts = by_word(bench)
        return np.sort(gather(ordered, starts[ids], starts[ids + 1])).astype(np.int64)
    if 0 < len(ids) <= _FEW:
        return _scan(corpus.tokens, lambda block: reduce(or_, (block == each for each in ids.tolist())))
    accepted = np.zeros(len(corpus.words), bool)
    accepted[ids] = True
    return _scan(corpus.tokens, accepted.take)


@stage()
def positions(bench: Workbench, word: str) -> Array:
    bench.corpus.need_running_text(N_("Finding sentences needs running text, and {name} is a table of counts."))
    return positions_of(bench, np.array([word_id(bench, word)]))


def document_bounds(bench: Workbench, at: Array) -> tuple[Array, Array]:
    """Where the document of each position starts and stops."""
    documents = bench.corpus.document_at(at)
    return bench.corpus.offsets[documents], bench.corpus.offsets[documents + 1]


@dataclass(frozen=True)
class Meetings:
    """Each time that a context falls in a word's window, in the order of the text."""

    positions: Array
    offsets: Array  # from the word to the context
    weights: Array
    lengths: Array | None = None  # of phrases, from whose edges the offsets count


@stage("window", "side", "decay")
def meetings(bench: Workbench, word: str, context: str) -> Meetings:
    corpus, settings = bench.corpus, bench.settings
    # Walk the rarer of the two, looking the other way if that is the context.
    flip = corpus.counts[word_id(bench, context)] < corpus.counts[word_id(bench, word)]
    anchors = positions(bench, context if flip else word)
    need_memory(100 * len(anchors))
    other = word_id(bench, word if flip else context)
    start, stop = document_bounds(bench, anchors)
    found = []
    theirs = positions_of(bench, np.array([other])) if getattr(corpus.tokens, "places_of", None) else None
    for offset in window_offsets(settings.window, settings.side):
        there = anchors + (-offset if flip else offset)
        if theirs is None:
            met = corpus.tokens.take(there, mode="clip") == other
        else:  # its places are fewer to read than the tokens around these
            met = theirs.take(theirs.searchsorted(there), mode="clip") == there
        met &= (there >= start) & (there < stop)
        at = (there if flip else anchors)[met]
        top, bottom = decay_weight(settings.decay, abs(offset), settings.window)
        found.append((at, np.full(len(at), offset), np.full(len(at), top / bottom)))
    at, offsets, weights = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(at, kind="stable")
    return Meetings(at[order], offsets[order], weights[order])


def window_offsets(window: int, side: Side) -> list[int]:
    left, right = list(range(-window, 0)), list(range(1, window + 1))
    return {"left": left, "right": right, "both": left + right}[side]


def closest(bench: Workbench, word: str, context: str, side: Side) -> Meetings:
    """The one place where a context comes nearest to a word within a document, if there is one."""
    ours, theirs = positions(bench, word), positions(bench, context)
    start, stop = document_bounds(bench, ours)
    at, offsets = [], []
    for direction in window_offsets(1, side):
        index = np.searchsorted(theirs, ours, "right") if direction > 0 else np.searchsorted(theirs, ours) - 1
        there = theirs.take(index, mode="clip")
        shared = (index >= 0) & (index < len(theirs)) & (there >= start) & (there < stop)
        at.append(ours[shared])
        offsets.append((there - ours)[shared])
    gaps = np.concatenate(offsets)
    best = [np.abs(gaps).argmin()] if len(gaps) else []
    return Meetings(np.concatenate(at)[best], gaps[best], np.zeros(len(best)))
