import random

import pytest
from reference import INPUTS, random_texts
from workbench_driver import workbench

from wordkin.tui.actions.registry import ACTIONS


async def test_typing_lists_neighbours_once_and_arrows_step_the_window():
    async with workbench() as screen:
        assert "1 水 water .7715" in await screen.press("鱼")
        text = await screen.press("backspace", "猫", "left")
        assert "◀ 1 ▶" in text and "1 狗 dog .7071 ▲3" in text and "4= 看 watch .4082 ▼1" in text
        assert "cos(猫, 狗) = 3 / (√3 × √6) = 0.7071" in text
        assert "◀ 1 ▶" in await screen.press("left")
        assert "◀ 2 ▶" in await screen.press("tab", "right", "right", "shift+right")


async def test_completions_near_spellings_and_frequent_words():
    async with workbench(example="pets-en") as screen:
        text = await screen.press("pro")
        assert all(word in text for word in ("completions", "processing 1", "programs 2"))
        assert "Neighbours of “programs”" in await screen.press("up", "enter")
        assert "▶dogs 4" in await screen.press("dgos")
        assert "frequent words" in await screen.press("ctrl+u")
        assert "longer: processing" in await screen.press("process")
        assert "Neighbours of “cats - dogs + fish”" in await screen.press("ctrl+u", "cats - dogs + fish")


async def test_enter_follows_a_neighbour():
    async with workbench() as screen:
        assert "Neighbours of “老鼠”" in await screen.press("down", "enter")


KEYS = [
    *{action.key: 0 for action in ACTIONS if action.key not in ("ctrl+d", "")},
    *["up", "down", "left", "right", "enter", "tab", "escape"] * 4,
    *("backspace", "home", "end", "pagedown", "f1", "f7", "f8", "f9", "ctrl+u", "ctrl+p", "ctrl+e", "ctrl+n", ">"),
    *("猫", "cat", "w1", "good", " ", "#2", "0", "[/x]", "\\"),
]


@pytest.mark.parametrize("seed", range(8))
async def test_no_sequence_of_keys_gives_a_traceback(seed, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = [write(f"{name}.txt", "\n".join(random_texts(i))) for i, name in enumerate("ab")]
    chance = random.Random(seed)
    openings = [((), "pets"), ((), "shakespeare"), (files, ""), ((INPUTS / "word-list.txt",), "")]
    sources, example = openings[seed % 4]
    async with workbench(*sources, example=example, size=chance.choice([(80, 24), (60, 16), (130, 40)])) as screen:
        for _ in range(30):
            screen.send(*chance.choices(KEYS, k=chance.randint(1, 6)))
            if chance.random() < 0.3:
                screen.click(chance.randrange(60), chance.randrange(16))
            text = await screen.settle()
            if not screen.app.is_running:
                break
            assert "Wordkin" in text and "updating" not in text
        assert not screen.app.return_code
