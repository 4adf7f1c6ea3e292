"""The SVD of each matrix, and documents in it, against dense NumPy and scikit-learn."""

import numpy as np
import pytest
from reference import random_texts
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from wordkin import engine
from wordkin.corpus import InputError, from_texts, load
from wordkin.engine import Workbench
from wordkin.engine.blocks import svd
from wordkin.engine.output.index import build_index
from wordkin.engine.pipeline import reduction, stages

TEXTS = random_texts(5, 40)
QUERY = "w3 w7 w3"


def bench_on(**settings):
    return Workbench(from_texts(TEXTS), **{"dims": 4, **settings})


def by_document(found):
    return [each.score for each in sorted(found, key=lambda each: each.doc)]


@pytest.mark.parametrize("solver", ["dense", "gram", "lanczos"])
@pytest.mark.parametrize("kind", ["ppmi", "cooccurrence", "bow", "tfidf"])
def test_the_svd_of_each_matrix_and_what_it_rebuilds(kind, solver, monkeypatch):
    monkeypatch.setattr(svd, "DENSE_CELLS", 10**6 if solver == "dense" else 0)
    monkeypatch.setattr(svd, "DENSE_UP_TO", 0 if solver == "lanczos" else 700)
    bench = Workbench(from_texts(random_texts(1, 300, words=90, longest=30)), svd_of=kind, dims=3, metric="cosine")
    dense = engine.matrix(bench, kind).values.toarray()
    u, s, vt = np.linalg.svd(dense.T if kind in ("bow", "tfidf") else dense)
    assert [each.singular_value for each in engine.dimensions(bench)] == pytest.approx(s[:3])
    rebuilt = engine.matrix(bench, "reconstruction").values.toarray()
    assert rebuilt == pytest.approx(u[:, :3] * s[:3] @ vt[:3], abs=1e-4)
    explained = engine.explain(bench, "w1", "w2|nope", "svd")
    assert sum(each.contribution for each in explained.contributions) == pytest.approx(explained.score)
    assert explained.score == pytest.approx(engine.explain(bench, "w1", "w2", "svd").score)


def test_search_and_similar_are_those_of_scikit_learn():
    bench = bench_on(tf="sublinear", unit_documents=True)
    vectorizer, reducer = TfidfVectorizer(sublinear_tf=True), TruncatedSVD(4, algorithm="arpack")
    weights, query = vectorizer.fit_transform(TEXTS), vectorizer.transform([QUERY])
    documents = reducer.fit_transform(weights)
    latent = cosine_similarity(reducer.transform(query), documents)[0]
    assert by_document(engine.search(bench, QUERY, top=None, space="svd")) == pytest.approx(latent)
    assert by_document(engine.similar(bench, QUERY, None, "svd")) == pytest.approx(latent)
    assert by_document(engine.similar(bench, 1, None, "svd")) == pytest.approx(cosine_similarity(documents)[0, 1:])
    plain = cosine_similarity(query, weights)[0]
    assert by_document(engine.search(bench, QUERY, "cosine", None)) == pytest.approx(plain[plain > 0])
    assert engine.matrix(bench, "similarity").values.toarray() == pytest.approx(cosine_similarity(weights))


@pytest.mark.parametrize("kind", ["bow", "tfidf"])
def test_a_score_splits_exactly_into_the_words_of_either_side(kind):
    bench = bench_on(svd_of=kind)
    for each in [*engine.search(bench, "w3 w7|w8", space="svd"), *engine.similar(bench, 2, space="svd")]:
        assert sum(each.shares.values()) == pytest.approx(each.score) == sum(each.shared.values())
        assert set(each.shared) == set(TEXTS[each.doc - 1].split())


def test_the_window_is_no_part_of_an_svd_of_documents_nor_idf_of_the_usual_one():
    bench = bench_on(svd_of="tfidf")
    assert reduction.decomposition(bench) is reduction.decomposition(bench.using(window=7, shift=3))
    usual = bench.using(svd_of="ppmi")
    assert reduction.decomposition(usual) is reduction.decomposition(usual.using(idf="none"))
    method = engine.ask(usual, "search", "w3", space="svd").method()
    assert "SVD of the TF-IDF" in method and "PPMI" not in method


def test_an_index_stores_the_svd_that_was_chosen(tmp_path, monkeypatch):
    build_index(from_texts(TEXTS), tmp_path / "a.wk", {}, {"svd_of": "tfidf", "dims": 4})
    expected = by_document(engine.search(bench_on(), QUERY, space="svd"))
    monkeypatch.setattr(reduction, "svd", None)
    assert by_document(engine.search(Workbench(load(tmp_path / "a.wk")), QUERY, space="svd")) == pytest.approx(expected)


def test_similarity_is_refused_past_its_limit(monkeypatch, tmp_path):
    monkeypatch.setattr(stages, "DENSE_CELLS", 1599)
    with pytest.raises(InputError, match="40 × 40 is more than the limit"):
        engine.export(bench_on(), "similarity", tmp_path / "a.npz")


def test_chosen_words_are_plotted_at_unit_length_on_request():
    bench = bench_on(dims=2, svd_of="cooccurrence")
    vectors = engine.matrix(bench, "vectors")
    expected = vectors.values.toarray()[[vectors.rows.index(word) for word in ("w1", "w5", "w2")]]
    for unit, points in ((False, expected), (True, expected / np.linalg.norm(expected, axis=1, keepdims=True))):
        found = engine.ask(bench, "plot-words", "w1, w5，w2", unit_length=unit).entries
        assert np.array([(each.x, each.y) for each in found]) == pytest.approx(points)


def test_a_search_says_when_nothing_is_reduced_or_another_matrix_was_asked_for():
    notes = engine.ask(bench_on(dims=100, svd_of="ppmi"), "search", "w3", space="svd").notes()
    assert ["SVD of tfidf" in notes[0].text, notes[1].setting] == [True, "dims"]
    assert engine.ask(bench_on(), "search", "w3", space="svd").notes() == []
