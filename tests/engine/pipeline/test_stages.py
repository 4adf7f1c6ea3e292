"""A stage is cached under its arguments and the settings that it declares, so it must depend on nothing else."""

import importlib
import pkgutil
from contextlib import suppress
from dataclasses import fields
from functools import wraps

import pytest
from reference import random_settings, random_texts

from wordkin import engine
from wordkin.corpus import InputError, example, from_texts, load
from wordkin.engine import Workbench
from wordkin.engine.analyses.words.around import telling_words
from wordkin.engine.analyses.words.division import _by_chance
from wordkin.engine.analyses.words.neighbours import mean_overlap, nearest_or_none
from wordkin.engine.analyses.words.stability import TOP, held
from wordkin.engine.pipeline import matrices, occurrences, pinyin, rows, stages
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.settings import Settings
from wordkin.engine.pipeline.spaces import SPACES
from wordkin.engine.pipeline.vocabulary import completions, vocabulary
from wordkin.engine.pipeline.workbench import Stage, stage

SETTINGS = {field.name for field in fields(Settings)}


def all_stages():
    modules = [importlib.import_module(each.name) for each in pkgutil.walk_packages(engine.__path__, "wordkin.engine.")]
    return {value for module in modules for value in vars(module).values() if isinstance(value, Stage)}


@pytest.fixture
def undeclared(monkeypatch):
    """For each stage that has run, the settings that it read without declaring them.

    Calling another stage reads that stage's settings, to make its key, so those count too.
    """
    found = {}
    running = []

    def read(settings, name):
        if running and name in SETTINGS:
            current, its_settings, declared = running[-1]
            if settings is its_settings and name not in declared:
                found[current].add(name)
        return object.__getattribute__(settings, name)

    def recorded(current, compute):
        @wraps(compute)
        def run(bench, *args, **kwargs):
            found.setdefault(current, set())
            running.append((current, bench.settings, current.settings(bench, args)))
            try:
                return compute(bench, *args, **kwargs)
            finally:
                running.pop()

        return run

    monkeypatch.setattr(Settings, "__getattribute__", read)
    for each in all_stages():
        monkeypatch.setattr(each, "compute", recorded(each, each.compute))
    return found


def use_matrices(bench):
    word = vocabulary(bench).words[1]
    for space in SPACES:
        nearest_or_none(bench, space, parse_query(bench, word))
    for kind in matrices.KINDS:
        matrices.sheet(bench, kind, transposed=True)
        matrices.sheet_profile(bench, kind, 4)
    engine.terms(bench)
    engine.search(bench, word)
    engine.similar(bench, word)
    completions(bench, word, 3)
    pinyin.lookup(bench)
    telling_words(bench, 0)
    mean_overlap(bench)


def use_text(bench):
    rows.margins(bench)
    stages.positive(bench)
    engine.stats(bench)
    engine.frequency(bench, "w1")
    stages.side_columns(bench.using(word_order=0.5))
    rows._filled_at_each_window(bench)
    rows._window_lengths(bench)
    rows.share_of_zeros(bench.using(weighting="ppmi"))
    word, context = vocabulary(bench).words[:2]
    engine.collocates(bench, word)
    engine.senses(bench, word)
    _by_chance(bench, 20)
    engine.concordance(bench, word, "left")
    engine.keywords(bench, "a")
    engine.ask(bench.using(where="file!=none"), "ngrams").notes()
    with suppress(InputError):  # two files are too few, which the stages find out
        engine.contrast(bench, word, "a")
    with suppress(InputError):
        engine.changes(bench, "a")
    engine.phrases(bench.using(lemmas=True, phrase_count=2, phrase_score=0))
    query = parse_query(bench, word)
    for space in ("context", "document"):
        if len(nearest_or_none(bench, space, query)) > TOP:
            held(bench, space, query)
    occurrences.by_word(bench)
    occurrences.meetings(bench, word, context)
    for space in SPACES:
        nearest_or_none(bench, space, parse_query(bench, f"{word}*"))
    engine.terms(bench.using(stop_words=[f"{word} {context}"]))


def test_every_stage_declares_each_setting_that_it_reads(undeclared, write):
    paths = [write(f"{name}.txt", "\n".join(random_texts(seed, 60))) for seed, name in enumerate("ab")]
    corpus = load(*paths, unit="line", language="en")
    for seed in range(8):
        bench = Workbench(corpus, **random_settings(seed), group="b" if seed % 2 else "", word_order=0.5 * (seed > 5))
        use_matrices(bench.using(reliable_count=seed))
        use_text(bench)
        reduced = bench.using(svd_of=("tfidf", "bow", "cooccurrence", "tfidf")[seed % 4], unit_documents=seed > 3)
        engine.search(reduced, "w1 w2*", space="svd")
        engine.dimensions(reduced)
    use_matrices(Workbench(example("cherry")))
    stages.pairs(Workbench(corpus), 1)
    many = Workbench(from_texts(random_texts(0, 300, words=60), fields={"kind": list("ab" * 150)}), by="kind")
    for name in ("topics", "classify", "duplicates"):
        engine.ask(many, name).notes()
    assert [each.compute.__name__ for each in all_stages() if each not in undeclared] == [], "run these stages here"
    assert {each.compute.__name__: names for each, names in undeclared.items() if names} == {}


@pytest.mark.parametrize("distance", [2, 11])
def test_the_pairs_at_a_distance_do_not_depend_on_the_window(distance):
    corpus = from_texts(["a b c " * 5] * 3)
    for window in (1, 25):
        counts = stages.both_sides(Workbench(corpus, window=window), distance).rows(slice(0, 3))
        assert counts.sum() == 2 * 3 * (15 - distance)  # the last tokens of each document start no pair


def test_arguments_are_in_the_key_however_they_are_passed(pets):
    computed = []

    @stage()
    def power(bench, base, exponent=2):
        computed.append((base, exponent))
        return base**exponent

    assert [power(pets, 3), power(pets, 3, exponent=3), power(pets, base=2, exponent=3)] == [9, 27, 8]
    assert [power(pets, 3, 2), power(pets, 3, 3), power(pets, exponent=3, base=2)] == [9, 27, 8]
    assert computed == [(3, 2), (3, 3), (2, 3)]
    assert power.ready(pets, base=3) and not power.ready(pets, 3, exponent=4)
