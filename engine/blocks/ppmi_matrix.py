"""The PPMI of a whole sparse matrix, with a factor for each row and column in place of the probabilities."""

from dataclasses import dataclass

import numpy as np

from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas.ppmi import Discount, positive_log, ppmi, smoothed_total
from wordkin.engine.numeric.sparse import Matrix, by_blocks, column_sums, multiply, per_cell, with_values

SINGLE_FROM = 1_000_000  # cells from which values are stored, but never added, in single precision


@dataclass(frozen=True)
class Marginals:
    row_sums: Array
    column_sums: Array
    row_keep: Array
    column_keep: Array


@dataclass(frozen=True)
class Ppmi(Marginals):
    """A cell that was clipped is stored as a zero, which tells it from a pair that never occurred."""

    matrix: Matrix


def whole_ppmi(
    counts: Matrix,
    row_keep: Array,
    column_keep: Array,
    smoothing: float,
    shift: float,
    divisor: int = 1,
    discount: Discount | None = None,
) -> Ppmi:
    """`ppmi` of each row of C[w, c] = counts · keep(w) · keep(c) / divisor."""
    rows = row_keep * multiply(counts, column_keep) / divisor
    columns = column_keep * column_sums(counts, row_keep) / divisor
    of = Marginals(row_sums=rows, column_sums=columns, row_keep=row_keep, column_keep=column_keep)
    row_factor, column_factor = factors(of, smoothing, shift, divisor)
    values: Array = np.empty(counts.nnz, precision(counts.nnz))

    def fill(words: slice, block: Matrix) -> None:
        weighed = discounted(cells(block, row_factor[words], column_factor), block, divisor, discount)
        values[counts.indptr[words.start] : counts.indptr[words.stop]] = weighed

    list(by_blocks(counts, fill))
    return Ppmi(
        matrix=with_values(counts, values),
        row_sums=rows,
        column_sums=columns,
        row_keep=row_keep,
        column_keep=column_keep,
    )


def factors(of: Marginals, smoothing: float, shift: float, divisor: int) -> tuple[Array, Array]:
    """A factor for each row and each column, so that a cell's shifted PMI is ln(count · row's · column's)."""
    rows, columns = of.row_sums, of.column_sums
    row_factor = of.row_keep * smoothed_total(columns, smoothing) / (np.where(rows, rows, 1) * divisor * shift)
    return row_factor, of.column_keep / np.where(columns, columns, 1) ** smoothing


def cells(counts: Matrix, row_factor: Array, column_factor: Array) -> Array:
    """The PPMI of each stored cell."""
    pmi = per_cell(counts, row_factor)
    pmi *= column_factor.take(counts.indices)
    pmi *= counts.data
    return positive_log(pmi)


def discounted(values: Array, counts: Matrix, divisor: int, discount: Discount | None) -> Array:
    """Written over the values of the stored cells."""
    if discount:
        values *= discount.of_counts(counts.data, divisor)
        values *= discount.of_contexts.take(counts.indices)
    return values


def precision(stored_cells: int) -> type:
    return np.float32 if stored_cells >= SINGLE_FROM else np.float64


def ppmi_row(counts: Array, of: Marginals, smoothing: float, shift: float, discount: Discount | None = None) -> Array:
    """The PPMI of one more row, against the columns of a matrix. The row's own keep rate cancels out."""
    row = ppmi(counts * of.column_keep, of.column_sums, smoothing, shift)
    return row * discount.of_counts(counts) * discount.of_contexts if discount else row
