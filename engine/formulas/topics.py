"""Topics as a non-negative factorisation A ≈ W·H, from a rotated SVD. No step is random."""

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import Matrix, per_cell, with_values


def weighted(counts: Matrix, df: Array) -> Matrix:
    """B = (1 + ln count) × ln(N/df), over √((row sum + its mean)(column sum + its mean)). It needs no stop list."""
    cells = with_values(counts, (1 + np.log(counts.data)) * np.log(counts.shape[0] / df)[counts.indices])
    rows, columns = cells.sum(axis=1), cells.sum(axis=0)
    cells.data /= np.sqrt(per_cell(cells, rows + rows.mean()) * (columns + columns.mean())[cells.indices] + 1e-300)
    return cells


def varimax(vectors: Array) -> Array:
    """Turned so that each column has few large entries, and these are positive."""
    rotation, reached = np.eye(vectors.shape[1]), 0.0
    for _ in range(200):
        turned = vectors @ rotation
        squares = turned * turned
        left, values, right = np.linalg.svd(vectors.T @ (turned * (squares - squares.mean(axis=0))))
        rotation, before, reached = left @ right, reached, values.sum()
        if reached <= before * (1 + 1e-6):
            break
    turned = vectors @ rotation
    return np.asarray(turned * np.where(np.sum(turned**3, axis=0) < 0, -1, 1))


def _sweep(factor: Array, products: Array, gram: Array) -> None:
    """HALS: each topic's row in turn takes its best non-negative value, given the others."""
    for topic in np.flatnonzero(gram.diagonal()):
        factor[topic] = np.maximum(0, factor[topic] + (products[topic] - gram[topic] @ factor) / gram[topic, topic])


def factorise(cells: Matrix, vectors: Array) -> tuple[Array, Array]:
    """Wᵀ and H, both by topic, with the rows of H at length 1. `vectors` are the SVD's, word × dimension."""
    words = np.maximum(varimax(vectors), 0).T.copy()
    passages, flipped, fit = np.zeros((len(words), cells.shape[0])), cells.T.tocsr(), 0.0
    for _ in range(500):
        progress.report(tr("topics"), 0, 1)
        _sweep(passages, (cells @ words.T).T, words @ words.T)
        products, gram = (flipped @ passages.T).T, passages @ passages.T
        _sweep(words, products, gram)
        before, fit = fit, 2 * np.sum(words * products) - np.sum(gram * (words @ words.T))
        if fit - before <= 1e-5 * fit:
            break
    lengths = np.linalg.norm(words, axis=1, keepdims=True)
    words, passages = words / np.where(lengths, lengths, 1), passages * lengths
    products, gram = (cells @ words.T).T, words @ words.T
    for _ in range(50):  # until each weight is the least-squares one of its passage's active topics
        _sweep(passages, products, gram)
    return passages, words


def by_words(words: Array, weights: Array, topic: int) -> Array:
    """What a passage's row of A is multiplied by to give a topic's weight: (H·Hᵀ)⁻¹·H over its active topics."""
    active = np.flatnonzero(weights)
    return np.asarray(np.linalg.solve(words[active] @ words[active].T, words[active])[active.tolist().index(topic)])
