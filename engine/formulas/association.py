"""How strongly two things go together, from a 2 × 2 table given by one cell, its row, its column and the total."""

from collections.abc import Callable
from typing import Any

import numpy as np

from wordkin.corpus.model.corpus import Array


def expected(row: Any, column: Any, total: float) -> Any:
    return row * (column / total)


def log_dice(observed: Any, row: Any, column: Any, total: float) -> Array:
    """14 + log₂(2O/(row + col))"""
    return np.asarray(14 + np.log2(2 * observed / (row + column)))


def pmi(observed: Any, row: Any, column: Any, total: float) -> Array:
    """log₂(O/E)"""
    return np.asarray(np.log2(observed / expected(row, column, total)))


def t_score(observed: Any, row: Any, column: Any, total: float) -> Array:
    """(O − E)/√O"""
    return np.asarray((observed - expected(row, column, total)) / np.sqrt(observed))


def four_cells(observed: Any, row: Any, column: Any, total: float) -> list[tuple[Any, Any]]:
    """The observed and expected value of each cell."""
    return [
        (observed, expected(row, column, total)),
        (row - observed, expected(row, total - column, total)),
        (column - observed, expected(total - row, column, total)),
        (total - row - column + observed, expected(total - row, total - column, total)),
    ]


def g2(observed: Any, row: Any, column: Any, total: float) -> Array:
    """2 Σ O·ln(O/E) over the four cells, negative when the first cell is below its expectation."""
    cells = four_cells(observed, row, column, total)
    half = sum(o * np.log(np.where(o > 0, o, 1) / np.where(o > 0, e, 1)) for o, e in cells)
    return np.asarray(2 * np.abs(half) * np.where(observed < cells[0][1], -1, 1) + 0.0)


MEASURES: dict[str, Callable[[Any, Any, Any, float], Array]] = {"logdice": log_dice, "pmi": pmi, "t": t_score, "g2": g2}
