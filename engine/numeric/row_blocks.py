"""A sparse matrix whose products are tasks, one for each block of rows. Its cells may lie in scratch files.

The blocks depend only on the matrix, so every machine adds in the same order.
"""

import operator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from wordkin.corpus.base.parallel import THREADS, Runner, sum_in_pairs
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import BLOCK_CELLS, Matrix, assemble, rows_of, slices, transposed

_FEW_ROWS = 30_000
_AT_ONCE = 50  # columns of a product; more would overflow the processor's cache


@dataclass(frozen=True)
class RowBlock:
    """Some rows, as the `lines` of a compressed matrix. Those are rows, or else the block's columns.

    A product runs along the lines, and jumps about on the other side. By column, it jumps only among the block's
    own rows, which fit the processor's cache if they are few. That halves its time.
    """

    rows: slice
    width: int
    data: Array
    indices: Array
    indptr: Array
    lines: slice
    by_column: bool = False

    def both_ways(self, precision: Any) -> tuple[Any, Any]:
        """The block, and its transpose."""
        indptr = self.indptr[self.lines.start : self.lines.stop + 1]
        cells, across = slice(indptr[0], indptr[-1]), self.rows.stop - self.rows.start if self.by_column else self.width
        lines = assemble(
            self.data[cells].astype(precision, copy=False), self.indices[cells], indptr - indptr[0], across
        )
        return (transposed(lines), lines) if self.by_column else (lines, transposed(lines))


@dataclass(frozen=True)
class RowBlocks:
    blocks: list[RowBlock]
    stored: int  # cells, with the zeros that were left out

    @staticmethod
    def of(matrix: Matrix) -> "RowBlocks":
        """Without the zeros that it stores."""
        width = matrix.shape[1]

        def compact(rows: slice) -> RowBlock:
            block = rows_of(matrix, rows)
            kept = np.flatnonzero(block.data != 0)
            cells: Any = assemble(block.data[kept], block.indices[kept], np.searchsorted(kept, block.indptr), width)
            by_column = block.shape[0] < min(_FEW_ROWS, width)
            cells = cells.tocsc() if by_column else cells
            return RowBlock(
                rows, width, cells.data, cells.indices, cells.indptr, slice(0, len(cells.indptr) - 1), by_column
            )

        return RowBlocks(list(THREADS.map(compact, _runs(matrix.indptr))), matrix.nnz)

    @staticmethod
    def over(data: Array, indices: Array, indptr: Array, width: int, stored: int) -> "RowBlocks":
        """The arrays of a CSR matrix as they are."""
        return RowBlocks([RowBlock(rows, width, data, indices, indptr, rows) for rows in _runs(indptr)], stored)

    @property
    def shape(self) -> tuple[int, int]:
        return self.blocks[-1].rows.stop, self.blocks[-1].width

    def columns(self) -> Matrix:
        """The whole matrix, transposed."""
        from scipy.sparse import hstack

        joined: Matrix = hstack([each.both_ways(each.data.dtype)[1].tocsr() for each in self.blocks], "csr")
        return joined

    def shared(self, runner: Runner) -> "RowBlocks":
        share = runner.share
        blocks = (replace(b, data=share(b.data), indices=share(b.indices), indptr=share(b.indptr)) for b in self.blocks)
        return replace(self, blocks=list(blocks))

    def times(self, dense: Array, runner: Runner = THREADS) -> Array:
        """M·dense, in the precision of `dense`."""
        product = np.empty((self.shape[0], dense.shape[1]), dense.dtype)
        for start in range(0, dense.shape[1], _AT_ONCE):
            columns = slice(start, start + _AT_ONCE)
            parts = runner.map(partial(_times, runner.share(np.ascontiguousarray(dense[:, columns]))), self.blocks)
            for block, part in zip(self.blocks, parts, strict=True):
                product[block.rows, columns] = part
        return product

    def gram(self, vectors: Array, row_weights: Array, runner: Runner) -> Array:
        """Mᵀ·R²·M·vectors, in the precision of the vectors."""
        return sum_in_pairs(runner.map(partial(_gram, runner.share(vectors), row_weights), self.blocks), operator.iadd)

    def row_squares(self, runner: Runner = THREADS) -> Array:
        return np.concatenate(list(runner.map(_row_squares, self.blocks)))


def _runs(indptr: Array) -> list[slice]:
    """About equal, and in an even number, so that two cores finish together."""
    cells = int(indptr[-1])
    size = int(np.clip(cells // 32, 4 * BLOCK_CELLS, 32 * BLOCK_CELLS))
    count = 1 if cells <= size // 2 else 2 * -(-cells // (2 * size))
    return slices(indptr, max(1, -(-cells // count)))


def _times(dense: Array, block: RowBlock) -> Array:
    return np.asarray(block.both_ways(dense.dtype)[0] @ np.asarray(dense))


def _gram(vectors: Array, row_weights: Array, block: RowBlock) -> Array:
    forward, back = block.both_ways(vectors.dtype)
    product = forward @ np.asarray(vectors)
    product *= np.square(row_weights[block.rows, None], dtype=product.dtype)
    return np.asarray(back @ product)


def _row_squares(block: RowBlock) -> Array:
    cells, _ = block.both_ways(block.data.dtype)
    cells.data = np.square(cells.data, dtype=float)
    return np.asarray(cells @ np.ones(block.width))
