"""Positive pointwise mutual information."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import Matrix, by_blocks, column_sums, multiply, per_cell, with_values

CONTEXT_SHARE = 20  # a context's count is discounted as a cell's is at a twentieth of it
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


@dataclass(frozen=True)
class Discount:
    """c/(c + d) × f/(f + 20d), after Pantel and Lin (2002), for a cell's count c and its context's count f.

    One meeting with a rare word gives the highest PPMI of all, and says the least.
    """

    strength: float  # d
    frequencies: Array

    def of_counts(self, counts: Any, divisor: int = 1) -> Any:
        return counts / (counts + self.strength * divisor)

    @cached_property
    def of_contexts(self) -> Array:
        return np.asarray(self.frequencies / np.maximum(self.frequencies + CONTEXT_SHARE * self.strength, 1e-12))


def keep_rates(counts: Array, tokens: int, threshold: float) -> Array:
    """min(1, √(t/f)) for a word with share f of the tokens.

    word2vec drops tokens at random with this rate; weighting each pair by it gives the expected count.
    """
    if not threshold:
        return np.ones(len(counts))
    rates: Array = np.minimum(1, np.sqrt(max(threshold, 1e-30) * tokens / np.maximum(counts, 1)))
    return rates


def ppmi(
    counts: Matrix,
    row_keep: Array,
    column_keep: Array,
    smoothing: float,
    shift: float,
    divisor: int = 1,
    discount: Discount | None = None,
) -> Ppmi:
    """max(0, ln(P(w, c) / (P(w) · P_α(c))) − ln k), from C[w, c] = counts · keep(w) · keep(c) / divisor.

    Raising context counts to α < 1 stops rare contexts from scoring highest.
    """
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


def positive_log(ratios: Array) -> Array:
    """max(0, ln), written over the ratios."""
    pmi: Array = np.log(ratios, out=ratios)
    # Exact independence must give 0, not a rounding error that would pass for a vector.
    pmi *= pmi > 1e-12
    np.abs(pmi, out=pmi)
    return pmi


def precision(stored_cells: int) -> type:
    return np.float32 if stored_cells >= SINGLE_FROM else np.float64


def smoothed_total(columns: Array, smoothing: float) -> float:
    """Σ col^α over the contexts that occur."""
    return float(np.sum(columns[columns > 0] ** smoothing))


def ppmi_row(counts: Array, of: Marginals, smoothing: float, shift: float, discount: Discount | None = None) -> Array:
    """The PPMI of one more row, against the columns of a matrix. The row's own keep rate cancels out."""
    weighted = counts * of.column_keep
    met = (weighted > 0) & (of.column_sums > 0)
    expected = weighted.sum() * of.column_sums[met] ** smoothing / (smoothed_total(of.column_sums, smoothing) or 1)
    row = np.zeros(len(counts))
    row[met] = np.log(weighted[met] / (expected * shift))
    row = np.where(row > 1e-12, row, 0)
    return row * discount.of_counts(counts) * discount.of_contexts if discount else row
