"""A whole matrix at a glance: the share of non-zero cells in each tile."""

from itertools import pairwise

import numpy as np

from wordkin.corpus.base.errors import brief
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.viewport import density, density_steps, tile_edges
from wordkin.engine.pipeline.matrices import Axis, Sheet
from wordkin.tui.widgets.pane import Area, Item
from wordkin.tui.widgets.style import ACCENT, CURSOR, DIM, WORD, Line, percent, span, spread

_GLYPHS = "·░▒▓█"


class DensityMap:
    CLOSEST = 64

    def __init__(self, sheet: Sheet, zoom: int = 0) -> None:
        self.sheet, self.zoom, self.deepest = sheet, zoom, self.CLOSEST
        self.tile, self.item = (1, 1), Item()
        self._spans = [range(0), range(0)]
        self._edges: list[Array] = []
        self._stretch = 1
        self._described: object = None

    def zoom_by(self, step: int) -> bool:
        """False once there is nothing closer than the cells themselves."""
        self.zoom = max(0, self.zoom + step)
        return self.zoom <= self.deepest

    def cell_at(self, x: int, y: int) -> list[int] | None:
        places = list(zip(self._edges, (y - 1, x // self._stretch), strict=False))
        inside = places and all(0 <= tile < len(edges) - 1 for edges, tile in places)
        return [int(edges[tile]) for edges, tile in places] if inside else None

    def draw(self, area: Area, cursor: list[int], viewport: tuple[range, range]) -> list[Line]:
        room, shape = (max(1, area.height - 2), area.width), self.sheet.values.shape
        self.deepest = max(((size - 1) // tiles).bit_length() for size, tiles in zip(shape, room, strict=True))
        self.zoom = min(self.zoom, self.deepest)
        for axis, (size, tiles, at) in enumerate(zip(shape, room, cursor, strict=True)):
            length = min(size, max(tiles, -(-size >> self.zoom)))
            if len(self._spans[axis]) != length or at not in self._spans[axis]:
                start = max(0, min(at - length // 2, size - length))
                self._spans[axis] = range(start, start + length)
        rows, columns = self._edges = [tile_edges(*each) for each in zip(self._spans, room, strict=True)]
        self.tile = -(-len(self._spans[0]) // (len(rows) - 1)), -(-len(self._spans[1]) // (len(columns) - 1))
        self._stretch = min(4, area.width // (len(columns) - 1))
        key = id(self.sheet), *self._spans, room
        shares = area.later(key, lambda: density(self.sheet.values, rows, columns))
        if not isinstance(shares, np.ndarray):
            self.item, self._described = Item(), None
            return [[span(f" {shares or 'Drawing the map…'}", DIM)]]
        steps = density_steps(shares, len(_GLYPHS) - 1)
        levels = np.where(shares > 0, 1 + np.searchsorted(steps[:-1], shares), 0).tolist()
        here = [int(np.searchsorted(edges, at, "right")) - 1 for edges, at in zip(self._edges, cursor, strict=True)]
        self._describe(key, here, shares)
        seen = [
            [a < view.stop and b > view.start for a, b in pairwise(edges)]
            for edges, view in zip(self._edges, viewport, strict=True)
        ]
        lines = [
            spread(
                [span(f" map · tiles of {self.tile[0]:,} × {self.tile[1]:,}", DIM)],
                [span("◆ in view ", WORD)],
                area.width,
            )
        ]
        for y, row in enumerate(levels):
            styles = [
                WORD if seen[0][y] and marked else ACCENT if level else DIM
                for level, marked in zip(row, seen[1], strict=True)
            ]
            line = [
                span(_GLYPHS[level].ljust(self._stretch, _GLYPHS[level] if level else " "), style)
                for level, style in zip(row, styles, strict=True)
            ]
            if y == here[0]:
                line[here[1]] = span("◆".ljust(self._stretch), WORD + CURSOR)
            lines.append(line)
        return [*lines, *[[]] * (area.height - len(lines) - 1), _legend(steps, shares)]

    def _describe(self, key: object, here: list[int], shares: Array) -> None:
        if (key, here) != self._described:
            spans = (
                _between(axis, *edges[tile : tile + 2].tolist())
                for axis, edges, tile in zip((self.sheet.rows, self.sheet.columns), self._edges, here, strict=True)
            )
            steps = [
                f"{percent(shares[here[0], here[1]])} of this tile is not zero",
                "rows {}, columns {}".format(*spans),
            ]
            self.item, self._described = Item(lambda: steps), (key, here)


def _between(axis: Axis, start: int, stop: int) -> str:
    return " to ".join(dict.fromkeys(brief(axis.labels[place], 16) for place in (start, stop - 1)))


def _legend(steps: Array, shares: Array) -> Line:
    line = [span("·", DIM), span("0")]
    for glyph, step in zip(_GLYPHS[1:], steps.tolist(), strict=True):
        if shares.any() and step:
            limit = np.format_float_positional(100 * step, 2 + (step >= 0.1), fractional=False, trim="-")
            line += [span(f" {glyph}", ACCENT), span(f"≤{limit.lstrip('0')}%")]
    return line
