"""A query for neighbours: a word, or word arithmetic such as king - man + woman."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import tr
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
    words = query_words(bench, text)
    if len(words) == 1 and not re.match(rf"\s*[{_MINUS}]\s", text):
        return Query(((1, words[0]),))
    if re.search(rf"[+−]|(^|\s)[{_MINUS}]", text):
        terms = _signed_words(bench.whole, text)
    else:
        terms = [(1, word) for chunk in text.split() for word in bench.whole.cut(chunk)]
    if not terms:
        raise _no_word(text)
    return Query(tuple(terms))


def _signed_words(corpus: Corpus, text: str) -> list[tuple[int, str]]:
    terms: list[tuple[int, str]] = []
    sign = 1
    brackets = [1]  # the sign of the whole, then of each open bracket
    for part in _parts(corpus, text):
        if part == "+":
            sign = 1
        elif part in set(_MINUS):
            sign = -1
        elif part == "(":
            brackets.append(brackets[-1] * sign)
            sign = 1
        elif part == ")":
            brackets = brackets[:-1] or [1]
            sign = 1
        elif words := corpus.cut(part):
            terms += [(brackets[-1] * sign, word) for word in words]
            sign = 1
    return terms


def _parts(corpus: Corpus, text: str) -> Iterator[str]:
    """Operators, brackets and the text between them. A word of the corpus, such as e-mail, stays whole."""
    for chunk in text.split():
        if len(chunk) > 1 and corpus.reading.normalise(chunk) in corpus.ids:
            yield chunk
        else:
            yield from re.split(rf"([{_MINUS}+()])", chunk)


def query_words(bench: Workbench, text: str) -> list[str]:
    words = bench.whole.cut(text)
    if not words:
        raise _no_word(text)
    return words


def _no_word(text: str) -> InputError:
    return InputError(tr('"{text}" holds no word.', text=brief(text)))
