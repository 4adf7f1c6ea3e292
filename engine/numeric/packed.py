"""A square matrix of counts in three bytes a cell, from which any rows can be taken."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import Matrix, assemble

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
        return self.arrays["starts"]

    def rows(self, rows: Array | slice) -> Matrix:
        size = len(self.starts) - 1
        begins, ends = self.starts[:-1][rows], self.starts[1:][rows]
        indptr = np.concatenate([[0], np.cumsum(ends - begins)])
        low, high = self.arrays["low"], self.arrays["high"]
        if isinstance(rows, slice):
            run = slice(self.starts[rows.start], self.starts[rows.stop])
            low, high = low[run], high[run]
        else:
            at = np.repeat(begins - indptr[:-1], ends - begins)
            at += np.arange(len(at))
            low, high = low.take(at), high.take(at)
        bits, most = _layout(size)
        cells = high.astype(np.uint32)
        cells <<= 16
        cells |= low
        counts = (cells >> bits).view(np.int32)
        cells &= (1 << bits) - 1
        if cells.max(initial=0) >= max(size, 1):
            raise IndexError("a cell lies outside the matrix")  # SciPy's loops would crash on it
        matrix = assemble(counts, cells.view(np.int32), indptr, size)
        if counts.max(initial=0) == most:
            matrix.has_sorted_indices, matrix.has_canonical_format = True, False
            matrix.sum_duplicates()
        return matrix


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
