from workbench_driver import workbench


async def test_stop_words_toggle_from_a_list():
    async with workbench() as screen:
        text = await screen.press("ctrl+x")
        assert "29 × 29" in text and "1 老鼠" in text
        assert "is a stop word" in await screen.press("骨头")
        assert "30 × 30" in await screen.press("ctrl+x")


async def test_two_texts_or_documents():
    async with workbench(example="pets-en") as screen:
        text = await screen.press("ctrl+k", "#1", "enter", "cats like cats", "enter")
        assert "cos(first, second) = 3 / (√4 × √5) = 0.6708" in text and "cats 1 2 2" in text


async def test_actions_that_need_running_text_refuse_a_table_of_counts():
    async with workbench(example="cherry") as screen:
        assert "window" not in screen.lines[2] and "←→ window" not in screen.text
        assert "A window needs running text, and cherry is a table" in await screen.press("shift+right")
        assert "Editing needs running text" in await screen.press("ctrl+p", "add a document", "enter")
        assert "Editing needs running text" in await screen.press("escape", "ctrl+p", "save as", "enter")
