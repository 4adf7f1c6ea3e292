"""Answers from rows equal those from the whole matrix."""

from unittest.mock import Mock

import numpy as np
import pytest
from reference import random_texts
from scipy.sparse import csr_array

from wordkin import engine
from wordkin.corpus import InputError, from_texts, load
from wordkin.corpus.files import index_file
from wordkin.engine import Workbench
from wordkin.engine.analyses.words import neighbours
from wordkin.engine.blocks import ppmi_matrix, ppmi_rows
from wordkin.engine.numeric import packed, sparse
from wordkin.engine.output.index import build_index
from wordkin.engine.pipeline import rows, spaces, stages
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.word_order import context_labels


def prepared_and_plain(seed=0, **settings):
    corpus = from_texts(random_texts(seed, 80))
    quick, plain = (Workbench(corpus, weighting="ppmi", **settings) for _ in range(2))
    rows.prepare(quick)
    return quick, plain


def assert_same(found, expected):
    assert found.items.tolist() == expected.items.tolist()
    assert found.scores == pytest.approx(expected.scores, abs=1e-12)


@pytest.mark.parametrize("single_from", [0, 10**6])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"decay": "linear", "subsample": 0.01, "shift": 1.1},
        {"decay": "harmonic", "smoothing": 0.75, "min_count": 3},
        {"decay": "linear", "discount": 1, "word_order": 0.7},
    ],
)
def test_rows_give_the_answers_of_the_whole_matrix(settings, single_from, monkeypatch):
    monkeypatch.setattr(ppmi_matrix, "SINGLE_FROM", single_from)
    monkeypatch.setattr(ppmi_rows, "BLOCK", 250)
    benches = prepared_and_plain(**settings)
    a, b = vocabulary(benches[0]).words[2:4]
    width = len(context_labels(benches[0]))
    for window in (1, 2, 5, 10):
        quick, plain = (bench.using(window=window) for bench in benches)
        for text in (a, f"{a} - {b}", f"{a}|{b}"):
            query = parse_query(plain, text)
            assert_same(neighbours.nearest(quick, "context", query), neighbours.nearest(plain, "context", query))
        assert engine.explain(quick, a, b).score == pytest.approx(engine.explain(plain, a, b).score)
        assert rows.count_rows(quick, [3, 0]).toarray() == pytest.approx(rows.count_rows(plain, [3, 0]).toarray())
        for down, across in (([3, 0], [5, 1, 2]), ([0, 7], [2, 5]), ([3], range(12)), ([2], [1, width - 1])):
            found, expected = (rows.context_block(each, down, np.array(across)) for each in (quick, plain))
            assert found == pytest.approx(expected)
        zeros = np.mean(engine.matrix(plain, "ppmi").values.toarray() == 0)
        assert rows.share_of_zeros(quick) == pytest.approx(zeros)
        assert rows.count_sums(quick) == pytest.approx(rows.count_sums(plain))
        assert not stages.association.ready(quick) and not stages.cooccurrence.ready(quick)
        assert stages.cooccurrence(quick).toarray() == pytest.approx(stages.cooccurrence(plain).toarray())


@pytest.mark.parametrize("change", [{"side": "left"}, {"window": 11}, {"weighting": "count"}, {"shift": 1.1}])
def test_other_settings_take_the_whole_matrix(change):
    quick, _ = prepared_and_plain()
    assert rows.uses_rows(quick) and not rows.uses_rows(quick.using(**change))


@pytest.mark.parametrize("word_order", [0, 0.7])
def test_the_first_answer_rescores_the_closest_known_window(monkeypatch, word_order):
    monkeypatch.setattr(neighbours, "RESCORED", 4)
    quick, _ = prepared_and_plain(window=3, word_order=word_order)
    query = parse_query(quick, vocabulary(quick).words[2])
    assert neighbours.first_answer(quick, query) is None
    neighbours.nearest(quick.using(window=9), "context", query)
    before = neighbours.nearest(quick.using(window=2), "context", query).items[:4]
    first = neighbours.first_answer(quick, query)
    exact = neighbours.nearest(quick, "context", query)
    kept = np.isin(exact.items, before)
    assert first.items.tolist() == exact.items[kept].tolist()
    assert first.scores == pytest.approx(exact.scores[kept])
    assert neighbours.first_answer(quick, query) is None


@pytest.mark.parametrize("smoothing", [1.0, 0.75])
def test_a_symmetric_matrix_is_multiplied_by_the_rows_of_the_contexts(smoothing, monkeypatch):
    monkeypatch.setattr(spaces, "BLOCK_CELLS", 0)
    space = spaces.space(prepared_and_plain(smoothing=smoothing, discount=1)[1], "context")
    probe = np.zeros(len(space.lengths))
    probe[[1, 4]] = 0.6, -0.8
    assert space.cosines(probe) * space.lengths == pytest.approx(space.vectors.toarray() @ probe)


@pytest.mark.parametrize("size", [70_000, 1_100_000])
def test_packing_keeps_counts_too_large_for_a_cell(size):
    counts = [1, 127, 128, 254, 2047, 100_000]
    matrix = csr_array((counts, ([0, 0, 2, 2, 2, size - 1], [0, size - 1, 1, 2, 66_000, 5])), (size, size), np.int32)
    whole = packed.pack(list(sparse.by_blocks(matrix, lambda _, block: packed.pack_block(block), 2)))
    assert whole.rows(slice(0, size)).data.tolist() == counts
    chosen = np.array([size - 1, 1, 2])
    assert (whole.rows(chosen) != matrix[chosen]).nnz == 0
    columns = np.array([5, 66_000 - 2**16, 2])  # the second shares its low bits with a column that is left out
    block = packed.weighted_block([whole, whole], np.array([2, 0.5]), chosen, columns)
    assert block.tolist() == [[250_000, 0, 0], [0, 0, 0], [0, 0, 635]]


@pytest.fixture
def large_index(tmp_path, monkeypatch):
    corpus = from_texts([*random_texts(0, 80), "w1 " * 300])
    build_index(corpus, tmp_path / "a.wk", {}, {"weighting": "ppmi", "decay": "linear"})
    monkeypatch.setattr(index_file, "READ_WHOLE_UP_TO", 0)
    return Workbench(load(tmp_path / "a.wk")), Workbench(corpus, weighting="ppmi", decay="linear")


def test_an_index_answers_at_another_window_without_counting(large_index, monkeypatch):
    saved, plain = (bench.using(window=7) for bench in large_index)
    query = parse_query(plain, "w2")
    expected = neighbours.nearest(plain, "context", query), engine.collocates(plain, "w2"), stages.idf(plain)
    for computed in ("count_words", "count_window", "whole_ppmi", "packed_sum", "bag_blocks"):
        monkeypatch.setattr(stages, computed, None)
    assert_same(neighbours.nearest(saved, "context", query), expected[0])
    assert engine.collocates(saved, "w2") == expected[1]
    assert stages.idf(saved).tolist() == expected[2].tolist()


def test_rows_are_not_read_from_an_index_that_was_overwritten(large_index, tmp_path):
    saved = large_index[0].using(window=7)
    other = from_texts([*random_texts(1, 80), "w1 " * 300])
    build_index(other, tmp_path / "b.wk", {}, {"weighting": "ppmi", "decay": "linear"})
    (tmp_path / "a.wk").write_bytes((tmp_path / "b.wk").read_bytes())
    with pytest.raises(InputError, match="changed while it was open"):
        engine.neighbours(saved, "w3")


@pytest.mark.parametrize("smoothing", [1.0, 0.75])
def test_a_large_index_reads_only_rows_of_its_own_window(tmp_path, monkeypatch, smoothing):
    corpus, settings = from_texts(random_texts(0, 80)), {"weighting": "ppmi", "smoothing": smoothing, "discount": 1}
    build_index(corpus, tmp_path / "a.wk", {}, settings)
    monkeypatch.setattr(index_file, "READ_WHOLE_UP_TO", 0)
    monkeypatch.setattr(ppmi_rows, "BLOCK", 50)
    saved, plain = Workbench(load(tmp_path / "a.wk")), Workbench(corpus, **settings)
    for text in ("w2", "w2 - w3", "w2|w3"):
        query = parse_query(plain, text)
        assert_same(neighbours.nearest(saved, "context", query), neighbours.nearest(plain, "context", query))
    dense = stages.association(plain).matrix.toarray()
    assert rows.context_block(saved, [4, 1], np.array([6, 0, 2])) == pytest.approx(dense[[4, 1]][:, [6, 0, 2]])
    assert not stages.association.ready(saved)
    assert rows.share_of_zeros(saved) == pytest.approx(np.mean(dense == 0))


@pytest.mark.parametrize("column", [-1, 7])
def test_a_row_with_a_cell_outside_the_matrix_is_refused(column):
    with pytest.raises(InputError, match="damaged"):
        sparse.checked_rows(np.ones(2), np.array([1, column]), np.array([2]), 7)


def test_a_large_corpus_gives_the_same_neighbours_without_joining_the_columns_of_word_order(monkeypatch):
    settings = {"preset": "tuned", "min_count": 1, "shift": 1, "subsample": 0.01}
    joined, apart = (Workbench(from_texts(random_texts(3, 80)), **settings) for _ in range(2))
    expected, dense = engine.neighbours(joined, "w2"), engine.matrix(joined, "ppmi").values.toarray()
    monkeypatch.setattr(rows, "JOINED_UP_TO", 0)
    monkeypatch.setattr(stages, "_with_word_order", None)
    found = engine.neighbours(apart, "w2")
    assert [each.word for each in found] == [each.word for each in expected]
    assert [each.score for each in found] == pytest.approx([each.score for each in expected])
    assert rows.share_of_zeros(apart) == pytest.approx(np.mean(dense == 0))


def test_a_pattern_needs_no_matrix_of_word_order_again(monkeypatch):
    bench = Workbench(from_texts(random_texts(0, 300)), weighting="ppmi", word_order=0.5)
    rows.prepare(bench)
    monkeypatch.setattr(
        stages, "association", Mock(side_effect=AssertionError, ready=lambda _: False, at_hand=lambda _: False)
    )
    assert spaces.pattern_vector(bench, "context", "w1*").any()
