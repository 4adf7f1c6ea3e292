import pytest
from workbench_driver import TABS, workbench

from wordkin.tui.actions.registry import ACTIONS, key_name


async def test_help_shows_every_key_first_and_on_one_page():
    async with workbench() as screen:
        text = await screen.press("?")
        assert "Type a word" in screen.lines[4]
        assert [each.key for each in ACTIONS if each.help and not each.scope and key_name(each.key) not in text] == []


async def test_help_says_how_to_read_each_view():
    async with workbench() as screen:
        phrases = "Each occurrence", "Each row is a document", "df is", "similar rows", "The SVD replaces"
        for tab, phrase in zip(TABS, phrases, strict=True):
            assert phrase in await screen.press(tab, "?")


async def test_the_menu_lists_questions_then_actions_and_settings_and_folds_the_rest():
    async with workbench(tab="svd") as screen:
        assert "▶ Which words are used like it?" in await screen.press("ctrl+p")
        ids = [entry.id for entry in screen.app.ui.dialog.matches]
        assert "setting:dims" in ids and "setting:idf" not in ids and ids[-1] == "more"
        assert "smoothing" in await screen.press(*["pagedown"] * 5, "enter", "smoo")
        assert "Nothing matches" in await screen.press("ctrl+u", "qqq", "enter")


@pytest.mark.parametrize(
    ("typed", "view"),
    [
        ("trend", "trend"),
        ("sentences", "concordance"),
        ("词义", "senses"),
        ("synonyms", "neighbours"),
        ("趋势", "trend"),
    ],
)
async def test_the_menu_finds_a_view_by_the_words_that_people_try(typed, view):
    async with workbench(tab="idf") as screen:
        assert f"[{view}]" in await screen.press("ctrl+p", typed, "enter")
