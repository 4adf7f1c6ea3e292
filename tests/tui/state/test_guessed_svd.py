from contextlib import asynccontextmanager

import numpy as np
import pytest
from pytest import approx
from reference import random_texts
from workbench_driver import Gate, workbench

from wordkin.corpus import from_texts
from wordkin.corpus.edits import Draft
from wordkin.engine import Workbench, matrix, neighbours
from wordkin.engine.analyses.words import guess
from wordkin.engine.pipeline import reduction, stages
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.vocabulary import row_of, vocabulary
from wordkin.tui.state import view, viewer
from wordkin.tui.views import request
from wordkin.tui.views.request import Request

CORPUS = from_texts(random_texts(0, 300))


def guessed(known, window, text, pinned=()):
    reduction.decomposition(known)
    return guess.guess(known.using(window=window), parse_query(known, text), pinned)


@pytest.mark.parametrize("word_order", [0, 0.5])
def test_a_guess_of_counts_is_the_new_rows_in_the_known_dimensions(word_order):
    known = Workbench(
        CORPUS, svd_of="cooccurrence", dims=5, window=3, power=1, metric="cosine", decay="linear", word_order=word_order
    )
    found = guessed(known, 4, "w1|w2")
    expected = (
        matrix(known.using(window=4, order="frequency"), "cooccurrence").values
        @ reduction.decomposition(known).contexts
    )
    others = found.ranking.items
    assert found.space.vectors[others] == approx(expected[others], rel=1e-4, abs=1e-3)
    probe = expected[row_of(known, "w1")] + expected[row_of(known, "w2")]
    cosines = expected[others] @ probe / np.linalg.norm(expected[others], axis=1) / np.linalg.norm(probe)
    assert found.ranking.scores == approx(cosines, abs=1e-5)


def test_a_guess_of_ppmi_moves_each_vector_by_the_change_in_its_row():
    known = Workbench(CORPUS, dims=5, window=3, power=0, shift=1.1, smoothing=0.75, subsample=0.02, log_base=2)
    frequencies, reduced = vocabulary(known).counts, reduction.decomposition(known)
    keep = np.minimum(1, np.sqrt(0.02 * CORPUS.size / frequencies))

    def rows(window):
        counts = matrix(known.using(window=window, order="frequency"), "cooccurrence").values.toarray() * keep
        chance = (frequencies * keep) ** 0.75 / np.sum((frequencies * keep) ** 0.75)
        return np.log2(np.maximum(1, counts / counts.sum(axis=1, keepdims=True) / chance / 1.1))

    expected = (reduced.words + (rows(2) - rows(3)) @ reduced.contexts) / reduced.values
    assert guessed(known, 2, "w1").space.vectors == approx(expected, abs=1e-5)


def test_only_the_query_its_nearest_words_and_the_pins_are_counted_and_moved(monkeypatch):
    known = Workbench(CORPUS, dims=5, window=3)
    ranked = [row_of(known, each.word) for each in neighbours(known, "w1", "svd", None)]
    monkeypatch.setattr(guess, "RESCORED", 2)
    monkeypatch.setattr(guess, "_FEWEST_MOVED", 1)
    monkeypatch.setattr(stages, "_window", None)
    moved = (guessed(known, 5, "w1", ranked[-1:]).space.vectors != reduction.vectors(known)).any(axis=1)
    assert set(np.flatnonzero(moved)) == {row_of(known, "w1"), *ranked[:2], ranked[-1]}


def test_a_step_is_first_guessed_and_then_exact(monkeypatch):
    monkeypatch.setattr(request, "GUESS_FROM", 0)
    monkeypatch.setattr(request, "INSTANT", 0)
    bench = Workbench(CORPUS, dims=5, window=3)
    known = view.compute(Request(bench, Draft(CORPUS), "w1", "svd"))
    assert known.exact
    stepped = Request(bench.using(window=4), Draft(CORPUS), "w1", "svd", before=bench, pin="w3")
    first = view.compute(stepped)
    assert not first.exact and not reduction.decomposition.ready(stepped.bench)
    assert first.pane.plot.plane.points[0] != known.pane.plot.plane.points[0]
    assert view.compute_exact(stepped).exact
    assert neighbours(stepped.bench, "w1", "svd") == neighbours(Workbench(CORPUS, dims=5, window=4), "w1", "svd")


async def test_the_exact_answer_takes_the_place_of_the_guess(monkeypatch):
    async with workbench() as screen:
        expected = await screen.press("f6", "right")
    monkeypatch.setattr(request, "GUESS_FROM", 0)
    async with workbench() as screen:
        await screen.press("f6")
        assert await screen.press("right") == expected


@asynccontextmanager
async def held_at_a_guess(monkeypatch):
    """A step in the SVD tab, whose exact answer waits for the gate."""
    monkeypatch.setattr(request, "GUESS_FROM", 0)
    async with workbench(size=(120, 30)) as screen:
        await screen.press("f6")
        gate = Gate(viewer.compute_exact, "long work")
        monkeypatch.setattr(viewer, "compute_exact", gate)
        screen.send("right")
        yield screen, gate


async def test_a_guess_is_explained_as_one(monkeypatch):
    async with held_at_a_guess(monkeypatch) as (screen, gate):
        text = await screen.settle(lambda text: "not yet exact" in text)
        assert "A guess from the SVD of window 2." in text and "within the dimensions of window 2" in text
        gate.opened.set()
        assert "A guess" not in await screen.settle()


async def test_a_word_typed_during_the_svd_is_guessed_while_that_goes_on(monkeypatch):
    async with held_at_a_guess(monkeypatch) as (screen, gate):
        await screen.settle(lambda text: "long work" in text)
        screen.send("ctrl+u", "水")
        assert "not yet exact" in await screen.settle(lambda text: "Neighbours of “水”" in text)
        gate.opened.set()
        text = await screen.settle()
        assert "Neighbours of “水”" in text and "not yet exact" not in text


async def test_an_older_exact_answer_does_not_replace_a_newer_view(monkeypatch):
    async with held_at_a_guess(monkeypatch) as (screen, gate):
        await screen.settle(lambda text: "long work" in text)
        screen.send("ctrl+u", *"qqqq")
        await screen.settle(lambda text: "qqqq" in text and "Neighbours of" not in text)
        gate.opened.set()
        assert "Neighbours of" not in await screen.settle()
