"""The SVD of a sparse matrix: dense where that is small, and by Lanczos where it is not."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import THREADS, Runner
from wordkin.corpus.base.process import Shared
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas.svd import Svd, dense_svd
from wordkin.engine.numeric.lanczos import top_singular
from wordkin.engine.numeric.row_blocks import RowBlocks
from wordkin.engine.numeric.sparse import Matrix, with_values

DENSE_UP_TO = 700  # rows or columns
DENSE_CELLS = 2_000_000
EXACT_UP_TO = 300_000  # stored cells


def _one_blas_thread() -> Any:
    """BLAS threads stall when another process holds a core, and the sparse products use all cores anyway."""
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1, "blas")


ONE_BLAS_THREAD = Shared(_one_blas_thread)


def svd(matrix: RowBlocks, dims: int, row_weights: Array | None = None, runner: Runner = THREADS) -> Svd:
    """At most `dims` dimensions: those with a singular value of zero are left out.

    With row weights R, S and V are those of R·M. The words are still M·V, so each is a sum over its own cells.
    """
    matrix = matrix.shared(runner)
    weights = runner.share(np.ones(matrix.shape[0]) if row_weights is None else row_weights)
    lengths = np.sqrt(matrix.row_squares(runner))
    total = np.sum((weights * lengths) ** 2)
    exact = matrix.stored <= EXACT_UP_TO
    with ONE_BLAS_THREAD:
        if not lengths.any():
            values, contexts = np.zeros(0), np.zeros((matrix.shape[1], 0))
        elif min(matrix.shape) <= max(DENSE_UP_TO, 4 * dims) and matrix.shape[0] * matrix.shape[1] <= DENSE_CELLS:
            values, contexts = dense_svd(matrix.columns().toarray().T * weights[:, None], dims)
            exact = True
        else:
            values, contexts = _on_the_shorter_side(matrix, weights, dims, exact, runner)
    noise = 1e-6 if exact else 2e-3
    kept = slice(np.count_nonzero(values > noise * values[:1]))
    values, contexts = values[kept], np.ascontiguousarray(contexts[:, kept])
    progress.report(tr("word vectors"), 0, 1)
    words = matrix.times(contexts.astype(float), runner)

    # A word cut off from the kept dimensions is left with noise, which would normalise into false neighbours.
    words[np.sqrt(np.einsum("ij,ij->i", words, words)) <= noise * lengths] = 0
    if len(values):
        signs = np.where(words.max(axis=0) >= -words.min(axis=0) - 1e-9, 1.0, -1.0)
        words *= signs
        contexts *= signs
    return Svd(values=values, contexts=contexts, words=words, energies=values**2 / (total or 1))


def with_column_weights(matrix: Matrix, dims: int, weights: Array, runner: Runner = THREADS) -> Svd:
    """S and U are those of M·C, and the contexts are C·V."""
    found = svd(RowBlocks.of(with_values(matrix, matrix.data * weights[matrix.indices])), dims, runner=runner)
    return replace(found, contexts=found.contexts * weights[:, None])


def _on_the_shorter_side(
    matrix: RowBlocks, weights: Array, dims: int, exact: bool, runner: Runner
) -> tuple[Array, Array]:
    """S and V. The work grows with the length of a row, so of a wide matrix U is found first, and V = Mᵀ·U/S."""
    height, width = matrix.shape
    if height >= width > max(DENSE_UP_TO, 8 * dims):
        return top_singular(partial(matrix.gram, row_weights=weights, runner=runner), width, dims, exact)
    columns = matrix.columns()
    columns.data = columns.data * weights.astype(np.result_type(columns.dtype, "f4")).take(columns.indices)
    if height >= width:
        precise = columns.astype(float)
        squares, contexts = np.linalg.eigh((precise @ precise.T).toarray())
        return np.sqrt(np.maximum(squares[::-1][:dims], 0)), contexts[:, ::-1][:, :dims]
    flipped = RowBlocks.of(columns).shared(runner)
    values, left = _on_the_shorter_side(flipped, runner.share(np.ones(width)), dims, exact, runner)
    return values, flipped.times(np.ascontiguousarray(left / np.where(values, values, 1), left.dtype), runner)
