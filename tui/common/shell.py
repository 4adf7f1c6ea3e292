"""Command lines and paths as this system's shell writes them. On Windows a backslash is part of a path."""

import glob
import os
import re
import shlex
import sys
from collections.abc import Iterable

_BARE_ON_WINDOWS = re.compile(r"[\w+=:./\\-]+")


def join(words: Iterable[str]) -> str:
    if sys.platform == "win32":
        return " ".join(map(_quoted_for_windows, words))
    return shlex.join(words)


def _quoted_for_windows(word: str) -> str:
    """A quote is doubled, and so are the backslashes that come before a quote."""
    if _BARE_ON_WINDOWS.fullmatch(word):
        return word
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'


def split(line: str) -> list[str]:
    """Raises ValueError for a quote that is not closed."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""
        lexer.quotes = '"'
    return list(lexer)


def expand_home(typed: str) -> str:
    return typed if os.path.lexists(typed) else os.path.expanduser(typed)  # noqa: PTH111


def expand(paths: Iterable[str]) -> list[str]:
    """Fill in ~, * and ?, which Windows leaves to the program. A name that exists, or matches nothing, stays."""
    found = []
    for path in map(expand_home, paths):
        pattern = path.replace("[", "[[]")
        matches = [] if os.path.lexists(path) else sorted(glob.glob(pattern))  # noqa: PTH207
        found += matches or [path]
    return found
