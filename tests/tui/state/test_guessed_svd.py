import numpy as np
from reference import random_texts

from wordkin.corpus import from_texts
from wordkin.corpus.edits import Draft
from wordkin.engine import Workbench, neighbours
from wordkin.engine.pipeline import reduction
from wordkin.tui.state import view
from wordkin.tui.views.request import Request


def test_a_guess_is_the_svd_of_the_matrix_projected_on_the_last_dimensions():
    bench = Workbench(from_texts(random_texts(0, 300)), weighting="ppmi", dims=5, window=3)
    last = reduction.decomposition(bench).contexts
    guess = reduction.decomposition(bench.using(window=4, svd_from_window=3))
    matrix = reduction.reduced_matrix(bench.using(window=4)).toarray()
    assert np.allclose(guess.values, np.linalg.svd(matrix @ last, compute_uv=False), rtol=1e-5)
    assert np.allclose(guess.words, matrix @ guess.contexts, atol=1e-5)


def test_a_step_is_first_guessed_and_then_exact(monkeypatch):
    monkeypatch.setattr(view, "GUESS_FROM", 0)
    corpus = from_texts(random_texts(0, 300))
    bench = Workbench(corpus, dims=5, window=3)
    assert view.compute(Request(bench, Draft(corpus), "w1", "svd")).exact
    stepped = Request(bench.using(window=4), Draft(corpus), "w1", "svd")
    assert not view.compute(stepped).exact
    assert view.compute_exact(stepped).exact
    assert neighbours(stepped.bench, "w1", "svd") == neighbours(Workbench(corpus, dims=5, window=4), "w1", "svd")
