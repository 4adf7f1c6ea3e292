"""Numbers for words, in order of first appearance, as shard after shard brings them."""

from typing import TYPE_CHECKING

import numpy as np

from wordkin.corpus.model.corpus import Array

if TYPE_CHECKING:
    import polars as pl


class Numbering:
    """Looks words up in polars' table of categories, which takes a third of the time of a dict."""

    def __init__(self) -> None:
        import polars as pl

        self.words: list[str] = []
        self._kind = pl.Categorical(pl.Categories.random())
        self._keep_alive = pl.Series([], dtype=self._kind)  # the table lives as long as a series uses it
        self._numbers: Array = np.zeros(0, np.int32)  # of each category, counted from 1; 0 for none yet

    def number(self, distinct: "pl.Series") -> Array:
        categories = distinct.cast(self._kind).to_physical().to_numpy()
        self._numbers = np.pad(self._numbers, (0, max(0, int(categories.max(initial=0)) + 1 - len(self._numbers))))
        new = self._numbers[categories] == 0
        self._numbers[categories[new]] = len(self.words) + 1 + np.arange(np.count_nonzero(new))
        self.words += distinct.filter(new).to_list()
        numbers: Array = self._numbers[categories] - 1
        return numbers
