from collections import Counter

import numpy as np
import pytest
import reference
from pytest import approx
from reference import random_texts
from scipy.stats import chi2_contingency

from wordkin import engine
from wordkin.corpus import from_texts, load
from wordkin.engine import Workbench
from wordkin.engine.analyses.words.collocates import collocate_steps


def g2(table):
    result = chi2_contingency(table, correction=False, lambda_="log-likelihood")
    return result.statistic * (1 if table[0][0] >= result.expected_freq[0][0] else -1)


@pytest.mark.parametrize("side", ["both", "left", "right"])
def test_collocates_agree_with_scipy_and_the_formulas(side):
    texts = random_texts(2, 80)
    words = reference.kept_words(texts)
    counts, w = reference.cooccurrence(texts, words, side=side), words.index("w2")
    frequency = Counter(" ".join(texts).split())
    bench = Workbench(from_texts(texts), side=side, decay="harmonic", min_pair_count=2)
    for measure in ("logdice", "pmi", "t", "g2"):
        expected = {}
        for c in np.flatnonzero(counts[w] >= 2):
            o, row, column, total = counts[w, c], counts[w].sum(), counts[:, c].sum(), counts.sum()
            e = row * column / total
            expected[words[c]] = {
                "logdice": 14 + np.log2(2 * o / (frequency["w2"] + frequency[words[c]])),
                "pmi": np.log2(o / e),
                "t": (o - e) / o**0.5,
                "g2": g2([[o, row - o], [column - o, total - row - column + o]]),
            }[measure]
        assert {each.word: each.score for each in engine.collocates(bench, "w2", measure, None)} == approx(expected)


def test_keywords_agree_with_scipy(write):
    ours, theirs = random_texts(1, words=30), random_texts(2, words=20)
    bench = Workbench(load(write("ours.txt", "\n".join(ours)), write("theirs.txt", "\n".join(theirs))))
    inside, outside = Counter(" ".join(ours).split()), Counter(" ".join(theirs).split())
    found = engine.keywords(bench.using(group="theirs"), "OURS", None)
    assert len(found) == len(inside + outside)
    for each in found:
        a, b = inside[each.word], outside[each.word]
        assert each.score == approx(g2([[a, b], [inside.total() - a, outside.total() - b]]))
        assert each.log_ratio == approx(np.log2((a or 0.5) / inside.total() / ((b or 0.5) / outside.total())))


@pytest.mark.parametrize("window", [1, 2, 5])
def test_logdice_divides_by_counts_in_the_text_whatever_the_window(pets, window):
    found = {each.word: each for each in engine.collocates(pets.using(window=window), "猫", top=None)}
    assert collocate_steps(found["喜欢"], "logdice")[0] == "logDice = 14 + log₂(2 × 1/(3 + 3)) = 12.4150"
    assert collocate_steps(found["和"], "logdice")[1].endswith("the query 3, this word 1")
