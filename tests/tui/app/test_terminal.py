"""Taking over a real pseudo-terminal, and giving it back however the program ends."""

import os
import signal
import subprocess
import sys

import pytest
from pseudo_terminal import QUIT, WORDKIN, Terminal, posix
from reference import INPUTS

# An SVD that never ends and never reports, so that an exit which waited for it would never come.
ENDLESS_SVD = """
from wordkin.engine.pipeline import reduction
from wordkin.corpus.base import progress
import time
def endless(*_):
    time.sleep(0.2)
    progress.report("endless SVD", 1, 2)
    while True: sum(range(10000))
reduction.svd = endless
from wordkin.tui.cli.main import main; main()
"""


@posix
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


@posix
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
        terminal.wait_for("stdin · 6 tokens")
        terminal.send("dog")
        terminal.wait_for("1 cat 1.0000")
    os.close(read)


def test_a_bad_file_gets_one_line_and_the_terminal_back():
    with Terminal(INPUTS / "no-words.txt") as terminal:
        assert terminal.finish() == 1 and terminal.restored
        assert terminal.output.endswith(b"wordkin: no-words.txt holds no words\r\n")


def test_a_crash_report_holds_none_of_the_users_text(write):
    crashing = (
        "from wordkin.tui.state import viewer;"
        "viewer.compute = lambda r, **k: (lambda t: 1 / 0)(r.bench.corpus.text(0));"
    )
    with Terminal(
        write("a.txt", "my secret diary"), command=[sys.executable, "-c", crashing + WORDKIN[-1]]
    ) as terminal:
        assert terminal.finish() == 1 and terminal.restored
        assert b"ZeroDivisionError" in terminal.output and b"my secret" not in terminal.output


def test_without_a_terminal_it_points_to_the_commands():
    done = subprocess.run(WORDKIN, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 2 and "wordkin neighbours" in done.stderr


def test_edits_survive_a_dropped_connection_and_quitting_prints_the_way_back(state_folder):
    with Terminal("--example", "pets-en", "--tab", "corpus", "--query", "otters") as terminal:
        terminal.wait_for("otters", "tokens")
        terminal.send("\x0f\r\x1b[200~otters swim\rotters dive\r\x1b[201~\t\r")
        terminal.wait_for("Added 2 documents")
        terminal.hang_up()
        terminal.process.wait(20)
    with Terminal() as terminal:
        terminal.wait_for("before your edits to pets-en were saved")
        terminal.send("\r")
        terminal.wait_for("Your edits are back", "dive")
        terminal.send(QUIT + QUIT)
        assert terminal.finish() == 0
        assert terminal.output.endswith(b"wordkin --example pets-en --tab corpus --query otters\r\n")
    assert not list(state_folder.glob("edits-*"))
