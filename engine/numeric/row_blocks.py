"""A sparse matrix whose products are tasks, one for each block of rows. Its cells may lie in scratch files."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np

from wordkin.corpus.base.parallel import THREADS, Runner, sum_in_pairs
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import BLOCK_CELLS, Matrix, assemble, by_blocks, slices, stack

T = TypeVar("T")


@dataclass(frozen=True)
class RowBlocks:
    data: Array
    indices: Array
    indptr: Array
    width: int
    stored: int = 0  # cells, with the zeros that were left out

    @staticmethod
    def of(matrix: Matrix) -> "RowBlocks":
        """Without the zeros that it stores."""

        def compact(_: slice, block: Matrix) -> Matrix:
            kept = np.flatnonzero(block.data != 0)
            return assemble(block.data[kept], block.indices[kept], np.searchsorted(kept, block.indptr), block.shape[1])

        filled = stack(by_blocks(matrix, compact), matrix.shape, matrix.nnz, matrix.dtype)
        return RowBlocks(filled.data, filled.indices, filled.indptr, matrix.shape[1], matrix.nnz)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.indptr) - 1, self.width

    def rows(self, rows: slice) -> Matrix:
        indptr = self.indptr[rows.start : rows.stop + 1]
        cells = slice(indptr[0], indptr[-1])
        return assemble(self.data[cells], self.indices[cells], indptr - indptr[0], self.width)

    def whole(self) -> Matrix:
        return self.rows(slice(0, self.shape[0]))

    def shared(self, runner: Runner) -> "RowBlocks":
        share = runner.share
        return replace(self, data=share(self.data), indices=share(self.indices), indptr=share(self.indptr))

    def map(self, task: Callable[["RowBlocks", slice], T], runner: Runner) -> Iterator[T]:
        """The blocks depend only on the matrix, so every machine adds in the same order."""
        size = int(np.clip(len(self.data) // 32, 2 * BLOCK_CELLS, 32 * BLOCK_CELLS))
        return runner.map(partial(task, self), slices(self.indptr, size))

    def times(self, dense: Array, runner: Runner = THREADS) -> Array:
        return np.concatenate(list(self.map(partial(_times, runner.share(dense)), runner)))

    def gram(self, vectors: Array, row_weights: Array, runner: Runner) -> Array:
        """Mᵀ·R²·M·vectors, in the precision of the vectors."""
        return sum_in_pairs(self.map(partial(_gram, runner.share(vectors), row_weights), runner))

    def row_squares(self, runner: Runner = THREADS) -> Array:
        return np.concatenate(list(self.map(_row_squares, runner)))


def _times(dense: Array, matrix: RowBlocks, rows: slice) -> Array:
    return np.asarray(_in(matrix.rows(rows), dense) @ np.asarray(dense))


def _gram(vectors: Array, row_weights: Array, matrix: RowBlocks, rows: slice) -> Array:
    block = _in(matrix.rows(rows), vectors)
    product = block @ np.asarray(vectors)
    product *= np.square(row_weights[rows, None], dtype=product.dtype)
    return np.asarray(block.T @ product)


def _row_squares(matrix: RowBlocks, rows: slice) -> Array:
    block = matrix.rows(rows)
    block.data = np.square(block.data, dtype=float)
    return np.asarray(block @ np.ones(matrix.width))


def _in(block: Matrix, precision_of: Array) -> Matrix:
    block.data = block.data.astype(precision_of.dtype, copy=False)
    return block
