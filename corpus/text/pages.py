"""From lines placed on pages to running text: without running heads and page numbers, and in paragraphs."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from wordkin.corpus.text.rejoin import gap_between, rejoin_hyphens

_EDGE = 0.2  # the share of a page, at its top and its bottom, where a running head can stand
_MARGIN = 0.07  # and the share where only such a line does
_REPEATS = 3  # pages on which a line must recur
_COLUMN_LINES = 3  # in each of two columns
_COLUMN_CHARACTERS = 15  # in such a line; a table's cells are shorter

_ROMAN = r"\b(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})\b"
_NUMBER = re.compile(rf"\d+|{_ROMAN}")
_OUTER_NUMBER = re.compile(r"^\d{1,5}\b|\b\d{1,5}$")
_PAGE_NUMBER = re.compile(rf"\W*(?:page|p\.|第)?\s*(?:\d{{1,4}}|{_ROMAN})\s*(?:(?:of|/)\s*\d+|页|頁)?\W*")
_LEADER = re.compile(r"(?:[.·] ?){6,}")  # the dots that lead to a page number in a table of contents
_SENTENCE_END = re.compile(r"[.!?:…。！？：][\"'”’»)\]」』）]*$")


class Line(NamedTuple):
    """Positions are measured from the top left corner of the page."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def size(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


@dataclass
class Page:
    lines: list[Line]
    height: float
    gutter: float | None = None  # where a strip without text runs down its middle
    unread: bool = False  # a picture, or damaged


def strip_margins(pages: Sequence[Page]) -> int:
    """Remove running heads, footers and page numbers, and count them.

    Such a line stands apart at the top or bottom, and recurs at that height, or has a number that keeps step with
    the pages. Where most lines at a height are of that kind the rest are too, since a head may name the section.
    """
    sizes = [line.size for page in pages for line in page.lines]
    if not sizes:
        return 0
    largest = 1.25 * median(sizes)  # anything larger is a heading
    outer = [(at, line) for at, page in enumerate(pages) for line in _outer_lines(page) if line.size <= largest]
    seen: defaultdict[Hashable, set[int]] = defaultdict(set)
    for at, line in outer:
        for mark in _marks(at, line):
            seen[mark].add(at)
    needed = max(2, min(_REPEATS, len(pages) - 1))
    running = {
        (at, line)
        for at, line in outer
        if _PAGE_NUMBER.fullmatch(line.text.lower())
        or any(len(seen[mark]) >= needed and seen[mark] & {at - 2, at - 1, at + 1, at + 2} for mark in _marks(at, line))
    }
    heights = Counter(_height(line) for _, line in outer)
    proven = Counter(_height(line) for _, line in running)
    usual = {height for height, count in proven.items() if count >= max(_REPEATS, 0.6 * heights[height])}
    running |= {(at, line) for at, line in outer if _height(line) in usual}
    for at, page in enumerate(pages):
        page.lines = [line for line in page.lines if (at, line) not in running]
    return len(running)


def _height(line: Line) -> int:
    return round(line.middle / 6)


def _marks(at: int, line: Line) -> Iterator[Hashable]:
    """What a line would share with its like on other pages."""
    yield _height(line), "".join(_NUMBER.sub("", line.text.lower()).split())
    for number in _OUTER_NUMBER.findall(line.text):
        yield _height(line), int(number) - at


def _outer_lines(page: Page) -> Iterator[Line]:
    """The lines in a page's margins, and the few at its top and bottom that a gap parts from the body."""
    for downwards in (True, False):
        placed = sorted((line.middle if downwards else page.height - line.middle, line) for line in page.lines)
        count = sum(depth < _MARGIN * page.height for depth, _ in placed)
        for at, (depth, line) in enumerate(placed):
            if depth > _EDGE * page.height or depth - placed[0][0] > 3 * line.size:
                break
            following = placed[at + 1][0] if at + 1 < len(placed) else page.height
            if following > (1 - _EDGE) * page.height:  # there is no body, unless this is it
                count = max(count, at + 1) if _PAGE_NUMBER.fullmatch(line.text.lower()) else count
                break
            if following - depth > 1.7 * line.size:
                count = max(count, at + 1)
                break
        yield from (line for _, line in placed[:count])


def in_reading_order(page: Page) -> bool:
    """Put the left column before the right, if the file draws them row by row. True if the page has two columns."""
    gutter = page.gutter
    if gutter is None:
        return False
    ordered: list[Line] = []
    in_columns = 0
    for _, group in groupby(page.lines, lambda line: line.left < gutter < line.right):
        lines = list(group)
        left = [line for line in lines if line.left < gutter]
        right = [line for line in lines if line.left >= gutter]
        columns = _are_columns(left, right)
        crossings = sum((one.left < gutter) != (other.left < gutter) for one, other in pairwise(lines))
        ordered += left + right if columns and crossings >= min(len(left), len(right)) else lines
        in_columns += len(lines) if columns else 0
    if 2 * in_columns <= len(page.lines):  # a table within the page
        return False
    page.lines = ordered
    return True


def _are_columns(*sides: Sequence[Line]) -> bool:
    if min(map(len, sides)) < _COLUMN_LINES:
        return False
    lengths = [median(len(line.text) for line in side) for side in sides]
    return min(lengths) >= max(_COLUMN_CHARACTERS, 0.7 * max(lengths))


def flow(pages: Sequence[Page]) -> tuple[list[dict[int, str]], int]:
    """The paragraphs, each as its text on each page, and the number of words that were rejoined."""
    placed = [(number, line) for number, page in enumerate(pages, 1) for line in page.lines]
    steps = [below.middle - above.middle for (_, above), (_, below) in pairwise(placed)]
    sizes = [line.size for _, line in placed]
    downwards = sorted(step / size for step, size in zip(steps, sizes, strict=False) if step > size / 2 > 0)
    leading = min(downwards[len(downwards) // 4], 2.6) if downwards else 1.2
    widths = sorted(line.right - line.left for _, line in placed)
    ends = [
        _ends_paragraph(above, below, page != next_page, leading, widths[3 * len(widths) // 4])
        for (page, above), (next_page, below) in pairwise(placed)
    ] + [True]
    texts: list[str | None] = []
    numbers = []
    for (page, line), end in zip(placed, ends, strict=True):
        text = _LEADER.sub("… ", line.text).rstrip()
        texts += [text, ""] if end else [text]
        numbers += [page, page] if end else [page]
    rejoined = rejoin_hyphens(texts)
    return list(_paragraphs(numbers, texts)), rejoined


def _paragraphs(numbers: Sequence[int], texts: Sequence[str | None]) -> Iterator[dict[int, str]]:
    """An empty text ends a paragraph, and None is a line that went up to the one before it."""
    by_page: dict[int, list[str]] = {}
    for number, text in zip(numbers, texts, strict=True):
        if text:
            parts = by_page.setdefault(number, [])
            parts += [gap_between(parts[-1][-1], text[0]), text] if parts else [text]
        elif text is not None:
            yield {page: "".join(parts) for page, parts in by_page.items()}
            by_page = {}


def _ends_paragraph(line: Line, following: Line, new_page: bool, leading: float, width: float) -> bool:
    """`leading` is the usual step between lines, in line sizes, and `width` the length of a full line."""
    size = max(line.size, following.size)
    step = following.middle - line.middle
    lower_case = following.text[0].islower()
    if lower_case and line.text.endswith("-") and abs(line.size - following.size) < 0.15 * size:
        return False
    if not new_page and abs(step) < 0.7 * size:  # a row goes on after a raised or lowered mark
        return False
    if not lower_case and abs(line.size - following.size) > 0.25 * size:
        return True
    stop = _SENTENCE_END.search(line.text) is not None
    short = line.right - line.left < 0.75 * width
    if new_page or step < 0:
        return not lower_case and (stop or short)
    if step > 1.2 * leading * size:
        return stop or not lower_case or step > 2 * leading * size
    indented = following.left - line.left > 0.7 * size
    return not lower_case and (short or (stop and indented))
