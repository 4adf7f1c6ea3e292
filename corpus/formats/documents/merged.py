"""Cells of a sheet that are merged over several rows. A workbook holds their value only in the first."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.header import NumberedRow
from wordkin.corpus.formats.record import Continued

Range = tuple[tuple[int, int], tuple[int, int]]  # the first and the last cell, as row and column from 0


def continued(rows: Iterable[NumberedRow], merged: Iterable[Range], left: int) -> Iterator[NumberedRow]:
    """`left` is the sheet's column at which the rows start."""
    last_rows: dict[int, dict[int, int]] = defaultdict(dict)  # by first row and column
    for (top, column), (bottom, _) in merged:
        if bottom > top:
            last_rows[top + 1][column - left] = bottom + 1
    running: dict[int, tuple[int, str]] = {}
    for number, row in rows:
        for column, (last, value) in running.items():
            if number <= last and not row[column]:
                row[column] = Continued(value)
        started = last_rows.get(number, {})
        running |= {column: (last, row[column]) for column, last in started.items() if 0 <= column < len(row)}
        yield number, row


def merged_in_ods(source: Source, sheet: str) -> Iterator[Range]:
    """calamine gives the merged cells of Excel's sheets only."""
    from lxml import etree

    if not source.head.startswith(b"PK\3\4"):
        return
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        if "content.xml" not in archive.namelist():
            return
        content = archive.open("content.xml")
        top = 0
        for _, row in etree.iterparse(content, tag=_TABLE + "table-row", resolve_entities=False, recover=True):
            if any(table.get(_TABLE + "name") == sheet for table in row.iterancestors(_TABLE + "table")):
                column = 0
                for cell in row:
                    if (height := _number(cell, "rows-spanned")) > 1:
                        yield (top, column), (top + height - 1, column)
                    column += _number(cell, "columns-repeated")
                top += _number(row, "rows-repeated")
            row.clear()


_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def _number(element: Any, name: str) -> int:
    written = element.get(f"{_TABLE}number-{name}", "")
    return int(written) if written.isdecimal() else 1
