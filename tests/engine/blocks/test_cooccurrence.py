import pytest
import reference
from pytest import approx
from reference import random_settings, random_texts

from wordkin.corpus import from_texts
from wordkin.engine import Workbench, matrix, neighbours
from wordkin.engine.blocks import pairs
from wordkin.engine.numeric import sparse


@pytest.mark.parametrize("seed", range(25))
def test_matrices_agree_with_dense_loops(seed, monkeypatch):
    monkeypatch.setattr(pairs, "SHARD", 32)  # so that documents straddle shards
    texts, settings = random_texts(seed), random_settings(seed)
    bench, words = Workbench(from_texts(texts), **settings), reference.kept_words(texts, **settings)
    for kind, expected in (("cooccurrence", reference.cooccurrence), ("ppmi", reference.ppmi)):
        found = matrix(bench, kind)
        assert found.rows == found.columns == words
        assert found.values.toarray() == approx(expected(texts, words, **settings), abs=1e-10)
    searchable = reference.kept_words(texts, stop_words=settings["stop_words"], order=settings["order"])
    found = matrix(bench, "tfidf")
    assert found.columns == searchable
    assert found.values.toarray() == approx(reference.tfidf(texts, searchable, **settings))


def test_a_repeated_word_is_its_own_context_but_never_its_own_neighbour():
    bench = Workbench(from_texts(["a b a"]))
    assert matrix(bench, "cooccurrence").values.toarray().tolist() == [[2, 2], [2, 0]]
    assert [each.word for each in neighbours(bench, "a")] == ["b"]


def test_window_never_crosses_a_document():
    assert matrix(Workbench(from_texts(["a", "b", "c"]), window=25), "cooccurrence").values.nnz == 0


def test_pair_keys_do_not_overflow_with_many_words():
    texts = [f"a{i} b{i} c{i} a{i}" for i in range(24_000)]
    counts = matrix(Workbench(from_texts(texts), preset="textbook", window=1), "cooccurrence")
    assert counts.values.shape == (72_000, 72_000) and counts.values.sum() == 6 * 24_000
    assert [counts.columns[i] for i in sparse.row_cells(counts.values, 71_999)[0]] == ["a23999", "b23999"]
