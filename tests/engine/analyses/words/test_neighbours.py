import numpy as np
import pytest
import reference
from pytest import approx
from reference import random_settings, random_texts

from wordkin import engine
from wordkin.corpus import from_texts
from wordkin.engine import Workbench, neighbours


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("space", ["context", "svd", "document"])
def test_neighbours_agree_with_dense_loops(seed, space):
    texts, settings = random_texts(seed, 60), random_settings(seed)
    words = reference.kept_words(texts, **settings)
    if space == "document":
        words = reference.kept_words(texts, stop_words=settings["stop_words"])
        vectors = reference.tfidf(texts, words, **settings).T
    elif space == "context" and settings["weighting"] == "count":
        vectors = reference.cooccurrence(texts, words, **settings)
    else:
        vectors = reference.ppmi(texts, words, **settings | ({"discount": 0} if space == "svd" else {}))
    if space == "svd":
        left, values, _ = np.linalg.svd(vectors)
        vectors = (left * values ** settings["power"])[:, : settings["dims"]]
    lengths = np.linalg.norm(vectors, axis=1)
    query = int(lengths.argmax())
    others = [i for i in range(len(words)) if i != query and lengths[i] > 1e-9]
    if distance := space == "svd" and settings["metric"] == "euclidean":
        expected = {words[i]: np.linalg.norm(vectors[i] - vectors[query]) for i in others}
    else:
        expected = {words[i]: vectors[i] @ vectors[query] / (lengths[i] * lengths[query]) for i in others}
    found = neighbours(Workbench(from_texts(texts), **settings), words[query], space, None)
    assert {each.word: each.score for each in found} == approx(expected, abs=1e-8)
    keys = [(round(each.score, 9) * (-1 if distance else 1), each.word) for each in found]
    assert keys == sorted(keys, reverse=True)


@pytest.mark.parametrize(
    "query", ["w1 - w2 + w3", "w1-w2+w3", "w1 -w2 +w3", "W3 w1 − w2", "w3 - w2+w1", "w1-w2 + w3", "w1 – (w2 — w3)"]
)
def test_word_arithmetic_agrees_with_gensim(reduced, keyed, query):
    expected = keyed.most_similar(["w1", "w3"], ["w2"])
    assert {each.word: each.score for each in engine.neighbours(reduced, query, "svd")} == approx(dict(expected), 1e-5)
