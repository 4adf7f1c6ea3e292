"""A surface for plots. Labels are placed by cell width and move aside when they would collide."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.style import Style

from wordkin.corpus.errors import brief
from wordkin.tui.style import DIM, PLAIN, Line, span

_BRAILLE = ((1, 8), (2, 16), (4, 32), (64, 128))
Bounds = tuple[float, float]


class Board:
    """A plot area with labelled axes along its left and lower edges."""

    def __init__(self, width: int, height: int, xs: Bounds, ys: Bounds, ticks: Sequence[str] = ()) -> None:
        """`ticks` are the texts for the left, right, bottom and top ends, if not the bounds themselves."""
        self.ticks = list(ticks) or [f"{value:z.3g}" for value in (*xs, *ys)]
        self.margin = max(map(len, self.ticks[2:]))
        self.width, self.height = max(2, width - self.margin - 1), max(2, height - 2)
        self.xs, self.ys = xs, ys
        self._cells = [[(" ", PLAIN)] * self.width for _ in range(self.height)]
        self._taken: set[tuple[int, int]] = set()
        self._dots: dict[tuple[int, int], int] = {}

    def dot(self, x: float, y: float, style: Style) -> None:
        """One of the eight braille dots of a cell."""
        if (at := self._locate(x, y)) and (cell := (at[0] // 2, at[1] // 4)) not in self._taken:
            self._dots[cell] = self._dots.get(cell, 0) | _BRAILLE[at[1] % 4][at[0] % 2]
            self._cells[cell[1]][cell[0]] = chr(0x2800 + self._dots[cell]), style

    def stroke(self, start: tuple[float, float], end: tuple[float, float], style: Style) -> None:
        ends = [at for point in (start, end) if (at := self._locate(*point))]
        steps = 2 * max(abs(a - b) for a, b in zip(ends[0], ends[-1], strict=True)) + 1 if ends else 1
        for step in range(steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            self.dot(x, y, style)

    def points(self, points: Sequence[tuple[str, float, float, str, Style]]) -> int:
        """Mark and label points, the first with the first choice of place. Returns how many found none."""
        inside = [
            (at[0] // 2, at[1] // 4, label, mark, style)
            for label, x, y, mark, style in points
            if (at := self._locate(x, y))
        ]
        for x, y, _, mark, style in reversed(inside):
            self._cells[y][x] = mark, style
            self._taken.add((x, y))
        return sum(not self._label(x, y, span(brief(label, 20)).text, style) for x, y, label, _, style in inside)

    def lines(self, caption: str) -> list[Line]:
        left, right, bottom, top = self.ticks
        lines = []
        for y, cells in enumerate(self._cells):
            tick = top if y == 0 else bottom if y == self.height - 1 else ""
            edge = span(tick.rjust(self.margin) + ("┤" if tick else "│"), DIM)
            lines.append([edge, *(span(text, style) for text, style in cells if text)])
        room = self.width - len(left) - len(right)
        name = span(caption).text if cell_len(caption) < room - 1 else ""
        before = (room - cell_len(name)) // 2
        foot = f"{' ' * (self.margin + 1)}{left}{' ' * before}{name}{' ' * (room - before - cell_len(name))}{right}"
        return [*lines, [span(" " * self.margin + "└" + "─" * self.width, DIM)], [span(foot, DIM)]]

    def _locate(self, x: float, y: float) -> tuple[int, int] | None:
        across, up = ((value - low) / ((high - low) or 1) for value, (low, high) in ((x, self.xs), (y, self.ys)))
        if not (-1e-9 <= across <= 1 + 1e-9 and -1e-9 <= up <= 1 + 1e-9):
            return None
        return round(across * (2 * self.width - 1)), round((1 - up) * (4 * self.height - 1))

    def _label(self, x: int, y: int, text: str, style: Style) -> bool:
        size = cell_len(text)
        beside = [(x + 1, y), (x - size, y)]
        near = [(left, y + down) for down in (-1, 1) for left in (x - size // 2, x, x - size + 1, x + 1, x - size)]
        for left, row in beside + near if size else ():
            cells = [(column, row) for column in range(left, left + size)]
            around = {(left - 1, row), (left + size, row)} - {(x, y)}
            fits = left >= 0 and left + size <= self.width and 0 <= row < self.height
            if fits and self._taken.isdisjoint([*cells, *around]):
                self._cells[row][left : left + size] = [(text, style)] + [("", style)] * (size - 1)
                self._taken.update(cells)
                return True
        return False


def padded(values: Sequence[float], share: float = 0.06) -> Bounds:
    low, high = min(values), max(values)
    room = (high - low) * share if high - low > 1e-9 else 1.0
    return low - room, high + room
