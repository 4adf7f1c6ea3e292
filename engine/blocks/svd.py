"""The truncated singular value decomposition M ≈ U·S·Vᵀ."""

from dataclasses import dataclass

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.lanczos import top_singular
from wordkin.engine.numeric.sparse import Matrix, multiply, per_cell, row_lengths, with_values

DENSE_UP_TO = 700  # rows or columns
EXACT_UP_TO = 300_000  # stored cells


@dataclass(frozen=True)
class Svd:
    values: Array  # S, largest first
    contexts: Array  # V
    words: Array  # M·V, which is U·S without row weights, and keeps explanations exact even when V is approximate
    energies: Array  # each s² over the squared Frobenius norm


def reliability(counts: Array, reliable_count: int) -> Array:
    """min(1, count / reliable count)^¼. Most words are rare, and unweighted, their noise would use up dimensions."""
    return np.asarray(np.minimum(1, counts / reliable_count) ** 0.25)


def svd(matrix: Matrix, dims: int, row_weights: Array | None = None) -> Svd:
    """At most `dims` dimensions: those with a singular value of zero are left out.

    With row weights R, S and V are those of R·M. The words are still M·V, so each is a sum over its own cells.
    """
    from threadpoolctl import threadpool_limits

    lengths = row_lengths(matrix)
    fitted, total = matrix, np.sum(lengths**2)
    if row_weights is not None:
        fitted = with_values(matrix, matrix.data * per_cell(matrix, row_weights.astype(matrix.dtype)))
        total = np.sum((row_weights * lengths) ** 2)
    exact = matrix.nnz <= EXACT_UP_TO
    # BLAS threads stall when another process holds a core, and the sparse products use all cores anyway.
    with threadpool_limits(1, "blas"):
        if not lengths.any():
            values, contexts = np.zeros(0), np.zeros((matrix.shape[1], 0))
        elif min(matrix.shape) <= max(DENSE_UP_TO, 4 * dims):
            _, values, transposed = np.linalg.svd(fitted.toarray().astype(float), full_matrices=False)
            values, contexts = values[:dims], transposed[:dims].T
            exact = True
        else:
            values, contexts = top_singular(fitted, dims, exact)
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
