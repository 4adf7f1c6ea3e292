"""The entry point, with closed streams and without what Windows lacks."""

import subprocess
import sys
from pathlib import Path

import pytest
from pseudo_terminal import WORDKIN, posix

# Only the entry point is told that this is Windows: libraries would look for the real thing.
WITHOUT_POSIX = """
import asyncio, ctypes, select, signal, sys
from wordkin.tui.cli import main

class Windows:
    platform = "win32"
    def __getattr__(self, name): return getattr(sys, name)

class Library(ctypes.CDLL):
    def __init__(self, name, *arguments, **options):
        assert name or "wordkin.tui" not in sys._getframe(1).f_globals["__name__"]
        super().__init__(name, *arguments, **options)

main.sys = Windows()
ctypes.CDLL = Library
sys.modules.update(dict.fromkeys(["fcntl", "termios", "tty", "pty", "pwd", "grp", "resource"]))
del select.poll, signal.SIGHUP, signal.SIGTSTP, signal.SIGWINCH
sys.stdout.reconfigure(encoding="cp1252", newline="\\r\\n")
"""
WORKBENCH = """
import os
os.environ["TEXTUAL_DRIVER"] = "textual.drivers.headless_driver:HeadlessDriver"  # its Linux driver needs termios
import wordkin.tui.app.terminal
from workbench_driver import workbench

async def check():
    async with workbench() as screen:
        assert "水 water .7715" in await screen.press("鱼")

asyncio.run(check())
"""


def without_posix(script, *arguments):
    command = [sys.executable, "-c", WITHOUT_POSIX + script, *arguments]
    done = subprocess.run(command, capture_output=True, cwd=Path(__file__).parents[2])
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@posix
def test_commands_run_without_posix():
    assert "水" in without_posix("main.main()", "neighbours", "鱼")
    csv = without_posix("main.main()", "terms", "--top", "2", "--format", "csv")
    assert csv.count("\r\n") == csv.count("\r") == 3


@posix
def test_the_workbench_runs_without_posix():
    without_posix(WORKBENCH)


@posix
@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("terms >&-", 1, "Standard output is closed"),
        (">&-", 2, "needs a terminal"),
        ("terms 2>&-", 0, "喜欢"),
        ("terms - <&-", 1, "wordkin: "),
    ],
)
def test_a_closed_stream_is_no_crash(line, status, said):
    done = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *WORDKIN], capture_output=True, text=True)
    assert done.returncode == status and said in done.stdout + done.stderr and "Traceback" not in done.stderr


def test_a_search_does_not_wait_for_scipy(write):
    code = "import sys; from wordkin.tui.cli.main import run; print(run(sys.argv[1:]), 'scipy' in sys.modules)"
    command = [sys.executable, "-c", code, "search", "cat", write("a.txt", "a cat\na dog\n")]
    assert subprocess.run(command, capture_output=True, text=True).stdout.splitlines()[-1] == "0 False"
