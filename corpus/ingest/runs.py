"""The tokens of much text at once. They are just those of `Tokenizer.cut`, which sees each distinct run only once.

No token reaches across white space. Most stretches between spaces are ASCII letters and digits with harmless
punctuation, so their runs are found from the bytes alone. Any other stretch is one run, and gets the full rules.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from wordkin.corpus.ingest.distinct import KEY_BYTES, distinct_runs, leading_bytes
from wordkin.corpus.ingest.numbering import Numbering, ShardWords
from wordkin.corpus.model.arrays import gather
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.text.tokenise import SEGMENTED, Tokenizer

_SPACE, _HARMLESS, _JOINER, _ODD, _LETTER = range(5)
_LOWER_CASE = 0x20  # the bit that ASCII's capitals lack, and its small letters and digits have
_SMALL = 2000  # bytes, which the plain rules cut sooner
_TOGETHER = 100  # texts that are segmented in one call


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
    words: ShardWords  # in order of first appearance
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


def cut_all(data: bytes, ends: Array, tokenizer: Tokenizer) -> Cut:
    """Of texts as `encoded` gives them."""
    texts = _decoded(data, ends)
    if tokenizer.pattern or len(data) < _SMALL:
        return of_lists(list(map(tokenizer.cut, texts)))
    prepare: Callable[[str], str] = tokenizer.prepare
    if tokenizer.fenced or tokenizer.name in SEGMENTED:  # these look beyond a run
        prepared: list[str] = []
        while some_texts := list(islice(texts, _TOGETHER)):
            prepared += tokenizer.prepare_all(some_texts)
        data, ends = encoded(prepared)
        prepare = str
    lowers = prepare("I") == "i"
    is_usual = tokenizer.name in ("words", *SEGMENTED) and prepare("I").isascii()
    starts, stops, is_odd = _runs(data, is_all_odd=not is_usual)
    # Capitals need no runs of their own, unless they count, or may compose with a mark from U+0300 on.
    numbers, firsts = distinct_runs(data, starts, stops, folds=lowers and b"\xcc" not in data and b"\xcd" not in data)
    begins, lengths = starts[firsts], stops[firsts] - starts[firsts]
    odd = is_odd[firsts] | (lengths > KEY_BYTES)
    found = np.array(
        tokenizer.find(prepare(_lines(data, begins[odd], lengths[odd])), "\n") if odd.any() else [], object
    )
    is_end = found == "\n"
    sizes = np.ones(len(firsts), np.int64)  # the tokens in each distinct run
    sizes[odd] = np.diff(np.flatnonzero(is_end), prepend=-1) - 1
    of_odd = ShardWords.of(found[~is_end].tolist())
    keys = np.repeat(leading_bytes(data, begins, lengths, set_bits=_LOWER_CASE if lowers else 0), sizes, axis=0)
    keys[np.repeat(odd, sizes)] = of_odd.keys
    words = ShardWords(keys, of_odd.spelt)
    # Most runs are one token. The others are given room for theirs, in the few places where they stand.
    tokens = (np.cumsum(sizes) - sizes).astype(np.int32).take(numbers)
    unusual = np.flatnonzero((sizes != 1).take(numbers))
    held = sizes[numbers[unusual]]
    gained = np.r_[0, np.cumsum(held - 1)]
    inner = gather(np.arange(len(words), dtype=np.int32), tokens[unusual], tokens[unusual] + held)
    tokens = np.insert(np.delete(tokens, unusual), np.repeat(unusual - np.arange(len(unusual)), held), inner)
    runs_before = np.searchsorted(starts, ends)
    return Cut(words, tokens, np.diff(runs_before + gained[np.searchsorted(unusual, runs_before)], prepend=0))


def of_lists(lists: Sequence[Sequence[str]]) -> Cut:
    numbering = Numbering()
    tokens = numbering.number([word for words in lists for word in words])
    return Cut(ShardWords.of(numbering.words), tokens, np.fromiter(map(len, lists), np.int64, len(lists)))


def _decoded(data: bytes, ends: Array) -> Iterator[str]:
    for start, end in pairwise([-1, *ends.tolist()]):
        yield data[start + 1 : end].decode()


def _lines(data: bytes, starts: Array, lengths: Array) -> str:
    """Some runs, with a line end after each."""
    written = gather(np.frombuffer(data, np.uint8), starts, starts + lengths + 1).copy()
    written[np.cumsum(lengths + 1) - 1] = ord("\n")
    return written.tobytes().decode()


def _runs(data: bytes, is_all_odd: bool) -> tuple[Array, Array, Array]:
    """Where each run starts and stops, and whether it needs the full rules."""
    kinds = np.frombuffer(data.translate(_KINDS), np.uint8)
    inside, odd = kinds == _LETTER, kinds == _ODD
    if is_all_odd or 10 * np.count_nonzero(odd) > len(data):
        starts, stops = _edges(kinds != _SPACE)
        return starts, stops, np.ones(len(starts), bool)
    values = np.frombuffer(data, np.uint8)
    joins = kinds[1:-1] == _JOINER
    joins &= inside[:-2]
    at = np.flatnonzero(joins) + 1
    is_www = (values[at - 1] | 32 == ord("w")) & (values[at - 2] | 32 == ord("w"))
    odd[at[inside[at + 1] | (values[at + 1] == ord("/")) | is_www]] = True
    _spread(odd, kinds)
    inside |= odd
    starts, stops = _edges(inside)
    return starts, stops, odd[starts]


def _spread(odd: Array, kinds: Array) -> None:
    """Mark all of each stretch between spaces that has a mark. The text ends with a space, which is also place −1."""
    seeds = np.flatnonzero(odd)
    for step in (1, -1):
        at = seeds
        while len(at):
            at = at + step
            at = at[(kinds[at] != _SPACE) & ~odd[at]]
            odd[at] = True


def _edges(inside: Array) -> tuple[Array, Array]:
    """Of the stretches that are true. The last value is false."""
    changes = np.empty(len(inside), bool)
    changes[0] = inside[0]
    np.not_equal(inside[1:], inside[:-1], out=changes[1:])
    edges = np.flatnonzero(changes)
    return edges[::2], edges[1::2]
