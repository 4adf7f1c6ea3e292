"""Pastes, job control, encodings and clipboards, as terminals really offer them."""

import base64
import os
import signal

import pytest
from pseudo_terminal import F2, QUIT, Terminal
from textual.events import Paste
from workbench_driver import workbench

from wordkin.tui.app import internals

START, END = "\x1b[200~", "\x1b[201~"


def read(events):
    return [(each.text,) if isinstance(each, Paste) else each.key for each in events]


def test_a_paste_is_whole_wherever_the_reads_cut_it():
    pasted = "\x1b[01;31mcat\x1b[m\x1b[K\r\x1b[Am\x1b"
    sent = f"a{START}{pasted}{END}\x1b[A{START}b{END}"
    for size in range(1, len(sent) + 1):
        parser = internals.WholePasteParser()
        events = [event for at in range(0, len(sent), size) for event in parser.feed(sent[at : at + size])]
        assert read(events) == ["a", (pasted,), "up", ("b",)]


def test_the_keys_of_one_read_stay_together_and_in_order_with_pastes():
    first, paste, last = internals.PacketParser().feed(f"ab{START}c{END}\x1b[Ad")
    assert read([*first.keys, paste, *last.keys]) == ["a", "b", ("c",), "up", "d"]


def test_silence_ends_a_paste_that_has_no_end_marker(monkeypatch):
    parser = internals.WholePasteParser()
    assert read([*parser.feed(START + "cat"), *parser.tick()]) == []
    monkeypatch.setattr(internals, "PASTE_SILENCE", -1)
    assert read([*parser.tick(), *parser.feed("\r")]) == [("cat",), "enter"]


def test_a_paste_never_runs_as_keys_or_blocks_quitting():
    with Terminal() as terminal:
        terminal.wait_for("53 tokens")
        terminal.send(f"{START}\x1b[31m鱼\x1b[0m{END}")
        terminal.wait_for("水 water .7715")
        terminal.send(f"{F2}{START}\x1b[31mred\x1b[0m{END}{START}m{END}")
        terminal.wait_for("▏redm")
        terminal.send(START + "cat")
        terminal.until_quiet()
        terminal.send(QUIT)
        assert terminal.finish() == 0 and terminal.restored


def test_the_screen_comes_back_after_fg_and_follows_the_real_size():
    with Terminal(env={"COLUMNS": "80", "LINES": "24"}) as terminal:
        terminal.wait_for("53 tokens", "30 × 30", "quit")
        terminal.until_quiet()
        terminal.process.send_signal(signal.SIGTSTP)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.until_quiet(0.1)
        assert terminal.restored
        terminal.screen.reset()
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_for("53 tokens", "30 × 30", "quit", timeout=15)
        terminal.resize(50, 12)
        terminal.wait_for("too small: 50×12", timeout=15)


def test_chinese_is_typed_in_a_gbk_terminal():
    with Terminal(env={"PYTHONIOENCODING": "gbk"}) as terminal:
        terminal.wait_for("53 tokens")
        terminal.send("鱼".encode("gbk") + b"\x12")
        terminal.wait_for("--query", timeout=15)
        assert "--query '鱼'".encode("gbk") in terminal.output


@pytest.mark.parametrize("case", ["local", "broken", "ssh"])
def test_the_clipboard_is_claimed_only_when_the_text_is_on_it(case, write, tmp_path):
    board = tmp_path / "board"
    working = f'case "$*" in *-o*) cat "{board}";; *) cat > "{board}";; esac'
    write("bin/xclip", "#!/bin/sh\n" + ("echo no display >&2; exit 1" if case == "broken" else working)).chmod(0o755)
    env = {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "DISPLAY": "none", "WAYLAND_DISPLAY": ""}
    env |= {"SSH_CONNECTION": "", "SSH_TTY": "/dev/pts/9" if case == "ssh" else ""}
    with Terminal("--query", "鱼", env=env) as terminal:
        terminal.wait_for("水 water .7715")
        terminal.send("\x19")
        terminal.wait_for("rows to the clipboard" if case == "local" else "Asked the terminal to copy", timeout=15)
    if case == "local":
        copied = board.read_text()
    else:
        assert not board.exists() and b"no display" not in terminal.output
        copied = base64.b64decode(terminal.output.split(b"\x1b]52;c;")[1].split(b"\a")[0]).decode()
    assert "水\t0.7715" in copied


async def test_in_vs_code_the_menu_has_a_key_and_holds_the_keys_that_are_kept(monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    async with workbench() as screen:
        assert "^a menu" in screen.text and "^c quit" in screen.text
        assert "^p" not in screen.text and "^e" not in screen.text
        await screen.press("ctrl+a", "More…", "enter")
        offered = {entry.value for entry in screen.app.ui.dialog.matches}
        assert offered >= {"ctrl+e", "ctrl+f", "ctrl+g", "ctrl+k", "ctrl+q", "?", "F3", "F5", "F6", "F7"}
        await screen.press("evidence", "enter")
        assert screen.app.ui.pages
