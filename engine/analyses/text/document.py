"""A whole document as it was written, with the places of some queries in it."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.engine.pipeline.places import places
from wordkin.engine.pipeline.workbench import Workbench

_LONGEST = 20  # passages of one line that are made at once


class MarkedDocument:
    """Its paragraphs are made when they are looked at, so it may be a whole book."""

    def __init__(self, bench: Workbench, document: int, queries: Sequence[str]) -> None:
        self._corpus = corpus = bench.corpus
        passages = corpus.passages(document)
        lines = corpus.arrays["passage_line"][passages.start : passages.stop]
        is_first = (np.diff(lines, prepend=-1) != 0) | (np.arange(len(lines)) % _LONGEST == 0)
        self._firsts = np.append(passages.start + np.flatnonzero(is_first), passages.stop)
        self._lengths: dict[int, int] = {}
        for query in queries:
            with suppress(InputError):  # the documents in use lack it
                found = places(bench, query)
                inside = found.within(corpus, document)
                self._lengths |= zip(found.starts[inside].tolist(), found.lengths[inside].tolist(), strict=True)
        self.hits = sorted(self._lengths)  # where each starts among the tokens

    def __len__(self) -> int:
        return len(self._firsts) - 1

    def paragraph_of(self, position: int) -> int:
        return int(np.searchsorted(self._firsts, self._corpus.passage_at(position), "right")) - 1

    def paragraph(self, number: int) -> list[tuple[str, int | None]]:
        """Its text in parts, each with the number of its hit, if it is one."""
        corpus = self._corpus
        parts: list[tuple[str, int | None]] = []
        for passage in range(*self._firsts[number : number + 2]):
            text, done = corpus.passage(passage), 0
            for position, (start, stop) in enumerate(corpus.spans(passage), corpus.arrays["passage_tokens"][passage]):
                hit = bisect_right(self.hits, position) - 1
                if hit >= 0 and position < self.hits[hit] + self._lengths[self.hits[hit]] and start >= done:
                    parts += [(text[done:start], None), (text[start:stop], hit)]
                    done = stop
            parts.append((text[done:], None))
        return parts
