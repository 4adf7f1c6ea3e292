"""From the elements of HTML or XML to paragraphs, as a parser meets them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.formats.record import Paragraph
from wordkin.corpus.text.segment import UNSPACED

# To a parser of HTML, <title/> never ends, and the rest of the page is its content.
_NEVER_EMPTY = re.compile(r"(?i)<(?:title|script|style|iframe|textarea|noscript)\b[^<>]*/>")


class Role(Enum):
    BLOCK = auto()  # a paragraph, or several
    APART = auto()  # parts words, but not paragraphs
    INLINE = auto()  # may stand inside a word
    JOIN = auto()  # a line end inside a word
    BREAK = auto()  # a line end; two in a row end a paragraph
    LEFT_OUT = auto()
    UNKNOWN = auto()  # inline in running text, and else a block


# The role of an element, from its name, its attributes and the element that it stands in.
Rules = Callable[[str, Mapping[str, str], "Element | None"], Role]


@dataclass
class Element:
    name: str
    role: Role
    in_text: bool  # running text has begun in it or around it
    in_article: bool
    kept: set[str] = field(default_factory=set)  # the names of its children so far that were not left out


class Collector:
    """A parser's target. It keeps no tree, so a file of any size takes little memory."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.parser_line: Callable[[], int] = lambda: 1
        self._open: list[Element] = []
        self._done: list[Paragraph] = []
        self._parts: list[str] = []
        self._line = 1
        self._numbers: list[int] = []  # of the lines in `_parts`
        self._last: Role | None = None  # the role of the tag before, if no text has come since

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) >= limits.MARKUP_DEPTH:
            message = N_("elements are nested more than {limit:,} levels deep. Save it as plain text")
            raise UnreadableError(tr(message, limit=limits.MARKUP_DEPTH))
        name = tag.rpartition(":")[2].lower()
        parent = self._open[-1] if self._open else None
        in_text = parent is not None and parent.in_text
        role = Role.LEFT_OUT if parent and parent.role is Role.LEFT_OUT else self.rules(name, attributes, parent)
        if role is Role.UNKNOWN and in_text:
            role = Role.INLINE
        if role in (Role.BLOCK, Role.UNKNOWN) or (role is Role.BREAK and self._last is Role.BREAK):
            self.close()
        elif role in (Role.APART, Role.BREAK) and self._parts:
            self._parts.append(" ")
        elif role is Role.JOIN:
            self._drop_line_end()
        if parent and role is not Role.LEFT_OUT:
            parent.kept.add(name)
        in_article = name in ("article", "main") or (parent is not None and parent.in_article)
        self._open.append(Element(name, role, in_text and role is not Role.BLOCK, in_article))
        self._last = role
        self._line = self.parser_line()

    def end(self, tag: str) -> None:
        element = self._open.pop()
        if element.role is Role.BLOCK:
            self.close()
        elif element.role is Role.APART and self._parts and element.name not in ("w", "pc"):
            self._parts.append(" ")
        elif element.role is Role.INLINE and element.in_text and self._open:
            self._open[-1].in_text = True
        self._line = self.parser_line()

    def data(self, text: str) -> None:
        self._line += text.count("\n")
        element = self._open[-1] if self._open else None
        if element and element.role is Role.LEFT_OUT:
            return
        if not self._parts or self._last is Role.JOIN:
            text = text.lstrip()
        if not self._parts:
            self._numbers = [self._line - text.count("\n")]
        if text:
            self._numbers += range(self._line - text.count("\n") + 1, self._line + 1)
            self._parts.append(text)
        if text.strip():
            self._last = None
            if element:
                element.in_text = True

    def comment(self, text: str) -> None:
        self._line = self.parser_line()

    def close(self) -> None:
        """End the paragraph."""
        if self._parts:
            self._done.append(flowing("".join(self._parts), self._numbers))
            self._parts.clear()

    def _drop_line_end(self) -> None:
        while self._parts:
            part = self._parts.pop()
            kept = part.rstrip()
            del self._numbers[len(self._numbers) - part.count("\n", len(kept)) :]
            if kept:
                self._parts.append(kept.rstrip("-¬\u00ad"))
                return

    def take(self) -> list[Paragraph]:
        done, self._done = self._done, []
        return done


def flowing(text: str, numbers: Iterable[int]) -> Paragraph:
    """A paragraph whose lines have these numbers. As in a browser, a line end is no gap in Chinese or Thai."""
    lines: dict[int, list[str]] = {}
    parts: list[str] = []
    last = ""
    for number, line in zip(numbers, text.split("\n"), strict=False):
        words = " ".join(line.split())
        if not words:
            continue
        if not (UNSPACED.match(last) and UNSPACED.match(words)):
            parts = lines.setdefault(number, [])
            parts.append(" ")
        parts.append(words)
        last = "" if 6 * words.count(" ") > len(words) else line[-1]  # text that is segmented stays so
    return Paragraph(
        min(lines, default=1), "\n".join("".join(each)[1:] for each in lines.values()), places=tuple(lines)
    )


def read_leniently(lines: Iterable[str], collector: Collector) -> Iterator[Paragraph]:
    """Parse as a browser does, whatever the faults. The parser tells no lines, so it is fed one at a time."""
    from lxml import etree

    parser = etree.HTMLParser(target=collector, huge_tree=True)
    number = 1
    collector.parser_line = lambda: number
    parser.feed("<html>")
    for line in lines:
        parser.feed(_NEVER_EMPTY.sub("", line).replace("\0", " ") + "\n")
        number += 1
        yield from collector.take()
    parser.close()
    yield from collector.take()
