"""Vectors as points in a plane."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.words.guess import Guess
from wordkin.engine.analyses.words.neighbours import nearest
from wordkin.engine.numeric.ranking import rank
from wordkin.engine.numeric.sparse import Matrix, column_sums, dense_row, multiply, row_lengths
from wordkin.engine.pipeline.query import Query
from wordkin.engine.pipeline.spaces import place
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench

ALL_WORDS_UP_TO = 60
_PLOTTED = 24  # neighbours, if there are more words than that


@dataclass(frozen=True)
class Plane:
    points: list[tuple[str, float, float]]  # the query, then its neighbours in order
    axes: str  # what they are, in a few cells
    axis_names: tuple[str, str] = ("", "")  # the same, for print


def plane(
    bench: Workbench, query: Query, keep: int = -1, unit_length: bool = False, guess: Guess | None = None
) -> Plane:
    """The query among its SVD neighbours, and the word in row `keep` however far it is."""
    space, terms = (guess.space, guess.terms) if guess else place(bench, "svd", query)
    rows = (guess.ranking if guess else nearest(bench, "svd", query)).items
    rows = rows if len(rows) < ALL_WORDS_UP_TO else rows[(np.arange(len(rows)) < _PLOTTED) | (rows == keep)]
    points = np.array([space.mix(terms), *map(space.vector, rows)])
    return flattened(
        [str(query), *(vocabulary(bench).words[row] for row in rows)], points, space.euclidean, unit_length
    )


def flattened(labels: Sequence[str], points: Array, euclidean: bool, unit_length: bool) -> Plane:
    """Past two dimensions, the first two say little about who is near whom, so the points are projected onto their
    own two principal axes. If they are compared by cosine, they are then first scaled to length 1.
    """
    axes = tr("dimension 1 →  2 ↑") if points.shape[1] > 1 else tr("dimension 1 →")
    names = [tr("dimension {number}", number=number) for number in (1, 2)]
    if unit_length or (points.shape[1] > 2 and not euclidean):
        points = points / np.linalg.norm(points, axis=1, keepdims=True)
    if points.shape[1] > 2:
        left, values, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
        points = (left * values * np.where(left[0] > 0, -1, 1))[:, :2]
        shares = np.pad(values**2, (0, 1)) / (np.sum(values**2) or 1)
        axes = tr("best plane: {share:.0%} of spread", share=shares[:2].sum())
        names = [tr("principal axis {number} ({share:.0%} of spread)", number=i + 1, share=shares[i]) for i in (0, 1)]
    points = np.pad(points, ((0, 0), (0, 2 - points.shape[1])))
    return Plane(
        [(label, x, y) for label, (x, y) in zip(labels, points.tolist(), strict=True)], axes, (names[0], names[1])
    )


def arrows(matrix: Matrix, x: int, y: int, keep: list[int], count: int = 6) -> dict[int, tuple[float, float]]:
    """The rows in `keep`, and the rows that reach furthest in two columns."""
    both = matrix[:, [x, y]].toarray().astype(float)
    reach = np.hypot(*both.T)
    longest = np.argsort(-reach, kind="stable")[:count]
    rows = dict.fromkeys([*keep, *longest[reach[longest] > 0].tolist()])
    return {row: (float(both[row, 0]), float(both[row, 1])) for row in rows}


def nearest_rows(matrix: Matrix, row: int, count: int) -> list[int]:
    """The other rows at the smallest angle to one, if they share a column with it."""
    lengths = row_lengths(matrix)
    closeness = multiply(matrix, dense_row(matrix, row)) / np.where(lengths, lengths, 1)
    closeness[row] = 0
    others = np.flatnonzero(closeness > 0)
    nearest: list[int] = rank(others, closeness[others]).items[:count].tolist()
    return nearest


def shared_columns(matrix: Matrix, rows: list[int]) -> tuple[int, int]:
    """The two columns that add most to the first row's cosines with the others, or else weigh most in the rows."""
    vectors = np.array([dense_row(matrix, row) for row in rows], float)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    x, y = np.lexsort((-vectors.sum(axis=0), -np.round(vectors[0] * vectors[1:].sum(axis=0), 9)))[:2].tolist()
    return x, y


def partner_columns(matrix: Matrix, asked: list[int]) -> tuple[int, int]:
    """The first two columns asked for. One alone is joined by the column at the smallest angle to it."""
    if len(asked) > 1:
        return asked[0], asked[1]
    weights = matrix[:, [asked[0]]].toarray().ravel().astype(float)
    dots = column_sums(matrix, weights)
    squares = np.bincount(matrix.indices, np.square(matrix.data, dtype=float), matrix.shape[1])
    closeness = dots / np.sqrt(np.where(squares, squares, 1))
    closeness[asked[0]] = -np.inf
    return asked[0], int(np.round(closeness, 9).argmax())


def cosine(a: tuple[float, ...] | Array, b: tuple[float, ...] | Array) -> float | None:
    lengths = float(np.linalg.norm(a) * np.linalg.norm(b))
    return max(-1.0, min(1.0, float(np.dot(a, b)) / lengths)) if lengths else None


def row_cosine(matrix: Matrix, a: int, b: int) -> float | None:
    return cosine(dense_row(matrix, a), dense_row(matrix, b))


def share_saturated(vectors: Array) -> float:
    """The share of all pairs of a few vectors whose cosine is above .99."""
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return float(np.mean((units @ units.T)[np.triu_indices(len(units), 1)] > 0.99))


def degrees(cosine: float) -> float:
    return math.degrees(math.acos(cosine))
