"""How strongly two things go together, from a 2 × 2 table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.formulas.notation import number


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


def _expectation(table: Contingency) -> str:
    formula = f"{number(table.row)} × {number(table.column)}/{number(table.total)} = {number(table.expected)}"
    return tr("seen {observed}, expected {formula}", observed=table.observed, formula=formula)


def _frequencies(table: Contingency) -> str:
    word, context = table.frequencies
    return tr(
        "seen together {observed}; counts in the text: the query {word}, this word {context}",
        observed=table.observed,
        word=word,
        context=context,
    )


@dataclass(frozen=True)
class Measure:
    label: str
    score: Callable[[Contingency], Any]  # of many tables at once
    formula: Callable[[Contingency], str]  # of one table, with its numbers in
    basis: Callable[[Contingency], str] = _expectation  # where those numbers come from

    def step(self, table: Contingency, score: float) -> str:
        return f"{tr(self.label)} = {self.formula(table)} = {score:.4f}"


def g2(table: Contingency) -> Any:
    """2 Σ O·ln(O/E) over the four cells, negative when the first cell is below its expectation."""
    half = sum(o * np.log(np.where(o > 0, o, 1) / np.where(o > 0, e, 1)) for o, e in table.cells())
    sign = np.where(table.observed < table.expected, -1, 1)
    return sign * 2 * np.abs(half) + 0.0  # adding 0 turns −0 into 0


def g2_formula(table: Contingency) -> str:
    terms = " + ".join(f"{number(o)} ln({number(o)}/{number(e)})" for o, e in table.cells() if o)
    return f"−2({terms})" if g2(table) < 0 else f"2({terms})"


MEASURES = {
    # Rychlý (2008) divides by the words' counts, not by the sums of the table, which grow with the window.
    "logdice": Measure(
        label=N_("logDice"),
        score=lambda t: 14 + np.log2(2 * t.observed / sum(t.frequencies)),
        formula=lambda t: f"14 + log₂(2 × {t.observed}/({t.frequencies[0]} + {t.frequencies[1]}))",
        basis=_frequencies,
    ),
    "pmi": Measure(
        label=N_("PMI"),
        score=lambda t: np.log2(t.observed / t.expected),
        formula=lambda t: f"log₂({t.observed}/{number(t.expected)})",
    ),
    "t": Measure(
        label=N_("t"),
        score=lambda t: (t.observed - t.expected) / np.sqrt(t.observed),
        formula=lambda t: f"({t.observed} − {number(t.expected)})/√{t.observed}",
    ),
    "g2": Measure(label=N_("G²"), score=g2, formula=g2_formula),
}
