"""Put spaces between the words of scripts that are written without them."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from importlib.util import find_spec
from itertools import accumulate, pairwise
from typing import Any

from wordkin.corpus.base.lazy import lazy_pattern
from wordkin.corpus.text.scripts import HAN, OTHERS, is_traditional, simplify

_ANY = HAN + OTHERS
UNSPACED = lazy_pattern(f"[{_ANY}]")
_SAMPLE = 50_000


def icu_installed() -> bool:
    return find_spec("icu4py") is not None


def needs_icu(text: str) -> bool:
    return re.search(f"[{OTHERS}]", text) is not None


def choose_tokenizer(text: str) -> str | None:
    """`words` for text that is already segmented, `chinese` or `icu` if not; None if it shows neither."""
    first = None if text.isascii() else UNSPACED.search(text)
    if first is None:
        return None
    sample = text[first.start() : first.start() + _SAMPLE]
    han, others = (len(re.findall(f"[{script}]", sample)) for script in (HAN, OTHERS))
    spaces = len(re.findall(f"[{_ANY}][^\\S\n]+(?=[{_ANY}])", sample))
    # Segmented Chinese has a space every two or three characters; Thai words are twice as long.
    if spaces * 6 >= han + others / 2 and not _has_spaces_between_phrases(sample):
        return "words"
    return "icu" if others * 4 > han else "chinese"


def _has_spaces_between_phrases(sample: str) -> bool:
    """As chats and subtitles have. Few words are longer than two characters, and the segmenter knows most that are."""
    runs = re.findall(f"[{HAN}]+", sample)
    size = sum(map(len, runs))
    long = [run for run in runs if len(run) > 2]
    if sum(len(run) - 2 for run in long) <= 0.12 * size:
        return False
    cut = _jieba([])
    phrases = [run for run in long if len(cut(simplify(run))) > 1]
    return len(set(phrases)) > 1 and sum(map(len, phrases)) > 0.25 * size


def learns(tokenizer: str, word: str) -> bool:
    """Whether the segmenter can add a word to its dictionary. It cannot learn 卡拉ok."""
    return tokenizer == "chinese" and re.fullmatch(f"[{HAN}]+", word) is not None


@lru_cache(maxsize=4)
def segmenter(tokenizer: str, user_words: tuple[str, ...], simplifies: bool = True) -> Callable[[str], str]:
    """A function that spaces out the words of a normalised text.

    Segmenters get only runs of their own scripts, since they would shred café or ERR-504.
    """
    icu = _icu() if icu_installed() else lambda run: [run]
    if tokenizer != "chinese":
        return partial(re.compile(f"[{_ANY}]+").sub, lambda run: f" {' '.join(icu(run[0]))} ")
    learnt = [word for word in user_words if learns(tokenizer, word)]
    jieba = _jieba(learnt + [simplify(word) for word in learnt if simplifies and is_traditional(word)])
    runs = re.compile(f"([{HAN}]+)|([{OTHERS}]+)")

    def cut_as_simplified(run: str) -> list[str]:
        """The dictionary is in simplified characters, so it gives only the places to cut."""
        places = accumulate(map(len, jieba(simplify(run))), initial=0)
        return [run[start:stop] for start, stop in pairwise(places)]

    def segment(text: str) -> str:
        han = cut_as_simplified if simplifies and is_traditional(text) else jieba
        parts = runs.split(text)
        if len(parts) > 1:  # jieba never cuts across a line end, so one call does for all runs
            parts[1::3] = " ".join(han("\n".join([run or "" for run in parts[1::3]]))).split("\n")
        parts[2::3] = [" ".join(icu(run)) if run else "" for run in parts[2::3]]
        return " ".join(filter(None, parts))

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
