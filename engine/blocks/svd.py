"""The SVD of a sparse matrix: dense where that is small, and by Lanczos where it is not."""

from dataclasses import replace
from typing import Any

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.process import Shared
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas.svd import Svd, dense_svd
from wordkin.engine.numeric.lanczos import top_singular
from wordkin.engine.numeric.sparse import Matrix, multiply, per_cell, row_lengths, with_values

DENSE_UP_TO = 700  # rows or columns
DENSE_CELLS = 2_000_000
EXACT_UP_TO = 300_000  # stored cells


def _one_blas_thread() -> Any:
    """BLAS threads stall when another process holds a core, and the sparse products use all cores anyway."""
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1, "blas")


ONE_BLAS_THREAD = Shared(_one_blas_thread)


def svd(matrix: Matrix, dims: int, row_weights: Array | None = None, column_weights: Array | None = None) -> Svd:
    """At most `dims` dimensions: those with a singular value of zero are left out.

    With row weights R, S and V are those of R·M. The words are still M·V, so each is a sum over its own cells.
    With column weights C, S and U are those of M·C, and the contexts are C·V.
    """
    if column_weights is not None:
        found = svd(with_values(matrix, matrix.data * column_weights[matrix.indices]), dims)
        return replace(found, contexts=found.contexts * column_weights[:, None])
    lengths = row_lengths(matrix)
    fitted, total = matrix, np.sum(lengths**2)
    if row_weights is not None:
        fitted = with_values(matrix, matrix.data * per_cell(matrix, row_weights.astype(matrix.dtype)))
        total = np.sum((row_weights * lengths) ** 2)
    exact = matrix.nnz <= EXACT_UP_TO
    with ONE_BLAS_THREAD:
        if not lengths.any():
            values, contexts = np.zeros(0), np.zeros((matrix.shape[1], 0))
        elif min(matrix.shape) <= max(DENSE_UP_TO, 4 * dims) and matrix.shape[0] * matrix.shape[1] <= DENSE_CELLS:
            values, contexts = dense_svd(fitted.toarray().astype(float), dims)
            exact = True
        else:
            values, contexts = _on_the_shorter_side(fitted, dims, exact)
    noise = 1e-6 if exact else 2e-3
    kept = values > noise * values[:1]
    values, contexts = values[kept], np.ascontiguousarray(contexts[:, kept], float)
    progress.report(tr("word vectors"), 0, 1)
    words = multiply(matrix, contexts)

    # A word cut off from the kept dimensions is left with noise, which would normalise into false neighbours.
    words[np.sqrt(np.einsum("ij,ij->i", words, words)) <= noise * lengths] = 0
    if len(values):
        signs = np.where(words.max(axis=0) >= -words.min(axis=0) - 1e-9, 1.0, -1.0)
        words *= signs
        contexts *= signs
    return Svd(values=values, contexts=contexts, words=words, energies=values**2 / (total or 1))


def _on_the_shorter_side(matrix: Matrix, dims: int, exact: bool) -> tuple[Array, Array]:
    """S and V. The work grows with the length of a row, so of a wide matrix U is found first, and V = Mᵀ·U/S."""
    height, width = matrix.shape
    if height >= width > max(DENSE_UP_TO, 8 * dims):
        return top_singular(matrix, dims, exact)
    if height >= width:
        precise = matrix.astype(float)
        squares, contexts = np.linalg.eigh((precise.T @ precise).toarray())
        return np.sqrt(np.maximum(squares[::-1][:dims], 0)), contexts[:, ::-1][:, :dims]
    flipped = matrix.T.tocsr()
    values, left = _on_the_shorter_side(flipped, dims, exact)
    return values, (multiply(flipped, left) / np.where(values, values, 1)).astype(left.dtype)
