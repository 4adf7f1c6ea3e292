"""Stand-ins for the PPMI matrix of symmetric counts, which compute or read only the rows that are asked for."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import CORES, THREADS
from wordkin.corpus.model.arrays import gather
from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks import ppmi_matrix
from wordkin.engine.blocks.pairs import weighted_sum
from wordkin.engine.formulas.ppmi import Discount, positive_log
from wordkin.engine.numeric.packed import Packed, weighted_block
from wordkin.engine.numeric.sparse import Matrix, checked_rows, dense_row, per_cell, slices, stack, with_values
from wordkin.engine.numeric.viewport import Beside, Rows, Section

BLOCK = 1 << 19  # cells that are read at a time; a key can stop the work only between two blocks


@dataclass(frozen=True)
class PpmiRows(ABC):
    lengths: Array

    @abstractmethod
    def cells(self, rows: Array) -> Array:
        """How many cells must be read for each row."""

    @abstractmethod
    def _rows(self, words: Array) -> Matrix: ...

    @abstractmethod
    def _columns(self, contexts: Array) -> Matrix:
        """Each as a row."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.lengths), len(self.lengths)

    @cached_property
    def recent(self) -> Rows:
        """A view asks for the same few rows several times."""
        return Rows(self.shape, replace(self)._compute)  # a copy, so that no cycle keeps the rows in memory

    def vector(self, row: int) -> Array:
        ((columns, values),) = self.recent.cells([row])
        dense = np.zeros(self.shape[1])
        dense[columns] = values
        return dense

    def __matmul__(self, probe: Array) -> Array:
        blocks = self._blocks(np.flatnonzero(probe), BLOCK)
        dots = np.zeros(self.shape[0])
        for done, part in enumerate(THREADS.map(lambda contexts: probe[contexts] @ self._columns(contexts), blocks)):
            progress.report(tr("neighbours"), done, len(blocks))
            dots += part
        return dots

    def _compute(self, rows: Array) -> Matrix:
        blocks = list(THREADS.map(self._rows, self._blocks(rows, BLOCK)))
        return stack(blocks, (len(rows), self.shape[1]), sum(block.nnz for block in blocks), blocks[0].dtype)

    def _blocks(self, rows: Array, size: int) -> list[Array]:
        return [rows[run] for run in slices(np.concatenate([[0], np.cumsum(self.cells(rows))]), size)]


@dataclass(frozen=True)
class CountedRows(PpmiRows):
    """From the counts at each distance. A context's row of counts is also its column."""

    distances: list[Packed]
    weights: Array
    row_factor: Array
    column_factor: Array
    divisor: int
    discount: Discount | None
    kind: type

    def cells(self, rows: Array) -> Array:
        return np.asarray(sum(packed.starts[rows + 1] - packed.starts[rows] for packed in self.distances))

    @cached_property
    def recent(self) -> Rows:
        """Adding up whole rows is slow, so a part of the matrix is counted on its own."""
        other = replace(self)
        return Section(self.shape, other._compute, other._part)

    def _part(self, rows: Array, columns: Array) -> Array:
        blocks = self._blocks(rows, int(np.clip(self.cells(rows).sum() // CORES + 1, BLOCK, 4 * BLOCK)))
        return np.concatenate(list(THREADS.map(lambda words: self._dense(words, columns), blocks)))

    def _dense(self, words: Array, contexts: Array) -> Array:
        counts = weighted_block(self.distances, self.weights, words, contexts)
        ratios = self.row_factor[words, None] * self.column_factor[contexts] * counts
        values = positive_log(np.maximum(ratios, 1, out=ratios))
        if self.discount:
            values *= self.discount.of_counts(counts, self.divisor)
            values *= self.discount.of_contexts[contexts]
        return np.where(counts > 0, values.astype(self.kind), np.nan)

    def _rows(self, words: Array) -> Matrix:
        counts = self._counts(words)
        values = ppmi_matrix.cells(counts, self.row_factor[words], self.column_factor)
        return with_values(
            counts, ppmi_matrix.discounted(values, counts, self.divisor, self.discount).astype(self.kind)
        )

    def _columns(self, contexts: Array) -> Matrix:
        counts = self._counts(contexts)
        values = ppmi_matrix.cells(counts, self.column_factor[contexts], self.row_factor)
        if self.discount:
            values *= self.discount.of_counts(counts.data, self.divisor)
            values *= per_cell(counts, self.discount.of_contexts[contexts])
        return with_values(counts, values.astype(self.kind))

    def _counts(self, rows: Array) -> Matrix:
        return weighted_sum((packed.rows(rows) for packed in self.distances), self.weights)


@dataclass(frozen=True)
class StoredRows(PpmiRows):
    """From a CSR matrix in a file, which is symmetric but for a factor in each column."""

    arrays: Mapping[str, Array]
    scale: Array

    def __matmul__(self, probe: Array) -> Array:
        return np.asarray(super().__matmul__(probe * self.scale) / self.scale)

    def cells(self, rows: Array) -> Array:
        return np.asarray(self.arrays["indptr"][rows + 1] - self.arrays["indptr"][rows])

    def _compute(self, rows: Array) -> Matrix:
        return self._rows(rows)

    def _rows(self, words: Array) -> Matrix:
        starts, stops = self.arrays["indptr"][words], self.arrays["indptr"][words + 1]
        values, columns = (gather(self.arrays[key], starts, stops) for key in ("data", "indices"))
        return checked_rows(values, columns, stops - starts, self.shape[1])

    def _columns(self, contexts: Array) -> Matrix:
        return self._rows(contexts)


@dataclass(frozen=True)
class QuickRows(CountedRows):
    """At an index's own window. Products read its positive cells; only the counts tell a clipped cell from none."""

    positive: StoredRows

    def vector(self, row: int) -> Array:
        return self.positive.vector(row)

    def __matmul__(self, probe: Array) -> Array:
        return self.positive @ probe


@dataclass(frozen=True)
class RowsInMemory(StoredRows):
    matrix: Matrix

    def _rows(self, words: Array) -> Matrix:
        return self.matrix[words]


@dataclass(frozen=True)
class JoinedRows:
    """Rows, and beside them the columns of word order, which are few and the same at every window."""

    window: PpmiRows
    sides: Matrix
    side_columns: Matrix  # the same, transposed
    lengths: Array

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.lengths), len(self.lengths) + self.sides.shape[1]

    @cached_property
    def recent(self) -> Rows:
        return Beside(self.window.recent, self.sides)

    def vector(self, row: int) -> Array:
        return np.concatenate([self.window.vector(row), dense_row(self.sides, row)])

    def __matmul__(self, probe: Array) -> Array:
        near, beside = np.split(probe, [len(self.lengths)])
        contexts = np.flatnonzero(beside)
        return np.asarray(self.window @ near + beside[contexts] @ self.side_columns[contexts])
