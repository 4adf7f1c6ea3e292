"""How far apart two sets of vectors point, and how far they would by chance."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import Matrix

_CELLS = 1 << 20  # of the dense arrays for one batch of shuffles


def unit_vectors(units: Array, contexts: Array, values: Array) -> tuple[Matrix, Array, Array]:
    """From positive cells in order of context: context × unit in columns of length 1, and those units and contexts.

    A context of one unit alone says nothing about a group, so it is left out.
    """
    shared = np.bincount(contexts)[contexts] > 1
    units, columns = np.unique(units[shared], return_inverse=True)
    contexts, values = contexts[shared], values[shared]
    starts = np.flatnonzero(np.diff(contexts, prepend=-1))
    values = values / np.sqrt(np.bincount(columns, values**2))[columns]
    vectors = csr_array((values, columns, np.append(starts, len(values))), shape=(len(starts), len(units)))
    return vectors, units, contexts[starts]


def side_cosines(vectors: Matrix, inside: Array) -> Array:
    """cos(A, B) for each row of `inside`, where A is the sum of the columns that it marks, and B of the others."""
    first = vectors @ inside.T.astype(float, order="C")
    second = (vectors @ np.ones(vectors.shape[1]))[:, None] - first
    dot, first_square, second_square = (
        np.einsum("cs,cs->s", a, b) for a, b in ((first, second), (first, first), (second, second))
    )
    cosines: Array = np.clip(dot / np.sqrt(first_square * second_square), 0, 1)
    return cosines


def shuffled_cosines(vectors: Matrix, inside: Array, shuffles: int) -> Iterator[Array]:
    """In batches, the cosines when the marks are dealt out again. The seed is fixed."""
    random = np.random.default_rng(0)
    step = max(1, _CELLS // max(vectors.shape))
    for done in range(0, shuffles, step):
        yield side_cosines(vectors, random.permuted(np.tile(inside, (min(step, shuffles - done), 1)), axis=1))
