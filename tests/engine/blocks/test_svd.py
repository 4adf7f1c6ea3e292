from collections import Counter

import numpy as np
import pytest
from pytest import approx
from reference import random_texts
from scipy.sparse.linalg import svds

from wordkin.corpus import InputError, example, from_texts
from wordkin.engine import Workbench, explain, matrix, neighbours
from wordkin.engine.pipeline import reduction


def test_sixty_thousand_words_with_tied_singular_values():
    bench = Workbench(from_texts([f"a{i} b{i}" for i in range(30_000)]), preset="textbook", dims=20)
    assert reduction.decomposition(bench).values == approx([np.log(60_000)] * 20)


def test_groups_of_words_that_never_meet_give_no_false_neighbours():
    bench = Workbench(from_texts(["a b c d e"] * 3 + ["c a e b d", "x y"] * 2 + ["x y"] * 40), dims=1, metric="cosine")
    assert {each.word for each in neighbours(bench, "a", "svd", None)} == set("bcde")
    with pytest.raises(InputError, match="cut off"):
        neighbours(bench, "x", "svd")


def test_more_dimensions_than_words_keeps_those_that_exist():
    reduced = reduction.decomposition(Workbench(example("pets"), dims=500))
    assert len(reduced.values) <= 30 and reduced.energies.sum() == approx(1)


@pytest.mark.parametrize(("documents", "words", "error"), [(1500, 1200, 1e-9), (40_000, 2500, 0.01)])
def test_singular_values_of_larger_matrices_agree_with_arpack(documents, words, error):
    texts = [*random_texts(0, documents, words, 20), *["lone pair"] * 5]
    corpus = from_texts(texts)
    bench = Workbench(corpus, preset="tuned", min_count=1, dims=30, smoothing=0.75, reliable_count=0)
    ppmi = matrix(bench.using(discount=0), "ppmi").values.astype(float)
    exact = svds(ppmi, 30, tol=error, rng=0, return_singular_vectors=False)  # the tolerance is squared
    assert reduction.decomposition(bench).values == approx(np.sort(exact)[::-1], rel=error)
    again = Workbench(corpus, **bench.chosen)
    assert np.array_equal(reduction.vectors(bench), reduction.vectors(again))
    assert "lone" not in {each.word for each in neighbours(bench, "w3", "svd", None)}
    assert (reduction.vectors(bench).max(axis=0) >= -reduction.vectors(bench).min(axis=0)).all()


def test_rare_words_have_less_say_in_the_dimensions():
    bench = Workbench(from_texts(random_texts(0, 80)), dims=4, power=0, metric="cosine", reliable_count=20)
    ppmi = matrix(bench, "ppmi")
    dense, counts = ppmi.values.toarray(), Counter(" ".join(random_texts(0, 80)).split())
    weighted = np.array([min(1, counts[word] / 20) ** 0.25 * row for word, row in zip(ppmi.rows, dense, strict=True)])
    _, values, contexts = np.linalg.svd(weighted)
    reduced = reduction.decomposition(bench)
    assert reduced.values == approx(values[:4])
    assert reduced.values != approx(reduction.decomposition(bench.using(reliable_count=0)).values)
    assert reduced.energies == approx(values[:4] ** 2 / np.sum(weighted**2))
    assert np.abs(matrix(bench, "vectors").values.toarray()) == approx(np.abs(dense @ contexts[:4].T / values[:4]))
    why = explain(bench, "w1", "w9", "svd")
    assert sum(each.contribution for each in why.contributions) == approx(why.score)
