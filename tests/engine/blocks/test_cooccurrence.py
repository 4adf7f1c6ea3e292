import pytest
import reference
from pytest import approx
from reference import random_settings, random_texts

from wordkin.corpus import from_texts
from wordkin.engine import Workbench, matrix, neighbours
from wordkin.engine.blocks import windows
from wordkin.engine.numeric import sparse
from wordkin.engine.pipeline import stages


@pytest.mark.parametrize("seed", range(25))
def test_matrices_agree_with_dense_loops(seed, monkeypatch):
    monkeypatch.setattr(windows, "SHARD", 32)  # so that documents straddle shards
    monkeypatch.setattr(windows, "AT_ONCE", (3, 40, 1000)[seed % 3])  # and one word's places take several turns
    monkeypatch.setattr(windows, "_DENSE_FROM", (0, 1000)[seed % 2])
    texts, settings = random_texts(seed), random_settings(seed)
    bench, words = Workbench(from_texts(texts), **settings), reference.kept_words(texts, **settings)
    if seed % 5 == 0:
        stages.pairs(bench, 1)  # from then on, windows are added up from the distances
    for kind, expected in (("cooccurrence", reference.cooccurrence), ("ppmi", reference.ppmi)):
        found = matrix(bench, kind)
        assert found.rows == found.columns == words
        assert found.values.toarray() == approx(expected(texts, words, **settings), abs=1e-10)
    searchable = reference.kept_words(texts, stop_words=settings["stop_words"], order=settings["order"])
    found = matrix(bench, "tfidf")
    assert found.columns == searchable
    assert found.values.toarray() == approx(reference.tfidf(texts, searchable, **settings))


@pytest.mark.parametrize("dense_from", [0, 1000])
def test_only_pairs_that_occur_are_stored_and_in_order(monkeypatch, dense_from):
    monkeypatch.setattr(windows, "_DENSE_FROM", dense_from)
    counts = stages.cooccurrence(Workbench(from_texts(["c a b", "", "a b", "d", "a"]), window=1))
    assert (counts.indptr.tolist(), counts.indices.tolist()) == ([0, 2, 3, 4, 4], [1, 2, 0, 0])
    assert counts.data.tolist() == [2, 1, 2, 1]


def test_harmonic_counts_are_exactly_symmetric():
    counts = stages.cooccurrence(Workbench(from_texts(random_texts(0, 300)), window=7, decay="harmonic"))
    assert counts.nnz > 50 and (counts != counts.T).nnz == 0


@pytest.mark.parametrize("words", [255, 256, 257])
def test_the_gap_between_documents_is_no_word_however_many_there_are(words):
    texts = [" ".join(map(str, range(words)))] * 2
    assert stages.cooccurrence(Workbench(from_texts(texts), window=1)).sum() == 4 * (words - 1)


def test_a_repeated_word_is_its_own_context_but_never_its_own_neighbour():
    bench = Workbench(from_texts(["a b a"]))
    assert matrix(bench, "cooccurrence").values.toarray().tolist() == [[2, 2], [2, 0]]
    assert [each.word for each in neighbours(bench, "a")] == ["b"]


def test_window_never_crosses_a_document():
    assert matrix(Workbench(from_texts(["a", "b", "c"]), window=25), "cooccurrence").values.nnz == 0


def test_counting_does_not_overflow_with_many_words():
    texts = [f"a{i} b{i} c{i} a{i}" for i in range(24_000)]
    counts = matrix(Workbench(from_texts(texts), preset="textbook", window=1), "cooccurrence")
    assert counts.values.shape == (72_000, 72_000) and counts.values.sum() == 6 * 24_000
    assert [counts.columns[i] for i in sparse.row_cells(counts.values, 71_999)[0]] == ["a23999", "b23999"]
