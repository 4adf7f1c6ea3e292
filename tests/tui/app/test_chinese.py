"""The workbench in Chinese, on Chinese text, where any English word is therefore the interface's."""

import re
from contextlib import suppress
from dataclasses import replace

import pytest
from workbench_driver import ADD, DOCUMENTS, MUTE, menu, workbench

from wordkin.corpus import InputError
from wordkin.corpus.base.messages import set_language
from wordkin.corpus.base.options import options_of
from wordkin.corpus.examples import EXAMPLES
from wordkin.corpus.model.settings import Reading
from wordkin.engine.pipeline.settings import Settings
from wordkin.tui.actions.registry import ACTIONS
from wordkin.tui.common import formats
from wordkin.tui.tabs import TABS

OPTIONS = [option for declared in (Settings, Reading) for option in options_of(declared).values()]
KEYS = "ctrl shift tab esc enter insert"
NOTATION = "wordkin icu idf svd ppmi pmi npmi cos log dice logdice"
FILES = "tex csv tsv json jsonl html svg pdf png txt utf ssh"
SAMPLES = "year date decade month team web file group author read readme err text good information digital english"
SAMPLES += " speaker"
# What users type is the same in every language: keys, the names of examples, and the samples in a help text.
KEPT = " ".join([KEYS, NOTATION, FILES, SAMPLES, *EXAMPLES])
CHOICES = {choice for option in OPTIONS for choice in option.choices}
ROWS = [
    "甲,猫 喜欢 吃 鱼",
    "甲,猫 喜欢 喝 水",
    "甲,猫 追 老鼠",
    "乙,狗 喜欢 吃 骨头",
    "乙,狗 追 猫",
    "乙,猫 怕 狗",
    "乙,",
]


def words_of(text):
    """Apart from flags, the names of files, and words that are cut short."""
    return set(re.findall(r"[a-z]{3,}(?![a-z…])", re.sub(r"--[a-z-]+|[a-z]+\.(svg|csv|txt)", "", text.lower())))


class Reader:
    """Presses keys, and keeps each English word with a line that shows it."""

    def __init__(self, screen):
        self.screen = screen
        self.english = {}

    async def press(self, *keys):
        for line in (await self.screen.press(*keys)).splitlines():
            self.check(line)

    def check(self, text):
        """A help text may explain the values that a flag takes, but then among Chinese words."""
        explained = CHOICES if re.search("[，；。（]", text) else set()
        self.english |= dict.fromkeys(words_of(text) - words_of(KEPT) - explained, text)


@pytest.fixture
def chinese(write, monkeypatch):
    set_language("zh")
    monkeypatch.chdir(write("宠物.csv", "\n".join(["组,正文", *ROWS * 3])).parent)
    return workbench("宠物.csv", query="猫", reading={"group_column": "组", "text_column": "正文"})


async def test_no_view_list_or_help_page_shows_english(chinese):
    async with chinese as screen:
        reader = Reader(screen)
        for tab in TABS.values():
            await reader.press(tab.key, "f1")
            await reader.press("pagedown")
            await reader.press("end")
            await reader.press("escape")
            for _ in tab.views:
                await reader.press("ctrl+n")
                await reader.press("ctrl+e")
                screen.app.ui.close_pages()
        assert not reader.english, reader.english


async def test_no_dialog_or_menu_entry_shows_english(chinese):
    async with chinese as screen:
        reader, ui = Reader(screen), screen.app.ui
        await reader.press("ctrl+p")
        for entry in ui.dialog.entries:
            for text in (entry.name, entry.value, entry.help):
                reader.check(text)
        keys = [[each.key] for each in ACTIONS if each.help and not each.scope and each.key != "ctrl+r"]
        settings = [["ctrl+p", each.label, "enter"] for each in OPTIONS if not isinstance(each.default, bool)]
        edits = [(*DOCUMENTS, *ADD), menu("edit the"), menu("save as"), (*MUTE, "ctrl+q")]
        for each in (*keys, *settings, ["ctrl+p", "停用词", "enter"], *edits):
            ui.close_dialog()
            ui.close_pages()
            await reader.press(*each)
        assert not reader.english, reader.english


async def test_the_menu_switches_the_language_and_finds_entries_in_either():
    async with workbench() as screen:
        assert "▶ window" in await screen.press("ctrl+p", "窗口")
        text = await screen.press("escape", "ctrl+p", "中文", "enter")
        assert "近邻" in text and "neighbours" not in text
        assert "▶ 窗口" in await screen.press("ctrl+p", "window")
        assert "Neighbours of “猫”" in await screen.press("escape", "ctrl+p", "english", "enter")


async def test_every_list_is_saved_the_same_in_both_languages(chinese):
    async with chinese as screen:
        request = screen.app.ui.session.request
    saved = {"en": [], "zh": []}
    for code, lists in saved.items():
        set_language(code)
        for tab in TABS.values():
            for view in tab.views:
                with suppress(InputError):
                    pane = view.compute(replace(request, tab=tab.name))
                    lists += ["".join(formats.tsv(pane.result()))] if pane.result else []
    assert saved["zh"] == saved["en"] and len(saved["en"]) > 10
