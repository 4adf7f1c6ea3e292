"""From a word to its id."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

_SEARCHED = 5  # words that are looked for one by one, before all are put in a dict


class WordIds(Mapping[str, int]):
    """The first place of each word in a list. A word both inside and outside stop phrases is listed twice.

    A command asks for one or two words, and is done before a dict of all would have been made.
    """

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._known: dict[str, int] = {}
        self._absent: set[str] = set()
        self._is_whole = False

    def __getitem__(self, word: str) -> int:
        if word not in self:
            raise KeyError(word)
        return self._known[word]

    def __contains__(self, word: Any) -> bool:
        if not (self._is_whole or word in self._known or word in self._absent):
            self._look_for(word)
        return word in self._known

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(self._words))

    def __len__(self) -> int:
        self.prepare()
        return len(self._known)

    def prepare(self) -> None:
        """For many words to come."""
        if not self._is_whole:
            self._known = dict(zip(reversed(self._words), reversed(range(len(self._words))), strict=True))
            self._is_whole = True

    def _look_for(self, word: str) -> None:
        if len(self._known) + len(self._absent) >= _SEARCHED:
            self.prepare()
            return
        try:
            self._known[word] = self._words.index(word)
        except ValueError:
            self._absent.add(word)
