"""A whole matrix at a glance. The share of dots that are drawn is the share of cells that are not zero."""

import math
from itertools import pairwise

import numpy as np

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.viewport import Order, Orders, density, tile_edges
from wordkin.engine.pipeline.matrices import Axis, Sheet
from wordkin.tui.widgets.pane import Area, Item
from wordkin.tui.widgets.style import ACCENT, CURSOR, DIM, WORD, Line, percent, span, spread

_DOTS = (1, 32, 4, 128, 8, 2, 64, 16)  # of a braille character, in an order that spreads them


def ink(shares: Array) -> list[list[str]]:
    """Of each tile's eight dots, its share. A fraction of a dot is drawn in just so many of the tiles."""
    random = np.random.default_rng(0)
    counts = np.floor(shares * len(_DOTS) + random.random(shares.shape)).astype(int).tolist()
    firsts = random.integers(len(_DOTS), size=shares.shape).tolist()

    def tile(count: int, first: int) -> str:
        return chr(0x2800 + sum((_DOTS * 2)[first : first + count])) if count else " "

    return [list(map(tile, *row)) for row in zip(counts, firsts, strict=True)]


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
        room = max(1, area.height - 1), area.width
        self._lay_tiles(room, cursor)
        rows, columns = self._edges
        key = id(self.sheet), *self._spans, room
        shares = area.later(key, lambda: density(self.sheet.values, self.orders, rows, columns))
        if not isinstance(shares, np.ndarray):  # None until it is ready, or what went wrong
            self.item = Item()
            self._described = None
            return [[span(" "), span(shares or tr("Drawing the map…"), DIM)]]
        here = [int(np.searchsorted(edges, at, "right")) - 1 for edges, at in zip(self._edges, cursor, strict=True)]
        self._describe(key, here, shares)
        tiles = self._tiles(ink(np.repeat(shares, self._stretch, axis=1)), viewport)
        tiles[here[0]][here[1]] = span("◆".ljust(self._stretch), WORD + CURSOR)
        size = tr(
            "map · blank is zero · a character is {rows:,} × {columns:,} cells", rows=self.tile[0], columns=self.tile[1]
        )
        heading = spread([span(f" {size}", DIM)], [span(tr("◆ in view"), WORD), span(" ")], area.width)
        return [heading, *tiles]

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

    def _tiles(self, dots: list[list[str]], viewport: tuple[range, range]) -> list[Line]:
        rows_in_view, columns_in_view = (
            [start < view.stop and stop > view.start for start, stop in pairwise(edges)]
            for edges, view in zip(self._edges, viewport, strict=True)
        )
        wide = self._stretch
        return [
            [
                span("".join(row[i * wide : (i + 1) * wide]), WORD if row_seen and seen else ACCENT)
                for i, seen in enumerate(columns_in_view)
            ]
            for row, row_seen in zip(dots, rows_in_view, strict=True)
        ]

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
