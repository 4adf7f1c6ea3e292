"""Documents that copy an earlier one, by the Jaccard index of their runs of five tokens."""

from dataclasses import dataclass

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.subset import take
from wordkin.engine.numeric.sparse import Matrix, matrix_of, slices

RUN = 5  # tokens
THRESHOLD = 0.8
_MIX = np.uint64(0x9E3779B97F4A7C15)
_CELLS = 1 << 22  # that are compared at a time


@dataclass(frozen=True)
class Copies:
    documents: Array  # from 0, rising
    originals: Array  # for each, the first document that it is alike enough to
    scores: Array


def _codes(corpus: Corpus) -> Array:
    return np.random.default_rng(0).integers(0, 2**64, len(corpus.words), np.uint64)


def first_equal(corpus: Corpus) -> Array:
    """For each document the first with the very same tokens, by a hash of 64 bits. One without tokens is its own."""
    offsets, codes, lengths = corpus.offsets, _codes(corpus), np.diff(corpus.offsets)
    hashes = np.zeros(len(corpus), np.uint64)
    for run in slices(offsets, _CELLS):
        start, stop = offsets[run.start], offsets[run.stop]
        places = (np.arange(start, stop) - np.repeat(offsets[run], lengths[run])).astype(np.uint64)
        mixed = (codes[corpus.tokens[start:stop]] + places) * _MIX
        mixed = (mixed ^ mixed >> np.uint64(29)) * _MIX
        sums = np.append(np.uint64(0), np.cumsum(mixed ^ mixed >> np.uint64(32)))
        hashes[run] = np.diff(sums[offsets[run.start : run.stop + 1] - start])
    _, firsts, kinds = np.unique(hashes, return_index=True, return_inverse=True)
    return np.where(lengths > 0, firsts[kinds], np.arange(len(corpus)))


def _shared_runs(corpus: Corpus, wanted: Array) -> tuple[Matrix, Array]:
    """Document × run, for the runs that are in several documents, the rarest first; and each one's number of runs."""
    codes, count = _codes(corpus)[corpus.tokens], max(0, len(corpus.tokens) - RUN + 1)
    hashes = np.zeros(count, np.uint64)
    for offset in range(RUN):
        hashes *= _MIX
        hashes += codes[offset : offset + count]
    owners = np.repeat(np.arange(len(corpus), dtype=np.int32), np.diff(corpus.offsets))
    whole = (owners[:count] == owners[RUN - 1 :]) & wanted[owners[:count]]
    hashes, owners = hashes[whole], owners[:count][whole]
    order = np.argsort(hashes)
    same = np.diff(hashes[order]) == 0
    is_first, recurs = (
        np.append(True, ~same)[: len(order)],
        (np.append(same, False) | np.append(False, same))[: len(order)],
    )
    runs = np.cumsum(is_first[recurs]) - 1
    shape = len(corpus), int(runs.max(initial=0)) + 1
    counts = matrix_of((np.ones(len(runs), np.int32), (owners[order[recurs]], runs)), shape=shape)
    sizes = np.bincount(owners, minlength=len(corpus)) - counts.sum(axis=1) + np.diff(counts.indptr)
    counts.data[:] = 1
    spread = np.bincount(counts.indices, minlength=shape[1])
    by_rarity = np.argsort(spread, kind="stable")
    shared: Matrix = counts[:, by_rarity[spread[by_rarity] > 1]]
    shared.sort_indices()
    return shared, sizes


def find_copies(corpus: Corpus, threshold: float = THRESHOLD) -> Copies:
    """Two sets that are alike enough share one of their rarest runs, so a footer on every page makes no candidates."""
    corpus.need_all_tokens()
    numbers, equal = np.arange(len(corpus)), first_equal(corpus)
    progress.report(tr("finding copies"), 0, 1)
    shared, sizes = _shared_runs(corpus, equal == numbers)
    held = np.diff(shared.indptr)
    # Of a document's rarest runs, those that it alone has come first.
    rarest = held - np.ceil(threshold * sizes - 1e-9).astype(int) + 1
    owners = np.repeat(numbers, held)
    in_prefix = np.arange(shared.nnz) - shared.indptr[owners] < rarest[owners]
    order = np.argsort(shared.indices[in_prefix], kind="stable")
    holders, runs = owners[in_prefix][order], shared.indices[in_prefix][order]
    at = np.searchsorted(runs, runs)  # the next earlier holder of the same run that each is to be compared with
    waiting = np.arange(len(runs))
    originals, scores = numbers.copy(), np.ones(len(corpus))
    while len(waiting := waiting[holders[at[waiting]] < originals[holders[waiting]]]):
        progress.report(tr("finding copies"), len(runs) - len(waiting), len(runs))
        later, earlier = np.divmod(np.unique(holders[waiting] * len(corpus) + holders[at[waiting]]), len(corpus))
        alike = _jaccard(shared, sizes, later, earlier)
        found = np.flatnonzero(alike >= threshold - 1e-12)
        found = found[np.unique(later[found], return_index=True)[1]]
        originals[later[found]], scores[later[found]] = earlier[found], alike[found]
        at[waiting] += 1
    originals, scores = originals[equal], scores[equal]
    copies = np.flatnonzero(originals != numbers)
    return Copies(copies, originals[copies], scores[copies])


def _jaccard(shared: Matrix, sizes: Array, first: Array, second: Array) -> Array:
    cells = np.diff(shared.indptr)
    blocks = slices(np.append(0, np.cumsum(cells[first] + cells[second])), _CELLS)
    both = np.concatenate([(shared[first[run]] * shared[second[run]]).sum(axis=1) for run in blocks])
    return np.asarray(both / (sizes[first] + sizes[second] - both))


def without_copies(corpus: Corpus) -> Corpus:
    copies = find_copies(corpus).documents
    return take(corpus, np.delete(np.arange(len(corpus)), copies)) if len(copies) else corpus
