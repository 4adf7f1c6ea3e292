import numpy as np
import pytest
from reference import random_texts
from workbench_driver import workbench

from wordkin import engine
from wordkin.corpus import from_texts
from wordkin.engine import Workbench
from wordkin.engine.analyses.words.around import telling_contexts, telling_words
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.vocabulary import vocabulary

TEXTS = ["the the the ship whale", "the the the the whale whale whale ahab", "the the the rabbit", "the the ship sea"]


def left(screen):
    """The main pane's lines, as lists of words."""
    return [line.split("│")[1].split() for line in screen.lines if line.startswith("│")]


def test_top_words_leave_out_what_every_document_holds():
    bench = Workbench(from_texts(TEXTS))
    best = telling_words(bench, 1)
    assert [vocabulary(bench).words[row] for row in best.items] == ["whale", "ahab"]
    assert best.scores == pytest.approx([3 / 8 * np.log(4 / 2), 1 / 8 * np.log(4 / 1)])


def test_contexts_come_by_what_they_add_to_the_cosines():
    bench = Workbench(from_texts(random_texts(0, 60)), weighting="ppmi", order="frequency")
    dense = engine.matrix(bench, "ppmi").values.toarray()
    units = dense / np.linalg.norm(dense, axis=1, keepdims=True)
    adds = (units[4] * units[[1, 7, 9]]).sum(axis=0)
    (found,) = telling_contexts(bench, parse_query(bench, vocabulary(bench).words[4]), [1, 7, 9])
    assert adds[found] == pytest.approx(np.sort(adds)[::-1][: np.count_nonzero(dense[4])])


async def test_documents_and_idf_open_around_the_query(write):
    path = write("sea.txt", "\n".join(TEXTS))
    async with workbench(path, tab="bow", query="whale", settings={"preset": "tuned"}) as screen:
        assert left(screen)[:3] == [
            ["whale", "ahab", "ship", "the", "rabbit", "sea"],
            ["▶2", "3", "1", "·", "4", "·", "·"],
            ["1", "1", "·", "1", "3", "·", "·"],
        ]
        await screen.press("down")
        assert left(screen)[2][0] == "▶1"
        await screen.press("ctrl+n")
        assert left(screen)[0][0] == "the"
        await screen.press("f4")
        assert [row[0] for row in left(screen)[3:7]] == ["▶whale", "ahab", "ship", "the"]


async def test_the_textbook_matrix_underlines_the_shared_contexts():
    async with workbench() as screen:
        header = screen.app.screen._compositor.render_strips()[4]
        assert [each.text for each in header if each.style and each.style.underline] == ["喜欢", "吃", "狗"]
        assert "▶骨头" in screen.text


async def test_half_a_word_leaves_the_matrix_as_it_was():
    async with workbench(views=["cooccurrence.main=around"]) as screen:
        columns = left(screen)[0]
        await screen.press("数")
        assert left(screen)[0] == columns


async def test_the_panes_share_a_cursor_and_the_pin_stays_in_view():
    async with workbench(views=["cooccurrence.main=around"], query="猫, 数据") as screen:
        view = screen.app.ui.session.view
        near = [each.word for each in engine.neighbours(view.request.bench, "猫")]
        assert [row[0].lstrip("▶◇") for row in left(screen)[1:5]] == ["猫", "数据", *near[:2]]
        await screen.press("down", "down")
        chosen = view.side.current().word
        assert [row[0] for row in left(screen) if row[0].startswith("▶")] == [f"▶{chosen}"]
        await screen.press("tab", "down")
        chosen = near[near.index(chosen) + 1]
        assert view.side.current().word == chosen
        await screen.press("f7")
        assert screen.app.ui.session.view.side.current().word == chosen
        await screen.press("ctrl+end")
        assert [row[0] for row in left(screen)[1:3]] == ["猫", "◇数据"]


async def test_similar_documents_count_the_pin(write):
    path = write("sea.txt", "\n".join(TEXTS))
    async with workbench(path, tab="bow", query="whale, ship") as screen:
        await screen.press("ctrl+l")
        right = [line.split("│")[3].split() for line in screen.lines if line.startswith("│")]
        head = right.index(["doc", "cosine", "ship", "shared", "words"])
        assert [row[-2:] for row in right[head + 1 : head + 3]] == [["·", "whale"], ["1", "whale"]]


async def test_axes_mark_the_pin():
    async with workbench(tab="cooccurrence", query="猫, 狗") as screen:
        await screen.press("ctrl+n", "ctrl+n")
        drawn = "\n".join(screen.lines)
        assert "[axes]" in drawn
        assert drawn.count("◇") == 1


async def test_the_nearest_word_shows_a_shared_context_first(write):
    # Four lesser neighbours share "tin", which together outweighs the "gold" of the nearest.
    texts = ["cat gold", "cat tin", "lion gold", *(f"{word} {each}" for word in "abcd" for each in ("tin", word * 2))]
    path = write("metals.txt", "\n".join(texts))
    async with workbench(path, tab="cooccurrence", query="cat") as screen:
        for _ in range(7):
            if "[around]" not in "".join(screen.lines):
                await screen.press("ctrl+n")
        assert left(screen)[0][:2] == ["gold", "tin"]
        assert left(screen)[2][:2] == ["▶lion", "1"]
