"""What comes first with no flag, on a real novel."""

from math import log

import pytest
from pytest import approx

from wordkin import engine
from wordkin.corpus import example, from_texts
from wordkin.engine import Workbench
from wordkin.engine.pipeline.vocabulary import row_of
from wordkin.engine.worked.cells import pair_steps


@pytest.fixture(scope="module")
def alice():
    return Workbench(example("alice"))


def test_the_neighbours_of_a_character_are_characters(alice):
    assert {each.word for each in engine.neighbours(alice, "hatter", top=3)} == {"gryphon", "king", "duchess"}


def test_search_is_bm25_outside_the_textbook_preset(alice, pets):
    assert engine.search(alice, "the white rabbit") == engine.search(alice, "the white rabbit", "bm25")
    assert engine.search(pets, "数据") == engine.search(pets, "数据", "tfidf")


def test_the_top_words_of_a_document_are_no_function_words(alice):
    longest = engine.search(alice, "the", "count")[0].doc
    assert not {"the", "of", "and"} & set(list(engine.top_words(alice, longest))[:10])


def test_a_discount_is_a_factor_in_the_arithmetic(pets):
    bench = pets.using(discount=1)
    steps = pair_steps(bench, "ppmi", row_of(bench, "猫"), row_of(bench, "吃"))
    assert steps[0].endswith(f"= {log(140 / 36) * 1 / 2 * 2 / 22:.4f}")
    assert "1/(1 + 1) × 2/(2 + 20)" in steps[1]


@pytest.mark.parametrize("space", ["context", "svd"])
@pytest.mark.parametrize("query", ["hatter", "hatter|hare", "king - queen"])
def test_contributions_add_up(alice, space, query):
    best = engine.neighbours(alice, query, space)[0]
    parts = engine.explain(alice, query, best.word, space).contributions
    assert sum(part.contribution for part in parts) == approx(best.score)


def test_the_svd_ignores_the_discount(pets):
    assert engine.neighbours(Workbench(pets.source, discount=3), "猫", "svd") == engine.neighbours(pets, "猫", "svd")


def test_auto_leaves_word_order_off_in_a_very_large_corpus(monkeypatch):
    corpus = from_texts(["a b c d"] * 5000)
    assert Workbench(corpus).settings.word_order == 0.7
    monkeypatch.setattr("wordkin.engine.pipeline.settings.WORD_ORDER_UP_TO", 19_999)
    assert Workbench(corpus).settings.word_order == 0
    assert Workbench(corpus, preset="tuned").settings.word_order == 0.7
