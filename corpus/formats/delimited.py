"""CSV and TSV as people save them: any separator, a title above the header, stray quotes."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from wordkin.corpus import limits
from wordkin.corpus.columns import TEXT_NAMES
from wordkin.corpus.decode import Survey, blocks
from wordkin.corpus.errors import UnreadableError
from wordkin.corpus.reading import Reading

Row = tuple[int, list[str]]

_SAMPLE = 500
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")


def records(surveyed: Survey, reading: Reading) -> Iterator[tuple[int, Mapping[str, str] | str]]:
    wanted = (reading.text_column, reading.group_column, reading.id_column)
    known = {*TEXT_NAMES, *(name.strip().casefold() for name in wanted if name)}
    separator, sample, rest = read_rows(surveyed, known)
    at = header_row(sample, known)
    header, body = sample[at][1], at + 1
    while len(header) > 1 and not any(cell.strip() for _, row in sample[at:] for cell in row[len(header) - 1 :]):
        header = header[:-1]
    if not _names_any(header, known) and _is_data(header, [row for _, row in sample[body:]]):
        header, body = [""] * len(header), at
    names = _distinct([cell.strip() or str(number) for number, cell in enumerate(header, 1)])
    for line, _ in sample[:at]:
        yield line, "above the header"
    for line, row in chain(sample[body:], rest):
        if len(names) == 1:
            yield line, {names[0]: separator.join(row).rstrip(separator)}
        elif any(cell.strip() for cell in row[len(names) :]):
            yield line, f"too many cells: {len(row)} under a header of {len(names)}; is a quote missing?"
        elif row[: len(header)] == header:
            yield line, "the header again"
        else:
            yield line, dict(zip(names, row, strict=False))


def read_rows(surveyed: Survey, known: set[str]) -> tuple[str, list[Row], Iterator[Row]]:
    """The separator, the first rows, and the rest. Rows without content are left out."""
    csv.field_size_limit(limits.LINE_CHARACTERS)
    lines = (f"{line}\n" for block in blocks(surveyed) for line in block[:-1].split("\n"))
    head = list(islice(lines, _SAMPLE))
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\n', head[0], re.IGNORECASE)) and declared[1] != '"':
        separator, head[0] = declared[1], "\n"
    else:
        order = "\t,;|" if surveyed.suffix != ".csv" else ",;\t|"
        separator = max(order, key=lambda each: _fit([row for _, row in _parse(head, each)], known))
    rows = _parse(chain(head, lines), separator)
    if not (sample := list(islice(rows, _SAMPLE))):
        raise UnreadableError("the table has no rows")
    return separator, sample, rows


def header_row(sample: list[Row], known: set[str]) -> int:
    """The first row that names a known column, or else the first that is about as full as the rows below."""
    width = _usual_width([row for _, row in sample])
    top = [row for _, row in sample[:20]]
    fullest = max(_filled(row) for row in top)
    full = (i for i, row in enumerate(top) if len(row) >= width - 1 and _filled(row) >= _enough(row, fullest))
    first_full = next(full, 0)
    named = [i for i, row in enumerate(top[: first_full + 5]) if _names_any(row, known)]
    return (
        named[0]
        if named and (named[0] <= first_full or _filled(top[named[0]]) > _filled(top[first_full]))
        else first_full
    )


def _enough(row: list[str], fullest: int) -> int:
    """A header may leave its first cell empty, as tables with row labels do."""
    return max(fullest - 1, min(fullest, 2)) if row[0].strip() else fullest - 1


def _fit(rows: list[list[str]], known: set[str]) -> tuple[bool, float, int]:
    """How well a separator suits a file: a known column name, then rows of one width, then that width."""
    if not rows:
        return False, 0.0, 0
    width = _usual_width(rows)
    even = sum(len(row) == width for row in rows) / len(rows) if width > 1 else 0.5
    return any(_names_any(row, known) for row in rows[:20]), even, width


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(map(len, rows[min(len(rows) // 2, 10) :]))
    return max(widths, key=lambda width: (widths[width], width))


def _filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def _names_any(row: list[str], known: set[str]) -> bool:
    return any(cell.strip().casefold() in known for cell in row if not cell.strip().isdigit())


def _is_data(first: list[str], rows: list[list[str]]) -> bool:
    """A first row is no header if it holds a number, or a label that comes again in its column."""
    again = any(row != first and any(a == b and a for a, b in zip(first, row, strict=False)) for row in rows)
    return again or any(_NUMBER.fullmatch(cell.strip()) for cell in first[:1])


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    return [name if seen.update([name]) or seen[name] == 1 else f"{name} {seen[name]}" for name in names]


def _parse(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Rows with the line on which each starts. A quote that opens no proper cell is just a character."""
    source, number = iter(lines), 1
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(source, "")):
            taken.append(line)
            yield line

    reader = csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=True)
    while True:
        try:
            row = next(reader)
            # Between two stray quotes of a TSV lie lines that each have all their cells.
            proper = len(taken) == 1 or separator != "\t" or not all("\t" in line for line in taken)
        except StopIteration:
            return
        except csv.Error:
            proper = False
        if not proper:
            row = _one_line(taken[0], separator)
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader = csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=True)
        if any(map(str.strip, row)):
            yield number, row
        number += len(taken)
        taken.clear()


def _one_line(line: str, separator: str) -> list[str]:
    balanced = line.count('"') % 2 == 0 and separator != "\t"
    quoting: Any = csv.QUOTE_MINIMAL if balanced else csv.QUOTE_NONE
    return next(csv.reader([line.rstrip("\n")], delimiter=separator, quoting=quoting), [])
