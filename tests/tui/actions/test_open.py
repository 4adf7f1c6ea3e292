import json
import os
import sys

import pytest
from textual import events
from workbench_driver import workbench

from wordkin.corpus import example, from_texts
from wordkin.corpus.edits import Draft
from wordkin.tui.state import memory

PAD = ("ctrl+o", "enter")


async def paste(screen, text):
    screen.app.post_message(events.Paste(text))
    return await screen.settle()


def documents(screen):
    corpus = screen.app.ui.session.request.bench.corpus
    return [corpus.text(number) for number in range(len(corpus))]


def drop(screen):
    """The system frees a dead process's locks, and leaves its files."""
    files = {path: path.read_bytes() for path in memory.folder().glob("edits-*.json")}
    screen.app.ui.journal.close(keep_edits=False)
    for path, content in files.items():
        path.write_bytes(content)


async def test_paths_are_completed_and_come_back_as_recent_from_any_folder(write, tmp_path, monkeypatch):
    write("novels/Emma.txt", "emma was clever")
    write("novels/Emily.txt", "emily was not\nshe was shy")
    monkeypatch.chdir(tmp_path)
    async with workbench() as screen:
        assert "here novels" in await screen.press("ctrl+o")
        assert f"› novels{os.sep}Em " in await screen.press("nov", "tab", "e", "tab")
        assert "Wordkin Emily.txt" in await screen.press("i", "enter")
        await screen.press("ctrl+u", "shy", "f4", "ctrl+o", "shakespeare", "enter")
        assert screen.app.ui.tab == "bow"
        screen.app.ui.journal.close(keep_edits=False)
    monkeypatch.chdir(tmp_path / "novels")
    async with workbench() as screen:
        assert "recent Emily.txt shy" in await screen.press("ctrl+o")
        assert "Wordkin Emily.txt" in await screen.press("down", "enter")
        assert (screen.app.ui.tab, screen.app.ui.session.request.query) == ("idf", "shy")


async def test_the_pad_shows_the_words_that_its_corpus_will_have():
    async with workbench() as screen:
        assert "Type or paste a sentence first" in await screen.press(*PAD, "enter")
        text = await screen.press("猫 吃 鱼 和 肉", "enter", "狗喜欢骨头", "enter", "!!", "enter")
        assert "狗 · 喜欢 · 骨头" in text and "has no words" in text
        assert "2 documents · 8 tokens" in await screen.press("escape", *PAD)
        await screen.press("enter")
        assert " ".join(screen.app.ui.session.request.bench.corpus.words) == "猫 吃 鱼 和 肉 狗 喜欢 骨头"


async def test_three_pasted_lines_are_three_documents_whatever_they_look_like():
    lines = ["name,text,age", "tom,a cat,3", "rex,a dog,5"]
    async with workbench() as screen:
        await screen.press("ctrl+o")
        assert "3 documents" in await paste(screen, "\r\n\r\n".join(lines))
        await screen.press("enter")
        assert documents(screen) == lines
        await screen.press(*PAD)
        assert "The pad holds 200 lines" in await paste(screen, "word\n" * 201)
        await screen.press("escape", "ctrl+u")
        await paste(screen, "a\ncat")
        assert screen.app.ui.editor.text == "a cat"


def test_chinese_added_without_spaces_is_segmented_and_spaces_are_kept():
    draft = Draft(example("pets"))
    assert list(draft.write(12, "猫讨厌水").locate(12)[0].words) == ["猫", "讨厌", "水"]
    assert list(Draft(from_texts(["猫 很讨厌 水"])).write(1, "很讨厌！").locate(1)[0].words) == ["很讨厌"]
    assert list(draft.write(12, "猫 很讨厌 水").locate(12)[0].words) == ["猫", "很讨厌", "水"]


async def test_edits_outlive_their_run_and_are_not_offered_while_it_lasts(write, state_folder):
    path = write("a.txt", "one two\nthree four")
    async with workbench(path) as screen:
        assert "Added 2 documents" in await screen.press(*PAD, "five", "enter", "six", "enter", "tab", "enter")
        screen.app.ui.session.edit(screen.app.ui.session.request.draft.toggle_mute(0))
        await screen.press("f5")
        assert memory.abandoned() == []
        (file,) = state_folder.glob("edits-*.json")
        if sys.platform != "win32":
            assert (state_folder.stat().st_mode & 0o777, file.stat().st_mode & 0o777) == (0o700, 0o600)
        drop(screen)
    async with workbench() as screen:
        assert "before your edits to a.txt were saved" in screen.text
        assert "3 changed documents" in await screen.press("escape", "ctrl+o")
        await screen.press("down", "enter", "enter")
        assert documents(screen) == ["three four", "five", "six"]
        assert screen.app.ui.session.state.unsaved and not file.exists()
        drop(screen)
    path.write_text("another first line\nthree four")
    async with workbench() as screen:
        text = await screen.press("enter")
        assert "a.txt has changed since" in text and "2 six" in text
        await screen.press("escape", "ctrl+o", "down", "enter", "discard", "enter")
        assert memory.abandoned() == []


@pytest.mark.parametrize("content", ["", "[1]", '{"version": 1, "corpora": [{"opening": 3}]}', '{"version": 3}'])
def test_damaged_files_are_passed_over(state_folder, content):
    state_folder.mkdir()
    for name in ("recent.json", "edits-1.json"):
        (state_folder / name).write_text(content)
    assert memory.recent() == memory.abandoned() == []


async def test_an_unwritable_folder_stops_nothing(state_folder, tmp_path, monkeypatch):
    state_folder.write_text("a file is in the way")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    async with workbench() as screen:
        await screen.press(*PAD, "one two", "enter", "enter")
        assert "No spare copy" in await screen.press(*PAD, "three", "enter", "tab", "enter")
        assert documents(screen) == ["one two", "three"]


async def test_a_recent_corpus_keeps_its_settings(write, state_folder):
    settings = {"preset": "tuned", "window": 3, "stop_words": frozenset({"b"})}
    async with workbench(write("a.txt", "A b c"), reading={"keep_case": True}, settings=settings) as screen:
        screen.app.ui.journal.close(keep_edits=False)
        before = screen.app.ui.session.request.base
    assert json.loads((state_folder / "recent.json").read_text())["version"] == 2
    after = memory.recent()[0].open().request.base
    assert after.settings == before.settings and after.whole.reading.keep_case
