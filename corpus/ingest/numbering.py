"""Numbers for words, in order of first appearance, as shard after shard brings them.

Each shard lists its words anew. A string and a look into a dict for each would be a third of all reading, so short
words of ASCII letters and digits travel as keys, which are just their bytes, and become strings once, at the end.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, compress, count

import numpy as np

from wordkin.corpus.ingest.distinct import KEY_BYTES, KeyNumbering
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


@dataclass(frozen=True)
class ShardWords:
    """Words in order. One may be listed again, but never both as a key and spelt out."""

    keys: Array  # a row of two uint64 for each: its bytes and then zeros, or only zeros if it is in `spelt`
    spelt: list[str]

    @staticmethod
    def of(words: list[str]) -> "ShardWords":
        in_ascii = compress(count(), map(str.isascii, words))
        keyed = [at for at in in_ascii if words[at].isalnum() and len(words[at]) <= KEY_BYTES]
        keys = np.zeros(len(words), f"S{KEY_BYTES}")
        keys[keyed] = [words[at] for at in keyed]
        return ShardWords(keys.view("<u8").reshape(-1, 2), list(compress(words, (keys == b"").tolist())))

    @staticmethod
    def chained(parts: Sequence["ShardWords"]) -> "ShardWords":
        spelt = list(chain.from_iterable(part.spelt for part in parts))
        return ShardWords(np.concatenate([part.keys for part in parts]), spelt)

    def __len__(self) -> int:
        return len(self.keys)

    def strings(self) -> list[str]:
        padded = np.full((len(self), KEY_BYTES + 1), ord(" "), np.uint8)
        padded[:, :-1] = self.keys.view(np.uint8)
        words: list[str] = padded[padded != 0].tobytes().decode().split(" ")
        words.pop()
        for at, word in zip(np.flatnonzero(self.keys[:, 0] == 0).tolist(), self.spelt, strict=True):
            words[at] = word
        return words


class WordNumbering:
    """Keys and spelt words are each numbered among themselves, and those numbers lead to the common ones."""

    def __init__(self) -> None:
        self._keyed, self._spelt = KeyNumbering(), Numbering()
        self._common: list[Array] = [np.zeros(0, np.int32)] * 2

    def __len__(self) -> int:
        return len(self._keyed) + len(self._spelt)

    @property
    def words(self) -> list[str]:
        keys = np.zeros((len(self), 2), "<u8")
        keys[self._common[0]] = self._keyed.keys
        return ShardWords(keys, self._spelt.words).strings()

    def number(self, words: ShardWords) -> Array:
        known, is_keyed = len(self), words.keys[:, 0] != 0
        places = np.flatnonzero(is_keyed), np.flatnonzero(~is_keyed)
        own = self._keyed.number(words.keys.take(places[0], axis=0)), self._spelt.number(words.spelt)
        is_new = np.zeros(len(words), bool)
        for at, numbers, common in zip(places, own, self._common, strict=True):
            is_new[at] = numbers > np.maximum.accumulate(np.r_[len(common) - 1, numbers])[:-1]
        result: Array = (known - 1 + np.cumsum(is_new)).astype(np.int32)
        for kind, (at, numbers) in enumerate(zip(places, own, strict=True)):
            self._common[kind] = np.append(self._common[kind], result[at[is_new[at]]])
            result[at] = self._common[kind].take(numbers)
        return result
