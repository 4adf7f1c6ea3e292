"""What a figure shows, as plain data. An analysis declares its plot, and needs no drawing of its own."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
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
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.parts import Plot

MOST_ROWS = 50  # of a list, which then fills a page
MOST_GROUPS = 2000
WHOLE_UP_TO = 32  # rows or columns of a matrix
_PART = 20, 14  # the rows and columns drawn of a larger matrix

_AXES = {"word": N_("words"), "document": N_("documents"), "dimension": N_("dimensions"), "group": N_("groups")}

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
class Curves(Chart):
    labels: Sequence[str]
    series: Mapping[str, Sequence[float]]  # a value for each label, from the first
    measure: str
    along: str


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
    groups: Sequence[str] = ()  # of each point after those, which then has its group's mark
    labelled: int | None = None  # how many of the first points have their names, if not all
    arrows: bool = False
    curve: Sequence[tuple[float, float]] = ()  # drawn on logarithmic axes


@dataclass(frozen=True, kw_only=True)
class Table(Chart):
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]


def of_analysis(asked: Analysis[Any], top: int | None = None, most: int = MOST_ROWS) -> Chart:
    chart = of_rows(asked.columns, asked.rows(top), asked.plotted(), asked.spare, most)
    return replace(chart, title=asked.title())


def of_rows(
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    plot: Plot | None,
    spare: Collection[str] = (),
    most: int = MOST_ROWS,
) -> Chart:
    """Bars, or without a plot the table itself."""
    most = MOST_GROUPS if plot and plot.along else most
    records = [dict(zip(columns, row, strict=True)) for row in islice(rows, most + 1)]
    if not records:
        raise InputError(tr("The list is empty, so there is no figure to draw"))
    note = tr("Only the first {count:,} rows are drawn.", count=most) if len(records) > most else ""
    records = records[:most]
    if plot is None:
        kept = [name for name in columns if name not in spare]
        return Table(columns=kept, rows=[[record[name] for name in kept] for record in records], note=note)
    labels = [str(next(filter(None, map(record.get, plot.labels)), "")) for record in records]
    series: dict[str, list[float]] = {}
    for record in records if plot.series in columns else ():
        series.setdefault(record[plot.series], []).append(record[plot.values])
    if len(series) > 1:
        labels = labels[: max(map(len, series.values()))]
        return Curves(labels=labels, series=series, measure=tr(plot.measure), along=tr(plot.along), note=note)
    if plot.as_points:
        points = [(label, each[plot.values], each[plot.against]) for label, each in zip(labels, records, strict=True)]
        return Points(points=points, axes=plot.sides or ("", ""), marked=0, note=note)
    return Bars(
        labels=labels,
        values=[_length(record[plot.values]) for record in records],
        against=[_length(record[plot.against]) for record in records if plot.against],
        sides=plot.sides or (tr("this group"), tr("the other")),
        measure=tr(plot.measure),
        along=tr(plot.along),
        note=note,
    )


def for_print(chart: Chart) -> Chart:
    """Without the folders of absolute paths, which say who made it and where."""
    chart = replace(chart, title=_bare(chart.title))
    if isinstance(chart, Bars):
        first, second = without_folders(chart.sides)
        return replace(chart, labels=without_folders(chart.labels), sides=(first, second))
    if isinstance(chart, Curves):
        return replace(chart, labels=without_folders(chart.labels))
    if isinstance(chart, Points):
        return replace(chart, groups=without_folders(chart.groups))
    if isinstance(chart, Grid):
        return replace(chart, rows=without_folders(chart.rows), columns=without_folders(chart.columns))
    if isinstance(chart, Table):
        columns = [
            without_folders(cells)
            if name in ("source", "group")
            else list(map(_bare, cells))
            if name in ("name", "value")
            else cells
            for name, cells in zip(chart.columns, zip(*chart.rows, strict=True), strict=True)
        ]
        return replace(chart, rows=list(zip(*columns, strict=True)))
    return chart


def _bare(value: Any) -> Any:
    return re.sub(r"(?<![^\s“])(?:/|[A-Z]:\\)(?:[^/\\,]+[/\\])+", "", value) if isinstance(value, str) else value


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
