"""The token rules of earlier releases. An index keeps those that it was built with, for its text and its queries."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from wordkin.corpus.text.normalise import normalise
from wordkin.corpus.text.segment import segmenter
from wordkin.corpus.text.tokenise import FENCES, SEGMENTED, Tokenizer

if TYPE_CHECKING:
    import polars as pl

RULES = 2  # today's
UNNAMED = 1  # those of an index that does not name its rules


class FirstTokenizer(Tokenizer):
    """It knew no links, elisions, raised marks or traditional characters, and users' words only when segmenting."""

    def normalise(self, text: str) -> str:
        return normalise(text, self.keep_case, self.language, tidy=str)

    @property
    def _fenced(self) -> tuple[str, ...]:
        return super()._fenced if self.name in SEGMENTED else ()

    def _segmenter(self) -> Callable[[str], str]:
        return segmenter(self.name, self.user_words, simplifies=False)

    def _finished(self, texts: "pl.Series") -> "pl.Series":
        return texts.str.replace_all(FENCES, "") if self._fenced else texts

    def _with_links(self, texts: "pl.Series", found: "pl.Series") -> "pl.Series":
        return found


TOKENIZERS: dict[int, type[Tokenizer]] = {1: FirstTokenizer, RULES: Tokenizer}


def widened_stop_words(rules: int, entries: Collection[str], stored: Collection[str]) -> Collection[str]:
    """The entries that stop more than their own spelling. The first indexes were counted with exact matches."""
    return frozenset(entries).difference(stored) if rules == 1 else entries
