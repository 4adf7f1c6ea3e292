from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
from reference import random_settings, random_texts

from wordkin.corpus import from_texts
from wordkin.corpus.base import progress
from wordkin.engine import Workbench, neighbours
from wordkin.engine.analyses.words.neighbours import nearest_or_none
from wordkin.engine.pipeline import counts, reduction, stages
from wordkin.engine.pipeline.cache import Cache
from wordkin.engine.pipeline.query import Query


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


def test_a_new_query_recounts_nothing_and_another_window_finds_no_places_again(pets, monkeypatch):
    neighbours(pets, "猫")
    monkeypatch.setattr(counts, "spaced_text", None)
    assert neighbours(pets.using(window=3, side="left", decay="linear"), "狗")
    monkeypatch.setattr(counts, "count_window", None)
    assert neighbours(pets, "狗")


def test_the_cache_drops_the_least_recently_used_to_stay_within_its_bytes():
    cache = Cache(30_000)
    for key in ("a", "b", "c", "a", "d"):
        cache.get(key, lambda: np.zeros(1000))
    assert [key in cache for key in "abcd"] == [True, False, True, True] and cache.size <= 30_000


def test_an_svd_is_not_pushed_out_by_other_stages(pets):
    pets.cache.budget = 0
    reduction.decomposition(pets)
    stages.association(pets.using(window=4))
    assert reduction.decomposition.ready(pets) and not stages.association.ready(pets)


def test_who_waits_for_another_threads_work_hears_its_progress():
    cache, begun, heard = Cache(1000), Event(), Event()

    def work():
        progress.report("SVD", 1, 4)
        begun.set()
        return heard.wait(5)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(cache.get, "a", work)
        begun.wait()
        with progress.listening(lambda task, share: (task, share) == ("SVD", 0.25) and heard.set()):
            assert cache.get("a", None)
