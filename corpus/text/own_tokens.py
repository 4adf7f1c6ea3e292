"""Tokens that a file brought with it: finding them in its text, and cutting typed text as they are cut."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

TAGGED = "tagged"  # the tokenizer of a file that keeps its own tokens

Span = tuple[int, int]

_LETTER = re.compile(r"[^\W_]")
_PIECE = re.compile(r"[^\W_]+")
_EDGES = re.compile(r"^[\W_]+|[\W_]+$")


def mend(text: str, words: Sequence[str], spans: list[Span], fold: Callable[[str], str]) -> list[Span]:
    """Correct the spans of tokens that are not spelt out in the text: de and le both stand at "du"."""
    gaps = pairwise([(0, 0), *spans])
    if all(fold(text[a:b]) == word for word, (a, b) in zip(words, spans, strict=True)) and not any(
        _LETTER.search(text, before[1], after[0]) for before, after in gaps
    ):
        return spans
    written = list(_PIECE.finditer(text))
    if not written:
        return [(0, len(text))] * len(words)
    pieces = [(number, piece) for number, word in enumerate(words) for piece in _PIECE.findall(word) or [word]]
    matcher = SequenceMatcher(None, [piece for _, piece in pieces], [fold(each[0]) for each in written], autojunk=False)
    found: dict[int, Span] = {}
    for _, start, stop, first, last in matcher.get_opcodes():
        for at in range(start, stop):  # pieces that differ share out the written words that they stand for
            place = written[min(first + (at - start) * (last - first) // (stop - start), len(written) - 1)]
            number = pieces[at][0]
            found[number] = found.get(number, place.span())[0], place.end()
    return [_with_edges(text, words[number], span, fold) for number, span in found.items()]


def _with_edges(text: str, word: str, span: Span, fold: Callable[[str], str]) -> Span:
    """Widen a span over the marks at a word's ends, as in l' and -il."""
    start, stop = span
    before, *_, after = _PIECE.split(word) if _LETTER.search(word) else ("", "")
    if fold(text[max(0, start - len(before)) : start]) == before:
        start -= len(before)
    if fold(text[stop : stop + len(after)]) == after:
        stop += len(after)
    return start, stop


def cut_like(text: str, known: Container[str], cut: Callable[[str], list[str]]) -> Iterator[str]:
    """The words of a normalised text, keeping to the known ones: well-known stays whole, and don't is do and n't."""
    for chunk in text.split():
        bare = _EDGES.sub("", chunk)
        whole = next((each for each in (chunk, bare) if each in known), None)
        apostrophe = bare.find("'")
        places = (apostrophe - 1, apostrophe, apostrophe + 1) if apostrophe > 0 else ()
        halves = next(((bare[:at], bare[at:]) for at in places if bare[:at] in known and bare[at:] in known), None)
        yield from (whole,) if whole else halves or cut(chunk)
