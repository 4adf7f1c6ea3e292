"""Sorting millions of integers. NumPy's sort takes from half to three times as long as polars', by processor."""

from collections.abc import Callable
from functools import cache, partial
from timeit import repeat
from typing import Any

import numpy as np

from wordkin.corpus.model.corpus import Array

_TRIAL = 1 << 15  # integers


def _sort_in_polars(values: Array) -> Array:
    import polars as pl

    return pl.Series(values).sort().to_numpy()


SORTS: tuple[Callable[[Array], Array], ...] = (np.sort, _sort_in_polars)


@cache
def quickest_sort(kind: Any) -> Callable[[Array], Array]:
    """The result is the same, so a trial of a few milliseconds may choose."""
    trial = np.random.default_rng(0).integers(2**32, size=_TRIAL, dtype=kind)
    return min(SORTS, key=lambda sort: min(repeat(partial(sort, trial), repeat=3, number=1)))
