"""The truncated singular value decomposition M ≈ U·S·Vᵀ."""

from dataclasses import dataclass

import numpy as np

from wordkin.corpus.model.corpus import Array


@dataclass(frozen=True)
class Svd:
    values: Array  # S, largest first
    contexts: Array  # V
    words: Array  # M·V, which is U·S without row weights, and keeps explanations exact even when V is approximate
    energies: Array  # each s² over the squared Frobenius norm


def reliability(counts: Array, reliable_count: int) -> Array:
    """min(1, count / reliable count)^¼. Most words are rare, and unweighted, their noise would use up dimensions."""
    return np.asarray(np.minimum(1, counts / reliable_count) ** 0.25)


def dense_svd(matrix: Array, dims: int) -> tuple[Array, Array]:
    """The largest singular values S, and their columns of V. The rows in so many dimensions are M·V = U·S."""
    _, values, transposed = np.linalg.svd(matrix, full_matrices=False)
    return values[:dims], transposed[:dims].T
