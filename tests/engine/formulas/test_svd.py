import numpy as np
import pytest
from pytest import approx
from reference import random_texts
from scipy.sparse.linalg import svds

from wordkin.corpus import InputError, example, from_texts
from wordkin.engine import Workbench, matrix, neighbours
from wordkin.engine.pipeline import stages


def test_sixty_thousand_words_with_tied_singular_values():
    bench = Workbench(from_texts([f"a{i} b{i}" for i in range(30_000)]), preset="textbook", dims=20)
    assert stages.decomposition(bench).values == approx([np.log(60_000)] * 20)


def test_groups_of_words_that_never_meet_give_no_false_neighbours():
    bench = Workbench(from_texts(["a b c d e"] * 3 + ["c a e b d", "x y"] * 2 + ["x y"] * 40), dims=1, metric="cosine")
    assert {each.word for each in neighbours(bench, "a", "svd", None)} == set("bcde")
    with pytest.raises(InputError, match="cut off"):
        neighbours(bench, "x", "svd")


def test_more_dimensions_than_words_keeps_those_that_exist():
    reduced = stages.decomposition(Workbench(example("pets"), dims=500))
    assert len(reduced.values) <= 30 and reduced.energies.sum() == approx(1)


@pytest.mark.parametrize(("documents", "words", "error"), [(1500, 1200, 1e-9), (40_000, 2500, 0.01)])
def test_singular_values_of_larger_matrices_agree_with_arpack(documents, words, error):
    texts = [*random_texts(0, documents, words, 20), *["lone pair"] * 5]
    corpus = from_texts(texts)
    bench = Workbench(corpus, preset="tuned", min_count=1, dims=30, smoothing=0.75)
    ppmi = matrix(bench, "ppmi").values.astype(float)
    exact = svds(ppmi, 30, tol=error, rng=0, return_singular_vectors=False)  # the tolerance is squared
    assert stages.decomposition(bench).values == approx(np.sort(exact)[::-1], rel=error)
    again = Workbench(corpus, **bench.chosen)
    assert np.array_equal(stages.vectors(bench), stages.vectors(again))
    assert "lone" not in {each.word for each in neighbours(bench, "w3", "svd", None)}
    assert (stages.vectors(bench).max(axis=0) >= -stages.vectors(bench).min(axis=0)).all()
