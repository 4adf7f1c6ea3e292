"""Positive pointwise mutual information."""

from dataclasses import dataclass

import numpy as np

from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import Matrix, by_blocks, column_sums, multiply, per_cell, with_values

SINGLE_FROM = 1_000_000  # cells from which values are stored, but never added, in single precision


@dataclass(frozen=True)
class Ppmi:
    """A cell that was clipped is stored as a zero, which tells it from a pair that never occurred."""

    matrix: Matrix
    row_sums: Array
    column_sums: Array
    row_keep: Array
    column_keep: Array


def keep_rates(counts: Array, tokens: int, threshold: float) -> Array:
    """min(1, √(t/f)) for a word with share f of the tokens.

    word2vec drops tokens at random with this rate; weighting each pair by it gives the expected count.
    """
    if not threshold:
        return np.ones(len(counts))
    rates: Array = np.minimum(1, np.sqrt(max(threshold, 1e-30) * tokens / np.maximum(counts, 1)))
    return rates


def ppmi(counts: Matrix, row_keep: Array, column_keep: Array, smoothing: float, shift: float, divisor: int = 1) -> Ppmi:
    """max(0, ln(P(w, c) / (P(w) · P_α(c))) − ln k), from C[w, c] = counts · keep(w) · keep(c) / divisor.

    Raising context counts to α < 1 stops rare contexts from scoring highest.
    """
    rows = row_keep * multiply(counts, column_keep) / divisor
    columns = column_keep * column_sums(counts, row_keep) / divisor
    row_factor = row_keep * smoothed_total(columns, smoothing) / (np.where(rows, rows, 1) * divisor * shift)
    column_factor = column_keep / np.where(columns, columns, 1) ** smoothing
    values = np.empty(counts.nnz, np.float32 if counts.nnz >= SINGLE_FROM else np.float64)

    def fill(words: slice, block: Matrix) -> None:
        pmi = per_cell(block, row_factor[words])
        pmi *= column_factor.take(block.indices)
        pmi *= block.data
        np.log(pmi, out=pmi)
        # Exact independence must give 0, not a rounding error that would pass for a vector.
        pmi *= pmi > 1e-12
        np.abs(pmi, out=values[counts.indptr[words.start] : counts.indptr[words.stop]], casting="same_kind")

    list(by_blocks(counts, fill))
    return Ppmi(
        matrix=with_values(counts, values),
        row_sums=rows,
        column_sums=columns,
        row_keep=row_keep,
        column_keep=column_keep,
    )


def smoothed_total(columns: Array, smoothing: float) -> float:
    """Σ col^α over the contexts that occur."""
    return float(np.sum(columns[columns > 0] ** smoothing))


def ppmi_row(counts: Array, of: Ppmi, smoothing: float, shift: float) -> Array:
    """The PPMI of one more row, against the columns of a matrix. The row's own keep rate cancels out."""
    weighted = counts * of.column_keep
    met = (weighted > 0) & (of.column_sums > 0)
    expected = weighted.sum() * of.column_sums[met] ** smoothing / (smoothed_total(of.column_sums, smoothing) or 1)
    row = np.zeros(len(counts))
    row[met] = np.log(weighted[met] / (expected * shift))
    return np.where(row > 1e-12, row, 0)
