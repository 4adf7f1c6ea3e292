"""Putting scores in order, the same way every time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar, overload

import numpy as np

from wordkin.corpus.base.errors import SettingError
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array

T = TypeVar("T")
_NEAR = 2000  # places, among which most of what a screen looks up is found


@dataclass(frozen=True)
class Ranking:
    items: Array  # best first
    scores: Array

    def __len__(self) -> int:
        return len(self.items)

    def tied(self, place: int) -> bool:
        """Whether a score equals the one before or after it to 9 decimals."""
        around = self.scores[max(0, place - 1) : place + 2].round(9).tolist()
        return bool(around.count(around[min(place, 1)]) > 1)

    def ties_by_item(self) -> "Ranking":
        """With tied items in rising order, which for words is the most frequent first."""
        return self._ties_by_item

    @cached_property
    def _ties_by_item(self) -> "Ranking":
        rounded = np.round(self.scores, 9)
        is_rising = len(self) and rounded[0] < rounded[-1]
        return Ranking(_sorted_by(self.items, rounded if is_rising else -rounded), self.scores)

    def rank_of(self, item: int) -> int | None:
        for head in (self.items[:_NEAR], self.items):
            found = (head == item).nonzero()[0]
            if len(found):
                return int(found[0]) + 1
        return None


def rank(items: Array, scores: Array, smallest_first: bool = False) -> Ranking:
    """Scores equal to 9 decimals tie, and tied items keep the order they came in."""
    rounded = np.round(scores, 9)
    order = _sorted_by(np.arange(len(scores)), rounded if smallest_first else -rounded)
    return Ranking(items[order], np.where(rounded == 0, 0.0, scores)[order])


def _sorted_by(numbers: Array, rounded: Array) -> Array:
    """Numbers by their scores, and then by themselves. One integer for both sorts ten times as fast, if it fits."""
    bits = int(numbers.max(initial=0)).bit_length()
    billionths = np.rint(rounded * 1e9)
    if rounded.dtype != float or not np.abs(billionths).max(initial=0) < 2 ** min(50, 62 - bits):
        return np.asarray(numbers[np.lexsort((numbers, rounded))])
    keys = billionths.astype(np.int64) << bits | numbers
    keys.sort()
    return np.asarray(keys & ((1 << bits) - 1), numbers.dtype)


class Lazy(Sequence[T]):
    """A long result whose entries are made when they are looked at."""

    def __init__(self, length: int, make: Callable[[int], T], items: Array | None = None) -> None:
        self._length, self._make = length, make
        self.items = items  # what the entries are about, if they come from a ranking

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> "Lazy[T]": ...
    def __getitem__(self, index: int | slice) -> "T | Lazy[T]":
        if isinstance(index, slice):
            chosen = range(self._length)[index]
            return Lazy(len(chosen), lambda i: self._make(chosen[i]))
        return self._make(range(self._length)[index])

    def __repr__(self) -> str:
        return repr(list(self[:20])) + (f" … {len(self):,} in all" if len(self) > 20 else "")


def first(length: int, make: Callable[[int], T], top: int | None, items: Array | None = None) -> Sequence[T]:
    """A list of the first `top` entries, or all of them lazily if `top` is None."""
    if top is None:
        return Lazy(length, make, items)
    if top < 0:
        raise SettingError(tr("top must be 0 or more, or None for all, not {top}", top=top))
    return [make(place) for place in range(min(top, length))]


def first_of(entries: Sequence[T], top: int | None) -> Sequence[T]:
    return entries if top is None else first(len(entries), entries.__getitem__, top)


def items_of(found: Sequence[object]) -> Array:
    """The vocabulary rows or documents of a whole ranked result, without making its entries."""
    assert isinstance(found, Lazy) and found.items is not None
    return found.items
