"""Chinese words by their pinyin, for a terminal without an input method."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import chain

from wordkin.corpus import Corpus
from wordkin.corpus.text.scripts import HAN, is_traditional, simplify
from wordkin.engine.numeric.spellings import EDGE, JoinedWords
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage

_LONGEST = 12  # characters of a phrase in the dictionary
_SAMPLE = 2000  # words that tell whether a corpus has Chinese


def has_chinese(corpus: Corpus) -> bool:
    """Judged from words spread over the vocabulary, so it is quick enough for every key."""
    step = len(corpus.words) // _SAMPLE + 1
    return bool(re.search(f"[{HAN}]", "".join(corpus.words[::step])))


def by_pinyin(bench: Workbench, typed: str, limit: int = 50) -> list[str]:
    """Words spelled so in full, then by their initials, then those that begin so; in each kind, frequent ones first."""
    letters = re.sub("['’ ]", "", typed.lower()).replace("ü", "v")
    letters = re.sub("(?<=[ln])ue", "ve", letters)
    if not letters or not has_chinese(bench.corpus):
        return []
    known = lookup(bench)
    kinds = (
        known.full.holding(EDGE + letters + EDGE, limit),
        known.others.holding(f",{letters},", limit),
        known.initials.holding(f",{letters},", limit),
        known.full.holding(EDGE + letters, limit),
        known.initials.holding(f"{EDGE},{letters}", limit),
    )
    return [known.words[at] for at in dict.fromkeys(chain.from_iterable(kinds))][:limit]


def prepare_pinyin(bench: Workbench) -> None:
    if has_chinese(bench.corpus):
        lookup(bench)


@dataclass(frozen=True)
class Typings:
    """The Chinese words, most frequent first, with the ways to type them."""

    words: list[str]
    full: JoinedWords
    initials: JoinedWords  # with zh as z, and as zh, between commas
    others: JoinedWords  # all readings of a character on its own, between commas


@stage(vocabulary)
def lookup(bench: Workbench) -> Typings:
    from pypinyin.constants import PINYIN_DICT

    words = list(filter(re.compile(f"[{HAN}]").search, vocabulary(bench).words))
    simple = [simplify(word) if is_traditional(word) else word for word in words]
    marked = "\n".join(map(_syllables, simple))
    full, short, long = (
        re.sub(r"[^\w\n]|_", "", each).split("\n")[: len(words)]
        for each in (marked, re.sub(r"(?<=<\w)\w+", "", marked), re.sub(r"(?<=<\w)(?!h)\w+|(?<=<\wh)\w+", "", marked))
    )
    others = [f",{_toneless(PINYIN_DICT.get(ord(word), ''))}," if len(word) == 1 else "" for word in simple]
    initials = [f",{one},{other}," for one, other in zip(short, long, strict=True)]
    return Typings(words, JoinedWords.of(full), JoinedWords.of(initials), JoinedWords.of(others))


def _syllables(word: str) -> str:
    """The longest phrase of the dictionary decides a reading, so 银行 is <yin><hang> and 行走 <xing><zou>.

    This is many times quicker than calling pypinyin.
    """
    from pypinyin.constants import PHRASES_DICT

    found, at = "", 0
    while at < len(word):
        stop = min(len(word), at + _LONGEST)
        while stop > at + 1 and word[at:stop] not in PHRASES_DICT:
            stop -= 1
        if stop > at + 1:
            found += "".join([f"<{_toneless(readings[0])}>" for readings in PHRASES_DICT[word[at:stop]]])
        else:
            found += _character(word[at])
        at = stop
    return found


@cache
def _character(character: str) -> str:
    from pypinyin.constants import PINYIN_DICT

    readings = PINYIN_DICT.get(ord(character))
    return f"<{_toneless(readings.split(',')[0])}>" if readings else character.strip()


@cache
def _toneless(reading: str) -> str:
    return unicodedata.normalize("NFD", reading).replace("u\u0308", "v").encode("ascii", "ignore").decode()
