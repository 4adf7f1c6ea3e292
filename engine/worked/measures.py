"""The measures of collocation, each with its label and its formula with the numbers in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.formulas.association import Contingency, g2, log_dice, pmi, t_score
from wordkin.engine.formulas.notation import number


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
    definition: str
    formula: Callable[[Contingency], str]  # of one table, with its numbers in
    basis: Callable[[Contingency], str] = _expectation  # where those numbers come from

    def step(self, table: Contingency, score: float) -> str:
        return f"{tr(self.label)} = {self.formula(table)} = {score:.4f}"


def g2_formula(table: Contingency) -> str:
    terms = " + ".join(f"{number(o)} ln({number(o)}/{number(e)})" for o, e in table.cells() if o)
    return f"−2({terms})" if g2(table) < 0 else f"2({terms})"


MEASURES = {
    "logdice": Measure(
        label=N_("logDice"),
        score=log_dice,
        definition="14 + log₂(2O/(f(w) + f(c)))",
        formula=lambda t: f"14 + log₂(2 × {t.observed}/({t.frequencies[0]} + {t.frequencies[1]}))",
        basis=_frequencies,
    ),
    "pmi": Measure(
        label=N_("PMI"),
        score=pmi,
        definition="log₂(O/E)",
        formula=lambda t: f"log₂({t.observed}/{number(t.expected)})",
    ),
    "t": Measure(
        label=N_("t"),
        score=t_score,
        definition="(O − E)/√O",
        formula=lambda t: f"({t.observed} − {number(t.expected)})/√{t.observed}",
    ),
    "g2": Measure(label=N_("G²"), score=g2, definition="2 Σ O·ln(O/E)", formula=g2_formula),
}
