import numpy as np
import pytest
import reference
from pytest import approx
from reference import random_settings, random_texts
from scipy.sparse.linalg import svds

from wordkin.corpus import InputError, example, from_texts
from wordkin.engine import Workbench, matrix, neighbours
from wordkin.engine.analyses.neighbours import nearest_or_none
from wordkin.engine.formulas import cooccurrence
from wordkin.engine.numeric import sparse
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.cache import Cache
from wordkin.engine.pipeline.query import Query


@pytest.mark.parametrize("seed", range(25))
def test_matrices_agree_with_dense_loops(seed, monkeypatch):
    monkeypatch.setattr(cooccurrence, "SHARD", 32)  # so that documents straddle shards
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
        vectors = reference.ppmi(texts, words, **settings)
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


def test_a_repeated_word_is_its_own_context_but_never_its_own_neighbour():
    bench = Workbench(from_texts(["a b a"]))
    assert matrix(bench, "cooccurrence").values.toarray().tolist() == [[2, 2], [2, 0]]
    assert [each.word for each in neighbours(bench, "a")] == ["b"]


def test_window_never_crosses_a_document():
    assert matrix(Workbench(from_texts(["a", "b", "c"]), window=25), "cooccurrence").values.nnz == 0


def test_cached_stages_never_leak_between_settings():
    corpus = from_texts(random_texts(1, 60))
    shared = Workbench(corpus)
    for seed in range(12):
        for name, value in random_settings(seed).items():
            shared = shared.using(**{name: value})
            fresh = Workbench(corpus, **shared.chosen)
            for space in ("context", "svd", "document"):
                ours, theirs = (nearest_or_none(each, space, Query(((1, "w2"),))) for each in (shared, fresh))
                assert (ours.items.tolist(), ours.scores.tolist()) == (theirs.items.tolist(), theirs.scores.tolist())


def test_a_new_query_recounts_nothing_and_a_wider_window_one_distance(pets, monkeypatch):
    neighbours(pets, "猫")
    counted = []
    monkeypatch.setattr(
        stages, "count_pairs", lambda shard: counted.append(shard.distance) or cooccurrence.count_pairs(shard)
    )
    neighbours(pets, "狗")
    neighbours(pets.using(window=3, side="left", decay="linear"), "狗")
    assert counted == [3]


def test_the_cache_drops_the_least_recently_used_to_stay_within_its_bytes():
    cache = Cache(30_000)
    for key in ("a", "b", "c", "a", "d"):
        cache.get(key, lambda: np.zeros(1000))
    assert [key in cache for key in "abcd"] == [True, False, True, True] and cache.size <= 30_000


def test_auto_preset_turns_at_20000_tokens_and_a_flag_overrides_it():
    small, large = (from_texts(["a b"] * 9999 + [last]) for last in ("a", "a b"))
    assert [Workbench(corpus).settings.preset for corpus in (small, large)] == ["textbook", "tuned"]
    settings = Workbench(large, window=9).settings
    assert (settings.window, settings.weighting) == (9, "ppmi")


def test_pair_keys_do_not_overflow_with_many_words():
    texts = [f"a{i} b{i} c{i} a{i}" for i in range(24_000)]
    counts = matrix(Workbench(from_texts(texts), preset="textbook", window=1), "cooccurrence")
    assert counts.values.shape == (72_000, 72_000) and counts.values.sum() == 6 * 24_000
    assert [counts.columns[i] for i in sparse.row_cells(counts.values, 71_999)[0]] == ["a23999", "b23999"]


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
    exact = svds(matrix(bench, "ppmi").values.astype(float), 30, rng=0, return_singular_vectors=False)
    assert stages.decomposition(bench).values == approx(np.sort(exact)[::-1], rel=error)
    again = Workbench(corpus, **bench.chosen)
    assert np.array_equal(stages.vectors(bench), stages.vectors(again))
    assert "lone" not in {each.word for each in neighbours(bench, "w3", "svd", None)}
    assert (stages.vectors(bench).max(axis=0) >= -stages.vectors(bench).min(axis=0)).all()
