"""A table of any length. Only the rows in view are ever made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from wordkin.corpus.base.messages import tr
from wordkin.tui.widgets.buttons import Choose, button
from wordkin.tui.widgets.pane import Area, Item, Pane, follow
from wordkin.tui.widgets.style import (
    CHOSEN,
    CONTEXT,
    DIM,
    TITLE,
    WORD,
    Line,
    fit,
    restyle,
    span,
    width_of,
    wrap_all,
)

_MOST_PINS = 8  # rows, so that some of the list is left
_PLENTY = 8  # spare cells, beyond which snug columns grow

Cell = Line | str | Callable[[int], Line]  # a function gets the column's width


@dataclass(frozen=True)
class Column:
    header: str = ""
    right: bool = False
    flex: int = 0  # its share of the spare width; with 0 it is as wide as its cells
    least: int = 0
    most: int = 24
    optional: int = 0  # the higher, the sooner it goes when the pane is narrow
    cursor: bool = False  # highlighted in the chosen row
    marked: bool = False
    choice: Choose | None = None  # what a click on its head chooses
    snug: int = 0  # the width that it keeps to, until the pane has plenty of room
    gap: int = 1  # cells between it and the next column


@dataclass(frozen=True)
class Row:
    cells: Sequence[Cell]
    item: Item


class Listing(Pane):
    def __init__(
        self,
        title: str,
        columns: Sequence[Column],
        count: int,
        row: Callable[[int], Row],
        *,
        above: Sequence[Line | str | Callable[[int], Line]] = (),
        below: Callable[[int], Sequence[Line | str]] | None = None,
        start: int | None = None,
        order: object = None,
    ) -> None:
        """`below` gives paragraphs about the chosen row. `start` is the row of the query.

        The cursor keeps its place from one listing to the next as long as their `order` is the same.
        """
        self.order = order
        self.pins: list[Row] = []  # they are the rows before the first, so the cursor on one is negative
        self.pin_places: list[int | None] = []  # of each among the rows
        self.pin_note = ""  # stands under them
        self.lead: Sequence[Cell] | None = None  # a row above the others, to compare them with
        self._last_x = 0  # where the last column starts
        self.title, self.columns, self.count = title, columns, count
        self.row, self.above, self.below = lru_cache(512)(row), list(above), below
        self.start, self.cursor, self.top = start, start or 0, 0
        self.page, self._first_y = 10, 0
        self.aim: int | None = None  # the row to choose in the listing that replaces this one
        self._widths = [width_of([span(column.header)]) for column in columns]
        self._measured: set[int] = set()  # rows that the widths already allow for
        self._drawn: dict[tuple[object, ...], Line] = {}

    def pin(self, row: Row, chosen: bool = True, place: int | None = None) -> None:
        """Keep a row above the others, wherever they scroll."""
        if len(self.pins) < _MOST_PINS:
            self.pins.append(row)
            self.pin_places.append(place)
        if chosen:
            self.cursor = -len(self.pins)

    def _row(self, index: int) -> Row:
        return self.pins[index] if index < 0 else self.row(index)

    def current(self) -> Item | None:
        return self._row(self.cursor).item if self.count else self.item

    def resume(self, old: Pane, same_query: bool) -> None:
        if isinstance(old, Listing) and self.count:
            self.page = old.page
            self.top = old.top if same_query or self.start is not None else 0
            same_pins = [each.item.word for each in self.pins] == [each.item.word for each in old.pins]
            if same_query and self.order == old.order and same_pins:
                self.cursor = min(old.cursor if old.aim is None else old.aim, self.count - 1)

    def status(self, width: int) -> str:
        if self.cursor < 0:
            return tr("pinned")
        return tr("{row:,} of {rows:,}", row=self.cursor + 1, rows=self.count) if self.count else ""

    def key(self, key: str) -> bool:
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -self.page,
            "pagedown": self.page,
            "home": -self.count,
            "end": self.count,
        }
        self.move_to(self.cursor + steps.get(key, 0))
        return key in steps

    def move_to(self, row: int) -> None:
        self.cursor = max(-len(self.pins), min(self.count - 1, row))

    def scroll(self, rows: int) -> None:
        self.top = max(0, min(self.count - self.page, self.top + rows))
        super().scroll(rows)

    def keys(self) -> list[tuple[str, str]]:
        return [("↑↓", tr("choose"))] if self.count > 1 else []

    def click(self, x: int, y: int) -> None:
        if y >= self._first_y and self.top + y - self._first_y < self.count:
            self.cursor = self.top + y - self._first_y
        elif -len(self.pins) <= y + 1 - self._first_y < 0:
            self.cursor = y + 1 - self._first_y

    def draw(self, area: Area) -> list[Line]:
        inner = area.width - 2
        above = wrap_all((each(inner) if callable(each) else each for each in self.above), inner)
        lines = [[span(" "), *line] for line in above[: max(0, area.height - (3 if self.count else 0))]]
        if not self.count:
            return lines
        pins = range(-len(self.pins), 0)
        self._first_y = len(lines) + self._header_rows + bool(self.lead) + len(pins) + bool(pins)
        self.page = max(1, area.height - self._first_y)
        self.top = follow(self.top, max(0, self.cursor), self.page, self.count)
        shown = range(self.top, min(self.count, self.top + self.page))
        widths = self._layout([*pins, *shown], inner)
        self._last_x = 1 + sum(
            width + each.gap for each, width in zip(self.columns, widths[:-1], strict=False) if width
        )
        fixed = [*(self._headers(widths) if self._header_rows else []), *([self.lead] if self.lead else [])]
        lines += [[span(" "), *self._line(cells, widths, highlighted=False)] for cells in fixed]
        if len(self._drawn) > 512:
            self._drawn.clear()
        if pins:
            note = [span(f"{self.pin_note} ", CONTEXT)] if self.pin_note else []
            rule = [*note, span("╌" * (inner - width_of(note)), DIM)]
            lines += [*(self._row_line(index, widths, area.active) for index in pins), [span(" "), *fit(rule, inner)]]
        lines += [self._row_line(index, widths, area.active) for index in shown]
        below = wrap_all(["", *self.below(self.cursor)], inner) if self.below else []
        return lines + [[span(" "), *line] for line in below]

    def _row_line(self, index: int, widths: tuple[int, ...], active: bool) -> Line:
        chosen = index == self.cursor
        highlighted = chosen and active
        key = index, widths, chosen, highlighted
        if key not in self._drawn:
            marker = span("◇", CONTEXT) if index < 0 else span(" ")
            if chosen:
                marker = span("▶", TITLE if active else DIM)
            self._drawn[key] = [marker, *self._line(self._row(index).cells, widths, highlighted)]
        return self._drawn[key]

    @property
    def _header_rows(self) -> int:
        return 1 if any(column.header for column in self.columns) else 0

    def _headers(self, widths: tuple[int, ...]) -> list[list[Cell]]:
        heads = (([span(column.header, WORD if column.marked else DIM)], column.choice) for column in self.columns)
        return [[button(head, choice) if choice else head for head, choice in heads]]

    def _layout(self, shown: Sequence[int], room: int) -> tuple[int, ...]:
        """Columns only ever grow, so that they stay put while the list scrolls."""
        new = [self._row(index).cells for index in shown if index not in self._measured]
        new += [self.lead] if self.lead else []
        self._measured = set(shown)
        for i, column in enumerate(self.columns):
            cells = () if column.flex else (each[i] for each in new)
            sizes = (width_of(_as_line(cell, column.most if column.snug else 0)) for cell in cells)
            self._widths[i] = min(column.most, max([self._widths[i], column.least, *sizes]))
        widths = [
            column.least if column.flex else min(width, column.snug or width)
            for column, width in zip(self.columns, self._widths, strict=True)
        ]

        def spare() -> int:
            taken = (width + column.gap for column, width in zip(self.columns, widths, strict=True) if width)
            return room + 1 - sum(taken)

        for i in sorted(range(len(widths)), key=lambda i: (self.columns[i].optional, i), reverse=True):
            if self.columns[i].optional and spare() < 0:
                widths[i] = 0
        while spare() < 0 and max(widths) > 1:
            widths[widths.index(max(widths))] -= 1
        for i, column in enumerate(self.columns):
            if column.snug and widths[i]:
                widths[i] = min(self._widths[i], widths[i] + max(0, spare() - _PLENTY) * 3 // 4)
        flexible = [i for i, column in enumerate(self.columns) if column.flex and widths[i]]
        extra = max(0, spare())
        shares = sum(self.columns[i].flex for i in flexible)
        for i in flexible:
            widths[i] += extra * self.columns[i].flex // shares
        return tuple(widths)

    def _line(self, cells: Sequence[Cell], widths: tuple[int, ...], highlighted: bool) -> Line:
        line: Line = []
        for column, cell, width in zip(self.columns, cells, widths, strict=True):
            if width:
                text = _as_line(cell, width)
                text = restyle(text[:1], CHOSEN) + text[1:] if highlighted and column.cursor else text
                # A number that is too wide keeps its start, and running text keeps its end.
                right = column.right and (bool(column.flex) or width_of(text) <= width)
                line += [*fit(text, width, right), span(" " * column.gap)]
        return line[:-1]


def _as_line(cell: Cell, width: int) -> Line:
    if isinstance(cell, str):
        return [span(cell)]
    return cell(width) if callable(cell) else cell
