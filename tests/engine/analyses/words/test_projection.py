import numpy as np
import pytest
from pytest import approx
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from wordkin.engine import matrix
from wordkin.engine.analyses.words.projection import plane
from wordkin.engine.pipeline.query import parse_query


def plotted(bench, word):
    """A plane, its points, and the whole vectors of their words."""
    found = plane(bench, parse_query(bench, word))
    vectors = matrix(bench, "vectors")
    rows = [vectors.rows.index(label) for label, _, _ in found.points]
    return found, np.array([(x, y) for _, x, y in found.points]), vectors.values.toarray()[rows]


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
def test_the_plane_is_that_of_the_two_best_axes(reduced, metric):
    found, points, vectors = plotted(reduced.using(metric=metric), "w1")
    best = PCA(2)
    expected = best.fit_transform(normalize(vectors) if metric == "cosine" else vectors)
    assert points == approx(expected * np.sign(expected[0] * points[0]))  # an axis may point either way
    assert found.axes == f"best plane: {best.explained_variance_ratio_.sum():.0%} of spread"


def test_two_dimensions_are_plotted_as_they_are(pets):
    found, points, vectors = plotted(pets, "猫")
    assert points == approx(vectors)
    assert [label for label, _, _ in found.points[:2]] == ["猫", "狗"]
