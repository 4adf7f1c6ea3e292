"""Finding the table in a delimited file: its separator, and its header below any title."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.report import Cause

NumberedRow = tuple[int, list[str]]  # with the line on which it starts

_VALUE = re.compile(r"[-+]?\d[\d.,:/ -]*")  # a number, date or time
_IMPORT_ID = re.compile(r"""\{\s*["']ImportId["']""")
_QUALTRICS = {("ResponseId", "Response ID"), ("StartDate", "Start Date"), ("V1", "ResponseID")}  # a name, and below it


def above_header() -> Cause:
    return Cause(tr("above the header"), routine=True)


def fit(rows: Sequence[NumberedRow], known: set[str]) -> tuple[bool, float, int]:
    """How well a separator suits a file: a known column name, then rows split evenly, then their width."""
    if not rows:
        return False, 0.0, 0
    width = usual_width(rows)
    even = sum((len(row) == width) + (len(row) > 1) for _, row in rows) / (2 * len(rows)) if width > 1 else 0.5
    return any(names_any(row, known) for _, row in rows[:20]), even, width


def header_row(sample: Sequence[NumberedRow], known: set[str]) -> int:
    """The first row about as full as the table, unless a row with a known name shows that to be a title."""
    top = sample[:20]
    width = usual_width(sample)
    fullest = max(_filled(row) for _, row in top)
    full = (i for i, (_, row) in enumerate(top) if len(row) >= width - 1 and _filled(row) >= _enough(row, fullest))
    first = next(full, 0)
    named = [i for i, (_, row) in enumerate(top[: first + 5]) if names_any(row, known) and not _has_value(row)]
    best = max(named, key=lambda i: _filled(top[i][1]), default=first)
    line, row = top[first]
    named_line, named_row = top[best]
    set_apart = named_line - line > best - first
    return best if best < first or _has_value(row) or set_apart or _filled(named_row) > _filled(row) else first


def survey_rows(sample: Sequence[NumberedRow]) -> range:
    """The rows between the header of a survey export and its first response.

    Qualtrics writes the questions, and mostly their import ids. SurveyMonkey writes the kinds of answer.
    """
    rows = [[cell.strip() for cell in row] for _, row in sample[:20]]
    for i, row in enumerate(rows[1:], 1):
        ids = sum(1 for cell in row if _IMPORT_ID.match(cell))
        if ids:
            questions = i > 1 and _filled(rows[i - 2]) >= ids
            return range(i - 1 if questions else i, i + 1)
    for i, (above, row) in enumerate(pairwise(rows), 1):
        if not _QUALTRICS.isdisjoint(zip(above, row, strict=False)) or (not row[0] and "Open-Ended Response" in row):
            return range(i, i + 1)
    return range(0)


def is_data(first: list[str], rows: Sequence[NumberedRow], known: set[str]) -> bool:
    """A first row is no header if it holds a value, a label that comes again below, or a lone sentence."""
    if names_any(first, known):
        return _has_value(first[:1])
    again = any(row != first and any(a == b and a for a, b in zip(first, row, strict=False)) for _, row in rows)
    sentence = len(first) == 1 and len(first[0].split()) > 2 and not first[0].endswith(("?", ":"))
    return again or sentence or _has_value(first)


def usual_width(rows: Sequence[NumberedRow]) -> int:
    widths = Counter(len(row) for _, row in rows[min(len(rows) // 2, 10) :])
    return max(widths, key=lambda width: (widths[width], width))


def lacks_first_name(header: list[str], body: Sequence[NumberedRow]) -> bool:
    """R writes no name above the row labels."""
    return bool(body) and all(len(row) == len(header) + 1 and row[-1].strip() for _, row in body)


def names_any(row: list[str], known: set[str]) -> bool:
    return any(cell.strip().casefold() in known for cell in row if not cell.strip().isdigit())


def _enough(row: list[str], fullest: int) -> int:
    """A header may leave its first cell empty, as tables with row labels do."""
    return max(fullest - 1, min(fullest, 2)) if row[0].strip() else fullest - 1


def _filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def _has_value(row: list[str]) -> bool:
    return any(_VALUE.fullmatch(cell.strip()) for cell in row)
