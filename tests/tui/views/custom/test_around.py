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
        assert screen.rows[1:4] == [
            ["whale", "ahab", "ship", "the", "rabbit", "sea"],
            ["▶2", "3", "1", "·", "4", "·", "·"],
            ["1", "1", "·", "1", "3", "·", "·"],
        ]
        await screen.press("down")
        assert screen.rows[3][0] == "▶1"
        await screen.press("f9")
        assert screen.rows[1][0] == "the"
        await screen.press("f4")
        assert [row[0] for row in screen.rows[4:8]] == ["▶whale", "ahab", "ship", "the"]


async def test_the_textbook_matrix_underlines_the_shared_contexts():
    async with workbench() as screen:
        await screen.press("ctrl+n", *["down"] * 5)
        header = screen.app.screen._compositor.render_strips()[6]
        assert [each.text for each in header if each.style and each.style.underline] == ["喜欢", "吃", "狗"]
        assert "▶骨头" in screen.text


async def test_similar_documents_count_the_pin(write):
    path = write("sea.txt", "\n".join(TEXTS))
    async with workbench(path, tab="bow", query="whale, ship") as screen:
        await screen.press("ctrl+n", "ctrl+n")
        right = screen.rows
        head = right.index(["doc", "cosine", "ship", "shared", "words"])
        assert {row[-3] if row[-2] == "the" else row[-2] for row in right[head + 1 : head + 4]} == {"·", "1"}


async def test_axes_mark_the_pin():
    async with workbench(tab="cooccurrence", query="猫, 狗") as screen:
        await screen.press("f9")
        drawn = "\n".join(screen.lines)
        assert "two axes" in drawn
        assert drawn.count("◇") == 1


async def test_the_nearest_word_shows_a_shared_context_first(write):
    # Four lesser neighbours share "tin", which together outweighs the "gold" of the nearest.
    texts = ["cat gold", "cat tin", "lion gold", *(f"{word} {each}" for word in "abcd" for each in ("tin", word * 2))]
    path = write("metals.txt", "\n".join(texts))
    async with workbench(path, tab="cooccurrence", query="cat") as screen:
        assert screen.rows[1][2:4] == ["gold", "tin"]
        assert screen.rows[3][2:6] == ["lion", ".7071", "1", "·"]


async def test_one_cursor_goes_from_the_neighbours_into_their_cells_and_the_pin_stays_in_view():
    async with workbench(query="猫, 数据") as screen:
        assert "cos(猫, 骨头)" in await screen.press("down")
        assert "count(骨头, 狗) = 1" in await screen.press("tab", "right")
        assert "count(老鼠, 会) = 1" in await screen.press("down", "right")
        assert "◀ 2 ▶" in screen.text and "cos(猫, 老鼠)" in await screen.press("escape")
        assert "◇18 数据 data" in await screen.press("end")
        assert "[matrix]" in await screen.press("tab", "tab")
