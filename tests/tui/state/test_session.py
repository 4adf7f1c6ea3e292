import ast
from pathlib import Path

import pytest
from workbench_driver import DOCUMENTS, MUTE, Gate, workbench

from wordkin.engine.pipeline import stages
from wordkin.tui.app import keyboard
from wordkin.tui.app.internals import PacketParser
from wordkin.tui.state import bookmark, session, viewer
from wordkin.tui.state.workers import SupersededError
from wordkin.tui.views import request


async def test_windows_side_by_side_fill_in_on_a_large_corpus(monkeypatch):
    monkeypatch.setattr(request, "INSTANT", 0)
    monkeypatch.setattr(viewer, "INSTANT", 0)
    async with workbench(size=(140, 24)) as screen:
        assert "狗 dog .7071 骨头 bone .6124" in await screen.press("ctrl+n", "ctrl+n")


async def test_a_stale_view_is_marked_and_keys_answer_meanwhile(monkeypatch):
    slow = Gate(stages.whole_ppmi, "PPMI")
    async with workbench() as screen:
        monkeypatch.setattr(stages, "whole_ppmi", slow)
        screen.send("f7", "right")
        text = await screen.settle(lambda text: "PPMI 25%" in text)
        assert "updating" in text and "◀ 3 ▶" in text and "cos(" not in text
        screen.send("right")
        await screen.settle(lambda text: "◀ 4 ▶" in text)
        slow.opened.set()
        text = await screen.settle()
        assert "updating" not in text and "PPMI · 30 × 30" in text and "◀ 4 ▶" in text


@pytest.fixture
def slow_load(monkeypatch):
    gate = Gate(bookmark.open_state, "reading")
    monkeypatch.setattr(bookmark, "open_state", gate)
    monkeypatch.setattr(keyboard, "PATIENCE", 0)
    yield gate
    gate.opened.set()


async def start_loading(screen):
    screen.send("ctrl+o", "village", "enter")
    await screen.settle(lambda text: "reading 25%" in text)


@pytest.mark.parametrize("edit", ["mute", "add", "edit"])
async def test_an_edit_during_a_load_is_refused_with_the_reason(slow_load, edit):
    async with workbench(tab="corpus") as screen:
        await screen.press(*DOCUMENTS)
        await start_loading(screen)
        screen.send("f12", edit, "enter")
        await screen.settle(lambda text: "Nothing was edited" in text, timeout=5)
        assert not screen.app.ui.session.request.draft.edited
        assert "pets edited* · 49 tokens" in await screen.press("escape", "escape", *MUTE)
        assert len(slow_load.stopped) == 1


async def test_evidence_during_a_load_does_not_cancel_it(slow_load):
    async with workbench() as screen:
        await start_loading(screen)
        for key, shown in (
            ("ctrl+e", "why 猫 and 骨头"),
            ("escape", "Neighbours of “猫”"),
            ("ctrl+e", "why 猫 and 骨头"),
        ):
            screen.send(key)
            await screen.settle(lambda text, shown=shown: shown in text)
        slow_load.opened.set()
        text = await screen.settle()
        assert "Wordkin village" in text and "why 猫" not in text


async def test_work_for_an_old_window_is_stopped(monkeypatch):
    slow = Gate(stages.whole_ppmi, "PPMI")
    async with workbench() as screen:
        monkeypatch.setattr(stages, "whole_ppmi", slow)
        screen.send("f7")
        await screen.settle(lambda text: "PPMI 25%" in text)
        screen.send("right")
        try:
            await screen.settle(lambda text: slow.stopped, timeout=5)
        finally:
            slow.opened.set()
        assert [type(error) for error in slow.stopped] == [SupersededError]
        assert "PPMI · 30 × 30" in await screen.settle()


def test_only_its_own_methods_change_the_state_of_the_screen():
    def owner(node):
        if isinstance(node.value, ast.Subscript | ast.Attribute) and isinstance(node, ast.Subscript):
            return owner(node.value)
        return ast.unparse(node.value).rpartition(".")[2]

    sources = list(Path(session.__file__).parents[1].rglob("*.py"))
    assignments = [
        f"{path.name}:{node.lineno}"
        for path in sources
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute | ast.Subscript)
        and isinstance(node.ctx, ast.Store)
        and owner(node) in ("ui", "session")
    ]
    assert Path(keyboard.__file__) in sources and assignments == []


async def test_a_word_that_arrives_in_one_packet_gets_one_view(monkeypatch):
    asked = []
    compute = viewer.compute
    async with workbench(example="village") as screen:
        monkeypatch.setattr(viewer, "compute", lambda each: asked.append(each.query) or compute(each))
        for message in PacketParser().feed("\x15notamer"):
            screen.app.post_message(message)
        assert "▏notamer" in await screen.settle()
    assert set(asked) == {"notamer"}
