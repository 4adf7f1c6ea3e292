"""Numbers for words, in order of first appearance, as shard after shard brings them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from wordkin.corpus.model.corpus import Array


class Numbering:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = defaultdict(count().__next__)

    def __len__(self) -> int:
        return len(self._numbers)

    @property
    def words(self) -> list[str]:
        return list(self._numbers)

    def number(self, words: Sequence[str]) -> Array:
        return np.fromiter(map(self._numbers.__getitem__, words), np.int32, len(words))
