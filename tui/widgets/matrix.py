"""The matrix browser. It asks the engine only for the cells in view, whatever the size of the matrix."""

import math
from collections.abc import Callable
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment

from wordkin.corpus.base.messages import tr
from wordkin.engine.numeric import viewport
from wordkin.engine.pipeline.matrices import Sheet
from wordkin.tui.widgets.density_map import DensityMap
from wordkin.tui.widgets.pane import Area, Item, Pane, follow
from wordkin.tui.widgets.style import ACCENT, CURSOR, DIM, DOWN, PLAIN, SHADES, TITLE, WORD, Line, fit, percent, span

_MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class MatrixPane(Pane):
    def __init__(
        self, name: str, sheet: Sheet, profile: viewport.Profile, item: Callable[[int, int], Item], word: int | None
    ) -> None:
        """`item` describes a cell by its row and column before any transposing. `word` is the query's row."""
        self.sheet, self.profile, self.shape = sheet, profile, sheet.values.shape
        self._name = name
        self._zeros = tr("{share} zeros", share=percent(profile.zeros))
        self.title = f"{name} · {self.shape[0]:,} × {self.shape[1]:,} · {self._zeros}"
        self._item = lru_cache(8)(item)
        # The query is a row where rows are words, and else a column.
        in_columns = sheet.rows.kind != "word" or (sheet.transposed and sheet.columns.kind == "word")
        self.query_axis = 1 if in_columns else 0
        words = sheet.columns if in_columns else sheet.rows
        self.query = None if word is None else words.place(word)
        self.cursor, self.corner, self.page = [0, 0], [0, 0], [10, 8]
        self.map: DensityMap | None = None
        self.marked: tuple[int, int] | None = None  # the first of the two cells that choose a plot
        self._edges: list[int] = []
        if self.query is not None:
            self.cursor[self.query_axis] = self.query
            if "document" in (sheet.rows.kind, sheet.columns.kind):
                self._first_hit()

    def _first_hit(self) -> None:
        """Among thousands of documents, start at one that holds the word."""
        other = 1 - self.query_axis
        self.cursor[other] = viewport.first_stored(self.sheet.values, self.query_axis, self.cursor[self.query_axis])

    def resume(self, old: Pane, same_query: bool) -> None:
        if not isinstance(old, MatrixPane):
            return
        flip = -1 if old.sheet.transposed != self.sheet.transposed else 1
        self.corner = old.corner[::flip]
        self.page = old.page
        if (same_query and self.query == old.query) or self.query is None:
            self.cursor = [min(at, size - 1) for at, size in zip(old.cursor[::flip], self.shape, strict=True)]
        if old.map:
            self.map = DensityMap(self.sheet, old.map.zoom)

    def heading(self, width: int) -> str:
        """The name gives way before the share of zeros does."""
        tight = f"{self.shape[0]}×{self.shape[1]} · {self._zeros}"
        longer = self.title, f"{self._name} · {tight}"
        return next((each for each in longer if cell_len(each) <= width), tight)

    def current(self) -> Item | None:
        if self.map:
            return self.map.item
        row, column = self.sheet.rows.item(self.cursor[0]), self.sheet.columns.item(self.cursor[1])
        return self._item(column, row) if self.sheet.transposed else self._item(row, column)

    def toggle_map(self) -> None:
        self.map = None if self.map else DensityMap(self.sheet)

    def zoom(self, step: int) -> None:
        """Zooming in ends at the cells, and zooming out of the cells opens the map."""
        if self.map is None:
            self.map = DensityMap(self.sheet, DensityMap.CLOSEST) if step < 0 else None
        elif not self.map.zoom_by(step):
            self.map = None

    def next_nonzero(self, backwards: bool) -> None:
        self.cursor = list(
            viewport.next_nonzero(self.sheet.values, self.cursor[0], self.cursor[1], backwards) or self.cursor
        )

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
        return [("←↑↓→", tr("move")), ("+ -", tr("zoom")), ("enter", tr("cells"))] if self.map else []

    def click(self, x: int, y: int) -> None:
        if self.map:
            self.cursor = self.map.cell_at(x, y) or self.cursor
            return
        column = sum(x >= edge for edge in self._edges) - 1
        if y > 0 and self.corner[0] + y - 1 < self.shape[0]:
            self.cursor[0] = self.corner[0] + y - 1
        if column >= 0:
            self.cursor[1] = self.corner[1] + column

    def draw(self, area: Area) -> list[Line]:
        self.page[0] = max(1, area.height - 1)
        self.corner[0] = follow(self.corner[0], self.cursor[0], self.page[0], self.shape[0])
        rows = range(self.corner[0], min(self.shape[0], self.corner[0] + self.page[0]))
        labels = [span(self.sheet.rows.labels[row]).text for row in rows]
        margin = min(max(map(cell_len, labels)), max(10, area.width // 5))
        widths = self._scroll_columns(area.width - margin - 1)
        columns = range(self.corner[1], self.corner[1] + len(widths))
        self.page[1] = len(columns)
        if self.map:
            return self.map.draw(area, self.cursor, (rows, columns))
        self._edges = [margin + 1 + sum(widths[:i]) for i in range(len(widths))]
        values = viewport.block(self.sheet.values, rows, columns)
        lines = [[span(" " * (margin + 1)), *self._header(columns, widths, area)]]
        for row, label, cells, shades in zip(
            rows, labels, values.tolist(), self.profile.shade(values).tolist(), strict=True
        ):
            here = row == self.cursor[0]
            line = [
                span("▶" if here else " ", TITLE if area.active else DIM),
                *fit([self._label(label, 0, row, area)], margin),
            ]
            for column, width, value, shade in zip(columns, widths, cells, shades, strict=True):
                line += self._cell(value, shade, width, area.active and here and column == self.cursor[1])
            lines.append(line)
        return lines

    def _header(self, columns: range, widths: list[int], area: Area) -> Line:
        header: Line = []
        for column, width in zip(columns, widths, strict=True):
            name = self._label(self.sheet.columns.labels[column], 1, column, area)
            header += [span(" "), *fit([name], width - 1, right=cell_len(name.text) < width)]
        return header

    def _label(self, text: str, axis: int, place: int, area: Area) -> Segment:
        if self.marked and place == self.marked[axis]:
            return span(text, CURSOR)
        if axis == self.query_axis and place == self.query:
            return span(text, WORD)
        return span(text, TITLE if area.active and place == self.cursor[axis] else PLAIN)

    def _cell(self, value: float, shade: int, width: int, chosen: bool) -> Line:
        if math.isnan(value):  # not stored
            text, style = "·", DIM
        elif not value:  # stored, but clipped to zero
            text, style = "∘", ACCENT
        else:
            text = compact(value, self.profile.whole_numbers)
            style = DOWN if value < 0 else SHADES[shade]
        return [Segment(text.rjust(width), CURSOR if chosen else style)]

    def _scroll_columns(self, room: int) -> list[int]:
        """The widths of the columns in view, each with the gap before it."""
        profile = self.profile
        count = self.shape[1]
        digits = len(compact(profile.peak, True)) if profile.whole_numbers and profile.peak < 1000 else 4
        if profile.negative:
            digits += 1
        most = max(8, room // count - 1)

        def widths_from(first: int) -> list[int]:
            widths: list[int] = []
            for column in range(first, count):
                label = cell_len(span(self.sheet.columns.labels[column]).text)
                width = 1 + max(digits, 2, min(label, most))
                if widths and sum(widths) + width > room:
                    break
                widths.append(width)
            return widths

        first = min(self.corner[1], count - 1)
        cursor = self.cursor[1]
        if not first <= cursor < first + len(widths_from(first)):
            first = max(0, cursor - len(widths_from(first)) // 2)
            while cursor >= first + len(widths_from(first)):
                first += 1
        self.corner[1] = first
        return widths_from(first)


def compact(value: float, whole: bool) -> str:
    """At most four characters, and a sign."""
    sign = "-" if value < 0 else ""
    size = abs(value)
    if size >= 9999.5:
        # The small addition makes 999,500 read 1M, where it would round to 1000k.
        power = min(4, int(math.log10(size + size / 1999)) // 3)
        return f"{sign}{size / 1000**power:.0f}{' kMGT'[power]}"
    if size >= 99.95 or (whole and size == round(size)):
        return f"{sign}{size:.0f}"
    if size < 0.0005:
        return f"{sign}≈0"
    if size < 0.9995:
        return sign + f"{size:.3f}".removeprefix("0")
    decimals = 2 if size < 9.995 else 1
    return f"{sign}{size:.{decimals}f}"
