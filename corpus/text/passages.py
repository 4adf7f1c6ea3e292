"""Cut lines into passages, and mark where each document starts.

A passage is a line or a piece of one. Keeping passages short is what lets a book, or 100 MB on one
line, be tokenised on all cores, and lets any token be traced to its line and its original spelling.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse

import numpy as np

from wordkin.corpus.base import limits
from wordkin.corpus.text.segment import UNSPACED

PIECE = 1000  # characters after which a line is cut at the next gap

_LONGEST = PIECE + 2 * limits.TOKEN_CHARACTERS  # without any gap; a token that is cut here is past its limit anyway

# Where to cut, best first, and how far to look for each.
_GAPS = (
    (re.compile(r"\s"), 2 * PIECE),
    (re.compile(r"[\s。！？，、；;]|,(?!\d)"), _LONGEST),
    (re.compile(r"[!-&(-/:-@\[-`{-~]"), _LONGEST),
)
_CLOSERS = "\"'”’»)\\]」』）"
_ABBREVIATION = re.compile(r"\b(?:[A-HJ-Z]|Mrs?|Ms|Dr|Prof|St|vs|e\.g|i\.e)\.\s*$")
_SENTENCE_END = re.compile(rf"[.!?…][{_CLOSERS}]{{0,3}}(?:\s+|$)|[。！？।]+[{_CLOSERS}]*\s*")


@dataclass
class Passages:
    """Consecutive passages of one file. `groups` and `names` have an entry for each document started."""

    texts: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    starts: list[bool] = field(default_factory=list)
    groups: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)  # likewise, but only from a table: the other cells
    file: int = 0
    tokenizer: str = "words"
    tokens: dict[int, tuple[str, ...]] = field(default_factory=dict)  # of passages that bring their own, by index
    lemmas: dict[int, tuple[str, ...]] = field(default_factory=dict)  # one for each of those tokens

    @property
    def size(self) -> int:
        return sum(map(len, self.texts))

    @property
    def beyond_ascii(self) -> str:
        return "\n".join(filterfalse(str.isascii, self.texts))

    def split(self, size: int) -> Iterator["Passages"]:
        """Divide the pieces of a very long line into batches of about `size` characters."""
        total = self.size
        if total <= 2 * size or self.tokens:
            yield self
            return
        step = max(1, size * len(self.texts) // total)
        documents = slice(0, 0)
        for at in range(0, len(self.texts), step):
            part = slice(at, at + step)
            documents = slice(documents.stop, documents.stop + sum(self.starts[part]))
            yield Passages(
                texts=self.texts[part],
                lines=self.lines[part],
                starts=self.starts[part],
                groups=self.groups[documents],
                names=self.names[documents],
                rows=self.rows[documents],
            )


@dataclass
class WholeLines:
    """Lines that stay in one string until they are tokenised. `ingest/bulk` cuts them just as a `Cutter` would."""

    text: str  # each line with its end
    first: int  # the number of the first
    group: str
    each_starts: bool  # each line is a document
    opens: bool  # or else the first one starts one
    file: int = 0
    tokenizer: str = "words"

    @property
    def size(self) -> int:
        return 0 if self.text.isspace() else len(self.text)

    @property
    def beyond_ascii(self) -> str:
        """Nothing, if no character of it could need a segmenter."""
        if self.text.isascii():
            return ""
        values = np.frombuffer(self.text.encode(), np.uint8)
        return self.text if UNSPACED.search(values[values > 127].tobytes().decode()) else ""


Batch = Passages | WholeLines


class Cutter:
    """Remembers, from one block of a file to the next, whether a document is still open."""

    def __init__(self, unit: str) -> None:
        self.unit = unit
        self.open = False

    def cut(self, lines: list[str], numbers: Sequence[int], into: Passages, group: str, name: str = "") -> None:
        """Runs of ordinary lines are added whole; only blank and long ones are looked at one by one."""
        before = len(into.starts)
        start = 0
        for stop in self._odd(lines):
            self._add(lines[start:stop], numbers[start:stop], self.unit == "line", into)
            self._cut_line(lines[stop], numbers[stop], into)
            start = stop + 1
        self._add(lines[start:], numbers[start:], self.unit == "line", into)
        started = sum(into.starts[before:])
        into.groups += [group] * started
        into.names += [name] * started

    def _odd(self, lines: list[str]) -> Sequence[int]:
        if self.unit == "sentence":
            return range(len(lines))
        return [at for at, line in enumerate(lines) if not 0 < len(line) <= PIECE or line.isspace()]

    def cut_text(self, text: str, number: int, into: Passages, group: str, name: str = "") -> None:
        """Add a cell or a string, which counts as one line however many it holds."""
        parts = text.split("\n") if self.unit in ("sentence", "paragraph") else [text]
        self.cut([*(part + "\n" for part in parts), ""], [number] * (len(parts) + 1), into, group, name)

    def keep_whole(self, text: str, number: int, into: Passages, group: str, name: str = "") -> None:
        """Add a paragraph as one passage."""
        if not self.open:
            into.groups.append(group)
            into.names.append(name)
        self._add([text], [number], self.unit != "file", into)

    def _cut_line(self, line: str, number: int, into: Passages) -> None:
        if not line or line.isspace():
            self.open = self.open and self.unit == "file"
            return
        for text, ends in _sentences(line) if self.unit == "sentence" else [(line, self.unit == "line")]:
            pieces = list(pieces_of(text))
            self._add(pieces, [number] * len(pieces), False, into)
            self.open = not ends

    def _add(self, texts: list[str], numbers: Sequence[int], each_ends: bool, into: Passages) -> None:
        if texts:
            into.texts += texts
            into.lines += numbers
            into.starts += [not self.open] + [each_ends] * (len(texts) - 1)
            self.open = not each_ends


def _sentences(line: str) -> Iterator[tuple[str, bool]]:
    """The parts of a line, and whether each ends a sentence."""
    start = 0
    for end in _SENTENCE_END.finditer(line):
        if not _ABBREVIATION.search(line, max(start, end.start() - 5), end.end()):
            yield line[start : end.end()], True
            start = end.end()
    if start < len(line):
        yield line[start:], False


def pieces_of(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        found = (pattern.search(text, start + PIECE, start + reach) for pattern, reach in _GAPS)
        stop = next((gap.end() for gap in found if gap), start + _LONGEST)
        yield text[start:stop]
        start = stop
