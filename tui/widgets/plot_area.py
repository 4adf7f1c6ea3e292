"""A surface for plots. Labels are placed by cell width and move aside when they would collide."""

import math
from collections.abc import Sequence
from itertools import product

from rich.cells import cell_len
from rich.style import Style

from wordkin.corpus.base.errors import brief
from wordkin.tui.widgets.style import DIM, PLAIN, Line, span

_BRAILLE = ((1, 8), (2, 16), (4, 32), (64, 128))
Bounds = tuple[float, float]


class Board:
    """A plot area with labelled axes along its left and lower edges."""

    def __init__(self, width: int, height: int, xs: Bounds, ys: Bounds, ticks: Sequence[str] = ()) -> None:
        """`ticks` are the texts for the left, right, bottom and top ends, if not the bounds themselves."""
        self.ticks = list(ticks) or [f"{value:z,.0f}" if abs(value) >= 100 else f"{value:z.3g}" for value in (*xs, *ys)]
        self.margin = max(map(len, self.ticks[2:]))
        self.width, self.height = max(2, width - self.margin - 1), max(2, height - 2)
        self.xs, self.ys = xs, ys
        self._cells = [[(" ", PLAIN)] * self.width for _ in range(self.height)]
        self._taken: set[tuple[int, int]] = set()
        self._written: set[tuple[int, int]] = set()  # the cells of labels
        self._dots: dict[tuple[int, int], int] = {}

    def stroke(self, start: tuple[float, float], end: tuple[float, float], style: Style) -> None:
        a, b = self._locate(*start), self._locate(*end)
        if a and b:
            self._join(a, b, style)

    def _join(self, a: tuple[int, int], b: tuple[int, int], style: Style) -> None:
        """A line of braille dots, of which a cell has two across and four down."""
        steps = max(abs(b[0] - a[0]), abs(b[1] - a[1]), 1)
        for step in range(steps + 1):
            x, y = (round(start + (end - start) * step / steps) for start, end in zip(a, b, strict=True))
            cell = x // 2, y // 4
            if cell not in self._taken:
                self._dots[cell] = self._dots.get(cell, 0) | _BRAILLE[y % 4][x % 2]
                self._cells[cell[1]][cell[0]] = chr(0x2800 + self._dots[cell]), style

    def points(self, points: Sequence[tuple[str, float, float, str, Style]], leaders: bool = True) -> int:
        """Mark and label points in the room that earlier calls left. Returns how many labels found none."""
        waiting = []
        for label, across, up, mark, style in points:
            dot = self._locate(across, up)
            if dot is None:
                continue
            x, y = dot[0] // 2, dot[1] // 4
            if (x, y) not in self._taken:
                self._cells[y][x] = mark, style
                self._taken.add((x, y))
            if label:
                waiting.append((x, y, span(brief(label, 20)).text, style))
        for reach in (0, 12) if leaders else (0,):
            waiting = [each for each in waiting if not self._label(*each, reach)]
        return len(waiting)

    def lines(self, caption: str) -> list[Line]:
        left, right, bottom, top = self.ticks
        lines = []
        ticks = {0: top, self.height - 1: bottom}
        for y, cells in enumerate(self._cells):
            tick = ticks.get(y, "")
            edge = span(tick.rjust(self.margin) + ("┤" if tick else "│"), DIM)
            lines.append([edge, *(span(text, style) for text, style in cells if text)])
        room = self.width - len(left) - len(right)
        name = span(caption).text if cell_len(caption) <= room - 4 else ""
        before = (room - cell_len(name)) // 2
        foot = f"{' ' * (self.margin + 1)}{left}{' ' * before}{name}{' ' * (room - before - cell_len(name))}{right}"
        return [*lines, [span(" " * self.margin + "└" + "─" * self.width, DIM)], [span(foot, DIM)]]

    def _locate(self, x: float, y: float) -> tuple[int, int] | None:
        across, up = ((value - low) / ((high - low) or 1) for value, (low, high) in ((x, self.xs), (y, self.ys)))
        if not (-1e-9 <= across <= 1 + 1e-9 and -1e-9 <= up <= 1 + 1e-9):
            return None
        return round(across * (2 * self.width - 1)), round((1 - up) * (4 * self.height - 1))

    def _label(self, x: int, y: int, text: str, style: Style, reach: int) -> bool:
        """Take the nearest free place. A label that does not touch its point gets a dotted line to it."""
        size = cell_len(text)

        def gap(place: tuple[int, int]) -> tuple[float, int]:
            left, row = place
            across = max(left - x, x - (left + size - 1), 0)
            return math.hypot(across, 2 * (row - y)), x - left

        rows = range(max(0, y - 1 - reach // 4), min(self.height, y + 2 + reach // 4))
        lefts = range(max(0, x - size - reach), min(self.width - size, x + 1 + reach) + 1)
        for left, row in sorted(product(lefts, rows), key=gap):
            cells = [(column, row) for column in range(left, left + size)]
            around = {(left - 1, row), (left + size, row)}
            # Its own point may touch it, unless that point lies under another label.
            if size and self._taken.isdisjoint([*cells, *around - {(x, y)}]) and self._written.isdisjoint(around):
                self._cells[row][left : left + size] = [(text, style)] + [("", style)] * (size - 1)
                self._taken.update(cells)
                self._written.update(cells)
                if reach:
                    self._join((2 * x, 4 * y + 2), (2 * max(left, min(x, left + size - 1)), 4 * row + 2), DIM)
                return True
        return False


def padded(values: Sequence[float], share: float = 0.06) -> Bounds:
    low, high = min(values), max(values)
    room = (high - low) * share if high - low > 1e-9 else 1.0
    return low - room, high + room
