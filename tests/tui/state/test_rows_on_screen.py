"""The workbench on a large corpus, where a step builds no matrix."""

from threading import Event

import pytest
from workbench_driver import Gate, workbench

from wordkin.corpus.base import progress
from wordkin.engine.pipeline import reduction, rows, stages
from wordkin.tui.state import idle, viewer
from wordkin.tui.views import request

PPMI = {"weighting": "ppmi", "preset": "tuned", "min_count": 1, "subsample": 0, "shift": 1, "window": 5}


@pytest.fixture
def large(monkeypatch):
    for module in (request, viewer, idle):
        monkeypatch.setattr(module, "INSTANT", 0)


def panes(screen):
    return [line for line in screen.text.split("\n") if line.startswith("│")]


async def test_a_step_builds_no_matrix_and_shows_the_same(request):
    keys = "right", "right", "tab", "right", "right"
    async with workbench(settings=PPMI) as screen:
        for key in keys:
            await screen.press(key)
        assert "zeros" in screen.text
        expected = panes(screen)
    request.getfixturevalue("large")
    async with workbench(settings=PPMI) as screen:
        for key in keys:
            await screen.press(key)
        bench = screen.app.ui.session.request.bench
        assert rows.uses_rows(bench) and not stages.association.ready(bench)
        assert panes(screen) == expected and "ppmi(" in screen.text
        assert "map ·" in await screen.press("tab", "f12", "map", "enter")


async def test_a_first_answer_is_marked_until_the_exact_one_replaces_it(large, monkeypatch):
    monkeypatch.setattr(request, "FIRST_ANSWER_FROM", 0)
    monkeypatch.setattr("wordkin.engine.analyses.words.neighbours.RESCORED", 2)
    async with workbench(settings=PPMI) as screen:
        slow = Gate(viewer.compute_exact, "neighbours")
        monkeypatch.setattr(viewer, "compute_exact", slow)
        screen.send("right", "right", "right")
        await screen.settle(lambda text: "not yet exact" in text and "◀ 8 ▶" in text, timeout=5)
        assert screen.app.ui.session.view.pane.count == 2
        slow.opened.set()
        assert "not yet exact" not in await screen.settle()
        assert screen.app.ui.session.view.pane.count > 2


async def test_the_svd_is_prepared_while_the_neighbours_are_read_but_not_again_for_each_step(large, monkeypatch):
    monkeypatch.setattr(idle, "GUESS_FROM", 0)
    async with workbench(settings=PPMI) as screen:
        session = screen.app.ui.session
        assert reduction.decomposition.ready(session.request.bench)
        await screen.press("right")
        assert not reduction.decomposition.ready(session.request.bench)


@pytest.mark.parametrize(("keys", "goes_on"), [(["f6"], True), (["f4"], False), (["right"], False), (["水"], False)])
async def test_only_the_svd_tab_lets_the_preparing_go_on(large, monkeypatch, keys, goes_on):
    monkeypatch.setattr(idle, "GUESS_FROM", 0)
    compute, begun, pressed, finished = reduction.decomposition.compute, Event(), Event(), []

    def slow(bench):
        if not begun.is_set():
            begun.set()
            pressed.wait(5)
            progress.report("SVD", 0, 1)
            finished.append(True)
        return compute(bench)

    async with workbench(settings=PPMI, tab="idf") as screen:
        monkeypatch.setattr(reduction.decomposition, "compute", slow)
        screen.send("f5")
        await screen.settle(lambda _: begun.is_set(), timeout=5)
        before = screen.app.ui.session.request
        screen.send(*keys)
        await screen.settle(lambda _: screen.app.ui.session.request is not before, timeout=5)
        pressed.set()
        await screen.settle()
    assert bool(finished) == goes_on
