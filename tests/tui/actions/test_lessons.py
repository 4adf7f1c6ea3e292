from workbench_driver import ADD, DOCUMENTS, MUTE, workbench

from wordkin.corpus.base.messages import set_language
from wordkin.tui.actions.lessons import lessons


async def test_the_tour_sets_up_the_live_workbench_and_gives_back_what_was_open():
    async with workbench() as screen:
        await screen.press(*DOCUMENTS, *MUTE, "escape", "ctrl+g")
        for number, lesson in enumerate(lessons(), 1):
            text = await screen.press(">" if number > 1 else "enter")
            assert f"lesson {number} of {len(lessons())} · {lesson.title}" in text
            assert f"Wordkin {lesson.example} " in text and screen.app.ui.tab == lesson.tab
        await screen.press("<")
        assert "cosine is 1.0000" in (await screen.press("<")).replace(" │\n│ ", " ")
        assert "pets edited* · 49 tokens" in await screen.press("escape", "escape")


async def test_the_list_finds_a_lesson_and_one_key_shows_it_on_pets():
    async with workbench() as screen:
        assert "Lesson 2: A bag of words" in await screen.press("ctrl+g")
        text = await screen.press("same company", "enter")
        assert "0.7746" in text and "@ on pets" in text
        text = await screen.press("@")
        assert "0.7071" in text and "@ on pets-en" in text
        assert "▶ Lesson 6" in await screen.press("ctrl+g")
        assert "Wordkin pets ·" in await screen.press("down", "down", "enter")


async def test_chinese_lessons_run_on_chinese_data():
    set_language("zh")
    assert {lesson.example for lesson in lessons()} == {"pets", "apple", "alice", "shakespeare", "cherry", "deerwester"}
    async with workbench(example="tea") as screen:
        assert "12 篇文档共有 53 词次" in await screen.press("ctrl+g", "enter")
        assert "85.6%" in await screen.press("》")
        assert "0.8944" in await screen.press("ctrl+g", "negation", "enter")


async def test_a_lesson_loses_no_edits_and_replaces_no_source(write):
    mine = write("mine.txt", "one two\nthree four")
    async with workbench(mine, tab="corpus") as screen:
        await screen.press(*ADD, "my edit", "enter", "ctrl+g", "enter")
        assert "edits to pets-en are not saved" in await screen.press(*ADD, "lesson edit", "enter", ">")
        assert "modified" in await screen.press("enter", str(mine), "enter")
        assert "edits to mine.txt are not saved" in await screen.press("escape", "ctrl+q", "ctrl+q")
        await screen.press("ctrl+q")
        assert not screen.app.is_running and mine.read_text() == "one two\nthree four"


async def test_a_lesson_follows_a_change_of_language():
    async with workbench() as screen:
        await screen.press("ctrl+g", "enter")
        assert "12 篇文档共有 53 词次" in await screen.press("ctrl+p", "interface language", "enter")


async def test_following_a_lessons_advice_gives_its_number():
    async with workbench() as screen:
        assert "0.9091" in await screen.press("ctrl+g", "spot: word order", "enter")
        await screen.press("ctrl+p", "word order", "enter", "1", "enter")
        assert "= 0.9091" in await screen.press("ctrl+k", "#6", "enter", "#7", "enter")
