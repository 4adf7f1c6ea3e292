"""A bar chart that is also a list: columns along an axis of years or numbers, and otherwise a bar in each row."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from rich.cells import cell_len

from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.grouping import on_a_scale
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Area, Pane, follow
from wordkin.tui.widgets.style import (
    ACCENT,
    BOLD,
    CONTEXT,
    CURSOR,
    DIM,
    WORD,
    Line,
    bar,
    fit,
    span,
    spread,
    width_of,
    wrap_all,
)

_EIGHTHS = " ▁▂▃▄▅▆▇█"
MARKS = "◇●▲+x"
_WIDEST = 12  # cells of a column with its gap
_STEPS = 5  # of the axis of values, at most


@dataclass(frozen=True)
class Series:
    labels: Sequence[str]
    values: Sequence[float]
    label_axis: str
    value_axis: str
    marks: Sequence[Sequence[float]] = ()  # further series, each with a value for each bar and one of MARKS

    @property
    def is_series(self) -> bool:
        """Whether they follow each other, as years do. One or two may be strays, such as a README."""
        numbered = sum(label.lstrip("-")[:1].isdecimal() for label in self.labels)
        return numbered >= max(3, len(self.labels) - 2)


def ticks(peak: float) -> list[float]:
    """Round values from 0 to at least the peak."""
    peak = peak or 1
    unit = 10 ** math.floor(math.log10(peak / _STEPS))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times * _STEPS >= peak)
    return [step * i for i in range(math.ceil(peak / step) + 1)]


def _tick_label(value: float) -> str:
    return f"{value:,.10g}"


def _scale(labels: Iterable[tuple[int, str]], width: int) -> tuple[str, str]:
    """An axis with a tick at each cell, and the labels under it. Those that would touch are left out."""
    rule, text = ["─"] * width, ""
    for cell, label in labels:
        start = max(0, min(cell - cell_len(label) // 2, width - cell_len(label)))
        if cell < width and (not text or start > cell_len(text) + 1):
            rule[cell] = "┬"
            text += " " * (start - cell_len(text)) + label
    return "".join(rule), text


class BarChart(Listing):
    def __init__(self, title: str, bars: Series, columns: Sequence[Column], row: Callable[[int], Row]) -> None:
        """`columns` and `row` give the figures that stand before each bar, when the bars lie in rows."""
        self.bars = bars
        self.ticks = ticks(max([*bars.values, *chain(*bars.marks)]))

        def with_bar(i: int) -> Row:
            each = row(i)
            return Row([*each.cells, partial(bar, bars.values[i] / self.ticks[-1])], each.item)

        super().__init__(title, [*columns, Column(flex=1, least=16)], len(bars.values), with_bar, order=bars.labels)
        self.cursor = max(range(self.count), key=bars.values.__getitem__)
        self._margin, self._pitch = 0, 1
        self._slots = on_a_scale(bars.labels) or list(range(self.count))  # where each stands on the axis
        self._left = 0  # the first slot in view

    def resume(self, old: Pane, same_query: bool) -> None:
        super().resume(old, same_query)
        self.top = min(self.top, self.cursor)

    def key(self, key: str) -> bool:
        return super().key({"left": "up", "right": "down"}.get(key, key) if self.bars.is_series else key)

    def keys(self) -> list[tuple[str, str]]:
        return [("←→", tr("choose"))] if self.bars.is_series else super().keys()

    def click(self, x: int, y: int) -> None:
        if self.bars.is_series:
            self.move_to(bisect_right(self._slots, self._left + max(0, x - self._margin) // self._pitch) - 1)
        else:
            super().click(x, y)

    def draw(self, area: Area) -> list[Line]:
        return self._upright(area) if self.bars.is_series else self._in_rows(area)

    def _in_rows(self, area: Area) -> list[Line]:
        lines = super().draw(replace(area, height=area.height - 2))
        width = self._layout(range(self.top, min(self.count, self.top + self.page)), area.width - 2)[-1]
        cells = [round(tick / self.ticks[-1] * max(0, width - 1)) for tick in self.ticks]
        rule, labels = _scale(zip(cells, map(_tick_label, self.ticks), strict=True), width)
        margin = area.width - 1 - width
        name = fit([span(f"{self.bars.value_axis}  ", DIM)], margin, right=True)
        return [*lines, [span(" " * margin), span(rule, DIM)], [*name, span(labels, DIM)]]

    def _upright(self, area: Area) -> list[Line]:
        bars, steps = self.bars, len(self.ticks) - 1
        above = wrap_all((each(area.width - 2) if callable(each) else each for each in self.above), area.width - 2)
        rows_a_step = max(1, (area.height - len(above) - 4) // steps)
        rows = rows_a_step * steps
        self._margin = len(_tick_label(self.ticks[-1])) + 4
        room = max(1, area.width - self._margin - 1)
        slots, length = self._slots, self._slots[-1] + 1
        self._pitch = max(1, min(_WIDEST, room // length))
        self.page = room // self._pitch
        self._left = follow(self._left, slots[self.cursor], self.page, length)
        shown = range(bisect_left(slots, self._left), bisect_left(slots, self._left + self.page))
        starts = [(slots[i] - self._left) * self._pitch for i in shown]
        thickness = self._pitch - (self._pitch + 2) // 4

        def axis(label: str, mark: str) -> Line:
            return [span(f"{label} {mark}".rjust(self._margin), DIM)]

        chosen = [span(bars.labels[self.cursor], BOLD), span(f" {bars.values[self.cursor]:,.1f} ", WORD)]
        lines = [[span(" "), *line] for line in above]
        lines.append(spread([span(f" {bars.value_axis}", DIM)], chosen, area.width))
        for level in range(rows, 0, -1):
            step, between = divmod(level, rows_a_step)
            line = axis("", "│") if between else axis(_tick_label(self.ticks[step]), "┤")
            for i, start in zip(shown, starts, strict=True):
                line += [span(" " * (self._margin + start - width_of(line))), *self._block(i, level, rows, thickness)]
            lines.append(line)
        middles = [start + (thickness - 1) // 2 for start in starts]
        rule, labels = _scale(zip(middles, self._names(shown, middles, room), strict=True), room)
        at = middles[self.cursor - shown.start]
        lines.append([*axis("0", "└"), span(rule[:at], DIM), span("▲", WORD), span(rule[at + 1 :], DIM)])
        lines.append([span(" " * self._margin + labels, DIM)])
        name = [span(bars.label_axis, DIM)]
        return [*lines, [span(" " * (self._margin + (starts[-1] + self._pitch - width_of(name)) // 2)), *name]]

    def _block(self, i: int, level: int, rows: int, thickness: int) -> Line:
        """One row of a column. Heights are rounded up, so that the smallest value shows."""
        scale = rows / self.ticks[-1]
        eighths = math.ceil(self.bars.values[i] * scale * 8) - 8 * (level - 1)
        block, style = _EIGHTHS[max(0, min(8, eighths))], WORD if i == self.cursor else ACCENT
        heights = (math.ceil(values[i] * scale) for values in self.bars.marks)
        if mark := next((mark for mark, height in zip(MARKS, heights, strict=False) if height == level), ""):
            return [
                span(block * ((thickness - 1) // 2), style),
                span(mark, style + CURSOR if eighths >= 8 else CONTEXT),
                span(block * (thickness // 2), style),
            ]
        return [span(block * thickness, style)]

    def _names(self, shown: range, middles: Sequence[int], room: int) -> list[str]:
        """Of a name too long for its column, such as 1945-Truman.txt, the number that it starts with."""
        labels = [self.bars.labels[i] for i in shown]
        rule, _ = _scale(zip(middles, labels, strict=True), room)
        if rule.count("┬") == len(labels):
            return labels
        return [number[0] if (number := re.match(r"-?\d+([-./]\d+)*", label)) else label for label in labels]
