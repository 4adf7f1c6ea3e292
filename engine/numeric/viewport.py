"""Looking at part of a sparse matrix without making it dense."""

from dataclasses import dataclass

import numpy as np

from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import Matrix, by_blocks, per_cell, row_cells, rows_of


@dataclass(frozen=True)
class Profile:
    """What a matrix's values look like as a whole."""

    nonzero: int
    zeros: float  # share of all cells
    peak: float
    whole_numbers: bool
    negative: bool
    steps: Array  # magnitudes that divide the shades

    def shade(self, values: Array) -> Array:
        return np.searchsorted(self.steps, np.abs(values))


def profile(matrix: Matrix, shades: int) -> Profile:
    data = matrix.data
    nonzero = int(np.count_nonzero(data != 0))
    sample = np.abs(data[:: len(data) // 20_000 + 1])
    sample = sample[sample > 0]
    low = float(data.min(initial=0))
    peak = max(float(data.max(initial=0)), -low)
    typical = float(np.median(sample)) if len(sample) else 1.0
    # Counts span orders of magnitude, and would nearly all get the lowest shade on a linear scale.
    steps = np.geomspace(typical, peak, shades + 1) if peak > 20 * typical else np.linspace(0, peak, shades + 1)
    whole = bool(np.all(sample == np.round(sample)))
    cells = matrix.shape[0] * matrix.shape[1]
    return Profile(
        nonzero=nonzero,
        zeros=1 - nonzero / cells if cells else 1.0,
        peak=peak,
        whole_numbers=whole,
        negative=low < 0,
        steps=steps[1:-1],
    )


def block(matrix: Matrix, rows: range, columns: range) -> Array:
    """The cells in view, with NaN where nothing is stored."""
    cells = np.full((len(rows), len(columns)), np.nan)
    bounds = np.array([columns.start, columns.stop], matrix.indices.dtype)
    for y, row in enumerate(rows):
        stored, values = row_cells(matrix, row)
        inside = slice(*stored.searchsorted(bounds))
        cells[y, stored[inside] - columns.start] = values[inside]
    return cells


def next_nonzero(matrix: Matrix, row: int, column: int, backwards: bool = False) -> tuple[int, int] | None:
    """The next cell in reading order that is not zero, going round at the end."""
    stored, _ = row_cells(matrix, row)
    at = int(matrix.indptr[row] + np.searchsorted(stored, column, "left" if backwards else "right"))
    for done in range(0, matrix.nnz, 4096):
        steps = np.arange(done, min(done + 4096, matrix.nnz))
        cells = (at - 1 - steps if backwards else at + steps) % matrix.nnz
        found = cells[matrix.data[cells] != 0]
        if len(found):
            return int(np.searchsorted(matrix.indptr, found[0], "right")) - 1, int(matrix.indices[found[0]])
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


def density_steps(shares: Array, shades: int) -> Array:
    """The upper limit of each shade, spaced evenly in the logarithm."""
    found = shares[shares > 0]
    low, high = (found.min(), found.max()) if len(found) else (1.0, 1.0)
    return np.geomspace(low, high, shades + 1)[1:] if low < high else np.r_[np.zeros(shades - 1), high]


def tile_edges(span: range, bins: int) -> Array:
    """Where each of at most `bins` nearly equal parts of a range starts, and where the last one stops."""
    bins = min(bins, len(span))
    return span.start + np.arange(bins + 1) * len(span) // bins


def density(matrix: Matrix, row_edges: Array, column_edges: Array) -> Array:
    """The share of non-zero cells in each tile."""
    height, width = len(row_edges) - 1, len(column_edges) + 1
    # Columns before and after the range fall into two extra tiles, which are cut off.
    column_tile = np.searchsorted(column_edges, np.arange(matrix.shape[1]), "right")
    row_tile = np.repeat(np.arange(height) * width, np.diff(row_edges))

    def count(rows: slice, part: Matrix) -> Array:
        tiles = per_cell(part, row_tile[rows]) + column_tile[part.indices]
        return np.bincount(tiles[part.data != 0], minlength=height * width)

    counts = sum(by_blocks(rows_of(matrix, slice(row_edges[0], row_edges[-1])), count), np.zeros(1))
    shares: Array = counts.reshape(height, width)[:, 1:-1] / np.outer(np.diff(row_edges), np.diff(column_edges))
    return shares
