"""The tokens of much text at once. They are just those of `Tokenizer.cut`, which sees each distinct run only once.

No token reaches across white space. Most stretches between spaces are ASCII letters and digits with harmless
punctuation, so their runs are found from the bytes alone. Any other stretch is one run, and gets the full rules.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.ingest.distinct import distinct_runs
from wordkin.corpus.ingest.numbering import Numbering
from wordkin.corpus.model.arrays import gather
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.text.tokenise import SEGMENTED, Tokenizer

_SPACE, _HARMLESS, _JOINER, _ODD, _LETTER = range(5)
_SMALL = 2000  # bytes, which the plain rules cut sooner


def _kind(byte: int) -> int:
    character = chr(byte)
    if character in " \t\r\n":
        return _SPACE
    if byte > 127 or character in "'@&\x1b":
        return _ODD
    if character in ".,:*_":
        return _JOINER
    return _LETTER if character.isalnum() else _HARMLESS


_KINDS = bytes(map(_kind, range(256)))


@dataclass(frozen=True)
class Cut:
    words: list[str]  # in order of first appearance. One may be listed again
    tokens: Array  # the place of each in `words`
    counts: Array  # of each text's tokens


def encoded(texts: Sequence[str]) -> tuple[bytes, Array]:
    """The texts with a line end after each, and where each of those stands."""
    joined = "\n".join([*texts, ""])
    data = joined.encode()
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    if len(ends) > len(texts):
        sizes = map(len, texts if len(data) == len(joined) else map(str.encode, texts))
        ends = np.cumsum(np.fromiter(sizes, np.int64, len(texts)) + 1) - 1
    return data, ends


def cut_all(texts: Sequence[str], data: bytes, ends: Array, tokenizer: Tokenizer) -> Cut:
    """`data` and `ends` are the texts as `encoded` gives them."""
    if tokenizer.pattern or len(data) < _SMALL:
        return of_lists(list(map(tokenizer.cut, texts)))
    prepare: Callable[[str], str] = tokenizer.prepare
    if tokenizer.fenced or tokenizer.name in SEGMENTED:  # these look beyond a run
        data, ends = encoded(list(map(prepare, texts)))
        prepare = str
    starts, stops, is_odd = _runs(data, is_all_odd=tokenizer.name not in ("words", *SEGMENTED))
    numbers, firsts = distinct_runs(data, starts, stops)
    odd = is_odd[firsts]

    def lines(chosen: Array) -> str:
        at = firsts[chosen]
        written = gather(np.frombuffer(data, np.uint8), starts[at], stops[at] + 1).copy()
        written[np.cumsum(stops[at] + 1 - starts[at]) - 1] = ord("\n")
        return prepare(written.tobytes().decode())

    found = np.array(tokenizer.find(lines(odd), also="\n") if odd.any() else [], object)
    is_end = found == "\n"
    sizes = np.ones(len(firsts), np.int64)  # the tokens in each distinct run
    sizes[odd] = np.diff(np.flatnonzero(is_end), prepend=-1) - 1
    words = np.empty(sizes.sum(), object)
    of_odd = np.repeat(odd, sizes)
    words[of_odd], words[~of_odd] = found[~is_end], lines(~odd).split()
    edges = np.r_[0, np.cumsum(sizes)]
    before = np.r_[0, np.cumsum(sizes.take(numbers))]  # the tokens before each run
    tokens = np.repeat(edges.take(numbers) - before[:-1], np.diff(before)) + np.arange(before[-1])
    return Cut(words.tolist(), tokens.astype(np.int32), np.diff(before[np.searchsorted(starts, ends)], prepend=0))


def of_lists(lists: Sequence[Sequence[str]]) -> Cut:
    numbering = Numbering()
    tokens = numbering.number([word for words in lists for word in words])
    return Cut(numbering.words, tokens, np.fromiter(map(len, lists), np.int64, len(lists)))


def _runs(data: bytes, is_all_odd: bool) -> tuple[Array, Array, Array]:
    """Where each run starts and stops, and whether it needs the full rules."""
    kinds = np.frombuffer(data.translate(_KINDS), np.uint8)
    if is_all_odd:
        starts, stops = _edges(kinds != _SPACE)
        return starts, stops, np.ones(len(starts), bool)
    inside, values = kinds == _LETTER, np.frombuffer(data, np.uint8)
    joins = kinds[1:-1] == _JOINER
    joins &= inside[:-2]
    at = np.flatnonzero(joins) + 1
    is_www = (values[at - 1] | 32 == ord("w")) & (values[at - 2] | 32 == ord("w"))
    odd = kinds == _ODD
    odd[at[inside[at + 1] | (values[at + 1] == ord("/")) | is_www]] = True
    if not odd.any():
        starts, stops = _edges(inside)
        return starts, stops, np.zeros(len(starts), bool)
    lefts, rights = _edges(kinds != _SPACE)
    marked = np.zeros(len(lefts), bool)
    marked[np.searchsorted(lefts, np.flatnonzero(odd[1:] > odd[:-1]) + 1, "right") - 1] = True
    marked[0] |= odd[0]
    lengths = np.diff(np.r_[0, np.column_stack([lefts[marked], rights[marked]]).ravel(), len(data)])
    whole = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)
    starts, stops = _edges(inside | whole)
    return starts, stops, whole[starts]


def _edges(inside: Array) -> tuple[Array, Array]:
    """Of the stretches that are true. The last value is false."""
    edges = np.flatnonzero(np.diff(inside, prepend=False))
    return edges[::2].copy(), edges[1::2].copy()
