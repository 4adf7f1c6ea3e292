import random
import re
from collections import Counter

import numpy as np
import pytest
from pytest import approx

from wordkin.corpus import from_texts
from wordkin.corpus.base.errors import InputError
from wordkin.engine import Workbench
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.occurrences import by_word
from wordkin.engine.pipeline.places import context_counts, place_contexts, places
from wordkin.engine.pipeline.vocabulary import row_of

WORDS = ["the", "whale", "whales", "narwhale", "white", "not", "funny", "love", "loved"]
_random = random.Random(1)
TEXTS = [" ".join(_random.choices(WORDS, k=_random.randint(1, 12))) for _ in range(150)]


@pytest.fixture(scope="module", params=["scanned", "sorted by word"])
def bench(request):
    bench = Workbench(from_texts(TEXTS), window=3, decay="harmonic")
    if request.param == "sorted by word":
        by_word(bench)
    return bench


@pytest.mark.parametrize(
    ("query", "regex"),
    [
        ("whale", "whale"),
        ("Whale*", r"whale\w*"),
        ("*whale*", r"\w*whale\w*"),
        ("wh*e", r"wh\w*e"),
        ("love | loved|lovd", "love|loved"),
        ("love｜lov＊", "love|loved"),
        ('"not funny"', "not funny"),
        ("“not funny”", "not funny"),
        ("the * whale", r"the \w+ whale"),
        ("* whale *", r"\w+ whale \w+"),
        ('"the white|funny whale*"', r"the (white|funny) whale\w*"),
        ('not|"not funny"|"the whale"', "not funny|not|the whale"),
    ],
)
def test_places_are_those_of_a_plain_loop(bench, query, regex):
    expected, at = [], 0
    for words in map(str.split, TEXTS):
        for i in range(len(words)):
            if found := re.match(rf"({regex})\b", " ".join(words[i:])):
                expected.append((at + i, found[0]))
        at += len(words)
    found = places(bench, query)
    assert expected
    assert list(zip(found.starts, found.lengths, strict=True)) == [(i, len(form.split())) for i, form in expected]
    assert dict(found.forms) == Counter(form for _, form in expected)
    assert [count for _, count in found.forms] == sorted(dict(found.forms).values(), reverse=True)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ('"not funny', "not closed"),
        ("love|", "each side"),
        ("love||loved", "each side"),
        ("* *", "needs a word"),
        ('""', "holds no word"),
        ("whale.*", "not understood"),
        ("wh?le", "not understood"),
        ("wh[ai]le", "not understood"),
        ("(love|loved)", "not understood"),
        ("zebra*", "No word matches zebra"),
        ("the * whalle", "Did you mean whale"),
        ('"the whale"|not ' * 7, "more than 64"),
    ],
)
def test_what_is_not_understood_is_refused(bench, query, cause):
    with pytest.raises(InputError, match=cause):
        places(bench, query)


def test_a_word_of_the_corpus_is_itself_whatever_signs_it_holds():
    bench = Workbench(from_texts(["a* ab a|b a"], tokenizer="whitespace"))
    assert [list(places(bench, word).forms) for word in ("a*", "a|b")] == [[("a*", 1)], [("a|b", 1)]]


def test_the_contexts_of_a_set_add_up_to_the_rows_of_its_words(bench, monkeypatch):
    monkeypatch.setattr("wordkin.engine.pipeline.places._PLACES", 7)
    rows = stages.cooccurrence(bench).toarray()[[row_of(bench, "love"), row_of(bench, "loved")]]
    assert place_contexts(bench, places(bench, "lov*")).sum(axis=0) == approx(rows.sum(axis=0))
    assert context_counts(bench, "lov*") == approx(rows.sum(axis=0))


def test_the_window_of_a_phrase_starts_at_its_edges():
    bench = Workbench(from_texts(["a b not funny c", "not funny d"]), window=1)
    expected = np.zeros((2, 6))
    expected[[0, 0, 1], [row_of(bench, word) for word in "bcd"]] = 1
    assert place_contexts(bench, places(bench, "not funny")).toarray() == approx(expected)
