import numpy as np
import pytest
from workbench_driver import workbench

from wordkin import engine
from wordkin.corpus import load
from wordkin.corpus.edits import Draft
from wordkin.engine import Workbench
from wordkin.engine.analyses.words.neighbours import mean_overlap
from wordkin.tui.common.opening import Opening
from wordkin.tui.state.view import compute
from wordkin.tui.views.request import Request
from wordkin.tui.widgets.pane import Area
from wordkin.tui.widgets.plot_area import Board
from wordkin.tui.widgets.style import PLAIN, score


def view_of(bench, query, tab, choices=None, pin=""):
    return compute(Request(bench, Draft(bench.corpus), query, tab, choices or {}, pin=pin))


def text_of(pane, width=60):
    lines = pane.draw(Area(width=width, height=20, active=True, highlight=None, later=None))
    return "\n".join(" ".join("".join(part.text for part in line).split()) for line in lines)


@pytest.fixture
def pets():
    return Opening(()).workbench({})


async def test_the_pin_stays_through_a_step_and_says_what_it_was():
    async with workbench(query="猫, 狗") as screen:
        assert "▶ 4 狗 dog .4364" in screen.text and "cos(猫, 狗)" in screen.text
        text = await screen.press("left")
        assert ".4364 at window 2 → .7071" in text and "cos(猫, 狗)" in text
        assert "◇ 1 狗 dog .7071" in await screen.press("down", "down")


async def test_the_windows_view_takes_the_whole_width_and_the_arrows():
    async with workbench(query="猫, 狗", views=["cooccurrence.main=windows"]) as screen:
        assert "#1 .7071 #4 .4364" in screen.text and "││" not in screen.text
        assert "cos(猫, 骨头)" in await screen.press("down")


def test_a_pin_without_a_place_in_the_list_says_why(pets):
    side = view_of(pets, "猫", "cooccurrence", {"cooccurrence.main": "collocates"}, pin="数据").pane
    assert "数据 is no collocate of 猫" in side.current().detail()[0]


def test_long_documents_show_their_names_their_match_and_their_own_spacing(write):
    paths = [write(f"chesterton-{name}.txt", "filler words\n" * 4000 + "a whale, that\n") for name in ("ball", "brown")]
    bench = Workbench(load(*paths, unit="file"))
    listed = text_of(view_of(bench, "whale", "idf", {"idf.main": "search"}).pane, 70)
    assert listed.count("whale") == 2 and "ball" in listed and "brown" in listed
    assert "a whale, that" in text_of(view_of(bench, "whale", "corpus").pane)


def test_small_scores_keep_two_digits():
    assert [score(value) for value in (0.25, 0.0012, 0.000042, 0, 1e-17)] == [
        ".2500",
        ".0012",
        ".000042",
        ".0000",
        ".0000",
    ]


def test_the_mean_overlap_is_that_of_each_word_in_turn(pets):
    def top(word, space):
        return {each.word for each in engine.neighbours(pets, word, space, 5)}

    placed = ["猫", *(each.word for each in engine.neighbours(pets, "猫", "svd", None))]
    assert mean_overlap(pets).mean == pytest.approx(np.mean([len(top(w, "svd") & top(w, "context")) for w in placed]))


def test_singular_values_go_on_past_the_cut(pets):
    third = np.linalg.svd(engine.matrix(pets, "ppmi").values.toarray(), compute_uv=False)[2]
    assert f"│ {third:.4f}" in text_of(view_of(pets, "猫", "svd").pane.plot)
    row = text_of(view_of(pets, "猫", "svd", {"svd.main": "energy"}).pane).splitlines()[3]
    assert row.startswith(f"3 {third:.4f}") and row.endswith("cut")


@pytest.mark.parametrize(("turned", "expected"), [(False, "→ cat · ↑ dog"), (True, "→ 1 · ↑ 2")])
def test_the_axes_view_works_either_way_round(write, turned, expected):
    bench = Workbench(load(write("a.txt", "cat cat cat dog dog\ncat dog\nfish\n")))
    assert expected in view_of(bench, "cat", "bow", {"bow.main": "axes", "bow.transposed": turned}).pane.title


def test_labels_never_touch():
    random = np.random.default_rng(0)
    for _ in range(20):
        board = Board(30, 8, (0, 1), (0, 1))
        for _ in range(2):
            board.points([("<ab>", *random.random(2), "•", PLAIN) for _ in range(12)])
        assert not any("><" in "".join(part.text for part in line) for line in board.lines(""))
