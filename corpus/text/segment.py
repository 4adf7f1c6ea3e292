"""Put spaces between the words of scripts that are written without them."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from importlib.util import find_spec
from typing import Any

_HAN = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
# Thai, Lao, Myanmar, Khmer and kana, which only ICU can segment.
_OTHERS = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_ANY = _HAN + _OTHERS
UNSPACED = re.compile(f"[{_ANY}]")
_LATIN_EDGE = "(?:(?<![a-z0-9])|(?![a-z0-9]))"
_SAMPLE = 50_000


def icu_installed() -> bool:
    return find_spec("icu4py") is not None


def needs_icu(text: str) -> bool:
    return re.search(f"[{_OTHERS}]", text) is not None


def choose_tokenizer(text: str) -> str | None:
    """`words` for text that is already segmented, `chinese` or `icu` if not; None if it shows neither."""
    first = None if text.isascii() else UNSPACED.search(text)
    if first is None:
        return None
    sample = text[first.start() : first.start() + _SAMPLE]
    han, others = (len(re.findall(f"[{script}]", sample)) for script in (_HAN, _OTHERS))
    spaces = len(re.findall(f"[{_ANY}][^\\S\n]+(?=[{_ANY}])", sample))
    # Segmented Chinese has a space every two or three characters; Thai words are twice as long.
    if spaces * 6 >= han + others / 2:
        return "words"
    return "icu" if others * 4 > han else "chinese"


@lru_cache(maxsize=4)
def segmenter(tokenizer: str, user_words: tuple[str, ...]) -> Callable[[str], str]:
    """A function that spaces out the words of a normalised text.

    Segmenters get only runs of their own scripts, since they would shred café or ERR-504.
    """
    icu = _icu() if icu_installed() else lambda run: [run]
    if tokenizer == "chinese":
        han = [word for word in user_words if re.fullmatch(f"[{_HAN}]+", word)]
        fixed = set(user_words) - set(han)
        jieba = _jieba(han)
        scripts = f"(?P<han>[{_HAN}]+)|[{_OTHERS}]+"
    else:
        fixed = set(user_words)
        jieba = icu
        scripts = f"[{_ANY}]+"
    # Words that the segmenter cannot learn, such as 卡拉ok, are set apart before it runs.
    longest_first = sorted(fixed, key=lambda word: (-len(word), word))
    bounded = (re.sub(r"^(?=[a-z\d])|(?<=[a-z\d])$", _LATIN_EDGE, re.escape(word)) for word in longest_first)
    whole = re.compile(f"({'|'.join(bounded) or '(?!)'})")
    runs = re.compile(scripts)

    def space_out(run: re.Match[str]) -> str:
        return f" {' '.join((jieba if run.lastgroup else icu)(run[0]))} "

    def segment(text: str) -> str:
        parts = whole.split(text) if fixed else [text]
        parts[::2] = [runs.sub(space_out, part) for part in parts[::2]]
        return " ".join(parts)

    return segment


def _jieba(user_words: list[str]) -> Callable[[str], Any]:
    import rjieba

    jieba = rjieba.Jieba() if user_words else rjieba
    for word in user_words:
        jieba.add_word(word, None, None)
    return partial(jieba.cut)


def _icu() -> Callable[[str], Any]:
    from icu4py.breakers import WordBreaker

    return lambda run: WordBreaker(run, "und")
