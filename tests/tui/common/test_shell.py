import sys
from types import SimpleNamespace

import pytest
from workbench_driver import workbench

from wordkin.tui.common import shell


def test_windows_command_lines_keep_their_backslashes(monkeypatch):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="win32"))
    assert shell.split(r'''C:\O'Neil\#1.txt "D:\my texts\b.txt"''') == [r"C:\O'Neil\#1.txt", r"D:\my texts\b.txt"]
    words = [r"C:\a.txt", "猫", "my texts\\", "R&D", 'a "b"', ""]
    assert shell.join(words) == r'C:\a.txt 猫 "my texts\\" "R&D" "a ""b""" ""'


async def test_wildcards_that_the_shell_left_are_filled_in(wordkin, write, tmp_path):
    for name in ("a.txt", "b.txt", "c.md"):
        write(f"[old]/{name}", name[0] * 3)
    pattern = tmp_path / "[old]" / "*.txt"
    assert sorted(wordkin("terms", pattern).column("word")) == ["aaa", "bbb"]
    assert "*.csv: no such file" in wordkin("terms", tmp_path / "*.csv").err
    async with workbench() as screen:
        assert "a.txt and 1 more" in await screen.press("ctrl+o", str(pattern), "enter")


@pytest.mark.skipif(sys.platform == "win32", reason="no file can have such a name")
def test_a_file_whose_name_is_a_wildcard_is_only_itself(write):
    write("a.txt", "other")
    path = str(write("?.txt", "literal"))
    assert shell.expand([path]) == [path]
