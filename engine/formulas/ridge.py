"""Ridge regression, and how sure its scores are."""

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import Matrix


def ridge(features: Matrix, targets: Array, weights: Array, penalty: float = 1.0) -> Array:
    """For each column y of targets, the β that solves (XᵀWX + λI)·β = XᵀWy, by conjugate gradients."""
    residual = features.T @ (weights[:, None] * targets)
    solution, direction = np.zeros_like(residual), residual.copy()
    size = np.einsum("ij,ij->j", residual, residual)
    enough = 1e-12 * size
    while np.any(size > enough):
        progress.report(tr("classifying"), 0, 1)
        image = features.T @ (weights[:, None] * (features @ direction)) + penalty * direction
        step = size / np.maximum(np.einsum("ij,ij->j", direction, image), 1e-300)
        solution += step * direction
        residual -= step * image
        before, size = size, np.einsum("ij,ij->j", residual, residual)
        direction = residual + size / np.maximum(before, 1e-300) * direction
    return np.asarray(solution)


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))


def best_slope(scores: Array, labels: Array) -> float:
    """The s from 0 to 50 under which softmax(s × scores) makes the true labels most likely."""
    own, low, high = scores[np.arange(len(labels)), labels].sum(), 0.0, 50.0
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if np.sum(softmax(middle * scores) * scores) < own else (low, middle)
    return low
