"""A small index, built and read in parts as small beside it as those of a billion tokens are."""

import numpy as np
import pytest
from reference import random_texts
from workbench_driver import workbench

from wordkin import engine
from wordkin.corpus import from_texts, load
from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import LimitError
from wordkin.corpus.files import compressed, index_file
from wordkin.corpus.model import arrays, subset
from wordkin.engine import Workbench
from wordkin.engine.blocks import bag_of_words, distances, postings
from wordkin.engine.output.index import build_index
from wordkin.engine.pipeline import occurrences, stages
from wordkin.engine.pipeline.vocabulary import context_size
from wordkin.tui.tabs import TABS

SETTINGS = {"preset": "tuned", "word_order": 0, "min_count": 2, "dims": 4, "shift": 1, "subsample": 0.01, "by": "year"}
TEXTS = [*random_texts(0, 400, 60), "", "w1 " * 700 + "rare", *random_texts(1, 100, 90)]
QUESTIONS = [
    ("neighbours", "w2"),
    ("neighbours", "w2|w3"),
    ("concordance", "w1"),
    ("concordance", "rare|w5*"),
    ("concordance", "w2 * w0"),
    ("collocates", "w7"),
    ("frequency", "w1, w9"),
    ("search", "w3 w40"),
    ("explain", "w2", "w3"),
    ("terms",),
]


@pytest.fixture(scope="module")
def corpus():
    return from_texts(TEXTS, fields={"year": [1990 + number // 7 % 5 for number in range(len(TEXTS))]})


@pytest.fixture(scope="module")
def path(corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("large") / "a.wk"
    with pytest.MonkeyPatch.context() as patch:
        for module, name in [(postings, "SHARD"), (distances, "TASK"), (distances, "_SHARD"), (bag_of_words, "_SHARD")]:
            patch.setattr(module, name, 150)
        patch.setattr(postings, "_SHARDS", 3)
        patch.setattr(distances, "_AT_ONCE", 60)
        patch.setattr(compressed, "BLOCK", 32)
        build_index(corpus, path, {}, SETTINGS)
    return path


@pytest.fixture
def large(path, monkeypatch):
    monkeypatch.setattr(index_file, "READ_WHOLE_UP_TO", 0)
    monkeypatch.setattr(index_file, "_LONG_POSTINGS", 100)
    monkeypatch.setattr(occurrences, "_BY_POSTINGS", 500)
    monkeypatch.setattr(subset, "_COPIED", 0)
    monkeypatch.setattr(arrays, "KEPT", 0)
    return Workbench(load(path))


def rounded(rows):
    return [
        [round(cell, 9) if isinstance(cell, float) else cell for cell in row if not isinstance(cell, dict)]
        for row in rows
    ]


def test_the_counts_of_row_blocks_are_those_of_the_whole_text(large, corpus):
    plain = Workbench(corpus, **SETTINGS)
    for distance in range(1, 11):
        ours, whole = (stages.both_sides(each, distance).rows(slice(0, context_size(plain))) for each in (large, plain))
        assert whole.nnz and (ours != whole).nnz == 0
    assert stages.frequencies(large).df.tolist() == stages.frequencies(plain).df.tolist()
    assert stages.frequencies(large).lengths.tolist() == [len(text.split()) for text in TEXTS]
    for word in range(len(corpus.words)):
        assert list(large.source.tokens.places_of(word)) == np.flatnonzero(corpus.tokens == word).tolist()


@pytest.mark.parametrize(
    "chosen", [{}, {"window": 3}, {"where": "year=1991|1993"}, {"group": "1990", "where": "year!=1992"}]
)
def test_it_answers_as_its_text_does_without_holding_the_tokens_or_the_text(large, corpus, monkeypatch, chosen):
    answers = [rounded(engine.ask(large.using(**chosen), *question).rows()) for question in QUESTIONS]
    assert large.source.tokens.held is None and large.source.arrays["text"].held is None
    monkeypatch.undo()
    plain = Workbench(corpus, **SETTINGS | chosen)
    assert answers == [rounded(engine.ask(plain, *question).rows()) for question in QUESTIONS]


def test_any_part_of_an_array_is_that_of_the_whole(large, corpus):
    tokens, starts, random = large.source.tokens, large.source.arrays["passage_text"], np.random.default_rng(0)
    places = random.integers(-5, len(tokens) + 5, (50, 2))
    assert np.array_equal(tokens.take(places, mode="clip"), corpus.tokens.take(places, mode="clip"))
    assert (tokens[-1], tokens[31:65].tolist()) == (corpus.tokens[-1], corpus.tokens[31:65].tolist())
    whole = corpus.arrays["passage_text"]
    for wanted in (-1, 0, whole[32], whole[32] + 1, whole[-1], 10**9):
        for side in ("left", "right"):
            assert np.searchsorted(starts, wanted, side) == np.searchsorted(whole, wanted, side)
    assert starts.held is None


@pytest.fixture
def little_memory(large, monkeypatch):
    monkeypatch.setattr(limits, "ALWAYS_FITS", 0)
    monkeypatch.setattr(limits, "memory", lambda: 20 * large.corpus.size)


@pytest.mark.parametrize(
    "question", [("ngrams",), ("keywords", "1990"), ("similar", "#1"), ("duplicates",), ("phrases",), ("topics",)]
)
def test_what_needs_too_much_memory_is_refused_and_works_on_a_selection(large, little_memory, question):
    with pytest.raises(LimitError, match="selection of at most"):
        engine.ask(large, *question).notes()
    engine.ask(large.using(where="year=1990|1991"), *question).notes()


async def test_every_view_answers_or_says_why_not(large, little_memory, path):
    refused = 0
    async with workbench(path, query="w2") as screen:
        for tab in TABS.values():
            await screen.press(tab.key)
            for _ in tab.views:
                refused += "GB of memory" in await screen.press("ctrl+n")
    assert 3 < refused < 15


def test_the_meetings_of_two_words_come_from_their_places(large, corpus):
    plain = Workbench(corpus, **SETTINGS)
    for pair in [("w1", "w1"), ("w2", "w30"), ("w1", "rare")]:
        found, expected = (occurrences.meetings(bench, *pair) for bench in (large, plain))
        assert (found.positions.tolist(), found.offsets.tolist()) == (
            expected.positions.tolist(),
            expected.offsets.tolist(),
        )
