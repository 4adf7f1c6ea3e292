import pytest
from reference import random_texts

from wordkin.corpus import from_texts
from wordkin.engine import Workbench, matrix


@pytest.fixture
def reduced():
    return Workbench(from_texts(random_texts(3, 400, 40)), dims=6, metric="cosine", order="frequency")


@pytest.fixture
def keyed(reduced):
    """The same vectors in gensim."""
    found = matrix(reduced, "vectors")
    vectors = pytest.importorskip("gensim").models.KeyedVectors(found.values.shape[1], dtype=float)
    vectors.add_vectors(found.rows, found.values.toarray())
    return vectors
