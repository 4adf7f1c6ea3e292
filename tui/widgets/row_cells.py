"""A list of words, each with its row of the matrix. Tab takes the cursor into the cells."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate

from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.figures.charts import Chart
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.matrix import MatrixPane
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import Line


class ListWithCells(Listing):
    def __init__(
        self, title: str, columns: Sequence[Column], rows: Array, row: Callable[[int], Row], matrix: MatrixPane
    ) -> None:
        """`rows` are those of the matrix for each row of the list."""
        self.matrix, self._rows = matrix, rows
        self.column: int | None = None  # the place of the chosen cell, while the cursor is in the cells
        self._in_view: dict[int, int] = {}  # places, with their widths
        self._values: dict[int, Array] = {}  # of rows, at those places

        def with_cells(i: int) -> Row:
            each = row(i)
            return Row([*each.cells, partial(self.cells, int(rows[i]))], each.item)

        super().__init__(title, [*columns, Column(flex=1, least=12)], len(rows), with_cells)
        self.aside, self.legend = matrix.title, list(matrix.legend)

    def chart(self) -> Chart:
        return self.matrix.chart()

    def _chosen_row(self) -> int | None:
        place = self.pin_places[self.cursor] if self.cursor < 0 else self.cursor
        return int(self._rows[place]) if self.count and place is not None else None

    def cells(self, row: int, width: int) -> Line:
        if row not in self._values:  # those of a screenful at once, which takes hardly longer
            rows = [row, *self._rows[self.top : self.top + self.page].tolist()]
            self._values |= zip(rows, self.matrix.values_of(rows, self._in_view), strict=True)
        chosen = self.column if row == self._chosen_row() else None
        return self.matrix.row_cells(self._values[row], self._in_view, chosen)

    def _headers(self, widths: tuple[int, ...]) -> list[list[Cell]]:
        in_view = self.matrix.columns_in_view(widths[-1], self.column or 0)
        if in_view != self._in_view:
            self._values.clear()
        if in_view != self._in_view or self.column is not None:
            self._in_view = in_view
            self._drawn.clear()
        *upper, names = self.matrix.header(in_view, self.column)
        blank: list[Cell] = [""] * (len(widths) - 1)
        return [*([*blank, line] for line in upper), [*super()._headers(widths)[0][:-1], names]]

    @property
    def _header_rows(self) -> int:
        return self.matrix.header_rows

    def current(self) -> Item | None:
        row = self._chosen_row()
        if self.column is None or row is None:
            return super().current()
        return self.matrix.item_at(row, self.matrix.orders[1].index(self.column))

    def key(self, key: str) -> bool:
        if self.column is None:
            self.column = 0 if key == "tab" and self.count else None
            return self.column is not None or super().key(key)
        self._drawn.clear()
        if key in ("left", "right"):
            self.column = max(0, min(self.matrix.shape[1] - 1, self.column + (1 if key == "right" else -1)))
        elif key in ("tab", "shift+tab", "escape"):
            self.column = None
            return key != "tab"  # which goes on to the next view
        return key in ("left", "right") or super().key(key)

    def keys(self) -> list[tuple[str, str]]:
        if self.column is None:
            return [*super().keys(), ("tab", tr("cells"))]
        return [("←↑↓→", tr("move")), ("esc", tr("back"))]

    def click(self, x: int, y: int) -> None:
        super().click(x, y)
        edges = accumulate(self._in_view.values(), initial=self._last_x)
        self.column = max((place for place, edge in zip(self._in_view, edges, strict=False) if x >= edge), default=None)
        self._drawn.clear()

    def resume(self, old: Pane, same_query: bool) -> None:
        super().resume(old, same_query)
        if isinstance(old, ListWithCells) and same_query and old.column is not None:
            self.column = min(old.column, self.matrix.shape[1] - 1)
