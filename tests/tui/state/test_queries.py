import pytest
from workbench_driver import DOCUMENTS, MUTE, menu, workbench

from wordkin.corpus import load
from wordkin.tui.state.queries import split_pin

UNDO = "ctrl+underscore"


@pytest.mark.parametrize(
    ("text", "query", "pin"),
    [
        ("猫, 水", "猫", "水"),
        ("猫，水", "猫", "水"),
        ("cat,", "cat", ""),
        ("1,000,000", "1,000,000", ""),
        ("1,000, 2,000", "1,000", "2,000"),
        ("1812,1914", "1812", "1914"),
        ("king - man + woman , queen", "king - man + woman", "queen"),
        ('"well, then"', '"well, then"', ""),
        ("charged twice, please refund", "charged twice, please refund", ""),
    ],
)
def test_a_comma_pins_a_word(text, query, pin, write):
    assert split_pin(load(write("a.txt", "猫 水 cat")), text) == (query, pin)


async def test_enter_and_a_new_tab_keep_the_word_until_the_next_is_typed():
    async with workbench() as screen:
        editor = lambda: screen.app.ui.editor.text  # noqa: E731
        assert "choose a row" in await screen.press("狗", "enter", "enter")
        assert editor() == "狗"
        await screen.press("水", "f6", "鱼")
        assert editor() == "鱼"
        await screen.press("f5", "up", "enter", "enter")
        assert editor() == "水"


async def test_esc_goes_back_to_the_same_query_tab_and_row():
    async with workbench() as screen:
        ui = screen.app.ui
        for key in ("down", "enter", "f6", "down", "down", "鱼", "f3", "f12", "simil", "enter"):
            await screen.press(key)
        assert [stop.text for stop in ui.trail] == ["猫", "老鼠", "鱼"]
        await screen.press("escape")
        assert not ui.session.request.choices.get("like")
        await screen.press("escape")
        assert (ui.editor.text, ui.tab, ui.pane.listing.cursor) == ("老鼠", "svd", 2)
        await screen.press("escape", "escape")
        assert (ui.editor.text, ui.tab, ui.item.word) == ("猫", "cooccurrence", "老鼠")


async def test_a_pin_stays_through_following_and_edits():
    async with workbench(query="猫, 狗") as screen:
        ui = screen.app.ui
        assert (ui.editor.text, ui.session.request.pinned) == ("猫, 狗", "狗")
        await screen.press("，水", *DOCUMENTS)
        await screen.press(*MUTE)
        request = ui.session.request
        assert (request.query, request.pinned) == ("猫", "水")
        assert (len(request.before.corpus), len(request.bench.corpus)) == (12, 11)
        await screen.press(UNDO, "f5", "down", "enter")
        assert ui.editor.text == "骨头, 水"
        await screen.press("home", "enter")
        assert ui.editor.text == "水, 骨头"
        await screen.press("escape")
        assert ui.item.word == "水"


async def test_one_key_undoes_edits_and_stop_words_in_order():
    async with workbench() as screen:
        session = screen.app.ui.session
        assert "muted" in await screen.press("ctrl+x", *DOCUMENTS, "f12", "mute", "enter")
        assert "edit is undone" in await screen.press("f5", UNDO)
        assert not session.request.draft.edited and session.request.base.settings.stop_words == {"骨头"}
        assert "stop words is undone: 骨头" in await screen.press(UNDO)
        assert not session.request.base.settings.stop_words
        assert "no edit or stop word" in await screen.press(UNDO)


async def test_the_trail_is_shown_and_takes_a_click():
    async with workbench(example="pets-en", size=(120, 30)) as screen:
        assert "‹ dogs ‹ cats" in await screen.press("dogs", "enter", "fish")
        screen.click(screen.lines[2].index("cats"), 2)
        assert "‹ " not in (await screen.settle()).splitlines()[2]
        assert screen.app.ui.editor.text == "cats"


async def test_a_pin_that_cannot_be_shown_is_explained():
    async with workbench(example="pets-en", size=(140, 30)) as screen:
        assert '"dgos" is not in the corpus' in await screen.press(", dgos")
        assert "Only words can be pinned" in await screen.press("enter", ", dogs fish")


@pytest.mark.parametrize("view", ["documents", "bag of words"])
async def test_letters_always_type_the_query(view):
    async with workbench(example="pets-en") as screen:
        await screen.press(*menu(view))
        await screen.press("m")
        assert screen.app.ui.session.request.query == "m" and not screen.app.ui.dialog


async def test_enter_takes_a_near_spelling_and_the_typo_leaves_no_trail():
    async with workbench(example="village") as screen:
        assert "Neighbours of “farmer”" in await screen.press("farmre", "enter")
        assert "farmre" not in [stop.text for stop in screen.app.ui.trail]
