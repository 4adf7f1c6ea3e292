"""Numbers for words, in order of first appearance, as shard after shard brings them.

Each shard lists its words anew, and most are known by then. A string and a look into a dict for each would be a
third of all reading, so short ASCII words travel as bytes, and a table in front of the dict knows them again.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from wordkin.corpus.ingest.distinct import slots_of
from wordkin.corpus.model.corpus import Array, IndexedWords

KEY_BYTES = 16
_SLOT_BITS = 20


@dataclass(frozen=True)
class ShardWords:
    """Words in order. One may be listed again."""

    keys: Array  # a row of two uint64 for each: its bytes and then zeros, or only zeros if it is in `spelt`
    spelt: list[str]

    @staticmethod
    def of(words: list[str]) -> "ShardWords":
        return ShardWords(np.zeros((len(words), 2), "<u8"), words)

    @staticmethod
    def chained(parts: Sequence["ShardWords"]) -> "ShardWords":
        spelt = list(chain.from_iterable(part.spelt for part in parts))
        return ShardWords(np.concatenate([part.keys for part in parts]), spelt)

    def __len__(self) -> int:
        return len(self.keys)

    def strings(self) -> list[str]:
        if len(self.spelt) == len(self):
            return self.spelt
        is_spelt = self.keys[:, 0] == 0
        padded = np.zeros((len(self) - len(self.spelt), KEY_BYTES + 1), np.uint8)
        padded[:, :-1] = self.keys.compress(~is_spelt, axis=0).view(np.uint8)
        padded[:, -1] = ord(" ")
        words = np.empty(len(self), object)
        words[is_spelt] = self.spelt
        words[~is_spelt] = padded[padded != 0].tobytes().decode().split()
        strings: list[str] = words.tolist()
        return strings


class Numbering:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        self._keys: Array = np.zeros((1, 2), "<u8")  # by number
        self._latest: Array | None = None  # for each slot, the number of the last word whose key fell into it

    def __len__(self) -> int:
        return len(self._numbers)

    @property
    def words(self) -> IndexedWords:
        return IndexedWords(dict(self._numbers))

    def number(self, words: Sequence[str]) -> Array:
        return np.fromiter(map(self._numbers.__getitem__, words), np.int32, len(words))

    def number_shard(self, words: ShardWords) -> Array:
        if len(words.spelt) == len(words):
            return self.number(words.spelt)
        if self._latest is None:
            self._latest = np.zeros(1 << _SLOT_BITS, np.int32)
        first, second = words.keys.T
        slots = slots_of(first + 3 * second, _SLOT_BITS)
        numbers = self._latest.take(slots)
        held = self._keys.take(numbers, axis=0)
        unknown = np.flatnonzero((held[:, 0] != first) | (held[:, 1] != second) | (first == 0))
        keys = words.keys.take(unknown, axis=0)
        numbers[unknown] = self.number(ShardWords(keys, words.spelt).strings())
        if len(self) > len(self._keys):
            self._keys = np.pad(self._keys, ((0, len(self)), (0, 0)))
        keyed = unknown[keys[:, 0] != 0]
        self._keys[numbers[keyed]] = words.keys.take(keyed, axis=0)
        self._latest[slots[keyed]] = numbers[keyed]
        return numbers
