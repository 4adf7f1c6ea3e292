"""The three plots: words as points, rows as vectors, and rank against frequency."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import pairwise

from rich.cells import cell_len

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.engine.analyses.words.projection import Plane
from wordkin.engine.figures.charts import Chart, Points
from wordkin.engine.formulas.notation import unquoted
from wordkin.tui.widgets.pane import Area, Item, Pane
from wordkin.tui.widgets.plot_area import Board, Bounds, padded
from wordkin.tui.widgets.style import ACCENT, CHOSEN, CONTEXT, DIM, DOWN, PLAIN, TITLE, UP, WORD, Line, span

_GROUP_MARKS = "●■▲▼+x"
_GROUP_STYLES = ACCENT, CONTEXT, UP, DOWN, PLAIN, DIM


class Scatter(Pane):
    """The first point is the query's, and the others follow by nearness."""

    def __init__(
        self, title: str, plane: Plane, above: Sequence[Callable[[int], Line]], pins: Collection[str] = ()
    ) -> None:
        self.title, self.plane, self.above, self.pins = title, plane, above, pins
        self.level = 0  # of zoom
        self.legend = [tr("◆ the query"), tr("◇ pinned") if len(pins) > 1 else tr("● its five nearest")]
        self.names = [label for label, _, _ in plane.points]  # by which a list highlights each point
        self.groups: Sequence[str] = ()  # of the points after the first
        self.labelled: int | None = None  # how many of the first points have their names, if not all
        self.in_print = tr("“{query}” among its neighbours in the SVD space", query=unquoted(self.names[0]))
        self.left_out = ""

    def mark_groups(self, groups: Sequence[str]) -> None:
        """Unless there are too many to tell apart."""
        distinct = sorted(set(groups))
        if 1 < len(distinct) <= len(_GROUP_MARKS):
            self.groups = groups
            marks = zip(_GROUP_MARKS, distinct, strict=False)
            self.legend = [self.legend[0], *(f"{mark} {brief(name, 20)}" for mark, name in marks)]

    def resume(self, old: Pane, same_query: bool) -> None:
        self.level = old.level if isinstance(old, Scatter) else 0

    def zoom(self, step: int) -> None:
        self.level = max(0, min(8, self.level + step))

    def _bounds(self, values: list[float]) -> Bounds:
        """Zooming closes in on the query, which is the first point."""
        low, high = (values[0] + (end - values[0]) / 2**self.level for end in padded(values))
        return low, high

    def chart(self) -> Chart:
        points = self.plane.points
        left, right = self._bounds([x for _, x, _ in points])
        bottom, top = self._bounds([y for _, _, y in points])
        inside = [i for i, (_, x, y) in enumerate(points) if left <= x <= right and bottom <= y <= top]
        return Points(
            title=self.in_print,
            note=" · ".join(filter(None, (self.title, self.left_out))),
            points=[points[i] for i in inside],
            groups=[self.groups[i - 1] for i in inside[1:] if self.groups],
            labelled=self.labelled,
            axes=self.plane.axis_names,
        )

    def draw(self, area: Area) -> list[Line]:
        points = self.plane.points
        xs = self._bounds([x for _, x, _ in points])
        ys = self._bounds([y for _, _, y in points])
        board = Board(area.width - 1, area.height - len(self.above), xs, ys)
        main, lesser = [], []
        distinct = sorted(set(self.groups))
        for place, (word, x, y) in enumerate(points):
            group = distinct.index(self.groups[place - 1]) if place and self.groups else None
            mark, style = ("●", TITLE) if group is None else (_GROUP_MARKS[group], _GROUP_STYLES[group])
            if place == 0:
                main.append((word, x, y, "◆", WORD))
            elif word in self.pins:
                main.insert(1, (word, x, y, "◇", CONTEXT))
            elif self.names[place] == area.highlight:
                main.insert(1, (word, x, y, mark, CHOSEN))
            elif place <= 5:
                main.append((word, x, y, mark, style))
            else:
                label = word if self.labelled is None or place < self.labelled else ""
                lesser.append((label, x, y, "•", PLAIN) if group is None else (label, x, y, mark, style))
        # In a crowded plot, moving the lesser labels away from their points would only make a tangle.
        roomy = 3.5 * sum(cell_len(word) for word, _, _ in points) <= board.width * board.height
        hidden = board.points(main) + board.points(lesser, leaders=roomy)
        caption = self.plane.axes
        if hidden:
            caption = ngettext("{count} hidden: shift+↑ zooms", "{count} hidden: shift+↑ zooms", hidden)
        return [*([span(" "), *line(area.width - 2)] for line in self.above), *board.lines(caption)]


class Arrows(Pane):
    """Rows as vectors from the origin. Both axes have one scale, so angles are true."""

    def __init__(
        self,
        axes: tuple[str, str],
        arrows: Sequence[tuple[str, float, float]],
        item: Callable[[int, int], Item],
        pinned: int | None = None,
    ) -> None:
        self.title = tr("→ {x} · ↑ {y}", x=axes[0], y=axes[1])
        self.aside = tr("rows as vectors")
        self.axes, self.arrows, self._item = axes, arrows, lru_cache(8)(item)
        self.pinned = pinned  # a place in `arrows`
        self.first, self.second = 0, min(1, len(arrows) - 1)

    def current(self) -> Item | None:
        return self._item(self.first, self.second)

    def key(self, key: str) -> bool:
        others = [i for i in range(len(self.arrows)) if i != self.first]
        if others and key in ("up", "down"):
            self.second = others[(others.index(self.second) + (1 if key == "down" else -1)) % len(others)]
        elif key == "enter":
            self.first, self.second = self.second, self.first
        return key in ("up", "down", "enter")

    def keys(self) -> list[tuple[str, str]]:
        return [("↑↓", tr("choose the second")), ("enter", tr("make it the first"))]

    def chart(self) -> Chart:
        arrows = [self.arrows[self.first], *(each for i, each in enumerate(self.arrows) if i != self.first)]
        return Points(title=tr("Rows as vectors"), points=arrows, axes=self.axes, arrows=True)

    def draw(self, area: Area) -> list[Line]:
        names = [name for name, _, _ in self.arrows]
        xs = [0.0, *(x for _, x, _ in self.arrows)]
        ys = [0.0, *(y for _, _, y in self.arrows)]
        left, right = min(xs), max(xs)
        bottom, top = min(ys), max(ys)
        across, up = max(2, area.width - 8), 2 * max(2, area.height - 2)  # a cell is twice as tall as wide
        unit = max((right - left) / across * 1.15, (top - bottom) / up * 1.05) or 1 / up
        board = Board(area.width - 1, area.height, (left, left + unit * across), (bottom, bottom + unit * up))
        styles = {self.second: CONTEXT, self.first: WORD}
        order = sorted(range(len(self.arrows)), key=lambda i: (i != self.first, i != self.pinned, i != self.second))
        for i in reversed(order):
            board.stroke((0, 0), self.arrows[i][1:], styles.get(i, DIM))
        pin = self.pinned
        if pin is not None and pin != self.first and self.arrows[pin][1:] == self.arrows[self.first][1:]:
            names[pin] += "◇"  # its point is under the first one
        marks = ["◇" if i == pin else "●" for i in range(len(names))]
        board.points([(names[i], *self.arrows[i][1:], marks[i], styles.get(i, PLAIN)) for i in order])
        return board.lines(f"{brief(self.axes[0])} →")


class RankFrequency(Pane):
    def __init__(
        self, curve: Sequence[tuple[int, int, str]], query: Sequence[tuple[int, int, str]], pinned: str | None = None
    ) -> None:
        self.pinned = pinned
        self.title = tr("count by rank")
        self.aside = tr("both logarithmic")
        self.curve, self.query = curve, query

    def _landmarks(self) -> list[tuple[int, int, str]]:
        """Words spaced evenly along the curve."""
        right = math.log(self.curve[-1][0])
        spaced = (min(self.curve, key=lambda point: abs(math.log(point[0]) - right * i / 5)) for i in range(6))
        return [point for point in dict.fromkeys(spaced) if point not in self.query]

    def chart(self) -> Chart:
        return Points(
            title=tr("Count by rank"),
            points=[(word, rank, count) for rank, count, word in (*self.query, *self._landmarks())],
            axes=(tr("rank"), tr("count")),
            marked=len(self.query),
            curve=[(rank, count) for rank, count, _ in self.curve],
        )

    def draw(self, area: Area) -> list[Line]:
        ranks = self.curve[-1][0]
        peak = self.curve[0][1]
        right, top = math.log(ranks), math.log(peak)
        board = Board(
            area.width - 1, area.height, (0.0, right), (0.0, top), ticks=("1", f"{ranks:,}", "1", f"{peak:,}")
        )
        logs = [(word, math.log(rank), math.log(count)) for rank, count, word in (*self.query, *self.curve)]
        asked, curve = logs[: len(self.query)], logs[len(self.query) :]
        for before, after in pairwise(curve):
            board.stroke(before[1:], after[1:], ACCENT)
        board.points(
            [(*point, "◇", CONTEXT) if point[0] == self.pinned else (*point, "◆", WORD) for point in asked]
            + [(word, math.log(rank), math.log(count), "•", PLAIN) for rank, count, word in self._landmarks()]
        )
        return board.lines(tr("rank"))
