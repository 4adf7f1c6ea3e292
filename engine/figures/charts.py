"""What a figure shows, as plain data. Any table of results yields one, so a new command needs no drawing of its own."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.paths import without_folders
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric import viewport
from wordkin.engine.numeric.sparse import Matrix
from wordkin.engine.pipeline.matrices import Sheet

MOST_ROWS = 50  # of a list, which then fills a page
MOST_GROUPS = 2000
WHOLE_UP_TO = 32  # rows or columns of a matrix
_PART = 20, 14  # the rows and columns drawn of a larger matrix

# The first of these columns that a table has names its bars, and the first of the next gives their lengths.
_NAMES = {
    "word": N_("word"),
    "phrase": N_("phrase"),
    "form": N_("form"),
    "context": N_("context"),
    "contexts": N_("sense"),
    "source": N_("document"),
    "group": N_("group"),
    "dimension": N_("dimension"),
}
_LENGTHS = {
    "per_million": N_("per million words"),
    "contribution": N_("contribution"),
    "difference": N_("difference"),
    "drop": N_("drop in cosine"),
    "score": N_("score"),
    "product": N_("product"),
    "count": N_("count"),
    "singular_value": N_("singular value"),
    "stability": N_("stability"),
    "df": N_("document frequency"),
    "idf": N_("inverse document frequency"),
}
_AXES = {"word": N_("words"), "document": N_("documents"), "dimension": N_("dimensions")}

Point = tuple[str, float, float]


@dataclass(frozen=True, kw_only=True)
class Chart:
    title: str = ""
    note: str = ""  # stands under the title, and says what is left out


@dataclass(frozen=True, kw_only=True)
class Bars(Chart):
    labels: Sequence[str]
    values: Sequence[float]
    measure: str
    along: str = ""  # what the labels are, if their order is that of a trend and not a ranking
    against: Sequence[float] = ()  # a second bar for each label
    sides: tuple[str, str] = ("", "")  # what the first and the second bars are


@dataclass(frozen=True, kw_only=True)
class Grid(Chart):
    rows: Sequence[str]
    columns: Sequence[str]
    values: Array


@dataclass(frozen=True, kw_only=True)
class Points(Chart):
    points: Sequence[Point]  # the earlier, the nearer its label
    axes: tuple[str, str]
    marked: int = 1  # how many of the first points stand out
    arrows: bool = False
    curve: Sequence[tuple[float, float]] = ()  # drawn on logarithmic axes


@dataclass(frozen=True, kw_only=True)
class Table(Chart):
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]


def of_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]], measure: str = "", most: int = MOST_ROWS) -> Chart:
    """Bars if the rows have a name and a measure, and else the table itself. `measure` prefers one column."""
    name = next((each for each in _NAMES if each in columns), "")
    measure = next((each for each in (measure, *_LENGTHS) if each in columns and each in _LENGTHS), "")
    is_trend = name in ("group", "dimension")
    most = MOST_GROUPS if is_trend else most
    head = list(islice(rows, most + 1))
    if not head:
        raise InputError(tr("The list is empty, so there is no figure to draw"))
    note = tr("Only the first {count:,} rows are drawn.", count=most) if len(head) > most else ""
    if not (name and measure):
        return Table(columns=columns, rows=head[:most], note=note)
    records = [dict(zip(columns, row, strict=True)) for row in head[:most]]
    paired = f"{measure}_against"
    bars = Bars(
        labels=[str(record.get("id") or record[name]) for record in records],
        values=[_length(record[measure]) for record in records],
        against=[_length(record[paired]) for record in records if paired in record],
        sides=(tr("this group"), tr("the other")),
        measure=tr(_LENGTHS[measure]),
        note=note,
    )
    return replace(bars, along=tr(_NAMES[name])) if is_trend else bars


def for_print(chart: Chart) -> Chart:
    """Without the folders of absolute paths, which say who made it and where."""
    chart = replace(chart, title=re.sub(r"(?<![^\s“])(?:/|[A-Z]:\\)(?:[^/\\,]+[/\\])+", "", chart.title))
    if isinstance(chart, Bars):
        first, second = without_folders(chart.sides)
        return replace(chart, labels=without_folders(chart.labels), sides=(first, second))
    if isinstance(chart, Grid):
        return replace(chart, rows=without_folders(chart.rows), columns=without_folders(chart.columns))
    if isinstance(chart, Table):
        columns = [
            without_folders(cells) if name in ("source", "group") else cells
            for name, cells in zip(chart.columns, zip(*chart.rows, strict=True), strict=True)
        ]
        return replace(chart, rows=list(zip(*columns, strict=True)))
    return chart


def _length(value: float | None) -> float:
    """No value is no bar, and not a bar of 0."""
    return math.nan if value is None else value


def of_matrix(
    values: Matrix,
    labels: tuple[Sequence[str], Sequence[str]],
    orders: viewport.Orders | None = None,
    corner: Sequence[int] = (0, 0),
    kept: Sequence[Collection[int]] = ((), ()),
) -> Grid:
    """The whole of a small matrix, and of a large one the part that starts at `corner`, with the places in `kept`."""
    if not all(values.shape):
        raise InputError(tr("The matrix is empty, so there is no figure to draw"))
    shown = []
    for order, first, always, part in zip(orders or viewport.as_stored(values), corner, kept, _PART, strict=True):
        count = order.size if order.size <= WHOLE_UP_TO else part
        start = min(first, order.size - count)
        shown.append([order.index(place) for place in sorted({*always, *range(start, start + count)})])
    rows, columns = shown
    cells = np.nan_to_num(viewport.block(values, rows, columns))
    note = tr(
        "Only {rows:,} of {all_rows:,} rows and {columns:,} of {all_columns:,} columns are drawn.",
        rows=len(rows),
        all_rows=values.shape[0],
        columns=len(columns),
        all_columns=values.shape[1],
    )
    return Grid(
        rows=[labels[0][row] for row in rows],
        columns=[labels[1][column] for column in columns],
        values=cells,
        note="" if cells.shape == values.shape else note,
    )


def of_sheet(
    name: str, sheet: Sheet, orders: viewport.Orders, corner: Sequence[int], kept: Sequence[Collection[int]]
) -> Grid:
    rows, columns = (tr(_AXES[axis.kind]) for axis in sheet.axes)
    grid = of_matrix(sheet.values, (sheet.rows.labels, sheet.columns.labels), orders, corner, kept)
    return replace(grid, title=tr("Matrix of {rows} × {columns}: {name}", rows=rows, columns=columns, name=name))
