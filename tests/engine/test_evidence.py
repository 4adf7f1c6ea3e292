import re

import numpy as np
import pytest
from pytest import approx
from reference import documents_of, random_settings, random_texts

from wordkin import engine
from wordkin.corpus import InputError, example, from_texts, load
from wordkin.engine import Workbench
from wordkin.engine.analyses import concordance
from wordkin.engine.analyses.explain import coordinate
from wordkin.engine.formulas import ppmi, svd
from wordkin.engine.numeric import viewport
from wordkin.engine.pipeline import matrices, occurrences, spaces
from wordkin.engine.pipeline.vocabulary import row_of, vocabulary
from wordkin.engine.worked import cells, scores


def worked_out(formula):
    """Evaluate a formula as a reader with a calculator would."""
    for shown, meant in (("×", "*"), ("−", "-"), ("^", "**"), ("²", "**2"), ("log₂", "log2"), ("log₁₀", "log10")):
        formula = formula.replace(shown, meant)
    formula = re.sub(r"(√|ln )([\d.]+)", r"\1(\2)", formula).replace("√", "sqrt")
    formula = re.sub(r"(?<![a-z\d])([\d.]+) ?(?=\(|ln)", r"\1*", formula)
    return eval(formula, {"ln": np.log, "log2": np.log2, "log10": np.log10, "sqrt": np.sqrt})


def assert_true(step):
    _, formula, result = step.split(" = ")
    assert worked_out(formula) == approx(float(result), rel=2e-3, abs=2e-3), step


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("space", ["context", "svd", "document"])
def test_contributions_sum_to_the_score_in_the_list(seed, space):
    bench = Workbench(from_texts(random_texts(seed, 60)), **random_settings(seed))
    a, b, c = (vocabulary(bench).words[row] for row in np.flatnonzero(spaces.space(bench, space).lengths)[:3])
    for query in (a, f"{a} - {b} + {c}"):
        for each in engine.neighbours(bench, query, space, 4):
            whole, top = (engine.explain(bench, query, each.word, space, n) for n in (None, 2))
            parts = [part.contribution for part in whole.contributions]
            assert (sum(parts), whole.score) == approx((each.score, each.score), abs=1e-10)
            assert np.round(parts, 9).tolist() == sorted(np.round(parts, 9), reverse=True)
            assert sum(part.contribution for part in top.contributions) + top.remainder == approx(each.score)


def test_the_identity_is_exact_when_the_svd_is_approximate(monkeypatch):
    monkeypatch.setattr(svd, "EXACT_UP_TO", 0)
    monkeypatch.setattr(ppmi, "SINGLE_FROM", 0)
    bench = Workbench(from_texts(random_texts(0, 3000, 1200, 20)), preset="tuned", min_count=1, dims=20)
    for each in engine.neighbours(bench, "w7", "svd"):
        parts = engine.explain(bench, "w7", each.word, "svd").contributions
        assert sum(part.contribution for part in parts) == approx(each.score, abs=1e-12)


def test_a_coordinate_splits_by_context(pets):
    parts = coordinate(pets, row_of(pets, "猫"), 1, None).contributions
    assert sum(part.contribution for part in parts) == approx(engine.matrix(pets, "vectors").values[0, 1])


@pytest.mark.parametrize("seed", range(12))
def test_the_sentences_of_a_cell_add_up_to_its_count(seed):
    bench = Workbench(from_texts(random_texts(seed, 20, 8)), **random_settings(seed))
    counts = engine.matrix(bench, "cooccurrence")
    for (i, j), count in np.ndenumerate(counts.values.toarray()):
        word, context = counts.rows[i], counts.columns[j]
        found = concordance.sentences(bench, occurrences.meetings(bench, word, context))
        assert sum(each.weight for each in found) == approx(count)
        for each in found[:3]:
            marked = {role: text for text, role in each.parts}
            assert (marked["word"], marked["context"]) == (word, context)
            assert "".join(text for text, _ in each.parts).strip() == bench.corpus.text(each.doc - 1)


@pytest.mark.parametrize("seed", range(12))
def test_every_formula_shown_can_be_checked_by_hand(seed):
    bench = Workbench(from_texts(random_texts(seed, 60)), **random_settings(seed))
    word, document = "w2", engine.search(bench, "w2")[0].doc - 1
    steps = [*scores.document_steps(bench, "tfidf", document, word)[:3]]
    steps += scores.scoring_steps(bench, "bm25", document, word)[:1]
    steps += [scores.collocate_steps(engine.collocates(bench, word, m)[0], m)[0] for m in ("logdice", "pmi", "t", "g2")]
    other = engine.neighbours(bench, word)[0].word
    steps.append(scores.score_steps(engine.explain(bench, word, other))[0])
    context = engine.explain(bench.using(weighting="ppmi"), word, word).contributions[0].column
    steps.append(cells.pair_steps(bench, "ppmi", row_of(bench, word), context)[0])
    reduced = bench.using(dims=9, metric="euclidean")
    nearest = engine.neighbours(reduced, word, "svd")[0].word
    for explained in (engine.explain(bench, word, other), engine.explain(reduced, word, nearest, "svd")):
        steps += [scores.term_step(explained, term).replace(": ", " = ") for term in explained.contributions]
    for step in steps:
        assert_true(step)


@pytest.mark.parametrize(
    ("word", "context", "settings", "expected"),
    [
        ("猫", "数据", {}, "猫 and 数据 never share a document"),
        ("猫", "鱼", {}, "outside the window of 猫: at its nearest it is 3 tokens away, so window 3 would reach it"),
        ("猫", "喜欢", {"side": "left"}, "never on its left"),
        ("猫", "猫", {}, "never occurs twice"),
        ("猫", "狗", {"shift": 20}, "PPMI clipped"),
    ],
)
def test_a_zero_says_which_kind_it_is(pets, word, context, settings, expected):
    step = cells.pair_steps(pets.using(**settings), "ppmi", row_of(pets, word), row_of(pets, context))[0]
    assert step.startswith("0: ") and expected in step


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"min_count": 2}, "--min-count 2"), ({"max_words": 3}, "--max-words 3"), ({"stop_words": ["家"]}, "stop word")],
)
def test_a_trimmed_word_names_the_setting(pets, settings, cause):
    with pytest.raises(InputError, match=cause):
        engine.neighbours(pets.using(**settings), "家")


def test_rare_words_stay_searchable(pets):
    assert [hit.doc for hit in engine.search(pets.using(min_count=9), "家")] == [12]


def test_views_that_need_running_text_say_so():
    for view in (engine.concordance, engine.collocates):
        with pytest.raises(InputError, match="needs running text"):
            view(Workbench(example("cherry")), "cherry")


def test_the_concordance_keeps_the_original_spelling_and_line(write):
    book = write("book.txt", "The ﬁrst Cafe\u0301 — “CAFÉ” ½\n\nİ saw the\ncafé close.")
    bench = Workbench(load(book, unit="file"))
    assert [(line.word, line.source[-2:]) for line in engine.concordance(bench, "café")] == [
        ("Cafe\u0301", ":1"),
        ("CAFÉ", ":1"),
        ("café", ":4"),
    ]
    (line,) = engine.concordance(bench, "THE café")
    assert (line.left[-4:], line.word, line.right) == ("saw ", "the café", " close.")


def test_the_concordance_sorts_by_context_and_phrases_stay_in_a_document():
    bench = Workbench(from_texts(["b x c", "a x d", "c a x", "x a"]))
    assert [line.doc for line in engine.concordance(bench, "x", "left")] == [4, 2, 3, 1]
    assert [line.doc for line in engine.concordance(bench, "x", "right")] == [3, 4, 1, 2]
    assert len(engine.concordance(bench, "x x")) == 0
    assert concordance.dispersion(bench, "x").tolist() == [0, 1, 0, 0, 1, 0, 0, 0, 1, 1, 0]


def test_a_group_filter_equals_reading_only_that_group(write):
    paths = [write(f"{name}.txt", "\n".join(random_texts(seed))) for seed, name in enumerate("ab")]
    filtered, alone = Workbench(load(*paths, unit="line"), group="b"), Workbench(load(paths[1]))
    assert documents_of(filtered.corpus) == documents_of(alone.corpus)
    assert engine.neighbours(filtered, "w1", "svd") == engine.neighbours(alone, "w1", "svd")


@pytest.mark.parametrize("transposed", [False, True])
def test_browsing_agrees_with_the_dense_matrix(transposed):
    bench = Workbench(from_texts(random_texts(0, 60)), side="left")
    values, dense = matrices.sheet(bench, "ppmi", transposed).values, engine.matrix(bench, "ppmi").values.toarray()
    dense = dense.T if transposed else dense
    assert np.nan_to_num(viewport.block(values, range(3, 9), range(2, 20))) == approx(dense[3:9, 2:20])
    assert viewport.profile(values, 4).zeros == approx(np.mean(dense == 0))
    tiles = (dense[4:16, 2:22] != 0).reshape(3, 4, 4, 5).mean(axis=(1, 3))
    assert viewport.density(
        values, viewport.tile_edges(range(4, 16), 3), viewport.tile_edges(range(2, 22), 4)
    ) == approx(tiles)
    cells = list(zip(*dense.nonzero(), strict=True))
    assert [viewport.next_nonzero(values, *cell) for cell in cells] == cells[1:] + cells[:1]
    assert [viewport.next_nonzero(values, *cell, backwards=True) for cell in cells] == cells[-1:] + cells[:-1]
