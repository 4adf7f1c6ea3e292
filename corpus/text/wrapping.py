"""Tell hard-wrapped prose from text with one document to a line, and find its paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from wordkin.corpus.base.lazy import lazy_pattern
from wordkin.corpus.text.segment import UNSPACED

SAMPLE = 1000  # lines from the middle of a text, where no title page or list of contents is
_MARGINS = range(28, 161)  # in columns
_FULL = 0.8  # of the margin: wrapping by hand, or in a proportional font, is ragged

_WIDE = lazy_pattern("[\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\U00020000-\U000323af]+")
_STOP = re.compile(r"[.!?…:。！？：।؟—][\"'”’“»«)\]」』）_*]*$|--$")


@dataclass(frozen=True)
class Wrapping:
    margin: int
    blank_lines: bool  # they divide the paragraphs; otherwise indents and short lines do

    def paragraph_starts(self, lines: Sequence[str]) -> list[int]:
        """The lines that start a paragraph though no blank line stands before them."""
        if self.blank_lines:
            return []
        return [at for at, pair in enumerate(pairwise(lines), 1) if _divides(*pair, self.margin)]


def find_wrapping(lines: Sequence[str], known: bool = False) -> Wrapping | None:
    """Prose is wrapped if its lines fill a margin and stop in mid-sentence, while its paragraphs end at a stop.

    Lists, logs, verse and sentences a line each fail one of these. With `known`, the text is only measured.
    """
    start = max(0, (len(lines) - SAMPLE) // 2)
    sample = [line.rstrip() for line in lines[start : start + SAMPLE]]
    lengths = sorted(filter(None, map(len, sample)))
    if not lengths or (not known and lengths[len(lengths) * 9 // 10] >= _MARGINS.stop):
        return None
    widths = sorted(map(_width, filter(None, sample)))
    margin = widths[len(widths) * 9 // 10]
    if not known and not (margin in _MARGINS and _runs_on(sample, margin)):
        return None
    by_blanks = sum(bool(line and not after) for line, after in pairwise(sample))
    if known or not by_blanks:
        return Wrapping(margin, blank_lines=by_blanks > 0)
    by_shape = sum(_divides(line, after, margin) for line, after in pairwise(sample))
    return Wrapping(margin, blank_lines=by_blanks * 2 >= by_shape)


def _runs_on(lines: list[str], margin: int) -> bool:
    full = wrapped = ragged = closed = unclosed = 0
    within = False
    for line, after in pairwise([*lines, ""]):
        if not line:
            continue
        stops = _STOP.search(line[-6:]) is not None
        continues = not stops and _continues(line, after)
        if after and _is_full(line, after, margin):
            full += 1
            wrapped += continues
            within = within or continues
        else:
            ragged += continues
            closed += within and stops
            unclosed += within and not stops
            within = False
    written = len(lines) - lines.count("")
    if wrapped < max(2, 0.4 * full, 0.2 * written, 3 * ragged):
        return False
    if not _is_prose(lines, wrapped):
        return False
    return closed > unclosed or (closed == 0 and unclosed == 1 and _stops_inside(lines) * 5 > written > 20)


def _is_prose(lines: list[str], wrapped: int) -> bool:
    """Answers to a survey may be alike in length and lack a stop, but then nothing else marks their sentences."""
    text = "\n".join(lines)
    inside = len(re.findall(r"\w[.!?][\"'”’)]* +\w|[。！？，].", text))
    starts = [line for before, line in pairwise(["", *lines]) if line and (not before or _STOP.search(before[-6:]))]
    capitals = sum(line[0] == "\u3000" or line.lstrip(" \t\"'“‘")[:1].isupper() for line in starts)
    ends = sum(bool(line) and not after for line, after in pairwise(lines))
    marks = inside + ends + (capitals if 2 * capitals > len(starts) else 0)
    return marks >= max(2, wrapped / 10)


def _stops_inside(lines: list[str]) -> int:
    """For a sample that is all of one long paragraph."""
    return len(re.findall(r"\w[.!?] +[A-Z]|。.", "\n".join(lines)))


def _continues(line: str, after: str) -> bool:
    first = after.lstrip()[:1]
    if UNSPACED.match(first):
        return line[-1].isalnum()  # verse and subtitles are divided at punctuation
    return first.isalpha() and not first.isupper()


def _is_full(line: str, after: str, margin: int) -> bool:
    """The first word of the next line would hardly have fitted."""
    word = after.lstrip().partition(" ")[0]
    return _width(line) + (2 if UNSPACED.search(word) else 1 + len(word)) >= _FULL * margin


def _divides(line: str, after: str, margin: int) -> bool:
    line = line.rstrip()
    if not line or not after.strip():
        return False
    stops = _STOP.search(line[-6:]) is not None
    if after[0] == "\u3000" or (stops and _indent(after) > _indent(line)):
        return True
    return not _is_full(line, after, margin) and not after.lstrip()[0].islower()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _width(line: str) -> int:
    return len(line) if line.isascii() else 2 * len(line) - len(_WIDE.sub("", line))
