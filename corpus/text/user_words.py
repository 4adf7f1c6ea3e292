"""Keep users' own words whole, by fencing them in before the text is segmented and cut."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from wordkin.corpus.text.scripts import HAN, OTHERS
from wordkin.corpus.text.segment import UNSPACED, learns

if TYPE_CHECKING:
    import polars as pl

OPEN = "\ufdd0"  # Unicode keeps these two for a program's own use
CLOSE = "\ufdd1"
FENCED = f"{OPEN}[^{CLOSE}]*{CLOSE}"
_LETTER = rf"[^\W_{HAN}{OTHERS}]"


@lru_cache(maxsize=8)
def needing_a_fence(user_words: tuple[str, ...], tokenizer: str) -> tuple[str, ...]:
    """The entries that the tokeniser would not keep whole by itself."""

    def stays_whole(word: str) -> bool:
        if tokenizer in ("chinese", "icu") and UNSPACED.search(word):
            return learns(tokenizer, word)
        return word.isalnum() and tokenizer != "chars"

    return tuple(word for word in user_words if not stays_whole(word))


def fence(texts: "pl.Series", entries: tuple[str, ...]) -> "pl.Series":
    """Of entries that overlap, the first wins, and then the longest."""
    import polars as pl

    found = texts.str.extract_many(list(entries), overlapping=True)
    fenced = [
        _finder(frozenset(present)).sub(_fence_in, text) if present else text
        for text, present in zip(texts.to_list(), found.to_list(), strict=True)
    ]
    return pl.Series(fenced, dtype=pl.String)


def outside_fences(change: Callable[[str], str], text: str) -> str:
    if OPEN not in text:
        return change(text)
    parts = re.split(f"({FENCED})", text)
    parts[::2] = map(change, parts[::2])
    return "".join(parts)


def _fence_in(found: re.Match[str]) -> str:
    return f" {OPEN}{found[0]}{CLOSE} " if found.lastgroup else found[0]


@lru_cache(maxsize=1024)
def _finder(entries: frozenset[str]) -> re.Pattern[str]:
    """An entry is not looked for inside a longer word, nor inside a link."""
    patterns = []
    for entry in sorted(entries, key=len, reverse=True):
        before = "" if UNSPACED.match(entry) else f"(?<!{_LETTER})"
        after = f"(?!{_LETTER})" if re.match(_LETTER, entry[-1]) else ""
        patterns.append(before + re.escape(entry) + after)
    return re.compile(rf"(?P<entry>{'|'.join(patterns)})|(?:://|\bwww\.)[!-~]*")
