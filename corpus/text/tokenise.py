"""Text to tokens, by the plain rules. `runs` gives the same tokens for much text at once."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import SettingError
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.text import patterns
from wordkin.corpus.text.normalise import normalise, well_formed
from wordkin.corpus.text.patterns import compiled
from wordkin.corpus.text.scripts import is_traditional
from wordkin.corpus.text.segment import UNSPACED, choose_tokenizer, segmenter
from wordkin.corpus.text.user_words import CLOSE, FENCED, OPEN, fence, needing_a_fence, outside_fences, unfenced

if TYPE_CHECKING:
    import regex

SEGMENTED = ("chinese", "icu")
_PATIENCE = 5  # seconds for a user's pattern on one passage


@dataclass(frozen=True)
class Tokenizer:
    name: str = "words"
    keep_case: bool = False
    pattern: str = ""
    user_words: tuple[str, ...] = ()
    language: str = ""

    def normalise(self, text: str) -> str:
        return normalise(text, self.keep_case, self.language)

    def cut(self, text: str) -> list[str]:
        return self.find(self.prepare(well_formed(text)))

    def prepare(self, text: str) -> str:
        """The text as patterns see it: normalised, with users' words fenced in, and segmented."""
        text = self.normalise(text)
        if self.fenced:
            text = fence(text, self.fenced, joined=not self.pattern)
        return outside_fences(self._segment, text) if self.name in SEGMENTED else text

    def prepare_all(self, texts: Sequence[str]) -> list[str]:
        """As `prepare` of each, but for white space. Threads that segment line by line mostly wait for each other."""
        if not self.fenced:
            joined = self.normalise("\n".join(text.replace("\n", " ") for text in texts))
            if not (OPEN in joined or CLOSE in joined or is_traditional(joined)):
                return self._segment(joined).split("\n")
        return list(map(self.prepare, texts))  # fences and scripts are settled text by text

    def find(self, prepared: str, also: str = "") -> list[str]:
        """The tokens of a prepared text, and any matches of the pattern `also` among them."""
        if self.pattern:
            tokens = [found[0] for found in self._users_matches(prepared)]
        elif self.name in patterns.SIMPLE:
            tokens = self._compiled(patterns.SIMPLE[self.name], also).findall(prepared, concurrent=False)
        else:
            tokens = self._words(prepared, also)
        return list(filter(None, map(unfenced, tokens))) if self.fenced else tokens

    def starts(self, text: str) -> list[int]:
        """Where the matches of the user's pattern start in the normalised text."""
        seen, plain = self.prepare(text), self.normalise(text)
        starts = [found.start() for found in self._users_matches(seen)]
        if len(seen) == len(plain):
            return starts
        # Segmenting only adds spaces and fences, so the other characters pair off.
        solid = re.compile(rf"[^\s{OPEN}{CLOSE}]|\Z")
        before, after = ([found.start() for found in solid.finditer(each)] for each in (plain, seen))
        return [before[min(bisect_left(after, start), len(before) - 1)] for start in starts]

    @cached_property
    def fenced(self) -> frozenset[str]:
        return needing_a_fence(self.user_words, self.name)

    @cached_property
    def _segment(self) -> Callable[[str], str]:
        return segmenter(self.name, self.user_words)

    @cached_property
    def _word(self) -> str:
        inside = f"{patterns.INSIDE}|{patterns.IN_GERMAN}" if self.language in ("de", "deu", "ger") else patterns.INSIDE
        tags = f"{patterns.SOCIAL}|" if self.name == "social" else ""
        return f"{tags}{patterns.ABBREVIATION}|{patterns.word(inside)}"

    def _words(self, text: str, also: str) -> list[str]:
        if "'" in text:
            text = compiled(patterns.ELISION).sub(" ", text, concurrent=False)
        if patterns.MAY_HOLD_A_LINK.search(text):
            # A link can carry a whole picture, which is no reason to refuse the text around it.
            found = self._compiled(f"{patterns.LINKS}|{self._word}", also).findall(text, concurrent=False)
            tokens = [token[: limits.TOKEN_CHARACTERS] if "/" in token else token for token in found]
        else:
            tokens = self._compiled(self._word, also).findall(text, concurrent=False)
        if self.name == "social" and UNSPACED.search(text):
            return [word for token in tokens for word in self._segmented(token)]
        return tokens

    def _segmented(self, token: str) -> list[str]:
        """Tags stay whole, so only what stands between them is segmented."""
        if not token.isalnum() or not UNSPACED.search(token):
            return [token]
        return segmenter(choose_tokenizer(token) or "chinese", self.user_words)(token).split()

    def _compiled(self, pattern: str, also: str) -> "regex.Pattern[str]":
        return compiled("|".join(filter(None, (also, FENCED if self.fenced else "", pattern))))

    @cached_property
    def _users_pattern(self) -> str:
        pattern = patterns.users_pattern(self.pattern, self.keep_case)
        return f"{FENCED}|{pattern}" if self.fenced else pattern

    def _users_matches(self, text: str) -> list["regex.Match[str]"]:
        try:
            return [found for found in compiled(self._users_pattern).finditer(text, timeout=_PATIENCE) if found[0]]
        except TimeoutError:
            message = N_("--token-pattern is not usable: it tries too many ways to match. Avoid a repeat in a repeat")
            raise SettingError(tr(message)) from None

    def __reduce__(self) -> tuple[object, ...]:
        """A cluster's workers load their own segmenter."""
        return type(self), (self.name, self.keep_case, self.pattern, self.user_words, self.language)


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
