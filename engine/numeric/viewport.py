"""Looking at part of a sparse matrix without making it dense."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import Matrix, by_blocks, per_cell, row_cells, rows_of


@dataclass(frozen=True)
class Profile:
    """What a matrix's values look like as a whole."""

    nonzero: int
    zeros: float | None  # share of all cells, if it is known
    peak: float
    typical: float  # magnitude of a cell that is not zero
    whole_numbers: bool
    negative: bool
    steps: Array  # magnitudes that divide the shades

    def shade(self, values: Array) -> Array:
        return np.searchsorted(self.steps, np.abs(values))


def profile(matrix: Matrix, shades: int) -> Profile:
    return profile_of(matrix.data, matrix.shape[0] * matrix.shape[1], shades)


def profile_of(data: Array, cells: int, shades: int) -> Profile:
    """From the stored values among a number of cells."""
    nonzero = int(np.count_nonzero(data != 0))
    sample = np.abs(data[:: len(data) // 20_000 + 1])
    sample = sample[sample > 0]
    low = float(data.min(initial=0))
    peak = max(float(data.max(initial=0)), -low)
    typical = float(np.median(sample)) if len(sample) else 1.0
    # Counts span orders of magnitude, and would nearly all get the lowest shade on a linear scale.
    steps = np.geomspace(typical, peak, shades + 1) if peak > 20 * typical else np.linspace(0, peak, shades + 1)
    whole = bool(np.all(sample == np.round(sample)))
    return Profile(
        nonzero=nonzero,
        zeros=1 - nonzero / cells if cells else 1.0,
        peak=peak,
        typical=typical,
        whole_numbers=whole,
        negative=low < 0,
        steps=steps[1:-1],
    )


class Order:
    """The rows or columns of a matrix with some brought to the front. The matrix itself is never copied."""

    def __init__(self, size: int, *first: "Sequence[int] | Array") -> None:
        """An index counts where it first appears, and not at all if the matrix lacks it."""
        self.size = size
        self._first = [part for part in first if len(part)]

    @cached_property
    def _front(self) -> Array:
        """A first screen seldom needs more, and the rest may be millions."""
        left = np.ones(self.size, bool)
        parts = [np.zeros(0, int)]
        for each in self._first:
            part = np.asarray(each)
            part = part[part < self.size]
            parts.append(part[left[part]])
            left[part] = False
        return np.concatenate(parts)

    @cached_property
    def indices(self) -> Array:
        """What stands at each place."""
        left = np.ones(self.size, bool)
        left[self._front] = False
        return np.concatenate([self._front, np.flatnonzero(left)])

    @cached_property
    def places(self) -> Array:
        places = np.empty(self.size, int)
        places[self.indices] = np.arange(self.size)
        return places

    def index(self, place: int) -> int:
        if not self._first:
            return place
        return int(self._front[place] if place < len(self._front) else self.indices[place])

    def first(self, count: int) -> list[int]:
        return [self.index(place) for place in range(min(count, self.size))]

    def place(self, index: int) -> int:
        if not self._first:
            return index
        found = np.flatnonzero(self._front == index)
        return int(found[0] if len(found) else self.places[index])


Orders = tuple[Order, Order]


class Rows:
    """A matrix whose rows are computed when they are looked at."""

    KEPT = 100

    def __init__(self, shape: tuple[int, int], compute: Callable[[Array], Matrix]) -> None:
        self.shape = shape
        self._compute = compute
        self._known: dict[int, tuple[Array, Array]] = {}

    def block(self, rows: Sequence[int], columns: Array) -> Array:
        return _picked(self.cells(rows), columns)

    def cells(self, rows: Sequence[int]) -> list[tuple[Array, Array]]:
        """The columns and values of each row."""
        known = self._known
        if missing := sorted(set(rows).difference(known)):
            made = self._compute(np.array(missing))
            kept = known if len(known) < self.KEPT else {row: known[row] for row in rows if row in known}
            known = self._known = kept | {row: row_cells(made, i) for i, row in enumerate(missing)}
        return [known[row] for row in rows]


class Section(Rows):
    """Rows of which a few columns are quicker to compute than all. It keeps to them until others are asked for."""

    def __init__(
        self, shape: tuple[int, int], compute: Callable[[Array], Matrix], compute_part: Callable[[Array, Array], Array]
    ) -> None:
        """`compute_part` takes rows and distinct columns, and gives NaN where nothing is stored."""
        super().__init__(shape, compute)
        self._compute_part = compute_part
        self._part: tuple[Array, dict[int, Array]] = np.zeros(0, int), {}  # rising columns, and rows of them

    def block(self, rows: Sequence[int], columns: Array) -> Array:
        kept, known = self._part
        at = np.searchsorted(kept, columns)
        if not (len(kept) and np.array_equal(kept.take(at, mode="clip"), columns)):
            kept, at = np.unique(columns, return_inverse=True)
            known = {}
        if missing := sorted(set(rows).difference(known)):
            known = known if len(known) < self.KEPT else {row: known[row] for row in rows if row in known}
            known = known | dict(zip(missing, self._compute_part(np.array(missing), kept), strict=True))
        self._part = kept, known
        return np.array([known[row].take(at) for row in rows]).reshape(len(rows), len(columns))


class Beside(Rows):
    """Rows that are computed, with the columns of a matrix after them."""

    def __init__(self, left: Rows, right: Matrix) -> None:
        self.shape = left.shape[0], left.shape[1] + right.shape[1]
        self._left, self._right = left, right

    def block(self, rows: Sequence[int], columns: Array) -> Array:
        is_left = columns < self._left.shape[1]
        cells = np.empty((len(rows), len(columns)))
        if is_left.any():
            cells[:, is_left] = self._left.block(rows, columns[is_left])
        cells[:, ~is_left] = _picked(_cells(self._right, rows), columns[~is_left] - self._left.shape[1])
        return cells

    def cells(self, rows: Sequence[int]) -> list[tuple[Array, Array]]:
        halves = zip(self._left.cells(rows), _cells(self._right, rows), strict=True)
        return [(np.r_[left[0], right[0] + self._left.shape[1]], np.r_[left[1], right[1]]) for left, right in halves]


def _cells(matrix: "Matrix | Rows", rows: Sequence[int]) -> list[tuple[Array, Array]]:
    return matrix.cells(rows) if isinstance(matrix, Rows) else [row_cells(matrix, row) for row in rows]


def as_stored(matrix: "Matrix | Rows") -> Orders:
    return Order(matrix.shape[0]), Order(matrix.shape[1])


def block(matrix: "Matrix | Rows", rows: Sequence[int], columns: Sequence[int]) -> Array:
    """The cells in view, with NaN where nothing is stored."""
    wanted = np.asarray(columns, int)
    return matrix.block(rows, wanted) if isinstance(matrix, Rows) else _picked(_cells(matrix, rows), wanted)


def _picked(rows: list[tuple[Array, Array]], columns: Array) -> Array:
    cells = np.full((len(rows), len(columns)), np.nan)
    order = np.argsort(columns)  # a search for rising values is several times as quick
    wanted = columns[order].astype(np.int32)
    for y, (stored, values) in enumerate(rows):
        if len(stored):
            at = np.minimum(stored.searchsorted(wanted), len(stored) - 1)
            cells[y, order] = np.where(stored[at] == wanted, values[at], np.nan)
    return cells


def next_nonzero(
    matrix: "Matrix | Rows", orders: Orders, row: int, column: int, backwards: bool = False
) -> tuple[int, int] | None:
    """The places of the next cell in reading order that is not zero, going round at the end."""
    rows, columns = orders
    sign = -1 if backwards else 1
    for step in range(rows.size + 1):
        place = (row + sign * step) % rows.size
        ((stored, values),) = _cells(matrix, [rows.index(place)])
        found = sign * columns.places[stored[values != 0]]
        if not step:
            found = found[found > sign * column]
        if len(found):
            return place, sign * int(found.min())
    return None


def first_stored(matrix: Matrix, axis: int, place: int) -> int:
    """The first column with a cell in a row (axis 0), or the first row with one in a column (axis 1)."""
    if axis == 0:
        return int(next(iter(row_cells(matrix, place)[0]), 0))
    cell = int(np.argmax(matrix.indices == place)) if matrix.nnz else 0
    return min(matrix.shape[0], int(np.searchsorted(matrix.indptr, cell, "right"))) - 1


def rebin(counts: Array, bins: int) -> Array:
    """Counts along a line, in `bins` equal parts: added up, or repeated if there are fewer."""
    return np.add.reduceat(counts, np.arange(bins) * len(counts) // bins)


def tile_edges(span: range, bins: int) -> Array:
    """Where each of at most `bins` nearly equal parts of a range starts, and where the last one stops."""
    bins = min(bins, len(span))
    return span.start + np.arange(bins + 1) * len(span) // bins


def density(matrix: Matrix, orders: Orders, row_edges: Array, column_edges: Array) -> Array:
    """The share of non-zero cells in each tile."""
    height, width = len(row_edges) + 1, len(column_edges) + 1
    inside = orders[0].indices[row_edges[0] : row_edges[-1]]
    reach = slice(inside.min(), inside.max() + 1)
    # What lies before and after the ranges falls into a border of extra tiles, which is cut off.
    row_tile = np.searchsorted(row_edges, orders[0].places[reach], "right") * width
    column_tile = np.searchsorted(column_edges, orders[1].places, "right")

    def count(rows: slice, part: Matrix) -> Array:
        tiles = per_cell(part, row_tile[rows]) + column_tile[part.indices]
        return np.bincount(tiles[part.data != 0], minlength=height * width)

    counts = sum(by_blocks(rows_of(matrix, reach), count), np.zeros(1))
    shares: Array = counts.reshape(height, width)[1:-1, 1:-1] / np.outer(np.diff(row_edges), np.diff(column_edges))
    return shares
