"""The blocks of word order, against dense loops, and in everything that reads a column."""

from dataclasses import asdict

import numpy as np
import pytest
from reference import random_texts

from wordkin import engine
from wordkin.corpus import example, from_texts
from wordkin.engine import Workbench
from wordkin.engine.analyses.words import halves
from wordkin.engine.output.index import build_index
from wordkin.engine.pipeline.places import occurring
from wordkin.engine.pipeline.rows import prepare
from wordkin.engine.pipeline.spaces import pattern_vector, space
from wordkin.engine.pipeline.vocabulary import row_of
from wordkin.engine.worked import cells
from wordkin.tui.views import evidence

BITES = ["dog bites man", "wolf bites child"]


def beside(texts, words, direction):
    counts = np.zeros((len(words), len(words)))
    for tokens in map(str.split, texts):
        for at, word in enumerate(tokens):
            for there, weight in ((at + direction, 1), (at + 2 * direction, 0.5)):
                if 0 <= there < len(tokens):
                    counts[words.index(word), words.index(tokens[there])] += weight
    return counts


def smoothed_ppmi(counts):
    columns = counts.sum(axis=0) ** 0.75
    expected = np.outer(counts.sum(axis=1), columns / columns.sum())
    return np.log(np.maximum(1, counts / np.where(expected, expected, 1)))


@pytest.mark.parametrize("order", ["appearance", "frequency"])
@pytest.mark.parametrize(("kind", "weigh"), [("cooccurrence", np.asarray), ("ppmi", smoothed_ppmi)])
def test_the_blocks_stand_beside_the_ordinary_matrix(kind, weigh, order):
    texts = random_texts(1, 40)
    bench = Workbench(from_texts(texts), window=4, shift=1.5, subsample=0.02, order=order)
    plain, found = engine.matrix(bench, kind), engine.matrix(bench.using(word_order=0.7), kind)
    sided = [0.7 * weigh(beside(texts, plain.rows, direction)) for direction in (-1, 1)]
    assert found.values.toarray() == pytest.approx(np.hstack([plain.values.toarray(), *sided]))
    assert found.columns == [prefix + word for prefix in ("", "left: ", "right: ") for word in plain.rows]


@pytest.mark.parametrize("weighting", ["count", "ppmi"])
def test_neighbours_are_ranked_by_the_cosines_of_whole_rows(weighting):
    bench = Workbench(from_texts(random_texts(4, 60)), weighting=weighting, word_order=0.7)
    prepare(bench.using(word_order=0))
    found = engine.neighbours(bench, "w1")
    whole = engine.matrix(bench, "ppmi" if weighting == "ppmi" else "cooccurrence")
    units = {word: row / np.linalg.norm(row) for word, row in zip(whole.rows, whole.values.toarray(), strict=True)}
    assert [each.score for each in found] == pytest.approx([units["w1"] @ units[each.word] for each in found])


def test_the_biter_and_the_bitten_differ():
    blind = Workbench(from_texts(BITES), window=1)
    assert engine.explain(blind, "dog", "child").score == pytest.approx(1)
    bench = blind.using(word_order=1)
    assert engine.explain(bench, "dog", "child").score == pytest.approx(1 / 2.25)
    alike = engine.explain(bench, "dog", "wolf")
    assert {each.context: each.contribution for each in alike.contributions} == pytest.approx(
        {"bites": 1 / 2.25, "right: bites": 1 / 2.25}
    )


def test_two_texts_differ_in_who_bit_whom():
    bench = Workbench(example("blind-spots"), word_order=0.5)
    for texts in ((6, 7), ("the dog bit the man", "the man bit the dog")):
        compared = engine.compare(*texts, bench)
        assert compared.score == pytest.approx((7 + 3 / 4) / (7 + 4 / 4))  # three of four pairs are shared
        assert "dog, right: bit" in compared.words


def test_a_sided_cell_leads_to_its_arithmetic_and_only_its_own_sentences():
    bench = Workbench(
        from_texts(["red wine", "wine red", "red old wine", "old cask"]), word_order=0.5, order="frequency"
    )
    row, columns = row_of(bench, "wine"), engine.matrix(bench, "cooccurrence").columns
    left = columns.index("left: red")
    steps = cells.pair_steps(bench, "count", row, left)
    assert "0.5 × 1.5" in steps[0] and "left: red" in steps[0] and "1×2/2 + 1×1/2" in steps[1]
    assert cells.pattern_steps(bench, "count", "win*", left) == [step.replace("wine", "win*") for step in steps]
    assert evidence.cells_page(bench, "count", [row], left).count == 2
    assert evidence.cells_page(bench, "count", [row], columns.index("right: red")).count == 1
    assert cells.pair_steps(bench, "ppmi", row, columns.index("right: old")) == [
        "0: old never stands within 2 tokens to the right of wine"
    ]


@pytest.mark.parametrize("name", ["context", "svd"])
def test_patterns_explanations_and_halves_use_every_block(name, monkeypatch):
    bench = Workbench(from_texts(random_texts(2, 60)), word_order=0.7, weighting="ppmi", dims=5, metric="cosine")
    vector = space(bench, name).vector(row_of(bench, "w1"))
    assert pattern_vector(bench, name, "w1|w1") == pytest.approx(vector)
    explained = engine.explain(bench, "w1", "w2", name)
    assert sum(each.contribution for each in explained.contributions) == pytest.approx(explained.score)
    vector = space(bench, "context").vector(row_of(bench, "w1"))
    everything = halves.Halves(bench.corpus.offsets, np.full((len(bench.corpus), 3), 255, np.uint8), False)
    monkeypatch.setattr(halves, "halves", lambda _: everything)
    found = occurring(bench, "w1")
    whole = halves.from_places(bench, found.starts, found.lengths)
    assert whole.values[:, 0] == pytest.approx(vector[whole.columns])
    assert whole.lengths[0] == pytest.approx(np.linalg.norm(vector))


@pytest.mark.parametrize("stored", [0, 0.7])
def test_an_index_answers_with_and_without_word_order(stored, tmp_path):
    corpus, settings = from_texts(random_texts(3, 60)), {"weighting": "ppmi", "dims": 5}
    saved = build_index(corpus, tmp_path / "a.wk", {}, {**settings, "word_order": stored})
    for weight in (0, 0.7):
        for name in ("context", "svd"):
            ours, direct = (
                engine.neighbours(Workbench(each, word_order=weight, **settings), "w1", name)
                for each in (saved, corpus)
            )
            assert [asdict(each) for each in ours] == [pytest.approx(asdict(each)) for each in direct]


def test_a_table_of_counts_has_no_word_order():
    assert engine.matrix(Workbench(example("cherry"), word_order=1), "ppmi").columns == ["pie", "data", "computer"]
