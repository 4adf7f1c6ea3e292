"""A query as terms, each a word or a pattern: one alone, several to search for, or king - man + woman."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.engine.layers.phrases import LONGEST
from wordkin.engine.pipeline.patterns import ANY, Glob, is_pattern, no_word, parts, phrases
from wordkin.engine.pipeline.workbench import Workbench, stage

_MINUS = "-−–—"


@dataclass(frozen=True)
class Query:
    terms: tuple[tuple[int, str], ...]  # a sign, and a word or pattern

    @property
    def words(self) -> list[str]:
        return [word for _, word in self.terms]

    def __str__(self) -> str:
        text = " ".join(f"{'+' if sign > 0 else '-'} {word}" for sign, word in self.terms)
        return text.removeprefix("+ ")


def parse_query(bench: Workbench, text: str) -> Query:
    """Words side by side are added. A hyphen inside a word is a minus only next to a plain operator."""
    words = query_terms(bench, text)
    if len(words) == 1 and not re.match(rf"\s*[{_MINUS}]\s", text) and not _is_sum(bench, text):
        return Query(((1, words[0]),))
    if re.search(rf"[+−]|(^|\s)[{_MINUS}]", text):
        terms = _signed_words(bench, text)
    else:
        terms = [(1, word) for part in _chunks(bench.lexicon, text) for word in _terms_of(bench, part)]
    if not terms:
        raise no_word(text)
    return Query(tuple(terms))


def _is_sum(bench: Workbench, text: str) -> bool:
    """The tokeniser drops operators, so united + states would pass for a phrase."""
    return bench.settings.phrases and bool(re.search(rf"\w\s*[+−]\s*\w|\w\s+[{_MINUS}]\s*\w", text))


def _chunks(corpus: Corpus, text: str) -> Iterator[str]:
    """What stands side by side, with the words of a phrase together if the corpus has it as one word."""
    rest = parts(corpus, text)
    while rest:
        runs = (" ".join(rest[:length]) for length in range(min(LONGEST, len(rest)), 1, -1))
        chunk = next((run for run in runs if _is_phrase(corpus, run)), None)
        yield chunk or rest[0]
        del rest[: chunk.count(" ") + 1 if chunk else 1]


def _is_phrase(corpus: Corpus, text: str) -> bool:
    words = corpus.reading.normalise(text).split()
    return corpus is not corpus.surface and len(corpus.merge(words)) == 1


def _signed_words(bench: Workbench, text: str) -> list[tuple[int, str]]:
    terms: list[tuple[int, str]] = []
    sign = 1
    brackets = [1]  # the sign of the whole, then of each open bracket
    for part in _parts(bench.lexicon, text):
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
        elif words := _terms_of(bench, part):
            terms += [(brackets[-1] * sign, word) for word in words]
            sign = 1
    return terms


def _parts(corpus: Corpus, text: str) -> Iterator[str]:
    """Operators, brackets and the text between them. A word of the corpus, such as e-mail, stays whole."""
    for chunk in _chunks(corpus, text):
        if len(chunk) > 1 and corpus.reading.normalise(chunk) in corpus.ids:
            yield chunk
        elif is_pattern(corpus, chunk):
            yield from _around_pattern(chunk)
        else:
            yield from re.split(rf"([{_MINUS}+()])", chunk)


def query_words(bench: Workbench, text: str) -> list[str]:
    words = bench.lexicon.cut(text)
    if not words:
        raise no_word(text)
    return words


def query_terms(bench: Workbench, text: str) -> list[str]:
    """The words and patterns that stand side by side. A lone * makes them all one phrase."""
    corpus = bench.lexicon
    found = parts(corpus, text)
    if not is_pattern(corpus, text):
        return query_words(bench, text)
    if ANY in found:
        if any(part in {"+", *_MINUS} for part in found):
            raise InputError(tr('In arithmetic, a phrase needs quotes, as in: "the * whale" - ship'))
        return _terms_of(bench, " ".join(found))
    pieces = (piece for part in found for piece in (_around_pattern(part) if is_pattern(corpus, part) else [part]))
    terms = [term for piece in pieces for term in _terms_of(bench, piece)]
    if not terms:
        raise no_word(text)
    return terms


@stage()
def one_term(bench: Workbench, text: str) -> str:
    """The word itself if only one can match, or else a pattern. Words side by side are a phrase, and gain quotes."""
    corpus = bench.lexicon
    found = phrases(corpus, text)
    spelling = found[0][0][0]
    if found == [((spelling,),)] and not isinstance(spelling, Glob):
        return spelling
    return " ".join(parts(corpus, text)) if is_pattern(corpus, text) else f'"{text.strip()}"'


def _around_pattern(chunk: str) -> list[str]:
    """A pattern, apart from the operators and brackets that touch it."""
    if chunk.count("(") == chunk.count(")") > 0:  # as in a regular expression, which is refused
        return [chunk]
    start = len(chunk) - len(chunk.lstrip(f"{_MINUS}+("))
    stop = len(chunk.rstrip(")"))
    return [*chunk[:start], chunk[start:stop], *chunk[stop:]]


def _terms_of(bench: Workbench, part: str) -> list[str]:
    return [one_term(bench, part)] if is_pattern(bench.lexicon, part) else bench.lexicon.cut(part)
