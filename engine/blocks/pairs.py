"""A window as a weighted sum of the pairs that were counted at each distance."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import THREADS, sum_in_pairs
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas.cooccurrence import Side
from wordkin.engine.numeric.packed import Packed
from wordkin.engine.numeric.sparse import Matrix, by_blocks, rows_of, slices, stack, with_values


def weighted_sum(by_distance: Iterable[Matrix], weights: Array) -> Matrix:
    return sum_in_pairs(with_values(p, p.data * w) for p, w in zip(by_distance, weights, strict=True))


def packed_sum(by_distance: Sequence[Packed], weights: Array) -> Matrix:
    """C = Σ weight(d) · B_d, of the counts on both sides."""
    starts = np.sum([packed.starts for packed in by_distance], axis=0)
    runs, size = slices(starts, 1 << 18), len(starts) - 1

    def added_up() -> Iterator[Matrix]:
        sums = THREADS.map(lambda rows: weighted_sum((packed.rows(rows) for packed in by_distance), weights), runs)
        for done, block in enumerate(sums):
            progress.report(tr("adding up the window"), done, len(runs))
            yield block

    return stack(added_up(), (size, size), starts[-1], weights.dtype)


def window_sum(by_distance: Sequence[Matrix], weights: Array, side: Side) -> Matrix:
    """C = Σ weight(d) · D_d for the right side, its transpose for the left, and both added for both."""
    progress.report(tr("adding up the window"), 0, 2)

    def add_up(rows: slice) -> Matrix:
        return weighted_sum((rows_of(pairs, rows) for pairs in by_distance), weights)

    blocks = THREADS.map(add_up, slices(by_distance[0].indptr, 1 << 16))
    right = stack(blocks, by_distance[0].shape, sum(pairs.nnz for pairs in by_distance), weights.dtype)
    if side == "right":
        return right
    progress.report(tr("adding up the window"), 1, 2)
    left = right.T.tocsr()
    if side == "left":
        return left
    both = by_blocks(left, lambda rows, block: block + rows_of(right, rows), 1 << 19)
    return stack(both, left.shape, left.nnz + right.nnz, left.dtype)
