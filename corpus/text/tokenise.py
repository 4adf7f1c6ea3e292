"""Text to tokens. The regex engine of polars runs outside the GIL and keeps combining marks."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, count
from typing import TYPE_CHECKING

from wordkin.corpus.base.errors import SettingError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.text.normalise import normalise, well_formed
from wordkin.corpus.text.segment import segmenter

if TYPE_CHECKING:
    import polars as pl

_DECIMAL = r"[0-9]+(?:,[0-9]{3})+(?-u:\b)(?:\.[0-9]+)?|\d+(?:\.\d+)+"
# A word starts with a letter or digit, or the marks of an emoji would be invisible tokens.
_WORD = rf"(?:{_DECIMAL}|[\p{{L}}\p{{N}}])(?:{_DECIMAL}|[\p{{L}}\p{{N}}\p{{M}}]|['\u200c\u200d]\p{{L}})*"
_PATTERNS = {"whitespace": r"\S+", "chars": r"[\p{L}\p{N}]\p{M}*"}


@dataclass(frozen=True)
class Tokenizer:
    name: str = "words"
    keep_case: bool = False
    pattern: str = ""
    user_words: tuple[str, ...] = ()

    def cut_all(self, texts: Sequence[str]) -> "pl.Series":
        """The list of tokens of each text."""
        import polars as pl

        series = self._prepare(texts)
        if not self.pattern:
            return series.str.extract_all(_PATTERNS.get(self.name, _WORD))
        try:
            found = series.str.extract_all(self._own_pattern)
        except pl.exceptions.ComputeError as error:
            causes = re.findall(r"(?m)^error: (.*)", str(error))
            if not causes:
                raise SettingError(tr("--token-pattern is not usable: too large")) from None
            raise SettingError(tr("--token-pattern is not usable: {cause}", cause=causes[0])) from None
        return found.list.eval(pl.element().filter(pl.element() != ""))

    def cut(self, text: str) -> list[str]:
        return list(self.cut_all([well_formed(text)])[0])

    def starts(self, text: str) -> list[int]:
        """Where the matches of the user's pattern start in the normalised text."""
        series = self._prepare([text])
        seen: str = series[0]
        mark = next(chr(code) for code in count(0xF0000) if chr(code) not in seen)
        parts = series.str.replace_all(self._own_pattern, mark + "${0}" + mark)[0].split(mark)
        ends = list(accumulate(map(len, parts)))
        starts = [start for start, end in zip(ends[::2], ends[1::2], strict=False) if end > start]
        plain = normalise(text, self.keep_case)
        if len(seen) == len(plain):
            return starts
        # Segmenting only adds spaces, so the other characters pair off.
        before, after = ([found.start() for found in re.finditer(r"\S|\Z", each)] for each in (plain, seen))
        return [before[min(bisect_left(after, start), len(before) - 1)] for start in starts]

    @property
    def _own_pattern(self) -> str:
        return self.pattern if self.keep_case else "(?i)" + self.pattern

    def _prepare(self, texts: Sequence[str]) -> "pl.Series":
        """The texts as patterns see them."""
        import polars as pl

        prepared = [
            text if text.isascii() and "\x1b" not in text else normalise(text, self.keep_case) for text in texts
        ]
        if self.name in ("chinese", "icu"):
            prepared = list(map(segmenter(self.name, self.user_words), prepared))
        series = pl.Series(prepared, dtype=pl.String)
        return series if self.keep_case else series.str.to_lowercase()  # all that ASCII needs


def locate(text: str, words: Sequence[str], keep_case: bool, starts: Sequence[int] = ()) -> list[tuple[int, int]]:
    """Where each of a text's tokens stands in the text as it was written.

    The built-in patterns pass over no letter, so a token is the next such string. Any other needs its `starts`.
    """
    plain = normalise(text, keep_case)
    spans = []
    end = 0
    for number, word in enumerate(words):
        start = starts[number] if len(starts) == len(words) else max(plain.find(word, end), end)
        end = start + len(word)
        spans.append((start, end))
    return spans if len(plain) == len(text) and _maps_one_to_one(text, keep_case) else _shift(text, spans, keep_case)


def _maps_one_to_one(text: str, keep_case: bool) -> bool:
    return text.isascii() or all(len(normalise(character, keep_case)) == 1 for character in set(text))


def _shift(text: str, spans: list[tuple[int, int]], keep_case: bool) -> list[tuple[int, int]]:
    """Carry spans over to a text whose length changes as it is normalised (ﬁ grows, e + ´ shrinks)."""
    # A character's effect on the length depends only on the two before it, which it may compose with.
    ends = [0]
    for i in range(len(text)):
        before = text[max(0, i - 2) : i]
        ends.append(ends[-1] + len(normalise(before + text[i], keep_case)) - len(normalise(before, keep_case)))
    return [
        (bisect_right(ends, start) - 1, max(bisect_left(ends, end), bisect_right(ends, end) - 1))
        for start, end in spans
    ]
