"""A square matrix of counts in three bytes a cell, from which any rows can be taken."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.model.arrays import gather
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import Matrix, checked_rows

_NARROW_UP_TO = 20  # bits of a column; beyond them, a cell takes four bytes


@dataclass(frozen=True)
class Packed:
    """A cell is one integer, its count above its column, cut into the arrays `low` (16 bits) and `high`.

    A count that does not fit is spread over several cells. `starts` says where each row begins,
    and `sums` what it adds up to.
    """

    arrays: Mapping[str, Array]

    @property
    def starts(self) -> Array:
        return np.asarray(self.arrays["starts"])

    def rows(self, rows: Array | slice) -> Matrix:
        size = len(self.starts) - 1
        begins, ends = self.starts[:-1][rows], self.starts[1:][rows]
        stretches = (self.starts[[rows.start]], self.starts[[rows.stop]]) if isinstance(rows, slice) else (begins, ends)
        low, high = (gather(self.arrays[key], *stretches) for key in ("low", "high"))
        columns, counts = _unpack(low, high, size)
        matrix = checked_rows(counts, columns, ends - begins, size)
        if counts.max(initial=0) == _layout(size)[1]:
            matrix.has_sorted_indices, matrix.has_canonical_format = True, False
            matrix.sum_duplicates()
        return matrix


def _unpack(low: Array, high: Array, size: int) -> tuple[Array, Array]:
    """The columns and the counts."""
    bits, _ = _layout(size)
    cells = high.astype(np.uint32)
    cells <<= 16
    cells |= low
    counts = (cells >> bits).view(np.int32)
    cells &= (1 << bits) - 1
    return cells.view(np.int32), counts


def weighted_block(matrices: Sequence[Packed], weights: Array, rows: Array, columns: Array) -> Array:
    """Some rows by some distinct columns of the matrices' weighted sum, as a dense array.

    Most other cells are told by their low bits, and never unpacked.
    """
    size, width = len(matrices[0].starts) - 1, len(columns) + 1  # the last column takes the rest
    places = np.full(1 << _layout(size)[0], len(columns))
    places[columns] = np.arange(len(columns))
    may_be_wanted = np.zeros(min(len(places), 1 << 16), bool)
    may_be_wanted[columns % len(may_be_wanted)] = True
    may_be_wanted = np.tile(may_be_wanted, (1 << 16) // len(may_be_wanted))
    cells, values = [], []
    for matrix, weight in zip(matrices, weights, strict=True):
        begins, ends = matrix.starts[rows], matrix.starts[rows + 1]
        low, high = (gather(matrix.arrays[key], begins, ends) for key in ("low", "high"))
        kept = np.flatnonzero(may_be_wanted.take(low))
        found, counts = _unpack(low.take(kept), high.take(kept), size)
        in_row = np.diff(np.searchsorted(kept, np.cumsum(ends - begins)), prepend=0)
        cells.append(np.repeat(np.arange(len(rows)) * width, in_row) + places.take(found))
        values.append(counts * weight)
    total = np.bincount(np.concatenate(cells), np.concatenate(values), len(rows) * width)
    return total.reshape(len(rows), width)[:, :-1].astype(float, copy=False)


def _layout(size: int) -> tuple[int, int]:
    """The bits of a column, and the largest count of a cell."""
    bits = max(1, size.bit_length())
    return bits, (1 << ((24 if bits <= _NARROW_UP_TO else 32) - bits)) - 1


def pack(blocks: list[tuple[Array, ...]]) -> Packed:
    """Consecutive results of `pack_block` as one matrix."""
    low, high, lengths, sums = map(np.concatenate, zip(*blocks, strict=True))
    return Packed({"low": low, "high": high, "starts": np.concatenate([[0], np.cumsum(lengths)]), "sums": sums})


def pack_block(block: Matrix) -> tuple[Array, ...]:
    """The low and high parts of some rows' cells, how many each row has, and its sum."""
    bits, most = _layout(block.shape[1])
    large = np.flatnonzero(block.data > most)
    extra = (block.data[large] - 1) // most
    counts, columns = block.data.astype(np.uint32), block.indices.astype(np.uint32)
    counts[large] -= (extra * most).astype(np.uint32)
    before = np.repeat(large, extra)
    cells = np.insert(counts << bits | columns, before, columns[before] | np.uint32(most << bits))
    lengths = np.diff(block.indptr + np.searchsorted(before, block.indptr))
    high = (cells >> 16).astype(np.uint8 if bits <= _NARROW_UP_TO else np.uint16)
    return cells.astype(np.uint16), high, lengths, block @ np.ones(block.shape[1], np.int64)
