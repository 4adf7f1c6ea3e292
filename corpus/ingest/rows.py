"""The other cells of a table's rows, kept as lines of JSON, so that a column costs no memory until it is asked for."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.formats.nested import Listed
from wordkin.corpus.model.corpus import NO_ROW, ROW, ROW_CELLS, ROW_STARTS, Array
from wordkin.corpus.model.report import Report
from wordkin.corpus.text.normalise import well_formed

_TO_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_STEP = 1 << 20  # values written at once


class RowWriter:
    """Writes a row's cells under the numbers that their columns have in the report."""

    def __init__(self, report: Report, texts: Collection[str]) -> None:
        self.columns = report.columns
        self.texts = texts
        self.keys = {name: str(number) for number, name in enumerate(self.columns)}

    def line(self, record: Mapping[str, str]) -> str:
        cells = {}
        for name, cell in record.items():
            if name in self.texts:
                continue
            if name not in self.keys:
                self.keys[name] = str(len(self.columns))
                self.columns.append(name)
            if cell:
                cells[self.keys[name]] = "; ".join(cell.items) if isinstance(cell, Listed) else cell.strip()
        return _TO_JSON(cells) + "\n" if cells else ""


class RowArrays:
    """Appends each document's row to the arrays. Equal neighbours, such as a row's sentences, share one."""

    def __init__(self, append: Callable[[str, Array], None]) -> None:
        self.append = append
        self.waiting = 0  # documents without a row; a corpus that has no others needs no arrays
        self.rows = 0
        self.size = 0

    def add(self, lines: Sequence[str]) -> None:
        if not any(lines):
            self.waiting += len(lines)
            return
        self._add_waiting()
        runs = [(line.encode(errors="replace"), len(list(same))) for line, same in groupby(lines)]
        sizes = np.array([len(line) for line, _ in runs], "<i8")
        numbers = np.where(sizes > 0, self.rows + np.cumsum(sizes > 0) - 1, NO_ROW)
        self.append(ROW, np.repeat(numbers, [count for _, count in runs]).astype("<i4"))
        self.append(ROW_STARTS, (self.size + np.cumsum(sizes) - sizes)[sizes > 0])
        self.append(ROW_CELLS, np.frombuffer(b"".join(line for line, _ in runs), np.uint8))
        self.rows += int(np.count_nonzero(sizes))
        self.size += int(sizes.sum())

    def finish(self) -> list[str]:
        """The names of the arrays that were written."""
        if not self.rows:
            return []
        self._add_waiting()
        self.append(ROW_STARTS, np.array([self.size], "<i8"))
        return [ROW, ROW_STARTS, ROW_CELLS]

    def _add_waiting(self) -> None:
        for start in range(0, self.waiting, _STEP):
            self.append(ROW, np.full(min(_STEP, self.waiting - start), NO_ROW, "<i4"))
        self.waiting = 0


def given_rows(fields: Any, count: int) -> list[dict[str, str]]:
    """A program's fields as rows. It gives a list of values for each name, or a dict for each text."""
    if isinstance(fields, Mapping) or hasattr(fields, "columns"):
        columns = {name: _one_each(fields[name], count) for name in getattr(fields, "columns", fields)}
        rows = [{name: values[row] for name, values in columns.items()} for row in range(count)]
    else:
        rows = _one_each(fields, count)
    if not all(isinstance(row, Mapping) for row in rows):
        raise _wrong_shape(count)
    return [{well_formed(str(name)): _cell(value) for name, value in row.items()} for row in rows]


def _one_each(values: Any, count: int) -> list[Any]:
    listed = list(values) if isinstance(values, Iterable) and not isinstance(values, str | Mapping) else None
    if listed is None or len(listed) != count:
        raise _wrong_shape(count)
    return listed


def _wrong_shape(count: int) -> InputError:
    message = N_('fields needs a value for each text, {count:,} in all, as in fields={{"year": [1980, 1981]}}')
    return InputError(tr(message, count=count))


def _cell(value: object) -> str:
    if value is None or (not isinstance(value, str) and str(value) in ("nan", "NaT", "<NA>")):
        return ""
    return f"{value:.15g}" if isinstance(value, float) else well_formed(str(value))
