"""Keep users' own words whole, by fencing them in before the text is segmented and cut."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain
from operator import add

from wordkin.corpus.text.scripts import HAN, OTHERS
from wordkin.corpus.text.segment import UNSPACED, learns

OPEN = "\ufdd0"  # Unicode keeps these three for a program's own use
CLOSE = "\ufdd1"
_SPACE = "\ufdd2"
FENCED = f"{OPEN}[^{CLOSE}\\n]*{CLOSE}"
_OURS = re.compile(f"[{OPEN}{CLOSE}{_SPACE}]")
_FEW = 100  # entries, up to which each is looked for in every text
_LETTER = rf"[^\W_{HAN}{OTHERS}]"


@lru_cache(maxsize=8)
def needing_a_fence(user_words: tuple[str, ...], tokenizer: str) -> frozenset[str]:
    """The entries that the tokeniser would not keep whole by itself."""

    def stays_whole(word: str) -> bool:
        if tokenizer in ("chinese", "icu") and UNSPACED.search(word):
            return learns(tokenizer, word)
        return word.isalnum() and tokenizer != "chars"

    return frozenset(word for word in user_words if not stays_whole(word))


def fence(text: str, entries: frozenset[str], joined: bool) -> str:
    """Of entries that overlap, the first wins, and then the longest. If `joined`, no fence holds a space."""

    def fence_in(found: re.Match[str]) -> str:
        entry = found[0].replace(" ", _SPACE) if joined else found[0]
        return f" {OPEN}{entry}{CLOSE} " if found.lastgroup else found[0]

    text = _OURS.sub(" ", text)  # a stray one would fence in all up to the next entry
    present = frozenset(entry for entry in _candidates(text, entries) if entry in text)
    return _finder(present).sub(fence_in, text) if present else text


def unfenced(text: str) -> str:
    return text if text.isascii() else text.replace(OPEN, "").replace(CLOSE, "").replace(_SPACE, " ")


def _candidates(text: str, entries: frozenset[str]) -> Iterable[str]:
    if len(entries) <= _FEW:
        return entries
    index = _by_start(entries)
    starts = index.keys() & {*text, *map(add, text, text[1:])}
    return chain.from_iterable(map(index.__getitem__, starts))


@lru_cache(maxsize=8)
def _by_start(entries: frozenset[str]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for entry in entries:
        index.setdefault(entry[:2], []).append(entry)
    return index


def outside_fences(change: Callable[[str], str], text: str) -> str:
    if OPEN not in text:
        return change(text)
    parts = re.split(f"({FENCED})", text)
    parts[::2] = map(change, parts[::2])
    return "".join(parts)


@lru_cache(maxsize=1024)
def _finder(entries: frozenset[str]) -> re.Pattern[str]:
    """An entry is not looked for inside a longer word, nor inside a link."""
    patterns = []
    for entry in sorted(entries, key=len, reverse=True):
        before = "" if UNSPACED.match(entry) else f"(?<!{_LETTER})"
        after = f"(?!{_LETTER})" if re.match(_LETTER, entry[-1]) else ""
        patterns.append(before + re.escape(entry) + after)
    return re.compile(rf"(?P<entry>{'|'.join(patterns)})|(?:://|\bwww\.)[!-~]*")
