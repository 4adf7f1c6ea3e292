from rich.cells import cell_len
from textual import events
from workbench_driver import DOCUMENTS, workbench


async def test_clicks_choose_tabs_and_rows():
    async with workbench() as screen:
        screen.click(10, 9)
        assert "cos(猫, 老鼠)" in await screen.settle()
        screen.click(screen.lines[1].index("IDF"), 1)
        assert "smooth IDF" in await screen.settle()


async def test_a_click_acts_before_the_keys_that_follow_it():
    async with workbench() as screen:
        screen.click(10, 9)
        assert "Neighbours of “老鼠”" in await screen.press("enter")


async def test_a_click_waits_for_the_keys_before_it():
    async with workbench() as screen:
        screen.send("鱼", "up", "enter")  # the arrow waits for the neighbours of 鱼
        screen.click(screen.lines[1].index("IDF"), 1)
        text = await screen.settle()
        assert "smooth IDF" in text and "▏水 ▕" in text


async def test_clicks_step_the_window_and_answer_a_dialog():
    async with workbench(example="pets-en") as screen:
        screen.click(cell_len(screen.lines[2].partition("▶")[0]), 2)
        assert "◀ 3 ▶" in await screen.settle()
        await screen.press("ctrl+o")
        screen.click(10, next(y for y, line in enumerate(screen.lines) if "village" in line))
        assert "Wordkin village" in await screen.settle()


async def test_hints_views_dials_and_column_heads_take_a_click():
    async with workbench() as screen:
        assert "F7 PPMI" in await screen.click_on("counts")
        assert "Collocates of “猫”" in await screen.click_on("collocates")
        assert "actions and settings" in await screen.click_on("menu")
        assert "actions and settings" not in await screen.click_on("cancel")
        assert "◀ 1 ▶" in await screen.click_on("←")
        await screen.click_on("windows")
        assert "◀ 5 ▶" in await screen.click_on("window 5")
        await screen.press("f4", "ctrl+n")
        assert "by BM25" in await screen.click_on("BM25")
        await screen.press("f6")
        assert "dims ◀ 3 ▶ F8" in await screen.click_on("F8")
        await screen.press(*DOCUMENTS)
        await screen.click_on("add, edit")
        assert "muted" in await screen.click_on("Mute")


async def test_a_double_click_follows_the_row():
    async with workbench() as screen:
        assert "Neighbours of “老鼠”" in await screen.click_on(".5774", times=2)


async def test_the_wheel_scrolls_the_pane_under_it():
    async with workbench() as screen:
        screen.app.post_message(events.MouseScrollDown(None, 70, 8, 0, 0, 0, False, False, False))
        text = await screen.settle()
        assert "4 of 29" in text and "▶ 4 狗" in screen.text.splitlines()[8]


async def test_a_click_on_a_cell_explains_it():
    async with workbench() as screen:
        screen.click(cell_len(screen.lines[6].partition("会")[0]) + 1, 9)
        assert "count(老鼠, 会) = 1" in await screen.settle()
