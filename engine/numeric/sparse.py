"""Row-wise work on CSR matrices, in blocks that fit the processor's cache and run on all cores.

Blocks depend only on the matrix, never on the number of cores, so every machine adds in the same order.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import THREADS
from wordkin.corpus.model.corpus import Array

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Matrix: TypeAlias = "csr_array[Any, tuple[int, int]]"
T = TypeVar("T")

BLOCK_CELLS = 1 << 18  # stored cells


def matrix_of(cells: Any, **options: Any) -> Matrix:
    """SciPy's `csr_array`. It is imported here, since a search or a concordance needs none, and starts sooner."""
    from scipy.sparse import csr_array

    matrix: Matrix = csr_array(cells, **options)
    return matrix


def assemble(data: Array, indices: Array, indptr: Array, columns: int) -> Matrix:
    """A matrix over the very arrays given. SciPy's constructor would check them, and copy views."""
    matrix = matrix_of((len(indptr) - 1, columns), dtype=data.dtype)
    kind = np.int32 if indptr[-1] < 2**31 else np.int64
    matrix.data = data
    matrix.indices = indices.astype(kind, copy=False)
    matrix.indptr = indptr.astype(kind, copy=False)
    return matrix


def transposed(matrix: Matrix) -> Any:
    """As `matrix.T`, which would copy arrays that are views."""
    columns: Any = matrix_of(matrix.shape, dtype=matrix.dtype).T
    columns.data, columns.indices, columns.indptr = matrix.data, matrix.indices, matrix.indptr
    return columns


def checked_rows(data: Array, indices: Array, lengths: Array, columns: int) -> Matrix:
    """Rows that were read from a file. SciPy's loops would crash on a cell outside the matrix."""
    indices = indices.astype(np.int32, copy=False)
    is_inside = not len(indices) or indices.view(np.uint32).max() < columns
    if not is_inside or lengths.min(initial=0) < 0 or not lengths.sum() == len(indices) == len(data):
        raise InputError(tr("The index is damaged: a cell lies outside its matrix. Build it again."))
    return assemble(data, indices, np.concatenate([[0], np.cumsum(lengths)]), columns)


def with_values(matrix: Matrix, data: Array) -> Matrix:
    other = copy(matrix)
    other.data = data
    return other


def from_dense(dense: Array) -> Matrix:
    """Every cell stored, so that what browses sparse matrices can browse this one too."""
    height, width = dense.shape
    return assemble(
        dense.ravel(), np.tile(np.arange(width, dtype=np.int32), height), np.arange(height + 1) * width, width
    )


def to_arrays(matrix: Matrix) -> dict[str, Array]:
    return {"data": matrix.data, "indices": matrix.indices, "indptr": matrix.indptr, "shape": np.array(matrix.shape)}


def is_well_formed(arrays: Mapping[str, Array]) -> bool:
    """Whether every stored cell lies inside the matrix. SciPy's loops take that on trust, and crash if not."""
    indices, indptr = np.asarray(arrays["indices"]), np.asarray(arrays["indptr"])
    height, width = arrays["shape"]
    if len(indptr) != height + 1 or indptr[0] != 0 or not indptr[-1] == len(indices) == len(arrays["data"]):
        return False
    inside = not len(indices) or (indices.min() >= 0 and indices.max() < width)
    return bool(inside and np.all(indptr[:-1] <= indptr[1:]))


def from_arrays(arrays: Mapping[str, Array]) -> Matrix:
    data, indices, indptr = (np.asarray(arrays[name]) for name in ("data", "indices", "indptr"))
    return assemble(data, indices, indptr, int(arrays["shape"][1]))


def rows_of(matrix: Matrix, rows: slice) -> Matrix:
    """Consecutive rows, without a copy."""
    indptr = matrix.indptr[rows.start : rows.stop + 1]
    cells = slice(indptr[0], indptr[-1])
    return assemble(matrix.data[cells], matrix.indices[cells], indptr - indptr[0], matrix.shape[1])


def row_cells(matrix: Matrix, row: int) -> tuple[Array, Array]:
    """The columns and values stored in a row."""
    cells = slice(*matrix.indptr[row : row + 2])
    return matrix.indices[cells], matrix.data[cells]


def dense_row(matrix: Matrix, row: int) -> Array:
    dense = np.zeros(matrix.shape[1])
    columns, values = row_cells(matrix, row)
    dense[columns] = values
    return dense


def cell(matrix: Matrix, row: int, column: int) -> float:
    columns, values = row_cells(matrix, row)
    at = np.searchsorted(columns, column)
    return float(values[at]) if at < len(columns) and columns[at] == column else 0.0


def slices(starts: Array, size: int) -> list[slice]:
    """Runs of consecutive rows with about `size` entries each, given where every row starts."""
    cuts = np.searchsorted(starts, np.arange(size, starts[-1], size))
    edges = sorted({0, *cuts.tolist(), len(starts) - 1})
    return [slice(a, b) for a, b in pairwise(edges)] or [slice(0, 0)]


def by_blocks(matrix: Matrix, work: Callable[[slice, Matrix], T], size: int = BLOCK_CELLS) -> Iterator[T]:
    return THREADS.map(lambda rows: work(rows, rows_of(matrix, rows)), slices(matrix.indptr, size))


def stack(blocks: Iterable[Matrix], shape: tuple[int, int], most: int, kind: Any) -> Matrix:
    """Blocks of rows as one matrix of at most `most` cells. Unlike vstack, it lets go of each block at once."""
    data = np.empty(most, kind)
    indices = np.empty(most, np.int32)
    indptr = np.zeros(shape[0] + 1, np.int64)
    row = 0
    for block in blocks:
        cells = slice(indptr[row], indptr[row] + block.nnz)
        data[cells], indices[cells] = block.data, block.indices
        indptr[row : row + len(block.indptr)] = cells.start + block.indptr.astype(np.int64)
        row += block.shape[0]
    data.resize(indptr[-1], refcheck=False)
    indices.resize(indptr[-1], refcheck=False)
    return assemble(data, indices, indptr, shape[1])


def per_cell(block: Matrix, row_values: Array) -> Array:
    """A value for each row, repeated for each of the row's stored cells."""
    return np.repeat(row_values, np.diff(block.indptr))


def multiply(matrix: Matrix, dense: Array) -> Array:
    return np.concatenate(list(by_blocks(matrix, lambda _, block: block @ dense)))


def multiply_symmetric(matrix: Matrix, vector: Array) -> Array:
    """As `multiply`. A row is also a column, so only the rows where the vector is not 0 are read, if they are few."""
    rows = np.flatnonzero(vector)
    starts = np.concatenate([[0], np.cumsum(matrix.indptr[rows + 1] - matrix.indptr[rows])])
    if starts[-1] > matrix.nnz // 2:
        return multiply(matrix, vector)
    parts = THREADS.map(lambda run: vector[rows[run]] @ matrix[rows[run]], slices(starts, BLOCK_CELLS))
    product: Array = sum(parts, np.zeros(matrix.shape[0]))
    return product


def column_sums(matrix: Matrix, row_weights: Array) -> Array:
    sums: Array = sum(by_blocks(matrix, lambda rows, block: row_weights[rows] @ block, 4 * BLOCK_CELLS), np.zeros(1))
    return sums


def row_lengths(matrix: Matrix) -> Array:
    """The Euclidean length of each row."""
    ones = np.ones(matrix.shape[1])
    squares = by_blocks(matrix, lambda _, block: with_values(block, np.square(block.data, dtype=float)) @ ones)
    lengths: Array = np.sqrt(np.concatenate(list(squares)))
    return lengths
