"""Pairs of a row and a column, counted into a sparse matrix in whichever of two ways suits the processor."""

from collections.abc import Callable
from functools import cache, partial
from timeit import repeat
from typing import Any

import numpy as np

from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import Matrix, assemble

_TRIAL = 1 << 15  # pairs

_Way = Callable[[Array, Array, Array, tuple[int, int]], Matrix]


def count_cells(rows: Array, columns: Array, counted: Array, shape: tuple[int, int]) -> Matrix:
    """How often each (row, column) occurs where `counted` is true."""
    way = _quicker_way() if len(rows) > _TRIAL else by_sorting
    return way(rows, columns, counted, shape)


def by_sorting(rows: Array, columns: Array, counted: Array, shape: tuple[int, int]) -> Matrix:
    """Pack each pair into one integer, sort, and count the runs."""
    bits = shape[1].bit_length()
    kind: Any = np.uint32 if shape[0] << bits < 2**32 else np.uint64
    keys = (rows.astype(kind) << kind(bits) | columns.astype(kind))[counted]
    keys.sort()
    starts = np.flatnonzero(np.r_[len(keys) > 0, keys[1:] != keys[:-1]])
    cells = keys[starts]
    indptr: Any = np.searchsorted(cells, np.arange(shape[0] + 1, dtype=kind) << kind(bits))
    counts = np.diff(starts, append=len(keys)).astype(np.int32)
    return assemble(counts, (cells & kind((1 << bits) - 1)).astype(np.int32), indptr, shape[1])


def by_transposing(rows: Array, columns: Array, counted: Array, shape: tuple[int, int]) -> Matrix:
    """SciPy transposes by a stable counting sort. One by column and one by row put equal pairs side by side."""
    rows, columns = rows[counted], columns[counted]
    by_column = assemble(rows, columns, np.array([0, len(rows)]), shape[1]).tocsc()
    by_row = assemble(np.ones(len(rows), np.int32), by_column.data, by_column.indptr, shape[0]).tocsc()
    cells = assemble(by_row.data, by_row.indices, by_row.indptr, shape[1])
    cells.has_sorted_indices, cells.has_canonical_format = True, False
    cells.sum_duplicates()
    return assemble(cells.data.copy(), cells.indices.copy(), cells.indptr, shape[1])


@cache
def _quicker_way() -> _Way:
    """NumPy's sort is eight times slower or more without AVX2, and on AMD's Zen 4, where one AVX-512 store is slow."""
    rows, columns = np.random.default_rng(0).integers(1024, size=(2, _TRIAL), dtype=np.int32)
    sorting = partial(np.sort, rows << 10 | columns)
    transposing = partial(by_transposing, rows, columns, np.ones(_TRIAL, bool), (1024, 1024))
    is_slow = min(repeat(sorting, number=1)) > 0.4 * min(repeat(transposing, number=1))  # about 0.15, or else 0.8
    return by_transposing if is_slow else by_sorting
