"""`--help` is short, and no flag is lost from it."""

import re

import pytest
from rich.cells import cell_len

from wordkin.tui.cli import parsers
from wordkin.tui.cli.commands import COMMANDS
from wordkin.tui.cli.help import EVERYDAY

SWITCHES = "--lemmas", "--phrases", "--counts", "--keep-case", "--unit-documents", "--drop-duplicates"


@pytest.fixture(autouse=True)
def _eighty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


def explained(text):
    return set(re.findall(r"(?m)^  (?:-\w(?: \w+)?, )?(--[\w-]+)", text))


@pytest.mark.parametrize("command", [(), ("neighbours",), ("index",)])
def test_help_names_every_flag_and_help_all_explains_it(wordkin, command):
    parser = parsers.command_parser(*command) if command else parsers.workbench_parser()
    flags = {flag for flag in parser._option_string_actions if flag.startswith("--")}
    short, whole = wordkin(*command, "--help"), wordkin(*command, "--help-all")
    assert short.status == whole.status == 0
    assert explained(whole.out) == flags - {f"--no-{each[2:]}" for each in SWITCHES}
    if command:
        assert flags <= set(re.findall(r"--[\w-]+", short.out))
        assert EVERYDAY < explained(short.out) < explained(whole.out)
    else:
        assert set(COMMANDS) < set(short.out.split())


@pytest.mark.parametrize("language", ["en", "zh"])
def test_help_is_short_and_fits_the_terminal(wordkin, language):
    lines = wordkin("--help", "--interface", language).out.splitlines()
    assert 15 < len(lines) < 24
    assert max(map(cell_len, lines)) <= 80
    assert len({cell_len(line.partition("wordkin")[0]) for line in lines[:2]}) == 1
