"""Fewer bytes for the same picture. Textual sets and resets the whole style around every piece of text."""

import re
from functools import lru_cache

_RUN = re.compile(r"(?:\x1b\[[\d;]+m[^\x1b]*\x1b\[0m)+")
_PIECE = re.compile(r"\x1b\[([\d;]+)m([^\x1b]*)\x1b\[0m")
_CODE = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
_DEFAULT_COLOURS = ("39", "49")
_UNSEEN_ON_SPACES = re.compile(r"[123]|[39]\d(;.*)?")  # bold, dim, italic and the text's colour


def shorten(frame: str) -> str:
    """The same frame, with a style code only where the look changes."""
    return _RUN.sub(_shorten_run, frame)


def _shorten_run(run: re.Match[str]) -> str:
    parts = []
    current = ""
    for style, text in _PIECE.findall(run[0]):
        wanted, hidden = _read(style)
        if wanted != current and (text.strip(" ") or not (hidden and _read(current)[1])):
            parts.append(f"\x1b[0;{wanted}m" if current and wanted else f"\x1b[{wanted or 0}m")
            current = wanted
        parts.append(text)
    return "".join(parts) + ("\x1b[0m" if current else "")


@lru_cache(maxsize=1024)
def _read(style: str) -> tuple[str, bool]:
    """The codes that matter after a reset, and whether spaces in this style look plain."""
    codes = [code for code in _CODE.findall(style) if code not in _DEFAULT_COLOURS]
    return ";".join(codes), all(map(_UNSEEN_ON_SPACES.fullmatch, codes))
