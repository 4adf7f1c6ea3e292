"""CSV and TSV as people save them: any separator, a title above the header, stray quotes."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec, module_from_spec
from itertools import chain, islice
from typing import Any

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.columns import TEXT_NAMES
from wordkin.corpus.formats.header import (
    NumberedRow,
    above_header,
    fit,
    header_row,
    is_data,
    lacks_first_name,
    survey_rows,
)
from wordkin.corpus.formats.record import Record, TableFormat
from wordkin.corpus.model.report import Cause
from wordkin.corpus.model.settings import Reading

SAMPLE = 500
_BETWEEN_NAMES = re.compile(r"[,;\t](?! )")


@cache
def _own_csv() -> Any:
    """An instance of the csv module's core for us alone, since its limit on a cell holds for all who share one."""
    spec = find_spec("_csv")
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(limits.LINE_CHARACTERS)
    return module


def records(source: Source, reading: Reading) -> Iterator[Record]:
    known = known_names(reading)
    return table_records(source, known, *read_rows(source, known))


def known_names(reading: Reading) -> set[str]:
    """The names that show a row to be the header."""
    wanted = (
        *reading.text_columns,
        *",".join(reading.text_columns).split(","),
        reading.group_column,
        reading.id_column,
    )
    return {*TEXT_NAMES, *(name.strip().casefold() for name in wanted if name)}


def table_records(
    source: Source, known: set[str], separator: str, sample: list[NumberedRow], rest: Iterator[NumberedRow]
) -> Iterator[Record]:
    """Find the header among the first rows, and give each row below it by the names of the columns."""
    sample = _without_last_separator(sample)
    extra = survey_rows(sample)
    if extra:
        sample = sample[: extra.start] + sample[extra.stop :]
        source.report.decide(source.file.name, tr("the extra header rows of a survey export were left out"))
    at = extra.start - 1 if extra else header_row(sample, known)
    header, body = sample[at][1], sample[at + 1 :]
    while len(header) > 1 and not any(cell.strip() for _, row in sample[at:] for cell in row[len(header) - 1 :]):
        header = header[:-1]
    if not extra and is_data(header, body, known):
        header, body = [""] * len(header), sample[at:]
    elif separator == "\t" and lacks_first_name(header, body):  # with commas, it is more likely a missing quote
        header = ["", *header]
    names = _distinct([cell.strip() or str(number) for number, cell in enumerate(header, 1)])
    yield from ((line, above_header()) for line, _ in sample[:at])
    warned = False
    for line, row in chain(body, rest):
        if len(names) == 1:
            yield line, {names[0]: separator.join(row).rstrip(separator)}
        elif any(cell.strip() for cell in row[len(names) :]):
            message = N_("too many cells: {cells} under a header of {names}; is a quote missing?")
            yield line, Cause(tr(message, cells=len(row), names=len(names)), kind=tr("too many cells"))
        elif row[: len(header)] == header:
            yield line, Cause(tr("the header again"))
        else:
            if len(row) < len(names) and not warned:
                warned = True
                source.report.note(
                    tr("{file}:{line} has too few cells; is a line break unquoted?", file=source.file.name, line=line)
                )
            yield line, dict(zip(names, row, strict=False))


def _without_last_separator(sample: list[NumberedRow]) -> list[NumberedRow]:
    """Rows may end in separators where their header does not, which would make that look like a title."""
    width = max(max(at for at, cell in enumerate(row, 1) if cell.strip()) for _, row in sample)
    return [(line, row[:width]) for line, row in sample]


def read_rows(source: Source, known: set[str], also: str = "") -> tuple[str, list[NumberedRow], Iterator[NumberedRow]]:
    """The separator, the first rows, and the rest. Rows without content are left out."""
    lines = (f"{line}\n" for line in source.lines())
    head = list(islice(lines, SAMPLE))
    declared = re.fullmatch(r'"?sep=([^"])"?\n', head[0], re.IGNORECASE) if head else None
    if declared:
        separator = declared[1]
        head[0] = "\n"
    else:
        order = ("\t,;|" if source.suffix != ".csv" else ",;\t|") + also
        separator = max(order, key=lambda each: fit(list(_parse(head, each)), known)[: 2 if each in also else 3])
    rows = _parse(chain(head, lines), separator)
    sample = list(islice(rows, SAMPLE))
    if not sample:
        raise UnreadableError(tr("the table has no rows"))
    return separator, sample, rows


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} {seen[name]}")
    return distinct


def _parse(lines: Iterable[str], separator: str) -> Iterator[NumberedRow]:
    """Rows with the line on which each starts. A quote that opens no proper cell is just a character."""
    unread = iter(lines)
    number = 1
    again: deque[str] = deque()
    taken: list[str] = []
    padded = re.compile(f'(?<!")((?:"")*+") ++(?=[{re.escape(separator)}\n])')  # spaces after a closing quote

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(unread, "")):
            taken.append(line)
            yield padded.sub(r"\1", line) if '" ' in line else line

    reader = _own_csv().reader(feed(), delimiter=separator, strict=True, skipinitialspace=True)
    while True:
        try:
            row = next(reader)
            # Between two stray quotes of a TSV lie lines that each have all their cells.
            proper = len(taken) == 1 or separator != "\t" or not all("\t" in line for line in taken if line.strip())
        except StopIteration:
            return
        except _own_csv().Error:
            proper = False
        if not proper:
            row = _one_line(taken[0], separator)
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader = _own_csv().reader(feed(), delimiter=separator, strict=True, skipinitialspace=True)
        if any(map(str.strip, row)):
            yield number, row
        number += len(taken)
        taken.clear()


def _one_line(line: str, separator: str) -> list[str]:
    balanced = line.count('"') % 2 == 0 and separator != "\t"
    quoting: Any = csv.QUOTE_MINIMAL if balanced else csv.QUOTE_NONE
    return next(_own_csv().reader([line.rstrip("\n")], delimiter=separator, quoting=quoting), [])


def _names_a_text_column(source: Source, reading: Reading) -> bool:
    first_line = source.opening[:500].partition("\n")[0].partition("\r")[0]
    if not _BETWEEN_NAMES.search(first_line):
        return False
    names = _BETWEEN_NAMES.split(first_line.casefold().replace('"', ""))
    known = {*TEXT_NAMES, *map(str.casefold, reading.text_columns)}
    return len(names) > 1 and not known.isdisjoint(names)


DELIMITED = TableFormat(name="csv", suffixes=(".csv", ".tsv", ".tab"), sniff=_names_a_text_column, read=records)
FORMATS = [DELIMITED]
