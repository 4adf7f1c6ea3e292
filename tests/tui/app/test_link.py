"""The workbench under a real pseudo-terminal, as it runs over SSH."""

import base64
import re
import time

import pytest
from pseudo_terminal import DOWN, F2, F3, F4, F5, F6, RIGHT, Terminal, posix
from reference import INPUTS


def test_bytes_on_the_link(large):
    with Terminal(large, "--query", "w3", size=(120, 40)) as terminal:
        terminal.wait_for("Neighbours of “w3”")
        terminal.until_quiet(2)
        assert terminal.until_quiet(1) == b""
        for keys, shown, most in ((DOWN, "▶ 2", 2000), (RIGHT, "±w5", 15_000), ("\t", "esc back", 15_000)):
            before = len(terminal.output)
            terminal.send(keys)
            terminal.wait_for(shown)
            terminal.until_quiet()
            assert len(terminal.output) - before <= most
        terminal.wait_for("━ ●")  # the marks of stability fill in last
        terminal.until_quiet()
        for keys in (RIGHT, DOWN, RIGHT):
            terminal.send(keys)
            assert 0 < len(terminal.until_quiet()) <= 2000


def test_keys_that_arrive_together_act_in_order():
    with Terminal("--example", "pets-en") as terminal:
        terminal.wait_for("Wordkin", without=None)
        terminal.send("cax\x7fts" + RIGHT + "\x10side\rleft\r" + "\x15dogz\x7fs")
        terminal.wait_for("Neighbours of “dogs”", "◀ 3 ▶", "left side")
        terminal.send(b"\x15\xe9" + "\x15中华人民共和国成立".encode())
        terminal.wait_for("▏中华人民共和国成立")


def test_holding_an_arrow_ends_on_the_right_window(large):
    with Terminal(large, "--query", "w3", "--window", "1") as terminal:
        terminal.wait_for("Neighbours of “w3”")
        for key in [RIGHT] * 50 + ["\x1b[D"] * 10:
            terminal.send(key)
            time.sleep(1 / 30)
        terminal.wait_for("◀ 15 ▶")
        terminal.until_quiet()
        assert "◀ 15 ▶" in terminal.text and "updating" not in terminal.text


@posix
def test_escape_codes_and_brackets_stay_inert(write):
    text = (INPUTS / "markup.jsonl").read_text().replace('"text"', '"[/c]\\u001b]0;column\\u0007"')
    with Terminal(
        write("[b]\x1b]0;file\x07.jsonl", text), "--tokenizer", "whitespace", "--query", "cat", size=(140, 30)
    ) as terminal:
        terminal.wait_for("[b]\ufffd]0;file", "[/x]")
        for keys, shown in (
            (F2, "see [/x] and [sic]"),
            ("\x0c", "[/c]\ufffd]0;column"),
            (F3, "×"),
            (F4, "IDF"),
            (F6, "◆"),
        ):
            terminal.send(keys)
            terminal.wait_for(shown)
        terminal.send(F5 + "\x1b[200~[/y]\x1b]0;paste\x07\x1b[201~")
        terminal.wait_for("is not in the corpus")
        assert not re.search(rb"\x1b\]0|(file|column|paste)\x07", terminal.output)


@pytest.mark.parametrize(
    ("env", "forbidden"),
    [
        ({"TERM": "xterm", "COLORTERM": ""}, rb"[34]8;[25];"),
        ({"NO_COLOR": "1"}, rb"\x1b\[(\d+;)*([34][0-8]|9\d|10\d)[;m]"),
        ({"LC_ALL": "C", "LANG": "C"}, rb"\?\?"),
        ({"TERM": "tmux-256color"}, rb"[34]8;2;|\x1b\[>\d+u"),
    ],
)
def test_plain_terminals(env, forbidden):
    with Terminal(env=env) as terminal:
        terminal.wait_for("▶ 1 骨头 bone .6124")
        terminal.send("鱼")
        terminal.wait_for("▶ 1 水 water .7715")
        assert not re.search(forbidden, terminal.output)
        # Wherever a background is set the text colour is too, so nothing depends on a dark or light terminal.
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        assert all(cell.bg == "default" or cell.fg not in ("default", cell.bg) for cell in cells)


def test_ascii_draws_no_box_or_block_characters():
    with Terminal("--example", "pets-en", "--ascii") as terminal:
        terminal.wait_for('Neighbours of "cats"')
        for keys in (RIGHT, "\x0e\x10map\r", F2, "\x0e\x0e", F3 + "\x0e", F4, F6, "\x0e\x0e", "?", "\x10"):
            terminal.send(keys)
            assert terminal.until_quiet(0.2).isascii()
        assert terminal.output.isascii()


def test_resizing_and_a_terminal_that_is_too_small():
    with Terminal() as terminal:
        terminal.wait_for("骨头 bone .6124")
        for size in ((200, 60), (61, 17), (3, 2), (100, 10), (40, 12)):
            terminal.resize(*size)
            time.sleep(0.05)
        terminal.wait_for("too small: 40×12")
        terminal.resize(100, 30)
        terminal.wait_for("骨头 bone .6124", "^q quit")


def test_the_list_reaches_the_clipboard_through_the_terminal():
    with Terminal() as terminal:
        terminal.wait_for("骨头 bone .6124")
        terminal.send("\x19")
        terminal.wait_for("Asked the terminal to copy 29 rows")
        sent = re.search(rb"\x1b\]52;c;([^\x07]*)\x07", terminal.output)[1]
        assert base64.b64decode(sent).decode().startswith("rank\tword\tscore\ttied\n1\t骨头\t0.6123")
