import operator

import pytest
from workbench_driver import workbench

from wordkin.tui.actions.lessons import lessons, measure, set_up

RELATIONS = {"<": operator.lt, ">": operator.gt, "=": lambda a, b: a == pytest.approx(b)}


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.title)
def test_each_claim_is_true_of_its_corpus(lesson):
    numbers = measure(lesson, set_up(lesson))

    def value(term):
        return term if not isinstance(term, str) else term.strip("'") if term[0] == "'" else numbers[term]

    assert lesson.claims
    for left, relation, right in lesson.claims:
        assert RELATIONS[relation](value(left), value(right)), (left, relation, right, numbers)


async def test_the_tour_sets_up_the_live_workbench_and_gives_back_what_was_open():
    async with workbench() as screen:
        await screen.press("f2", "tab", "m", "enter", "escape")
        for number, lesson in enumerate(lessons(), 1):
            text = await screen.press("ctrl+g")
            assert f"lesson {number} of {len(lessons())} · {lesson.title}" in text
            assert f"Wordkin {lesson.example} " in text and screen.app.ui.tab == lesson.tab
        assert "cosine is 1.0000" in (await screen.press("<")).replace(" │\n│ ", " ")
        assert "pets edited* · 49 tokens" in await screen.press("escape", "escape")


async def test_a_lesson_loses_no_edits_and_replaces_no_source(write):
    mine = write("mine.txt", "one two\nthree four")
    async with workbench(mine, tab="corpus") as screen:
        await screen.press("tab", "a", "enter", "my edit", "enter", "ctrl+g")
        assert "edits to pets-en are not saved" in await screen.press("tab", "a", "enter", "lesson edit", "enter", ">")
        assert "modified" in await screen.press("enter", str(mine), "enter")
        assert "edits to mine.txt are not saved" in await screen.press("escape", "ctrl+q", "ctrl+q")
        await screen.press("ctrl+q")
        assert not screen.app.is_running and mine.read_text() == "one two\nthree four"
