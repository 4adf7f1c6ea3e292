"""Many words in one string, which is searched far more quickly than a list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from wordkin.corpus.model.corpus import Array

EDGE = "\n"  # stands for the start or the end of a word in what is looked for
_STAND_IN = "\ufdd3"  # for that character within a word


@dataclass(frozen=True)
class JoinedWords:
    joined: str
    edges: Array  # where the edge before each word stands, and the last one

    @staticmethod
    def of(words: Sequence[str]) -> "JoinedWords":
        joined = EDGE.join(["", *words, ""])
        if joined.count(EDGE) > len(words) + 1:
            return JoinedWords.of([word.replace(EDGE, _STAND_IN) for word in words])
        return JoinedWords(joined, np.r_[0, np.cumsum(np.fromiter(map(len, words), np.int64, len(words)) + 1)])

    @property
    def lengths(self) -> Array:
        return np.diff(self.edges) - 1

    def holding(self, piece: str, limit: int | None = None) -> list[int]:
        """The numbers of the words with this piece in them, in order."""
        return self._numbers(re.finditer(f"{re.escape(piece.removesuffix(EDGE))}{_rest(piece)}", self.joined), limit)

    def matching(self, pieces: Sequence[str]) -> list[int]:
        """The words that are these pieces with anything between them."""
        first, *middle, last = [EDGE + pieces[0], *pieces[1:-1], pieces[-1] + EDGE]
        found = self.holding(max(first, *middle, last, key=lambda piece: (len(piece.strip(EDGE)), len(piece))))
        if sum(map(bool, pieces)) == 1:
            return found
        between = "".join(f"(?>.*?{re.escape(piece)})" for piece in middle)
        whole = re.compile(f"{re.escape(first)}{between}.*{re.escape(last)}")
        return [
            at for at, start in zip(found, self.edges[found].tolist(), strict=True) if whole.match(self.joined, start)
        ]

    def _numbers(self, found: Iterator[re.Match[str]], limit: int | None) -> list[int]:
        starts = [each.start() for each in islice(found, limit)]
        numbers = np.searchsorted(self.edges, starts, "right") - 1
        return list(numbers[numbers < len(self.edges) - 1].tolist())


def _rest(piece: str) -> str:
    """The match takes the rest of its word, so that no word is found twice."""
    return "(?=\n)" if piece.endswith(EDGE) and piece != EDGE else "\n" if piece == EDGE else ".*"
