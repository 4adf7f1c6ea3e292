"""Fewer bytes for the same picture. Textual sets and resets the whole style around every piece of text."""

import re
from functools import lru_cache

# Styled pieces, or so many spaces without a style that erasing them is shorter.
_RUN = re.compile(r"(?:\x1b\[[\d;]+m[^\x1b]*\x1b\[0m)+|(?P<blank> {12,})")
_PIECE = re.compile(r"\x1b\[([\d;]+)m([^\x1b]*)\x1b\[0m")
_CODE = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
_DEFAULT_COLOURS = ("39", "49")
_UNSEEN_ON_SPACES = re.compile(r"[123]|[39]\d(;.*)?")  # bold, dim, italic and the text's colour


def shorten(frame: str) -> str:
    """The same frame, with a style code only where the look changes."""
    return _RUN.sub(_shorten_run, frame)


def _shorten_run(run: re.Match[str]) -> str:
    if run["blank"]:
        return _erase(len(run[0]))
    parts = []
    current = ""
    for style, text in _PIECE.findall(run[0]):
        wanted, hidden = _read(style)
        if wanted != current and (text.strip(" ") or not (hidden and _read(current)[1])):
            parts.append(f"\x1b[{_change(current, wanted)}m")
            current = wanted
        parts.append(text)
    return "".join(parts) + ("\x1b[m" if current else "")


def _erase(count: int) -> str:
    """Blank the cells, and move past them."""
    return f"\x1b[{count}X\x1b[{count}C"


@lru_cache(maxsize=1024)
def _change(current: str, wanted: str) -> str:
    """The codes from one style to another. A reset is needed only to take something away."""
    old, new = _CODE.findall(current), _CODE.findall(wanted)
    if set(map(_kind, old)) <= set(map(_kind, new)):
        return ";".join(code for code in new if code not in old) or wanted
    return f"0;{wanted}" if wanted else ""


def _kind(code: str) -> str:
    """A colour replaces another of its kind, and every other code stands alone."""
    if re.match(r"[39]\d", code):
        return "text"
    return "background" if re.match(r"(4|10)\d", code) else code


@lru_cache(maxsize=1024)
def _read(style: str) -> tuple[str, bool]:
    """The codes that matter after a reset, and whether spaces in this style look plain."""
    codes = [code for code in _CODE.findall(style) if code not in _DEFAULT_COLOURS]
    return ";".join(codes), all(map(_UNSEEN_ON_SPACES.fullmatch, codes))
