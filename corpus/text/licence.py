"""Leave out what Project Gutenberg puts before and after a book."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

REACH = 1000  # lines or paragraphs; a longer stretch is no licence, and is kept

_START = re.compile(r"(?im)^\W*(?:\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT)")
_END = re.compile(r"(?i)\W*END OF (?:THE |THIS )?PROJECT GUTENBERG(?:['’]s|\W+E-?(?:BOOK|TEXT))")
_MENTION = re.compile("G(?<=(?i:project) G)(?i:utenberg)|SMALL PRINT")

T = TypeVar("T")


def mentions_gutenberg(text: str) -> bool:
    return "Gutenberg" in text or "GUTENBERG" in text


def has_marker(text: str) -> bool:
    """Whether any line starts or ends a book."""
    if not mentions_gutenberg(text):
        return False
    return any(_START.search(line) or _END.match(line) for line in _lines_with(_MENTION, text))


def _lines_with(pattern: re.Pattern[str], text: str) -> Iterator[str]:
    end = 0
    while found := pattern.search(text, end):
        start, end = text.rfind("\n", 0, found.start()) + 1, text.find("\n", found.end()) + 1 or len(text)
        yield text[start:end]


class Licence(Generic[T]):
    """Holds lines or paragraphs back until it is known whether they are licence. A file may hold several books."""

    def __init__(self, text_of: Callable[[T], str]) -> None:
        self.text_of = text_of
        self.found = False
        self.holding = True
        self._held: list[T] = []
        self._after_book = False
        self._in_marker = False

    def sift(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            text = self.text_of(item)
            in_marker, self._in_marker = self._in_marker, False
            if in_marker and text.rstrip().endswith("***"):
                continue
            marked = "*" in text or mentions_gutenberg(text)
            if marked and _START.search(text):
                self._held.clear()
                self.found, self.holding, self._after_book = True, False, False
                self._in_marker = not text.rstrip().endswith("*")
            elif marked and _END.match(text):
                yield from self.rest()
                self.found = self.holding = self._after_book = True
            elif self.holding:
                self._held.append(item)
                if len(self._held) > REACH:
                    self.holding = self._after_book = False
                    yield from self.rest()
            else:
                yield item

    def rest(self) -> list[T]:
        """What is still held, unless it follows the end of a book."""
        held, self._held = self._held, []
        return [] if self._after_book else held
