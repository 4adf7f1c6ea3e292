"""Users' text stays text: never a terminal escape or a spreadsheet formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

_BREAKS = re.compile("[\t\n\v\f\r\x85\u2028\u2029]")
# C0, DEL and C1, the overrides of text direction, and the surrogates of undecodable file names.
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """One line that a terminal can only print."""
    return text if text.isprintable() else CONTROLS.sub("\ufffd", _BREAKS.sub(" ", text))


def spreadsheet_cell(value: object) -> object:
    """An apostrophe in front keeps a spreadsheet from running text as a formula."""
    if not isinstance(value, str):
        return value
    text = inert(value)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def spreadsheet_lines(rows: Iterable[Sequence[object]], separator: str = ",") -> Iterator[str]:
    """A row with a semicolon is quoted, for the spreadsheets that split cells there."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=separator)
    quoting = csv.writer(buffer, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        cells = [spreadsheet_cell(value) for value in row]
        risky = any(isinstance(cell, str) and ";" in cell for cell in cells)
        (quoting if risky else writer).writerow(cells)
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()
