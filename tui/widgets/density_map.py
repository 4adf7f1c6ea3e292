"""A whole matrix at a glance: the share of non-zero cells in each tile."""

import math
from itertools import pairwise

import numpy as np
from rich.segment import Segment

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.viewport import Order, Orders, density, density_steps, tile_edges
from wordkin.engine.pipeline.matrices import Axis, Sheet
from wordkin.tui.widgets.pane import Area, Item
from wordkin.tui.widgets.style import ACCENT, CURSOR, DIM, WORD, Line, percent, span, spread

_GLYPHS = "·░▒▓█"


class DensityMap:
    CLOSEST = 64

    def __init__(self, sheet: Sheet, orders: Orders, zoom: int = 0) -> None:
        self.sheet, self.orders = sheet, orders
        self.zoom = zoom
        self.deepest = self.CLOSEST
        self.tile = 1, 1  # the rows and columns that one tile stands for
        self.item = Item()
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
        room = max(1, area.height - 2), area.width
        self._lay_tiles(room, cursor)
        rows, columns = self._edges
        key = id(self.sheet), *self._spans, room
        shares = area.later(key, lambda: density(self.sheet.values, self.orders, rows, columns))
        if not isinstance(shares, np.ndarray):  # None until it is ready, or what went wrong
            self.item = Item()
            self._described = None
            return [[span(" "), span(shares or tr("Drawing the map…"), DIM)]]
        steps = density_steps(shares, len(_GLYPHS) - 1)
        levels = np.where(shares > 0, 1 + np.searchsorted(steps[:-1], shares), 0).tolist()
        here = [int(np.searchsorted(edges, at, "right")) - 1 for edges, at in zip(self._edges, cursor, strict=True)]
        self._describe(key, here, shares)
        tiles = self._tiles(levels, viewport)
        tiles[here[0]][here[1]] = span("◆".ljust(self._stretch), WORD + CURSOR)
        size = tr("map · tiles of {rows:,} × {columns:,}", rows=self.tile[0], columns=self.tile[1])
        heading = spread([span(f" {size}", DIM)], [span(tr("◆ in view"), WORD), span(" ")], area.width)
        gap: list[Line] = [[]] * (area.height - len(tiles) - 2)
        return [heading, *tiles, *gap, _legend(steps, shares)]

    def _lay_tiles(self, room: tuple[int, int], cursor: list[int]) -> None:
        """Choose the part of the matrix around the cursor that the zoom allows, and cut it into tiles."""
        shape = self.sheet.cells.shape
        self.deepest = max(((size - 1) // tiles).bit_length() for size, tiles in zip(shape, room, strict=True))
        self.zoom = min(self.zoom, self.deepest)
        for axis, (size, tiles, at) in enumerate(zip(shape, room, cursor, strict=True)):
            length = min(size, max(tiles, math.ceil(size / 2**self.zoom)))
            if len(self._spans[axis]) != length or at not in self._spans[axis]:
                start = max(0, min(at - length // 2, size - length))
                self._spans[axis] = range(start, start + length)
        self._edges = [tile_edges(*each) for each in zip(self._spans, room, strict=True)]
        down, across = (len(edges) - 1 for edges in self._edges)
        self.tile = math.ceil(len(self._spans[0]) / down), math.ceil(len(self._spans[1]) / across)
        self._stretch = min(4, room[1] // across)

    def _tiles(self, levels: list[list[int]], viewport: tuple[range, range]) -> list[Line]:
        rows_in_view, columns_in_view = (
            [start < view.stop and stop > view.start for start, stop in pairwise(edges)]
            for edges, view in zip(self._edges, viewport, strict=True)
        )
        return [
            [self._glyph(level, row_seen and seen) for level, seen in zip(row, columns_in_view, strict=True)]
            for row, row_seen in zip(levels, rows_in_view, strict=True)
        ]

    def _glyph(self, level: int, in_view: bool) -> Segment:
        if level:
            return span(_GLYPHS[level] * self._stretch, WORD if in_view else ACCENT)
        return span(_GLYPHS[0].ljust(self._stretch), WORD if in_view else DIM)

    def _describe(self, key: object, here: list[int], shares: Array) -> None:
        if (key, here) != self._described:
            rows, columns = (
                _between(axis, order, *edges[tile : tile + 2].tolist())
                for axis, order, edges, tile in zip(self.sheet.axes, self.orders, self._edges, here, strict=True)
            )
            steps = [
                tr("{share} of this tile is not zero", share=percent(shares[here[0], here[1]])),
                tr("rows {rows}, columns {columns}", rows=rows, columns=columns),
            ]
            self.item = Item(lambda: steps)
            self._described = key, here


def _between(axis: Axis, order: Order, start: int, stop: int) -> str:
    first, last = (brief(axis.labels[order.index(place)], 16) for place in (start, stop - 1))
    return first if first == last else tr("{first} to {last}", first=first, last=last)


def _legend(steps: Array, shares: Array) -> Line:
    line = [span("·", DIM), span("0")]
    for glyph, step in zip(_GLYPHS[1:], steps.tolist(), strict=True):
        if shares.any() and step:
            digits = 3 if step >= 0.1 else 2
            limit = np.format_float_positional(100 * step, digits, fractional=False, trim="-")
            line += [span(f" {glyph}", ACCENT), span(f"≤{limit.lstrip('0')}%")]
    return line
