import math
import random
import re
from collections import Counter

import pytest

from wordkin import engine
from wordkin.corpus import InputError, example, from_texts, load
from wordkin.corpus.model import punctuation
from wordkin.engine import Workbench
from wordkin.engine.pipeline.query import parse_query

LINKS = ("of", "and", "the", "for")
FUNCTION = (*LINKS, "in")
STATES = ["The United States of America grew.", "In the UNITED  States, states differ.", "We stand united. States do."]


def random_texts(seed):
    rng = random.Random(seed)
    words = ["Red", "wine", "café", "don't", "1,000", "of", "the", "and", "in", "red wine", "wine of the café"]
    gaps = [" "] * 9 + [", ", "-", " — ", "。", "\u00a0"]
    return ["".join(rng.choice(words) + rng.choice(gaps) for _ in range(rng.randint(1, 25))) for _ in range(40)]


def by_loops(texts, least):
    """Each phrase with its count, documents and score, and each document's tokens once phrases are joined."""
    documents = [re.findall(r"1,000|[\w']+|\S", text.lower()) for text in texts]
    counts = Counter(item for items in documents for item in items if item[0].isalnum())
    size = counts.total()
    places = {}
    for number, items in enumerate(documents):
        for start in range(len(items)):
            for stop in range(start + 2, min(start + 4, len(items)) + 1):
                run = tuple(items[start:stop])
                ends_fit = all(end in counts and end not in FUNCTION for end in (run[0], run[-1]))
                if ends_fit and all(link in LINKS for link in run[1:-1]) and len(set(run)) > 1:
                    places.setdefault(run, []).append((number, start))
    rows = {}
    for run, at in places.items():
        score = math.log(len(at) * size / (counts[run[0]] * counts[run[-1]])) / -math.log(len(at) / size)
        if len(at) >= least and score >= 0:
            rows[" ".join(run)] = len(at), len({number for number, _ in at}), score
    for phrase in sorted(rows, key=lambda phrase: -rows[phrase][2]):
        run = phrase.split()
        for number, start in places[tuple(run)]:
            if documents[number][start : start + len(run)] == run:
                documents[number][start : start + len(run)] = [phrase] + ["."] * (len(run) - 1)
    return rows, [item for items in documents for item in items if item[0].isalnum()]


@pytest.mark.parametrize("seed", range(6))
def test_phrases_and_joined_tokens_are_those_of_plain_loops(seed, monkeypatch):
    monkeypatch.setattr(punctuation, "_BLOCK", 500)
    texts = random_texts(seed)
    bench = Workbench(from_texts(texts, tokenizer="words"), phrases=True, phrase_count=3, phrase_score=0)
    rows, tokens = by_loops(texts, 3)
    assert bench.corpus.words_between(0, bench.corpus.size) == tokens
    found = {each.phrase: (each.count, each.documents, each.score) for each in engine.phrases(bench, None)}
    assert len(found) > 2
    assert found == {phrase: pytest.approx(row) for phrase, row in rows.items() if phrase in tokens}


@pytest.mark.parametrize("reading", [{}, {"token_pattern": "[a-z]+"}])
def test_punctuation_is_found_where_tokens_skip_or_respell_letters(reading):
    texts = ["ﬁne ﬁsh, red wine 42", "ﬁne, ﬁsh. red wine", "ﬁne ﬁsh; red, wine"]
    found = engine.phrases(Workbench(from_texts(texts, **reading), phrase_count=2, phrase_score=0.3))
    assert {each.phrase: each.count for each in found} == {"fine fish": 2, "red wine": 2}


@pytest.fixture
def states():
    return Workbench(from_texts(STATES), phrases=True, phrase_count=2, phrase_score=0.1)


def test_a_phrase_is_one_word_in_matrices_and_queries_and_evidence_is_as_written(states):
    assert {"united states", "united", "states"} <= set(engine.matrix(states, "cooccurrence").rows)
    assert [line.word for line in engine.concordance(states, "United States")] == ["United States", "UNITED States"]
    assert [line.word for line in engine.concordance(states, "united states of")] == ["United States of"]
    assert {each.word for each in engine.collocates(states.using(window=1), "united states")} == {"the", "of", "states"}
    assert engine.similar(states, "the united states of america grew")[0].duplicate


def test_a_phrase_needs_no_quotes_in_arithmetic(states):
    assert parse_query(states, "United States - america").terms == ((1, "united states"), (-1, "america"))
    assert parse_query(states, "america united states").words == ["america", "united states"]
    assert parse_query(states, "united + states").words == ["united", "states"]


def test_a_phrase_can_be_stopped_and_stop_phrases_keep_their_evidence(states):
    words = {each.word for each in engine.terms(states.using(stop_words=["united states", "we stand"]))}
    assert not words & {"united states", "we", "stand"} and "united" in words
    stopped = states.using(stop_words=["we stand"])
    assert [line.word for line in engine.concordance(stopped, "differ")] == ["differ"]


def test_a_phrase_runs_over_a_line_end_but_not_over_an_empty_line(write):
    path = write("a.txt", "Go to New\nYork now. New York! All is new\n\nYork is old.")
    bench = Workbench(load(path, unit="file"), phrases=True, phrase_count=2)
    lines = engine.concordance(bench, "new york")
    assert [(line.word, line.right[:4]) for line in lines] == [("New York", " now"), ("New York", "! Al")]


def test_groups_share_their_phrases(write):
    paths = write("a.txt", "red wine\nred wine\ncold tea"), write("b.txt", "red wine\nhot milk")
    bench = Workbench(load(*paths, unit="line"), phrases=True, phrase_count=3, group="b")
    assert bench.corpus.words == ["red wine", "hot", "milk"]
    assert [(each.phrase, each.count) for each in engine.phrases(bench)] == [("red wine", 1)]


def test_chinese_phrases_are_typed_without_their_space():
    corpus = from_texts(["深化 改革 的 人", "要 深化 改革", "深化 ， 改革"])
    bench = Workbench(corpus, phrases=True, phrase_count=2, phrase_score=0)
    assert len(engine.concordance(bench, "深化改革")) == 2


def test_no_phrases_and_no_text_are_explained(wordkin):
    assert "--phrase-count" in wordkin("phrases", "--example", "pets").err
    assert not engine.phrases(Workbench(from_texts(["the"])))
    with pytest.raises(InputError, match="running text"):
        engine.phrases(Workbench(example("cherry")))
