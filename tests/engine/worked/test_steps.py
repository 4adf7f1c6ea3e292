import re

import numpy as np
import pytest
from pytest import approx
from reference import random_settings, random_texts

from wordkin import engine
from wordkin.corpus import from_texts
from wordkin.engine import Workbench
from wordkin.engine.analyses.documents.weights import document_steps, scoring_steps
from wordkin.engine.analyses.words.collocates import collocate_steps
from wordkin.engine.analyses.words.explain import score_steps, term_step
from wordkin.engine.pipeline.vocabulary import row_of
from wordkin.engine.worked import cells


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


@pytest.mark.parametrize("seed", range(12))
def test_every_formula_shown_can_be_checked_by_hand(seed):
    bench = Workbench(from_texts(random_texts(seed, 60)), **random_settings(seed))
    word, document = "w2", engine.search(bench, "w2")[0].doc - 1
    steps = [*document_steps(bench, "tfidf", document, word)[:3]]
    steps += scoring_steps(bench, "bm25", document, word)[:1]
    steps += [collocate_steps(engine.collocates(bench, word, m)[0], m)[0] for m in ("logdice", "pmi", "t", "g2")]
    other = engine.neighbours(bench, word)[0].word
    steps.append(score_steps(engine.explain(bench, word, other))[0])
    context = engine.explain(bench.using(weighting="ppmi"), word, word).contributions[0].column
    steps.append(cells.pair_steps(bench, "ppmi", row_of(bench, word), context)[0])
    reduced = bench.using(dims=9, metric="euclidean")
    nearest = engine.neighbours(reduced, word, "svd")[0].word
    for explained in (engine.explain(bench, word, other), engine.explain(reduced, word, nearest, "svd")):
        steps += [term_step(explained, term).replace(": ", " = ") for term in explained.contributions]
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
