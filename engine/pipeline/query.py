"""A query for neighbours: a word, or word arithmetic such as king - man + woman."""

import re
from dataclasses import dataclass

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import tr
from wordkin.corpus.text.normalise import normalise
from wordkin.engine.pipeline.workbench import Workbench

_MINUS = "-−–—"


@dataclass(frozen=True)
class Query:
    terms: tuple[tuple[int, str], ...]  # a sign and a word

    @property
    def words(self) -> list[str]:
        return [word for _, word in self.terms]

    def __str__(self) -> str:
        text = " ".join(f"{'+' if sign > 0 else '-'} {word}" for sign, word in self.terms)
        return text.removeprefix("+ ")


def parse_query(bench: Workbench, text: str) -> Query:
    """Words side by side are added. A hyphen inside a word is a minus only next to a plain operator."""
    corpus = bench.corpus
    if len(words := query_words(bench, text)) == 1 and not re.match(rf"\s*[{_MINUS}]\s", text):
        return Query(((1, words[0]),))
    arithmetic = re.search(rf"[+−]|(^|\s)[{_MINUS}]", text)
    terms, sign, outer = [], 1, [1]  # `outer` holds the sign of each open bracket
    for chunk in text.split():
        known = len(chunk) > 1 and normalise(chunk, corpus.reading.keep_case) in corpus.ids
        for part in [chunk] if known or not arithmetic else re.split(rf"([{_MINUS}+()])", chunk):
            if arithmetic and part in set(_MINUS + "+"):
                sign = 1 if part == "+" else -1
            elif arithmetic and part in ("(", ")"):
                outer, sign = [*outer, outer[-1] * sign] if part == "(" else outer[:-1] or [1], 1
            elif words := corpus.cut(part):
                terms += [(outer[-1] * sign, word) for word in words]
                sign = 1
    if not terms:
        raise _no_word(text)
    return Query(tuple(terms))


def query_words(bench: Workbench, text: str) -> list[str]:
    words = bench.corpus.cut(text)
    if not words:
        raise _no_word(text)
    return words


def _no_word(text: str) -> InputError:
    return InputError(tr('"{text}" holds no word.', text=brief(text)))
