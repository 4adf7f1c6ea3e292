"""The reference figures of docs/formulas.md, which were worked out with dense loops."""

import numpy as np
import pytest
from pytest import approx

from wordkin.corpus import example, from_texts
from wordkin.engine import Workbench, explain, matrix, neighbours, search, terms
from wordkin.engine.analyses.words.neighbours import overlap
from wordkin.engine.analyses.words.projection import share_saturated
from wordkin.engine.pipeline import reduction
from wordkin.engine.pipeline.query import parse_query


def listed(found):
    return ", ".join(f"{each.word} {f'{each.score:.4f}'[1:]}" for each in found)


def cell(labelled, row, column):
    return labelled.values[labelled.rows.index(row), labelled.columns.index(column)]


def test_sizes_and_zeros(pets):
    assert (len(pets.corpus), pets.corpus.size, len(pets.corpus.words)) == (12, 53, 30)
    bag, counts = matrix(pets, "bow").values, matrix(pets, "cooccurrence").values
    assert (bag.nnz, bag.shape) == (52, (12, 30))
    assert (counts.nnz, counts.shape, counts.sum()) == (124, (30, 30), 140)
    assert cell(matrix(pets, "ppmi"), "猫", "吃") == approx(1.3581, abs=5e-5)


def test_idf(pets):
    smooth, classic = ({term.word: term for term in terms(pets.using(idf=kind))} for kind in ("smooth", "classic"))
    found = [(smooth[word].df, round(smooth[word].idf, 4)) for word in ("和", "的", "喜欢", "狗")]
    assert found == [(1, 2.8718), (2, 2.4663), (3, 2.1787), (4, 1.9555)]
    assert [round(classic[word].idf, 4) for word in ("和", "狗")] == [2.4849, 1.0986]
    assert [round(each["和"].idf / each["狗"].idf, 2) for each in (smooth, classic)] == [1.47, 2.26]


@pytest.mark.parametrize(
    ("scoring", "scores"), [("count", [1, 1, 1]), ("tf", [0.25, 0.25, 0.2]), ("tfidf", [0.5447, 0.5447, 0.4357])]
)
def test_search(pets, scoring, scores):
    hits = search(pets, "数据", scoring)
    assert [(hit.doc, round(hit.score, 4)) for hit in hits] == list(zip([4, 5, 8], scores, strict=True))


def test_singular_values_and_energy(pets):
    two, ten = reduction.decomposition(pets), reduction.decomposition(pets.using(dims=10))
    assert ten.values[:3] == approx([7.8265, 7.3538, 6.5704], abs=5e-5)
    assert (two.energies.sum(), ten.energies.sum()) == approx((0.266, 0.725), abs=5e-4)
    vectors = reduction.vectors(pets)
    assert (vectors[:, 0] > 0).all() and (vectors[:, 1] < 0).any()
    assert share_saturated(vectors) == approx(0.41, abs=0.005)


def test_edited_corpora(pets):
    texts = [pets.corpus.text(i) for i in range(12)]
    scores = [explain(Workbench(from_texts(texts + ["猫 讨厌 水"] * n)), "猫", "水").score for n in range(3)]
    assert scores == approx([0, 0.1179, 0.2760], abs=5e-5)
    without = Workbench(from_texts(texts[:1] + texts[2:]), window=1)
    assert explain(without, "猫", "狗").score == approx(0.5164, abs=5e-5)


@pytest.mark.parametrize(
    ("word", "window", "expected"),
    [
        ("猫", 1, "狗 .7071, 计算机 .5774, 吃 .4714, 看 .4082, 抓 .4082"),
        ("猫", 2, "骨头 .6124, 老鼠 .5774, 看 .4714, 狗 .4364, 吃 .4330"),
        ("猫", 3, "骨头 .4714, 吃 .4714, 会 .4082, 喜欢 .4020, 老鼠 .3849"),
        ("猫", 5, "狗 .5534, 都 .5394, 和 .5394, 骨头 .5025, 宠物 .4388"),
        ("猫", 25, "狗 .5534, 都 .5394, 和 .5394, 骨头 .5025, 宠物 .4388"),
        ("狗", 2, "骨头 .5345, 的 .4725, 猫 .4364, 都 .4009, 家 .3780"),
        ("数据", 2, "计算机 .6396, 的 .4264, 很快 .4264, 处理 .4264, 原料 .4264"),
        ("鱼", 2, "水 .7715, 骨头 .4082, 在 .4082, 猫 .3333, 里 .3086"),
    ],
)
def test_neighbours_by_counts(pets, word, window, expected):
    assert listed(neighbours(pets.using(window=window), word, top=5)) == expected


@pytest.mark.parametrize(
    ("word", "expected", "overlaps"),
    [
        ("猫", "狗 .0946, 看 .2801, 抓 .2924, 老鼠 .3035, 家 .3727", [3, 3]),
        ("狗", "猫 .0946, 看 .2104, 老鼠 .2263, 家 .2821, 抓 .3085", [2, 3]),
        ("数据", "处理 .0778, 程序 .1124, 骨头 .1386, 都 .1941, 的 .2307", [2, 3]),
        ("鱼", "在 .3873, 生活 .3941, 里 .4029, 有 .4570, 水 .5404", [3, 4]),
    ],
)
def test_neighbours_in_two_dimensions(pets, word, expected, overlaps):
    assert listed(neighbours(pets, word, "svd", 5)) == expected
    assert [len(overlap(pets.using(dims=dims), parse_query(pets, word))) for dims in (2, 10)] == overlaps


def test_ties_are_marked(pets):
    assert [each.tied for each in neighbours(pets, "鱼", top=4)] == [False, True, True, False]


def test_cherry():
    assert listed(neighbours(Workbench(example("cherry")), "information")) == "digital .9963, cherry .0178"


def test_shakespeare():
    weights = matrix(Workbench(example("shakespeare")), "tfidf")
    assert weights.columns == ["battle", "good", "fool", "wit"] and weights.rows[0] == "As You Like It"
    expected = [
        [0.0740, 0, 0.2221, 0.2819],
        [0] * 4,
        [0.0187, 0.0211, 0.0036, 0.0083],
        [0.0486, 0.0442, 0.0175, 0.0221],
    ]
    assert approx(np.array(expected), abs=5e-5) == weights.values.toarray().T
