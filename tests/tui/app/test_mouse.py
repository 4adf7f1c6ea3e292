from workbench_driver import workbench


async def test_clicks_choose_tabs_and_rows():
    async with workbench() as screen:
        screen.click(70, 6)
        assert "cos(猫, 老鼠)" in await screen.settle()
        screen.click(screen.lines[2].index("IDF"), 2)
        assert "smooth IDF" in await screen.settle()


async def test_a_click_acts_before_the_keys_that_follow_it():
    async with workbench() as screen:
        screen.click(70, 6)
        assert "neighbours of 老鼠" in await screen.press("enter")


async def test_a_click_waits_for_the_keys_before_it():
    async with workbench() as screen:
        screen.send("鱼", "up", "enter")  # the arrow waits for the neighbours of 鱼
        screen.click(screen.lines[2].index("IDF"), 2)
        text = await screen.settle()
        assert "smooth IDF" in text and "▏水 ▕" in text


async def test_clicks_step_the_window_and_answer_a_dialog():
    async with workbench(example="pets-en") as screen:
        screen.click(screen.lines[1].index("▶"), 1)
        assert "◀ 3 ▶" in await screen.settle()
        await screen.press("ctrl+o")
        screen.click(10, next(y for y, line in enumerate(screen.lines) if "village" in line))
        assert "Wordkin village" in await screen.settle()
