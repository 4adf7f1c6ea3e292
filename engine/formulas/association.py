"""How strongly two things go together, from a 2 × 2 table."""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Contingency:
    """A 2 × 2 table, given by its first cell and its sums. Arrays stand for many tables at once."""

    observed: Any
    row: Any
    column: Any
    total: float
    frequencies: tuple[Any, Any] = (0, 0)  # of the two words in the text, which only logDice reads

    @property
    def expected(self) -> Any:
        return self.row * (self.column / self.total)

    def cells(self) -> list[tuple[Any, Any]]:
        """The observed and expected value of each of the four cells."""
        other_row, other_column = self.total - self.row, self.total - self.column
        return [
            (self.observed, self.expected),
            (self.row - self.observed, self.row * (other_column / self.total)),
            (self.column - self.observed, other_row * (self.column / self.total)),
            (other_row - self.column + self.observed, other_row * (other_column / self.total)),
        ]


def g2(table: Contingency) -> Any:
    """2 Σ O·ln(O/E) over the four cells, negative when the first cell is below its expectation."""
    half = sum(o * np.log(np.where(o > 0, o, 1) / np.where(o > 0, e, 1)) for o, e in table.cells())
    sign = np.where(table.observed < table.expected, -1, 1)
    return sign * 2 * np.abs(half) + 0.0  # adding 0 turns −0 into 0


def pmi(table: Contingency) -> Any:
    return np.log2(table.observed / table.expected)


def t_score(table: Contingency) -> Any:
    return (table.observed - table.expected) / np.sqrt(table.observed)


def log_dice(table: Contingency) -> Any:
    """Rychlý (2008) divides by the words' counts, not by the sums of the table, which grow with the window."""
    return 14 + np.log2(2 * table.observed / sum(table.frequencies))
