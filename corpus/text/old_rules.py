"""The token rules of earlier releases. An index keeps those that it was built with, for its text and its queries."""

from collections.abc import Callable, Collection

from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.text import patterns
from wordkin.corpus.text.normalise import normalise
from wordkin.corpus.text.segment import segmenter
from wordkin.corpus.text.tokenise import SEGMENTED, Tokenizer
from wordkin.corpus.text.user_words import needing_a_fence, unfenced

RULES = 3  # today's
UNNAMED = 1  # those of an index that does not name its rules


class SecondTokenizer(Tokenizer):
    """It cut at every dot, & and colon, and kept the vowel marks of Arabic and Hebrew."""

    def normalise(self, text: str) -> str:
        return normalise(text, self.keep_case, self.language, finish=str)

    @cached_property
    def _word(self) -> str:
        return patterns.word()


class FirstTokenizer(SecondTokenizer):
    """It knew no links, elisions, raised marks or traditional characters, and users' words only when segmenting."""

    def normalise(self, text: str) -> str:
        return normalise(text, self.keep_case, self.language, tidy=str, finish=str)

    def prepare(self, text: str) -> str:
        return unfenced(super().prepare(text))

    @cached_property
    def fenced(self) -> frozenset[str]:
        return needing_a_fence(self.user_words, self.name) if self.name in SEGMENTED else frozenset()

    @cached_property
    def _segment(self) -> Callable[[str], str]:
        return segmenter(self.name, self.user_words, simplifies=False)

    def _words(self, text: str, also: str) -> list[str]:
        return self._compiled(self._word, also).findall(text)


TOKENIZERS: dict[int, type[Tokenizer]] = {1: FirstTokenizer, 2: SecondTokenizer, RULES: Tokenizer}


def may_be_patterns(rules: int, entries: Collection[str], stored: Collection[str]) -> Collection[str]:
    """In the stop list of an older index, * is only itself."""
    return frozenset(entries).difference(stored) if rules < 3 else entries


def widened_stop_words(rules: int, entries: Collection[str], stored: Collection[str]) -> Collection[str]:
    """The entries that stop more than their own spelling. The first indexes were counted with exact matches."""
    return frozenset(entries).difference(stored) if rules == 1 else entries
