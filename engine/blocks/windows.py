"""Co-occurrence in memory, row by row: a word's row is the sum of the windows around its places.

A frequent word meets so many others that its row is added up in a dense array. Rarer words' cells are sorted.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import THREADS, sum_in_pairs
from wordkin.corpus.model.arrays import gather
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import Matrix, assemble, slices, stack

SHARD = 1 << 19  # tokens, at least
AT_ONCE = 1 << 19  # contexts
_MOST_SHARDS = 64
_DENSE_FROM = 0.1  # contexts of a word for each column


@dataclass(frozen=True)
class SpacedText:
    """Documents so far apart that no window holds two of them, and the places of each row's word."""

    rows: Array  # of each token. A trimmed word and the gaps have the row after the last
    places: Array  # shard after shard, and in each by row
    starts: Array  # in `places`, by row and shard
    stops: Array
    size: int  # the rows of all words, which are also the columns

    def of_words(self, rows: Array | slice) -> "SpacedText":
        """With the places of only some rows."""
        return replace(self, starts=self.starts[rows], stops=self.stops[rows])

    @property
    def counts(self) -> Array:
        return np.asarray((self.stops - self.starts).sum(axis=1))


def spaced_text(tokens: Array, offsets: Array, rows: Array, size: int, gap: int) -> SpacedText:
    """`rows` has one for each word id, and those from 0 to below `size` are kept."""
    rows = np.where((rows >= 0) & (rows < size), rows, size).astype(np.int32)
    spaced = np.full(len(tokens) + gap * len(offsets), size, np.min_scalar_type(size))
    places = np.empty(len(tokens), np.int32 if len(spaced) < 2**31 else np.int64)
    step = max(SHARD, len(tokens) // _MOST_SHARDS)

    def sort(start: int) -> Array:
        found = rows.take(tokens[start : start + step])
        first, last = np.searchsorted(offsets, [start, start + len(found) - 1], "right")
        lengths = np.diff(np.r_[start, offsets[first:last], start + len(found)])
        at = np.repeat(gap * np.arange(first, last + 1, dtype=places.dtype), lengths)
        at += np.arange(start, start + len(found), dtype=places.dtype)
        spaced[at] = found
        by_row = assemble(at, found, np.array([0, len(found)]), size + 1).tocsc()  # a stable counting sort
        places[start : start + len(found)] = by_row.data
        return start + by_row.indptr[:-1].astype(np.int64)

    starts: list[Array] = []
    for each in THREADS.map(sort, range(0, len(tokens), step)):
        progress.report(tr("finding each word's places"), step * len(starts), len(tokens))
        starts.append(each)
    edges = np.array(starts, np.int64).reshape(-1, size + 1).T.copy()
    return SpacedText(rows=spaced, places=places, starts=edges[:-1], stops=edges[1:], size=size)


def window_blocks(text: SpacedText, weights: Mapping[int, float], kind: type) -> Iterator[Matrix]:
    """Consecutive rows of C[w, c] = Σ weights[d] · how often c stands d tokens after w."""
    before = np.r_[0, np.cumsum(text.counts)]
    step = max(1, AT_ONCE // len(weights))
    repeated: Array = np.tile(np.array(list(weights.values()), kind), min(2 * step, before[-1]))
    runs = slices(before, step)
    counted = THREADS.map(partial(_count, np.array(list(weights)), repeated), map(text.of_words, runs))
    for run, block in zip(runs, counted, strict=True):
        progress.report(tr("counting pairs"), before[run.start], before[-1])
        yield block


def count_window(text: SpacedText, weights: Mapping[int, float], kind: type) -> Matrix:
    most = np.minimum(len(weights) * text.counts, text.size).sum()
    return stack(window_blocks(text, weights, kind), (len(text.starts), text.size), most, kind)


def count_harmonic(text: SpacedText, weights: Mapping[int, float]) -> Matrix:
    """Weights of 1/d are added as whole numbers, without rounding, so that C[w, c] is still exactly C[c, w]."""
    multiple = math.lcm(*filter(None, weights))
    counts = count_window(text, {at: round(weight * multiple) for at, weight in weights.items()}, np.float64)
    counts.data /= multiple
    return counts


def _count(offsets: Array, repeated: Array, text: SpacedText) -> Matrix:
    """`repeated` holds the weights of as many windows as are looked at together."""
    places, edges = gather(text.places, text.starts.ravel(), text.stops.ravel()), np.r_[0, np.cumsum(text.counts)]
    height, step = len(edges) - 1, max(1, len(repeated) // len(offsets))

    def windows(at: int) -> Matrix:
        """With a cell for each context, and so many in one column."""
        contexts = _around(text.rows, places[at : at + step], offsets)
        return assemble(repeated[: len(contexts)], contexts, np.clip(edges - at, 0, step) * len(offsets), text.size + 1)

    if not len(places):
        return assemble(repeated[:0], places, edges, text.size)
    parts = map(windows, range(0, len(places), step))
    if len(places) * len(offsets) > _DENSE_FROM * height * text.size:
        return _filled(sum_in_pairs(part.toarray() for part in parts))
    return sum_in_pairs(map(_sorted, parts))


def _around(values: Array, places: Array, offsets: Array) -> Array:
    """The values at rising offsets from each place."""
    if offsets[-1] - offsets[0] >= len(offsets):
        return np.asarray(values.take(np.add.outer(places, offsets).ravel()))
    # As one item, a window is copied in the time of a single value.
    whole = f"V{len(offsets) * values.itemsize}"
    windows = np.ndarray(len(values) - len(offsets) + 1, whole, values, strides=values.strides)
    return np.asarray(windows[places + offsets[0]]).view(values.dtype)


def _filled(dense: Array) -> Matrix:
    """Without the last column."""
    height, width = dense.shape
    dense[:, -1] = 0
    cells = np.flatnonzero(dense != 0)
    firsts = np.arange(height + 1) * width
    indptr = np.searchsorted(cells, firsts)
    return assemble(dense.take(cells), cells - np.repeat(firsts[:-1], np.diff(indptr)), indptr, width - 1)


def _sorted(windows: Matrix) -> Matrix:
    """Without the last column. Transposing puts the cells of one pair side by side, where they are added."""
    by_column = windows.tocsc()
    kept = slice(by_column.indptr[-2])
    cells = assemble(by_column.data[kept], by_column.indices[kept], by_column.indptr[:-1], windows.shape[0])
    cells.has_sorted_indices, cells.has_canonical_format = True, False
    cells.sum_duplicates()
    by_row = cells.tocsc()
    counts = assemble(by_row.data, by_row.indices, by_row.indptr, cells.shape[0])
    counts.eliminate_zeros()
    return counts
