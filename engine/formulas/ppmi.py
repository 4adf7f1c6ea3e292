"""Positive pointwise mutual information."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.model.corpus import Array

CONTEXT_SHARE = 20  # a context's count is discounted as a cell's is at a twentieth of it


def ppmi(counts: Array, context_totals: Array, smoothing: float = 1.0, shift: float = 1.0) -> Array:
    """One word's row: max(0, ln(P(c | w) / P_α(c)) − ln k), which at α = k = 1 is ln(P(w, c) / (P(w) · P(c))).

    Raising context counts to α < 1 stops rare contexts from scoring highest.
    """
    met = (counts > 0) & (context_totals > 0)
    near_the_word = counts[met] / counts.sum()
    anywhere = context_totals[met] ** smoothing / smoothed_total(context_totals, smoothing)
    row = np.zeros(len(counts))
    row[met] = positive_log(near_the_word / anywhere / shift)
    return row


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


def positive_log(ratios: Array) -> Array:
    """max(0, ln), written over the ratios."""
    pmi: Array = np.log(ratios, out=ratios)
    # Exact independence must give 0, not a rounding error that would pass for a vector.
    pmi *= pmi > 1e-12
    np.abs(pmi, out=pmi)
    return pmi


def smoothed_total(columns: Array, smoothing: float) -> float:
    """Σ col^α over the contexts that occur."""
    return float(np.sum(columns[columns > 0] ** smoothing))
