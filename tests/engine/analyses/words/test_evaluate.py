import numpy as np
import pytest
from pytest import approx

from wordkin import engine


@pytest.mark.parametrize("separator", ["\t", ",", " ", ";"])
def test_word_pair_ratings_agree_with_gensim(reduced, keyed, write, separator):
    random = np.random.default_rng(0)
    pairs = [(*(f"W{i}" for i in random.choice(45, 2, False)), str(random.integers(20) / 2)) for _ in range(80)]
    clean = write("clean.tsv", "\n".join(map("\t".join, pairs)))
    _, expected, missing = keyed.evaluate_word_pairs(clean)
    saved = write("saved.txt", "\r\n".join(["# ratings", *map(separator.join, [("a", "b", "mean"), *pairs])]))
    found = engine.evaluate(reduced, saved, "svd")
    assert (found.metric, found.total, found.unread) == ("spearman", 80, [])
    assert (found.score, found.coverage) == approx((expected.statistic, 1 - missing / 100), abs=1e-4)


def test_analogies_agree_with_gensim(reduced, keyed, write):
    random = np.random.default_rng(0)
    lines = [": section"]
    for number in range(300):
        a, b, c, d = (f"w{i}" for i in random.choice(40, 4, False))
        lines.append(f"{a} {b} {c} {keyed.most_similar([b, c], [a])[0][0] if number % 2 else d}")
    path = write("questions.txt", "\n".join(lines))
    score, sections = keyed.evaluate_word_analogies(path, restrict_vocab=35)
    found = engine.evaluate(reduced, path, "svd", restrict=35)
    assert (found.metric, found.used) == ("accuracy", len(sections[-1]["correct"] + sections[-1]["incorrect"]))
    assert 0.3 < found.score == approx(score)
