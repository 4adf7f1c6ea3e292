"""Co-occurrence: each context in a word's window adds a weight, which may fall with its distance."""

from typing import Literal

import numpy as np

from wordkin.corpus.model.corpus import Array

Side = Literal["both", "left", "right"]


Decay = Literal["flat", "linear", "harmonic"]


def decay_weight(decay: Decay, distance: int, window: int) -> tuple[int, int]:
    """The weight of a context as a fraction: flat 1, linear (w − d + 1)/w, harmonic 1/d."""
    return {"flat": (1, 1), "linear": (window - distance + 1, window), "harmonic": (1, distance)}[decay]


def distance_weights(decay: Decay, window: int) -> tuple[Array, int]:
    """The weight of each distance times a divisor, and the divisor, which makes linear weights whole."""
    fractions = [decay_weight(decay, distance, window) for distance in range(1, window + 1)]
    divisor = fractions[0][1]
    return np.array([top * divisor / bottom for top, bottom in fractions]), divisor


def by_offset(weights: Array, side: Side) -> dict[int, float]:
    """The weights of the distances 1, 2, … for each place from the left end of the window to its right end."""
    first, last = 1 if side == "right" else -len(weights), -1 if side == "left" else len(weights)
    return {offset: weights[abs(offset) - 1] if offset else 0 for offset in range(first, last + 1)}
