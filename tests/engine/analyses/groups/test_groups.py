import random
from itertools import combinations
from statistics import mean

import numpy as np
import pytest

from wordkin import engine
from wordkin.corpus import load
from wordkin.corpus.base.errors import InputError
from wordkin.engine import Workbench
from wordkin.engine.analyses.groups import units
from wordkin.engine.analyses.groups.keyness import comparison
from wordkin.engine.analyses.groups.keywords import too_few_units
from wordkin.engine.analyses.groups.units import assigned_units


@pytest.fixture
def table(write):
    def make(rows, **reading):
        lines = "".join(f"{group},{text}\n" for group, text in rows)
        return Workbench(load(write("rows.csv", "team,text\n" + lines), group_column="team", **reading))

    return make


def random_rows(seed, groups, each):
    chance = random.Random(seed)
    words = ["cat", "cats", "dog", "the", "a"]
    return [(group, " ".join(chance.choices(words, k=chance.randint(2, 9)))) for group in groups * each]


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("dog", lambda words: words[0] == "dog"),
        ("cat*", lambda words: words[0].startswith("cat")),
        ('"the dog"', lambda words: words[:2] == ["the", "dog"]),
    ],
)
def test_frequency_agrees_with_a_loop_in_natural_order_with_zeros(table, query, matches):
    rows = [*random_rows(1, ["part 10", "Part 2", "part 1"], 12), ("part 3", "nothing here")]
    expected = []
    for group in ("part 1", "Part 2", "part 3", "part 10"):
        texts = [text.split() for name, text in rows if name == group]
        hits = [sum(matches(words[i:]) for i in range(len(words))) for words in texts]
        tokens = sum(map(len, texts))
        expected.append((group, tokens, sum(hits), pytest.approx(sum(hits) / tokens * 1e6), sum(map(bool, hits))))
    found = engine.frequency(table(rows).using(stop_words=["a"]), query)
    assert [(f.group, f.tokens, f.count, f.per_million, f.documents) for f in found] == expected


@pytest.mark.parametrize("seed", range(3))
def test_keywords_against_a_group_agree_with_trying_every_split(table, seed):
    rows = [*random_rows(seed, ["x", "y", "y", "z"], 3), ("z", "zebra")]
    ours, theirs = ([text.split() for name, text in rows if name == group] for group in "xy")
    found = engine.keywords(table(rows), "x", None, against="Y")
    assert {each.word for each in found} == {word for words in ours + theirs for word in words}
    for each in found:
        assert (each.count, each.elsewhere) == tuple(sum(w.count(each.word) for w in side) for side in (ours, theirs))
        assert each.documents == sum(each.word in words for words in ours)
        assert each.documents_elsewhere == sum(each.word in words for words in theirs)
        shares = [words.count(each.word) / len(words) for words in ours + theirs]
        gaps = [mean(split) - mean(shares) for split in combinations(shares, 3)]
        observed = gaps[0] if each.score > 0 else -gaps[0]
        assert each.p == pytest.approx(mean(abs(gap) >= observed - 1e-12 for gap in gaps), abs=0.05)


def test_a_word_of_one_review_is_doubted_although_its_group_has_shorter_reviews(table):
    rows = [("neg", "nbsp " * 40), *[("neg", "bad film")] * 11, *[("pos", "a good film " * 9)] * 12]
    bench = table(rows)
    bad, nbsp = engine.keywords(bench, "neg", 2)
    assert (nbsp.word, nbsp.documents, nbsp.p) == ("nbsp", 1, 1)
    assert (bad.word, bad.documents, bad.p) == ("bad", 11, 0.001)
    assert not too_few_units(comparison(bench, "neg"))


def test_files_are_shuffled_whole_however_they_are_cut(write):
    bench = Workbench(load(write("a.txt", "red fox\n" * 30), write("b.txt", "blue fox\n" * 30), unit="line"))
    assert engine.keywords(bench, "a")[0].p == 1
    assert too_few_units(comparison(bench, "a")) == "2 files are too few for p to show anything"


def test_the_sentences_of_a_row_stay_together(table):
    corpus = table(
        [("x", "It is red. It is big."), ("x", "So it is."), ("y", "Yes it is. No.")], unit="sentence"
    ).corpus
    units = assigned_units(corpus)
    assert (units.kind, units.of_document.tolist(), units.groups.tolist()) == ("row", [0, 0, 1, 2, 2], [0, 0, 1])


def test_collocates_side_by_side(table):
    rows = [("x", "red wine"), ("x", "red wine"), ("x", "dry wine"), ("y", "dry wine"), ("z", "rice wine")]
    bench = table(rows).using(group="x")

    def counts(against):
        pairs = engine.collocates_against(bench, "wine", against)
        return [(pair.word, pair.here and pair.here.count, pair.against and pair.against.count) for pair in pairs]

    assert counts("y") == [("red", 2, None), ("dry", 1, 1)]
    assert counts("") == [("red", 2, None), ("rice", None, 1), ("dry", 1, 1)]
    with pytest.raises(InputError, match="with itself"):
        counts("x")
    with pytest.raises(InputError, match="with itself"):
        engine.keywords(bench, "x", against="X")


def test_a_shuffle_adds_up_the_units_of_every_step(monkeypatch):
    monkeypatch.setattr(units, "_STEP", 3)
    shuffles, values = units.shuffle(10, 4), 2.0 ** np.arange(10)
    inside = np.unpackbits(shuffles.bits, axis=1, count=shuffles.count, bitorder="little")
    assert shuffles.sums(np.arange(10), values).tolist() == (values @ inside).tolist()
