from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkin.corpus import from_texts
from wordkin.corpus.files.wordlists import read_stop_words
from wordkin.engine import Workbench, concordance, terms
from wordkin.engine.output.index import build_index

TEXTS = ["New York has a new well-known park", "it is new", "york is well"]


def counts(bench):
    return {term.word: term.count for term in terms(bench)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("new york", {"new york"}),
        ("the\r\nnew  york\r\nof course", {"the", "new york", "of course"}),
        ("['new york', 'the']", {"new york", "the"}),
        ('["new york", "the"]', {"new york", "the"}),
        ("the a", {"the", "a"}),
        ('cat dog fish hen "new york"', {"cat", "dog", "fish", "hen", "new york"}),
        ("的 是\n了", {"的", "是", "了"}),
    ],
)
def test_a_stop_list_may_hold_phrases(write, text, expected):
    assert read_stop_words(str(write("stop.txt", text))) == expected


def test_a_phrase_is_stopped_only_where_it_stands_and_keeps_its_concordance(tmp_path):
    plain = Workbench(from_texts(TEXTS))
    assert counts(plain)["new"] == 3
    stop = ["New York", "well-known", "a"]
    saved = Workbench(build_index(plain.whole, tmp_path / "a.wk", {}, {"stop_words": stop}))
    for bench in (plain.using(stop_words=stop), saved):
        assert counts(bench) == {"new": 2, "is": 2, "has": 1, "park": 1, "it": 1, "york": 1, "well": 1}
        assert len(concordance(bench, "new york")) == 1


@given(st.lists(st.text("abc", min_size=1, max_size=6), min_size=1, max_size=4))
def test_stop_phrases_against_a_loop(documents):
    expected = Counter("z")
    for text in documents:
        starts = [(i, phrase) for phrase in ("ab", "bcb") for i in range(len(text)) if text.startswith(phrase, i)]
        gone = {i + step for i, phrase in starts for step in range(len(phrase))}
        expected.update(letter for i, letter in enumerate(text) if i not in gone)
    corpus = from_texts([*map(" ".join, documents), "z"])
    assert counts(Workbench(corpus, stop_words=["a b", "b c b"])) == expected


def test_traditional_chinese_meets_the_stop_list_unless_an_older_index_stored_it():
    corpus = from_texts(["他們 對 這個 問題 看 著"])
    assert set(counts(Workbench(corpus, stop_words="chinese"))) == {"問題", "看"}
    old = replace(corpus, reading=replace(corpus.reading, token_rules=1), presets={"stop_words": ["他们"]})
    assert "他們" in counts(Workbench(old))


def test_elided_stop_words():
    bench = Workbench(from_texts(["l'eau c'est dogs d'or"]), stop_words=["l'", "c'est", "dogs'", "d"])
    assert set(counts(bench)) == {"eau", "dogs", "or"}
