from dataclasses import replace

import numpy as np
import pytest

from wordkin import engine
from wordkin.corpus import example, from_texts
from wordkin.corpus.base.errors import InputError
from wordkin.engine.analyses.words import division
from wordkin.engine.analyses.words.senses import sense_steps
from wordkin.engine.analyses.words.splitting import find_splits, unit
from wordkin.engine.pipeline.vocabulary import vocabulary


def planted(sizes, filler):
    """Documents about one topic each. The first `sizes[t]` of topic t hold "bank", and 90 of topic 0 hold "plain"."""
    random = np.random.default_rng(1)
    texts = []
    for topic, size in zip("abcdefghij", [*sizes, *[0] * 7], strict=True):
        words = [topic + first + second for first in "pqr" for second in "stuv"]
        for i in range(filler):
            extra = ["bank"] if i < size else ["plain"] if topic == "a" and i >= filler - 90 else []
            texts.append(" ".join([*random.choice(words, 5), *extra, *random.choice(words, 5)]))
    return engine.Workbench(from_texts(texts), dims=50, power=1, min_count=1)


@pytest.mark.parametrize("filler", [190, 300], ids=["small corpus", "with the SVD"])
def test_planted_senses_are_found_and_a_plain_word_stays_whole(filler, monkeypatch):
    monkeypatch.setattr(division, "SAMPLE", 120)
    monkeypatch.setattr(division, "_BLOCK", 70)
    bench = planted((40, 100, 60), filler)
    found = engine.senses(bench, "bank")
    assert [(each.count, each.share) for each in found] == [(100, 0.5), (60, 0.3), (40, 0.2)]
    for each, topic in zip(found, "bca", strict=True):
        assert {word[0] for word in each.contexts} == {line.left[0] for line in each.lines} == {topic}
        near = {word.word for word in engine.sense_neighbours(bench, "bank", each.sense, 5)} - {"plain"}
        assert {word[0] for word in near} == {topic} and "bank" not in near
    marked = engine.concordance_senses(bench, "bank", "right")
    assert {(line.left[0], sense) for line, sense in marked} == {("b", 1), ("c", 2), ("a", 3)}
    assert [each.count for each in engine.senses(bench, "plain")] == [90]


def test_a_sense_under_a_tenth_of_the_occurrences_is_missed():
    assert [each.count for each in engine.senses(planted((100, 5, 0), 200), "bank")] == [105]


def test_the_apple_is_a_fruit_and_a_company(wordkin):
    assert wordkin("concordance", "苹果", "--example", "apple", "--senses").column("sense") == ["1"] * 7 + ["2"] * 5
    fruit, company = wordkin("senses", "苹果", "--example", "apple").column("contexts")
    assert "甜" in fruit and "手机" in company
    assert engine.sense_neighbours(engine.Workbench(example("apple")), "苹果", 2)[0].word in ("小米", "华为")


def test_a_word_without_contexts_has_one_sense():
    (only,) = engine.senses(engine.Workbench(from_texts(["alone", "alone", "two words"])), "alone")
    assert (only.count, only.contexts, only.example, only.cosine) == (2, (), "alone", None)


def test_what_has_no_senses_is_refused():
    with pytest.raises(InputError, match="table of counts"):
        engine.senses(engine.Workbench(example("cherry")), "cherry")
    with pytest.raises(InputError, match="no sense 3"):
        engine.sense_neighbours(engine.Workbench(example("apple")), "苹果", 3)


@pytest.mark.parametrize("seed", range(9))
def test_the_most_frequent_sense_is_first_whichever_part_it_was(seed, monkeypatch):
    monkeypatch.setattr(division, "_SEED", seed)
    assert [each.count for each in engine.senses(engine.Workbench(example("apple")), "苹果")] == [7, 5]


@pytest.mark.parametrize(("cosine", "reason"), [(0.1, "Parts are split"), (0.66, "Larger parts split")])
def test_the_limit_is_not_claimed_for_senses_that_are_nearer(cosine, reason):
    bench = engine.Workbench(example("apple"))
    found = engine.senses(bench, "苹果")
    assert sense_steps(bench, replace(found[0], cosine=cosine), found)[1].endswith(f"{reason} under 0.3.")


def test_the_most_typical_line_of_a_sense_comes_first():
    bench = engine.Workbench(from_texts(["sand bank river"] * 5 + ["xylo bank", "xylo zinc"]))
    (sense,) = engine.senses(bench, "bank")
    assert sense.example == "sand bank river" and sense.lines[-1].left == "xylo "


def test_a_context_weighs_its_ppmi_over_the_root_of_its_distance():
    bench = engine.Workbench(from_texts(["near far x x bank y"] * 5 + ["x " * 40] * 500), min_count=1)
    words = vocabulary(bench).words
    weights = division._weights(bench, engine.places(bench, "bank"), np.ones(len(words), bool))
    ppmi = np.log((1 / 5) / (5 / 20_030))  # a fifth of the windows, and 5 of all tokens. x is rarer here than elsewhere
    expected = {"near": ppmi / 2, "far": ppmi / np.sqrt(3), "y": ppmi, "x": 0, "bank": 0}
    assert dict(zip(words, weights.toarray()[0], strict=True)) == pytest.approx(expected)


def test_vectors_are_split_by_how_they_differ_and_not_by_what_they_share():
    sides = np.repeat([0.01, -0.01], 20)
    (split,) = find_splits(unit(np.c_[np.ones(40), sides + 0.5]), 15, lambda each: True, seed=0)
    assert split.normal @ unit(np.array([1, 0.5])) == pytest.approx(0, abs=1e-3)
    assert np.linalg.norm(split.normal) == pytest.approx(2, abs=1e-3)
