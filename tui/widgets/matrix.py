"""The matrix browser. It asks the engine only for the cells in view, whatever the size of the matrix."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import compress

import numpy as np
from rich.cells import cell_len
from rich.segment import Segment

from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.figures.charts import Chart, of_sheet
from wordkin.engine.numeric import viewport
from wordkin.engine.pipeline.matrices import Sheet
from wordkin.tui.widgets.density_map import DensityMap
from wordkin.tui.widgets.digits import compact, digits_for
from wordkin.tui.widgets.pane import Area, Item, Pane, columns_in_view, follow, rows_in_view
from wordkin.tui.widgets.style import (
    ACCENT,
    CONTEXT,
    CURSOR,
    DIM,
    DOWN,
    PLAIN,
    SHADES,
    TITLE,
    WINDOW,
    WORD,
    Line,
    cut_names,
    fit,
    percent,
    span,
    width_of,
)

_MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class MatrixPane(Pane):
    """The cursor and the corner count places on screen, which `orders` maps to those of the sheet."""

    def __init__(
        self,
        name: str,
        sheet: Sheet,
        profile: viewport.Profile,
        item: Callable[[int, int], Item],
        word: int | None,
        pins: Sequence[int] = (),
        orders: viewport.Orders | None = None,
        gloss: Callable[[str], tuple[str, str]] | None = None,
    ) -> None:
        """`item` describes a cell as it is before any transposing. `word` and `pins` are vocabulary rows.

        `gloss` makes of a label a name and a remark, such as its English, or its side of the word.
        """
        self.sheet, self.profile, self.shape = sheet, profile, sheet.cells.shape
        self.around = orders is not None
        self.orders = orders or viewport.as_stored(sheet.cells)
        self._split = gloss or (lambda label: (label, ""))
        self.header_rows = 2 if gloss and sheet.columns.kind == "word" else 1
        self._name, self._digits = name, digits_for(profile)
        zeros = tr("{share} zeros", share="…" if profile.zeros is None else percent(profile.zeros))
        self.title = f"{name} · {self.shape[0]:,} × {self.shape[1]:,} · {zeros}"
        self._item = lru_cache(8)(item)
        # The query is a row where rows are words, and else a column.
        in_columns = sheet.rows.kind != "word" or (sheet.transposed and sheet.columns.kind == "word")
        self.query_axis = 1 if in_columns else 0
        self.query, *self.pins = (self._place_of(self.query_axis, each) for each in (word, *pins))
        self.cursor, self.corner, self.page = [0, 0], [0, 0], [10, 8]
        self.map: DensityMap | None = None
        self.marked: tuple[int, int] | None = None  # the first of the two cells that choose a plot
        self._rows: list[int] = []  # in view
        self._columns: list[int] = []
        self._edges: list[int] = []
        if self.query is not None:
            self.cursor[self.query_axis] = self.query
            if not self.around and "document" in (sheet.rows.kind, sheet.columns.kind):
                # Among thousands of documents, start at one that holds the word.
                self.cursor[1 - self.query_axis] = viewport.first_stored(sheet.values, self.query_axis, self.query)

    def _place_of(self, axis: int, item: int | None) -> int | None:
        index = None if item is None else self.sheet.axes[axis].place(item)
        return None if index is None else self.orders[axis].place(index)

    @property
    def cell(self) -> tuple[int, int]:
        """The cursor's row and column in the sheet."""
        return self.orders[0].index(self.cursor[0]), self.orders[1].index(self.cursor[1])

    def go_to(self, axis: int, index: int) -> None:
        """Move to a row or column of the sheet."""
        places = self.cursor.copy()
        places[axis] = self.orders[axis].place(index)
        self.cursor = places

    def resume(self, old: Pane, same_query: bool) -> None:
        if not isinstance(old, MatrixPane):
            return
        flip = -1 if old.sheet.transposed != self.sheet.transposed else 1
        self.page = old.page
        if self.query is None:  # half a word has been typed, so the matrix waits as it was
            same_query = True
            if self.shape == old.shape[::flip]:
                down, across = old.orders[::flip]
                self.orders = down, across
        if same_query or not self.around:
            self.corner = old.corner[::flip]
        if old.map:
            self.map = DensityMap(self.sheet, self.orders, old.map.zoom)
        if not same_query or (not self.around and self.query not in (None, old.query)):
            return
        # The cursor stays on its cell, wherever that has moved.
        cell = zip(self.orders, old.cell[::flip], strict=True)
        self.cursor = [order.place(min(index, order.size - 1)) for order, index in cell]

    def chart(self) -> Chart:
        return of_sheet(self._name, self.sheet, self.orders, self.corner, (self._kept(0), self._kept(1)))

    def current(self) -> Item | None:
        if self.map:
            return self.map.item
        return self.item_at(*self.cell)

    def item_at(self, row: int, column: int) -> Item:
        row, column = self.sheet.rows.item(row), self.sheet.columns.item(column)
        return self._item(column, row) if self.sheet.transposed else self._item(row, column)

    def marks(self) -> Sequence[str]:
        return [] if self.map else self.legend

    def toggle_map(self) -> None:
        self.map = None if self.map else DensityMap(self.sheet, self.orders)

    def zoom(self, step: int) -> None:
        """Zooming in ends at the cells, and zooming out of the cells opens the map."""
        if self.map is None:
            self.map = DensityMap(self.sheet, self.orders, DensityMap.CLOSEST) if step < 0 else None
        elif not self.map.zoom_by(step):
            self.map = None

    def next_nonzero(self, backwards: bool) -> None:
        row, column = self.cursor
        self.cursor = list(viewport.next_nonzero(self.sheet.cells, self.orders, row, column, backwards) or self.cursor)

    def key(self, key: str) -> bool:
        steps = self.map.tile if self.map else (1, 1)
        moves = {name: (down * steps[0], right * steps[1]) for name, (down, right) in _MOVES.items()}
        page = self.page[0] * steps[0]
        moves |= {"pageup": (-page, 0), "pagedown": (page, 0), "home": (0, -self.shape[1]), "end": (0, self.shape[1])}
        moves |= {"ctrl+home": (-self.shape[0], 0), "ctrl+end": (self.shape[0], 0)}
        if key in moves:
            places = zip(self.cursor, moves[key], self.shape, strict=True)
            self.cursor = [max(0, min(size - 1, at + step)) for at, step, size in places]
        elif key == "enter" and self.map:
            self.map = None
            return True
        return key in moves

    def keys(self) -> list[tuple[str, str]]:
        return [("←↑↓→", tr("move")), *([("shift+↑ shift+↓", tr("zoom")), ("enter", tr("cells"))] if self.map else [])]

    def scroll(self, rows: int) -> None:
        self.corner[0] = max(0, min(self.shape[0] - self.page[0], self.corner[0] + rows))
        super().scroll(rows)

    def click(self, x: int, y: int) -> None:
        if self.map:
            self.cursor = self.map.cell_at(x, y) or self.cursor
            return
        row, column = self.cursor
        across = sum(x >= edge for edge in self._edges) - 1
        down = y - self.header_rows
        self.cursor = [
            self._rows[down] if 0 <= down < len(self._rows) else row,
            self._columns[across] if across >= 0 else column,
        ]

    def draw(self, area: Area) -> list[Line]:
        cursor = self.cursor
        rows = self._rows = self._scroll_rows(max(1, area.height - self.header_rows))
        most = max(12, area.width // 4) if self.sheet.rows.kind == "document" else max(10, area.width // 5)
        labels = self._names(0, rows, most)
        names = [
            [self._label(label, 0, row), *self._gloss(0, row, " ")] for label, row in zip(labels, rows, strict=True)
        ]
        margin = max(map(width_of, names))
        fitted = self.columns_in_view(area.width - margin - 1, cursor[1])
        columns = self._columns = list(fitted)
        widths = list(fitted.values())
        self.page[1] = len(columns)
        if self.map:
            down, across = (range(first, first + count) for first, count in zip(self.corner, self.page, strict=True))
            return self.map.draw(area, cursor, (down, across))
        self._edges = [margin + 1 + sum(widths[:i]) for i in range(len(widths))]
        values = self._block(rows, columns)
        lines = [[span(" " * (margin + 1)), *line] for line in self.header(fitted, cursor[1])]
        for row, name, cells, shades in zip(
            rows, names, values.tolist(), self.profile.shade(values).tolist(), strict=True
        ):
            here = row == cursor[0]
            marker = span("◇", CONTEXT) if row in self.pins and not self.query_axis else span(" ")
            if here:
                marker = span("▶", TITLE if area.active else DIM)
            line = [marker, *fit(name, margin)]
            for column, width, value, shade in zip(columns, widths, cells, shades, strict=True):
                line += self._cell(value, shade, width, area.active and here and column == cursor[1])
            lines.append(line)
        return lines

    def values_of(self, rows: list[int], places: Iterable[int]) -> Array:
        """For a list that stands in place of the rows' names. `rows` are those of the sheet."""
        return viewport.block(self.sheet.cells, rows, list(map(self.orders[1].index, places)))

    def row_cells(self, values: Array, in_view: dict[int, int], chosen: int | None) -> Line:
        cells = zip(in_view.items(), values.tolist(), self.profile.shade(values).tolist(), strict=True)
        return [self._cell(value, shade, width, place == chosen)[0] for (place, width), value, shade in cells]

    def _gloss(self, axis: int, place: int, before: str = "") -> Line:
        remark = self._split(self.sheet.axes[axis].labels[self.orders[axis].index(place)])[1]
        return [span(before + remark, DIM)] if remark else []

    def header(self, in_view: dict[int, int], chosen: int | None) -> list[Line]:
        lines: list[Line] = [[], []]
        columns = list(in_view)
        shared = self._shared_columns(columns)
        for column, name in zip(columns, self._names(1, columns, max(in_view.values()) - 1), strict=True):
            label, width = self._label(name, 1, column, chosen), in_view[column]
            if column in shared and label.style is not CURSOR:
                label = span(name, TITLE + WINDOW)
            for line, text in zip(lines, (self._gloss(1, column), [label]), strict=True):
                line += [span(" "), *fit(text, width - 1, right=width_of(text) < width)]
        return lines[-self.header_rows :]

    def _block(self, rows: list[int], columns: list[int]) -> Array:
        down, across = self.orders
        return viewport.block(self.sheet.cells, list(map(down.index, rows)), list(map(across.index, columns)))

    def _name_at(self, axis: int, place: int) -> str:
        return span(self._split(self.sheet.axes[axis].labels[self.orders[axis].index(place)])[0]).text

    def _names(self, axis: int, places: list[int], width: int) -> list[str]:
        return cut_names([self._name_at(axis, place) for place in places], width)

    def _shared_columns(self, columns: list[int]) -> set[int]:
        """Where both the query and the cursor's row have a value. Around the query, that is nearly everywhere."""
        row = self.cursor[0]
        if self.around or self.query_axis or self.query in (None, row) or self.sheet.columns.kind == "dimension":
            return set()
        both = (self._block([self.query or 0, row], columns) > 0).all(axis=0)
        return set(compress(columns, np.ravel(both)))

    def _label(self, text: str, axis: int, place: int, chosen: int | None = None) -> Segment:
        if self.marked and self.orders[axis].index(place) == self.marked[axis]:
            return span(text, CURSOR)
        if axis == self.query_axis and place in (self.query, *self.pins):
            return span(text, WORD if place == self.query else CONTEXT)
        return span(text, TITLE if place == (chosen if axis else self.cursor[0]) else PLAIN)

    def _cell(self, value: float, shade: int, width: int, chosen: bool) -> Line:
        if math.isnan(value):  # not stored
            text, style = "·", DIM
        elif not value:  # stored, but clipped to zero
            text, style = "∘", ACCENT
        else:
            text = compact(value, self.profile.whole_numbers, self._digits)
            style = DOWN if value < 0 else SHADES[shade]
        return [Segment(text.rjust(width), CURSOR if chosen else style)]

    def _kept(self, axis: int) -> set[int]:
        """The query and the first pins, which never scroll out of view."""
        return {place for place in (self.query, *self.pins[:4]) if place is not None and axis == self.query_axis}

    def _scroll_rows(self, room: int) -> list[int]:
        count = self.shape[0]
        kept = self._kept(0) if room > len(self._kept(0)) + 1 else set()
        self.page[0] = room - len(kept)
        if self.cursor[0] not in kept and self.cursor[0] not in rows_in_view(kept, self.corner[0], room, count):
            self.corner[0] = follow(self.corner[0], self.cursor[0], self.page[0], count)
        return rows_in_view(kept, self.corner[0], room, count)

    def columns_in_view(self, room: int, cursor: int) -> dict[int, int]:
        """Their places with their widths, each with the gap before it."""
        count = self.shape[1]
        digits = self._digits + 1 if self.profile.negative else self._digits
        most = max(13, room // count - 1)

        def width(column: int) -> int:
            return 1 + max(digits, 2, min(cell_len(self._name_at(1, column)), most), width_of(self._gloss(1, column)))

        kept = {column: width(column) for column in self._kept(1)}
        if sum(kept.values()) + most >= room:
            kept = {}
        self.corner[1], widths = columns_in_view(kept, self.corner[1], cursor, room, count, width, max(digits, 7))
        return widths
