"""Text to tokens. The regex engine of polars runs outside the GIL and keeps combining marks."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, count
from typing import TYPE_CHECKING

import numpy as np

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import SettingError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.text.normalise import DOTLESS_I, normalise, well_formed
from wordkin.corpus.text.segment import segmenter
from wordkin.corpus.text.user_words import CLOSE, FENCED, OPEN, fence, needing_a_fence, outside_fences

if TYPE_CHECKING:
    import polars as pl

_DECIMAL = r"[0-9]+(?:,[0-9]{3})+(?-u:\b)(?:\.[0-9]+)?|\d+(?:\.\d+)+"
# A word starts with a letter or digit, or the marks of an emoji would be invisible tokens.
_WORD = rf"(?:{_DECIMAL}|[\p{{L}}\p{{N}}])(?:{_DECIMAL}|[\p{{L}}\p{{N}}\p{{M}}]|['\u200c\u200d]\p{{L}})*"
_PATTERNS = {"whitespace": r"\S+", "chars": r"[\p{L}\p{N}]\p{M}*"}
SEGMENTED = ("chinese", "icu")
FENCES = f"[{OPEN}{CLOSE}]"

# A link does not end in punctuation, and holds brackets only in pairs.
_IN_LINK = r"[\p{L}\p{N}\p{M}._~:/?#@!$&'*+,;=%|-]"
_BRACKETS = rf"\({_IN_LINK}*\)"
_LINK = rf"(?:[A-Za-z]+:///?|(?i-u:www)\.)(?:{_IN_LINK}|{_BRACKETS})*(?:[\p{{L}}\p{{N}}\p{{M}}/=]|{_BRACKETS})"
_ADDRESS = r"(?:mailto:)?[\p{L}\p{N}]+(?:[._%+'-][\p{L}\p{N}]+)*@(?:[\p{L}\p{N}-]+\.)+\p{L}{2,}"

_ELIDED = (
    "[cdjlmnstv]|ç|qu|jusqu|lorsqu|puisqu|quoiqu|"
    "(?:a|co|da|de|ne|su|be|que)ll|(?:a|da|de|ne|su)?gl|(?:ness|ciasc|alc)?un|"
    "quest|quant|tutt|sant|senz|anch|neanch|ch|com|cos|dov|quand|mezz|buon|grand|nient|vent|trent"
)
_AFTER_ELISION = r"[aeiouhàâäæéèêëìíîïòóôöœùúûü]|y(?:(?-u:\b)|eux|[^aeo])"
# Before a vowel or h, but not in d'you or d'ye, nor in a link or at the start of a user's word.
_ELISION = rf"(?i)((?:^|[^\p{{L}}\p{{N}}\p{{M}}/_{OPEN}])(?:{_ELIDED}))'({_AFTER_ELISION})"


@dataclass(frozen=True)
class Tokenizer:
    name: str = "words"
    keep_case: bool = False
    pattern: str = ""
    user_words: tuple[str, ...] = ()
    language: str = ""

    def normalise(self, text: str) -> str:
        return normalise(text, self.keep_case, self.language)

    def cut_all(self, texts: Sequence[str]) -> "pl.Series":
        """The list of tokens of each text."""
        import polars as pl

        series = self._prepare(texts)
        try:
            found = series.str.extract_all(self._pattern())
        except pl.exceptions.ComputeError as error:
            causes = re.findall(r"(?m)^error: (.*)", str(error))
            if not causes:
                raise SettingError(tr("--token-pattern is not usable: too large")) from None
            raise SettingError(tr("--token-pattern is not usable: {cause}", cause=causes[0])) from None
        if self._cuts_words:
            found = self._with_links(series, found)
        if self._fenced:
            found = found.list.eval(pl.element().str.replace_all(FENCES, ""))
        if self.pattern or self._fenced:
            found = found.list.eval(pl.element().filter(pl.element() != ""))
        return found

    def cut(self, text: str) -> list[str]:
        return list(self.cut_all([well_formed(text)])[0])

    def starts(self, text: str) -> list[int]:
        """Where the matches of the user's pattern start in the normalised text."""
        series = self._prepare([text])
        seen: str = series[0]
        mark = next(chr(code) for code in count(0xF0000) if chr(code) not in seen)
        parts = series.str.replace_all(self._pattern(), mark + "${0}" + mark)[0].split(mark)
        ends = list(accumulate(map(len, parts)))
        starts = [start for start, end in zip(ends[::2], ends[1::2], strict=False) if end > start]
        plain = self.normalise(text)
        if len(seen) == len(plain):
            return starts
        # Segmenting only adds spaces and fences, so the other characters pair off.
        solid = re.compile(rf"[^\s{OPEN}{CLOSE}]|\Z")
        before, after = ([found.start() for found in solid.finditer(each)] for each in (plain, seen))
        return [before[min(bisect_left(after, start), len(before) - 1)] for start in starts]

    @property
    def _cuts_words(self) -> bool:
        return not self.pattern and self.name not in _PATTERNS

    @property
    def _fenced(self) -> tuple[str, ...]:
        return needing_a_fence(self.user_words, self.name)

    def _pattern(self, links: bool = False) -> str:
        """What one token is."""
        if self.pattern:
            pattern = self.pattern if self.keep_case else "(?i)" + self.pattern
        else:
            pattern = f"{_LINK}|{_ADDRESS}|{_WORD}" if links else _PATTERNS.get(self.name, _WORD)
        return f"{FENCED}|{pattern}" if self._fenced else pattern

    def _with_links(self, texts: "pl.Series", found: "pl.Series") -> "pl.Series":
        """Cut again the texts that may hold a link or an address. Looking for them in all would be slow."""
        import polars as pl

        some = texts.str.contains(r"@[^\s@]+\.|://|(?i-u:www)\.").arg_true()
        if not len(some):
            return found
        again = _shorten_links(texts.gather(some).str.extract_all(self._pattern(links=True)))
        order = np.arange(len(found))
        order[some.to_numpy()] = len(found) + np.arange(len(some))
        return pl.concat([found, again]).gather(order)

    def _prepare(self, texts: Sequence[str]) -> "pl.Series":
        """The texts as patterns see them."""
        import polars as pl

        if self.language in DOTLESS_I:
            prepared = list(map(self.normalise, texts))
        else:
            prepared = [text if text.isascii() and "\x1b" not in text else self.normalise(text) for text in texts]
        series = pl.Series(prepared, dtype=pl.String)
        if not self.keep_case:
            series = series.str.to_lowercase()  # all that ASCII needs
        if self._fenced:
            series = fence(series, self._fenced)
        if self.name in SEGMENTED:
            segment = self._segmenter()
            series = pl.Series([outside_fences(segment, text) for text in series.to_list()], dtype=pl.String)
        return self._finished(series)

    def _segmenter(self) -> Callable[[str], str]:
        return segmenter(self.name, self.user_words)

    def _finished(self, texts: "pl.Series") -> "pl.Series":
        return _split_elisions(texts) if self._cuts_words else texts


def _split_elisions(texts: "pl.Series") -> "pl.Series":
    """The pattern is slow, so it sees only the texts that may hold an elision."""
    some = texts.str.contains(f"(?i)(?:{_ELIDED})'(?:{_AFTER_ELISION})").arg_true()
    return texts.scatter(some, texts.gather(some).str.replace_all(_ELISION, "${1} ${2}")) if len(some) else texts


def _shorten_links(lists: "pl.Series") -> "pl.Series":
    """A link can carry a whole picture, which is no reason to refuse the text around it."""
    import polars as pl

    token = pl.element()
    shortened = pl.when(token.str.contains("/", literal=True)).then(token.str.head(limits.TOKEN_CHARACTERS))
    return lists.list.eval(shortened.otherwise(token))


def locate(
    text: str, words: Sequence[str], normalise: Callable[[str], str], starts: Sequence[int] = ()
) -> list[tuple[int, int]]:
    """Where each of a text's tokens stands in the text as it was written.

    The built-in patterns pass over no letter, so a token is the next such string. Any other needs its `starts`.
    """
    plain = normalise(text)
    spans = []
    end = 0
    for number, word in enumerate(words):
        start = starts[number] if len(starts) == len(words) else max(plain.find(word, end), end)
        end = start + len(word)
        spans.append((start, end))
    return spans if len(plain) == len(text) and _maps_one_to_one(text, normalise) else _shift(text, spans, normalise)


def _maps_one_to_one(text: str, normalise: Callable[[str], str]) -> bool:
    return text.isascii() or all(len(normalise(character)) == 1 for character in set(text))


def _shift(text: str, spans: list[tuple[int, int]], normalise: Callable[[str], str]) -> list[tuple[int, int]]:
    """Carry spans over to a text whose length changes as it is normalised (ﬁ grows, e + ´ shrinks)."""
    # A character's effect on the length depends only on the two before it, which it may compose with.
    ends = [0]
    for i in range(len(text)):
        before = text[max(0, i - 2) : i]
        ends.append(ends[-1] + len(normalise(before + text[i])) - len(normalise(before)))
    return [
        (bisect_right(ends, start) - 1, max(bisect_left(ends, end), bisect_right(ends, end) - 1))
        for start, end in spans
    ]
