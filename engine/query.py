"""A query for neighbours: a word, or word arithmetic such as king - man + woman."""

import re
from dataclasses import dataclass

from wordkin.corpus.errors import InputError, brief
from wordkin.engine.workbench import Workbench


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
    """Words side by side are added. A hyphen inside a word is a minus only if there is also a plus."""
    corpus = bench.corpus
    if len(whole := query_words(bench, text)) == 1 and not text.lstrip().startswith(("- ", "−")):
        return Query(((1, whole[0]),))
    terms, sign = [], 1
    for chunk in text.split():
        known = len(words := corpus.cut(chunk)) == 1 and words[0] in corpus.ids and words[0][0] in "+-"
        operators = r"([-+−])" if "+" in text and not re.search(r"\s[-+−]\s", text) else r"(^[-+]|−)"
        for part in [chunk] if known and len(chunk) > 1 else re.split(operators, chunk):
            if part in ("+", "-", "−"):
                sign = 1 if part == "+" else -1
            elif words := corpus.cut(part):
                terms += [(sign, word) for word in words]
                sign = 1
    if not terms:
        raise InputError(f'"{brief(text)}" holds no word.')
    return Query(tuple(terms))


def query_words(bench: Workbench, text: str) -> list[str]:
    if not (words := bench.corpus.cut(text)):
        raise InputError(f'"{brief(text)}" holds no word.')
    return words
