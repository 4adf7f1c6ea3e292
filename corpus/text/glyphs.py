"""From characters placed on a page to its lines."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

from wordkin.corpus.text.pages import Line, Page

Boxes = NDArray[np.float32]  # left, top, right and bottom of each character, from the page's top left corner

BROKEN = "\ufffe"  # stands for a hyphen and the line end after it

_GUTTER = 7  # points between columns, at the least
_LINE = re.compile(rf"[^\s{BROKEN}](?:[^\r\n{BROKEN}]*[^\s{BROKEN}])?{BROKEN}?")
_UNMAPPED = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff]")  # the font gives no letter for these
_DIGITS = re.compile(r"\d+(?:,\d+)*")
_ACCENT = re.compile(r"([¨ˆ˜ˇ˘˚¸ˋ]|´(?![st]\b))([^\W\d_])")  # TeX draws one before its letter
_COMBINING = dict(zip("¨ˆ˜ˇ˘˚¸´ˋ", "\u0308\u0302\u0303\u030c\u0306\u030a\u0327\u0301\u0300", strict=True))
_BACKTICK = re.compile(r"`(?=[^\W\d_])")
_SPACED_SCRIPTS = 0x530  # Latin, Greek and Cyrillic lie below this


def lay_out(text: str, boxes: Boxes, width: float, height: float) -> Page:
    if not text.strip():
        return Page([], height)
    text, boxes = _respace(_without_footnote_marks(_with_graves(text, boxes), boxes), boxes)
    inked = _codes(text) > ord(" ")
    spans = [match.span() for match in _LINE.finditer(text)]
    gutter = _gutter(boxes[inked], width, len(spans))
    if gutter is not None:
        text = _break_at(gutter, text, boxes, inked)
        spans = [match.span() for match in _LINE.finditer(text)]
    lines = []
    for start, stop in spans:
        middle = (start + stop) // 2  # gives the height, since the ends may be a large initial or a raised mark
        while text[middle].isspace():
            middle -= 1
        _, top, _, bottom = boxes[middle].tolist()
        left, right = float(boxes[start, 0]), float(boxes[stop - 1, 2])
        lines.append(Line(_spelled(text[start:stop]), left=left, top=top, right=right, bottom=bottom))
    return Page(lines, height, gutter)


def _codes(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _text(codes: NDArray[np.uint32]) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def _spelled(line: str) -> str:
    line = line.replace(BROKEN, "-").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    line = _ACCENT.sub(lambda match: match[2].replace("ı", "i") + _COMBINING[match[1]], line)
    return unicodedata.normalize("NFC", _UNMAPPED.sub("\ufffd", line))


def _with_graves(text: str, boxes: Boxes) -> str:
    """A ` above the next letter is its accent. One beside it is a quotation mark."""

    def grave(match: re.Match[str]) -> str:
        left, _, right, _ = boxes[match.start()].tolist()
        return "ˋ" if boxes[match.end(), 0] < (left + right) / 2 else match[0]

    return _BACKTICK.sub(grave, text)


def _without_footnote_marks(text: str, boxes: Boxes) -> str:
    """Blank out small raised numbers that touch a word."""

    def blank(match: re.Match[str]) -> str:
        _, top, _, bottom = boxes[match.start()].tolist()
        for beside in (match.start() - 1, match.end()):
            if 0 <= beside < len(text) and not text[beside].isspace():
                size = boxes[beside, 3] - boxes[beside, 1]
                if bottom - top < 0.85 * size and 0.2 * size < boxes[beside, 3] - bottom < size:
                    return " " * len(match[0])
        return match[0]

    return _DIGITS.sub(blank, text)


def _respace(text: str, boxes: Boxes) -> tuple[str, Boxes]:
    """Put spaces where the eye sees them. Some programs part words, and kern, by changing the letter spacing."""
    codes = _codes(text)
    left, top, right, bottom = boxes.T
    size = bottom - top
    simple = (codes > ord(" ")) & (codes < _SPACED_SCRIPTS)
    # An f or a j reaches over the space beside it.
    small = (codes >= ord("a")) & (codes <= ord("z")) & (codes != ord("f")) & (codes != ord("j"))
    false_space = np.zeros(len(codes), bool)
    false_space[1:-1] = (codes[1:-1] == ord(" ")) & small[:-2] & small[2:]
    false_space[1:-1] &= abs(left[2:] - right[:-2]) < 0.03 * size[2:]
    gap = left[1:] - right[:-1]
    touching = simple[1:] & simple[:-1]
    wide = touching & (gap > 0.15 * size[1:]) & (size[1:] > 0)
    # In a letter-spaced word, the gaps on both sides of a letter are as wide as those of the next.
    threes = wide[:-2] & wide[1:-1] & wide[2:]
    for offset in range(3):
        wide[offset : offset + len(threes)] &= ~threes
    before = np.flatnonzero(wide) + 1
    kept = np.insert(~false_space, before, True)
    return _text(np.insert(codes, before, ord(" "))[kept]), np.insert(boxes, before, 0, axis=0)[kept]


def _gutter(boxes: Boxes, width: float, lines: int) -> float | None:
    """Where a strip without text runs down the middle of the page, if one does."""
    places = np.linspace(0.4 * width, 0.6 * width, 61)
    begun = np.searchsorted(np.sort(boxes[:, 0]), places + _GUTTER / 2)
    ended = np.searchsorted(np.sort(boxes[:, 2]), places - _GUTTER / 2)
    crossing = begun - ended
    if 2 * crossing.min() > lines:
        return None
    return float(places[crossing == crossing.min()][-1])  # the right column's edge is never ragged


def _break_at(gutter: float, text: str, boxes: Boxes, inked: NDArray[np.bool_]) -> str:
    """Two columns that a file draws row by row come as one line."""
    at = np.flatnonzero(inked)
    before, after = at[:-1], at[1:]
    ends, starts = boxes[before, 2], boxes[after, 0]
    across = (ends <= gutter) & (starts >= gutter) & (starts - ends >= _GUTTER) & (after > before + 1)
    codes = _codes(text).copy()
    codes[before[across] + 1] = ord("\n")
    return _text(codes)
