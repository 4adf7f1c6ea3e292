"""Co-occurrence. Pairs are counted once for each distance, and a window is a weighted sum of those."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import add

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import CORES, THREADS, sum_in_pairs
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas.cooccurrence import Decay, Side, distance_weights
from wordkin.engine.numeric.counting import count_cells
from wordkin.engine.numeric.sparse import Matrix, by_blocks, rows_of, slices, stack, with_values

SHARD = 1 << 22  # tokens, at most


@dataclass(frozen=True)
class TokenShard:
    """A stretch of tokens. The last `distance` of them only end pairs; they start the next shard's."""

    tokens: Array
    start: int  # among all tokens
    ends: Array  # where documents end
    rows: Array  # of each word id, or −1 if it is trimmed
    size: int
    distance: int


def token_shards(tokens: Array, offsets: Array, rows: Array, size: int, distance: int) -> Iterator[TokenShard]:
    step = min(SHARD, max(SHARD // 16, -(-len(tokens) // max(2, CORES))))
    for start in range(0, len(tokens), step):
        stop = start + step + distance
        ends = offsets[slice(*np.searchsorted(offsets, [start + 1, stop]))] - start
        yield TokenShard(tokens=tokens[start:stop], start=start, ends=ends, rows=rows, size=size, distance=distance)


def count_pairs(shard: TokenShard) -> Matrix:
    """D[w, c]: how often c stands exactly `distance` tokens after w, within one document."""
    rows = shard.rows[shard.tokens]
    distance = shard.distance
    words, contexts = rows[:-distance], rows[distance:]
    counted = (words | contexts) >= 0  # neither is −1
    for back in range(1, distance + 1):
        crossing = shard.ends - back
        counted[crossing[(crossing >= 0) & (crossing < len(counted))]] = False
    return count_cells(words, contexts, counted, (shard.size, shard.size))


def weighted_sum(by_distance: Iterable[Matrix], weights: Array) -> Matrix:
    return sum_in_pairs((with_values(p, p.data * w) for p, w in zip(by_distance, weights, strict=True)), add)


def window_sum(by_distance: Sequence[Matrix], side: Side, decay: Decay) -> tuple[Matrix, int]:
    """C = Σ weight(d) · D_d for the right side, its transpose for the left, and both added for both.

    Returns C times a divisor, and the divisor: with linear decay that keeps the sum in exact integers.
    """
    weights, divisor = distance_weights(decay, len(by_distance))
    largest = 2 * sum(weight * pairs.data.max(initial=0) for weight, pairs in zip(weights, by_distance, strict=True))
    if decay != "harmonic" and largest < 2**31:
        weights = weights.astype(np.int32)

    def add_up(rows: slice) -> Matrix:
        return weighted_sum((rows_of(pairs, rows) for pairs in by_distance), weights)

    blocks = THREADS.map(add_up, slices(by_distance[0].indptr, 1 << 16))
    right = stack(blocks, by_distance[0].shape, sum(pairs.nnz for pairs in by_distance), weights.dtype)
    if side == "right":
        return right, divisor
    progress.report(tr("adding up the window"), 1, 2)
    left = right.T.tocsr()
    if side == "left":
        return left, divisor
    both = by_blocks(left, lambda rows, block: block + rows_of(right, rows), 1 << 19)
    return stack(both, left.shape, left.nnz + right.nnz, left.dtype), divisor
