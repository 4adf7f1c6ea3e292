"""The one normaliser, for documents, queries and stop words alike."""

import re
import unicodedata
from collections.abc import Callable

from wordkin.corpus.text.scripts import OTHERS, fold_radicals

DOTLESS_I = ("tr", "tur", "az", "aze", "crh", "gag")  # languages in which I is the capital of ı

_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")  # in a log, "\x1b[31mERROR" holds no word "31merror"
_APOSTROPHE = re.compile("[’‘ʼ]")
# Soft hyphens, direction marks, word joiners, variation selectors and byte-order marks cannot be seen.
_INVISIBLE = re.compile("[\u00ad\u200e\u200f\u2060\ufe00-\ufe0f\ufeff]")
_ZERO_WIDTH_SPACE = re.compile(f"(?<![{OTHERS}])\u200b")  # Thai and Khmer do put it between words
# NFKC would make letters and digits of these: trade marks, and raised or circled numbers.
_MARK = re.compile("[™℠🅪🅫🅬⁰¹²³⁴-⁹①-⒛⓪-⓿❶-➓㉑-㉟㊱-㊿]+")
_SEMITIC = re.compile("[\u0591-\u06ff]")
# Hebrew's points and accents; Arabic's vowels, marks of recitation, and the tatweel that only stretches a word.
_VOWEL_MARK = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u0640\u064b-\u0652\u0670\u06d6-\u06dc\u06df-\u06ed]"
)
_GERSHAYIM = re.compile('(?<=[א-ת])["”](?=[א-ת](?:ים|ות|י|ית)?(?![א-ת]))')  # as acronyms are typed
_TAKES_A_POWER = re.compile(r"(?i)(?<![^\W\d])(?:[a-zα-ω]|[kdcmnµ]m|ft|yd|mi|mc)\Z")


def _tidy(text: str) -> str:
    text = fold_radicals(_MARK.sub(_without_mark, text))
    return _ZERO_WIDTH_SPACE.sub("", text) if "\u200b" in text else text


def _without_vowel_marks(text: str) -> str:
    if not _SEMITIC.search(text):
        return text
    return _GERSHAYIM.sub("״", _VOWEL_MARK.sub("", text)).replace("׳", "'")


def normalise(
    text: str,
    keep_case: bool = False,
    language: str = "",
    tidy: Callable[[str], str] = _tidy,
    finish: Callable[[str], str] = _without_vowel_marks,
) -> str:
    """NFKC, one apostrophe and, unless `keep_case`, lower case."""
    if "\x1b" in text:
        text = _COLOUR.sub(lambda code: " " * len(code[0]), text)
    if not text.isascii():
        text = _APOSTROPHE.sub("'", _INVISIBLE.sub("", tidy(text)))
        # This is NFKC. In two steps it is ten times as quick for Chinese, whose commas would send it the slow way.
        text = finish(unicodedata.normalize("NFC", unicodedata.normalize("NFKD", text)))
    if keep_case:
        return text
    if language in DOTLESS_I:
        text = text.replace("I", "ı")
    return text.replace("İ", "I").lower()  # İ would leave a combining dot behind


def _without_mark(mark: re.Match[str]) -> str:
    """Spaces in place of a mark. The power in km² or x³ is part of its word."""
    start = mark.start()
    if mark[0] in ("²", "³") and _TAKES_A_POWER.search(mark.string, max(0, start - 2), start):
        return mark[0]
    return " " * len(mark[0])


def well_formed(text: str) -> str:
    """Replace lone surrogates, which JSON and file names can hold but UTF-8 cannot."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
