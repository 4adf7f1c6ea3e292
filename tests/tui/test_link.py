"""The workbench under a real pseudo-terminal, as it runs over SSH."""

import base64
import os
import re
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from pseudo_terminal import DOWN, F2, F3, F4, F5, F6, QUIT, RIGHT, WORDKIN, Terminal
from reference import INPUTS

# An SVD that never ends and never reports, so that an exit which waited for it would never come.
ENDLESS_SVD = """
from wordkin.engine.pipeline import stages
from wordkin.corpus.base import progress
import time
def endless(*_):
    time.sleep(0.2)
    progress.report("endless SVD", 1, 2)
    while True: sum(range(10000))
stages.svd = endless
from wordkin.tui.cli.main import main; main()
"""


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """240,000 tokens with Zipf's distribution, so that the corner of the matrix is full."""
    words = np.random.default_rng(0).zipf(1.2, (20_000, 12)) % 5000
    path = tmp_path_factory.mktemp("large") / "large.txt"
    path.write_text("\n".join(" ".join(f"w{word}" for word in row) for row in words.tolist()))
    return path


def test_bytes_on_the_link(large):
    with Terminal(large, "--query", "w3", size=(120, 40)) as terminal:
        terminal.wait_for("neighbours of w3")
        terminal.until_quiet(2)
        assert terminal.until_quiet(1) == b""
        for keys, shown, most in ((DOWN, "▶ 2", 2000), (RIGHT, "±w5", 15_000), ("\t", "esc back", 15_000)):
            before = len(terminal.output)
            terminal.send(keys)
            terminal.wait_for(shown)
            terminal.until_quiet()
            assert len(terminal.output) - before <= most
        for keys in (RIGHT, DOWN, RIGHT):
            terminal.send(keys)
            assert 0 < len(terminal.until_quiet()) <= 2000


def test_keys_that_arrive_together_act_in_order():
    with Terminal("--example", "pets-en") as terminal:
        terminal.wait_for("Wordkin", without=None)
        terminal.send("cax\x7fts" + RIGHT + "\x10side\rleft\r" + "\t\x1bdogz\x7fs")
        terminal.wait_for("neighbours of dogs", "◀ 3 ▶", "counts left")
        terminal.send(b"\x15\xe9" + "\x15中华人民共和国成立".encode())
        terminal.wait_for("▏中华人民共和国成立")


def test_holding_an_arrow_ends_on_the_right_window(large):
    with Terminal(large, "--query", "w3", "--window", "1") as terminal:
        terminal.wait_for("neighbours of w3")
        for key in [RIGHT] * 50 + ["\x1b[D"] * 10:
            terminal.send(key)
            time.sleep(1 / 30)
        terminal.wait_for("◀ 15 ▶")
        terminal.until_quiet()
        assert "◀ 15 ▶" in terminal.text and "updating" not in terminal.text


@pytest.mark.parametrize("ending", ["ctrl+q", "ctrl+c", "SIGTERM", "hang-up", "hang-up under nohup"])
def test_the_process_ends_in_the_middle_of_an_svd(ending):
    ignoring = ["sh", "-c", 'trap "" HUP; exec "$@"', "sh"] if "nohup" in ending else []
    with Terminal("--tab", "svd", command=[*ignoring, sys.executable, "-c", ENDLESS_SVD]) as terminal:
        terminal.wait_for("endless SVD 50%", without=None)
        if ending.startswith("hang-up"):
            terminal.hang_up()
            assert terminal.process.wait(20) in (-signal.SIGHUP, 128 + signal.SIGHUP)
            return
        if ending == "SIGTERM":
            terminal.process.terminate()
        else:
            terminal.send(QUIT if ending == "ctrl+q" else "\x03")
        assert terminal.finish() == (128 + signal.SIGTERM if ending == "SIGTERM" else 0)
        assert terminal.restored and b"Traceback" not in terminal.output


def test_a_closed_pipe_and_ctrl_c_end_a_command_quietly(large):
    done = subprocess.run(["sh", "-c", '"$@" | head -1', "sh", *WORDKIN, "terms", large], capture_output=True)
    assert (done.stdout.split(), done.stderr) == ([b"word", b"count", b"df", b"idf"], b"")
    with Terminal("neighbours", "猫", "--space", "svd", command=[sys.executable, "-c", ENDLESS_SVD]) as terminal:
        terminal.wait_for("built-in example")
        terminal.send("\x03")
        assert terminal.finish() == 130 and b"Traceback" not in terminal.output


def test_piped_text_leaves_the_keyboard_working():
    read, written = os.pipe()
    with Terminal("-", stdin=read) as terminal:
        os.write(written, b"cat eats fish\ndog eats fish\n")
        os.close(written)
        terminal.wait_for("stdin · 2 documents")
        terminal.send("dog")
        terminal.wait_for("1 cat 1.0000")
    os.close(read)


def test_escape_codes_and_brackets_stay_inert(write):
    text = (INPUTS / "markup.jsonl").read_text().replace('"text"', '"[/c]\\u001b]0;column\\u0007"')
    with Terminal(
        write("[b]\x1b]0;file\x07.jsonl", text), "--tokenizer", "whitespace", "--query", "cat", size=(140, 30)
    ) as terminal:
        terminal.wait_for("[b]\ufffd]0;file", "[/x]")
        for keys, shown in (
            (F2, "see [/x] and [sic] cat and [/"),
            ("\x0e", "[/c]\ufffd]0;column"),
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
        terminal.wait_for("▶ 1 骨头 .6124")
        terminal.send("鱼")
        terminal.wait_for("▶ 1 水 .7715")
        assert not re.search(forbidden, terminal.output)
        # Wherever a background is set the text colour is too, so nothing depends on a dark or light terminal.
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        assert all(cell.bg == "default" or cell.fg not in ("default", cell.bg) for cell in cells)


def test_ascii_draws_no_box_or_block_characters():
    with Terminal("--example", "pets-en", "--ascii") as terminal:
        terminal.wait_for("neighbours of cats")
        for keys in (RIGHT + "\tm", F2, "\x0e\x0e", F3 + "\tv" + RIGHT + "v", F4, F6, "\x0e\x0e", "?", "\x10"):
            terminal.send(keys)
            assert terminal.until_quiet(0.2).isascii()
        assert terminal.output.isascii()


def test_resizing_and_a_terminal_that_is_too_small():
    with Terminal() as terminal:
        terminal.wait_for("骨头 .6124")
        for size in ((200, 60), (61, 17), (3, 2), (100, 10), (40, 12)):
            terminal.resize(*size)
            time.sleep(0.05)
        terminal.wait_for("too small: 40×12")
        terminal.resize(100, 30)
        terminal.wait_for("骨头 .6124", "^q quit")


def test_the_list_reaches_the_clipboard_through_the_terminal():
    with Terminal() as terminal:
        terminal.wait_for("骨头 .6124")
        terminal.send("\x19")
        terminal.wait_for("Sent 29 rows")
        sent = re.search(rb"\x1b\]52;c;([^\x07]*)\x07", terminal.output)[1]
        assert base64.b64decode(sent).decode().startswith("rank\tword\tscore\ttied\n1\t骨头\t0.6123")


def test_a_bad_file_gets_one_line_and_the_terminal_back():
    with Terminal(INPUTS / "no-words.txt") as terminal:
        assert terminal.finish() == 1 and terminal.restored
        assert terminal.output.endswith(b"wordkin: no-words.txt holds no words\r\n")


def test_a_crash_report_holds_none_of_the_users_text(write):
    crashing = (
        "from wordkin.tui.state import session;"
        "session.compute = lambda r, **k: (lambda t: 1 / 0)(r.bench.corpus.text(0));"
    )
    with Terminal(
        write("a.txt", "my secret diary"), command=[sys.executable, "-c", crashing + WORDKIN[-1]]
    ) as terminal:
        assert terminal.finish() == 1 and terminal.restored
        assert b"ZeroDivisionError" in terminal.output and b"my secret" not in terminal.output


def test_without_a_terminal_it_points_to_the_commands():
    done = subprocess.run(WORDKIN, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 2 and "wordkin neighbours" in done.stderr
