"""Which tokens follow punctuation.

Tokens keep no offsets. But they hold the text's letters in the text's order, so the letters of both are counted off.
"""

import unicodedata
from functools import partial
from itertools import pairwise

import numpy as np

from wordkin.corpus.base.parallel import THREADS
from wordkin.corpus.model.corpus import Array, Corpus

_NOTHING, _LETTER, _SIGN = 0, 1, 2
_BLOCK = 1 << 20  # bytes


def _kind(character: str) -> int:
    """Accents and invisible characters are nothing, like spaces, since normalising may remove them."""
    if character.isalnum():
        return _LETTER
    return _NOTHING if character.isspace() or unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf") else _SIGN


_ASCII = bytes(_kind(chr(code)) if code < 128 else _NOTHING for code in range(256))


def _kinds(text: bytes) -> Array:
    """The kind of each byte. A character has its kind at its first byte."""
    kinds = np.frombuffer(bytearray(text).translate(_ASCII), np.uint8)
    if not text.isascii():
        data = np.frombuffer(text, np.uint8)
        codes = np.frombuffer(data[data >= 0x80].tobytes().decode(errors="replace").encode("utf-32-le"), "<u4")
        distinct, which = np.unique(codes, return_inverse=True)
        found = np.array([_kind(chr(code)) for code in distinct.tolist()], np.uint8)[which]
        firsts = data >= 0xC0
        kinds[firsts] = np.resize(found, np.count_nonzero(firsts))  # the sizes differ only in a damaged index
    return kinds


def _running_total(values: Array) -> Array:
    return np.concatenate([[0], np.cumsum(values)])


def letters_in_words(corpus: Corpus) -> Array:
    """How many letters and digits each word has."""
    encoded = list(map(str.encode, corpus.words))
    ends = _running_total(np.fromiter(map(len, encoded), np.int64, len(encoded)))
    return np.diff(_running_total(_kinds(b"".join(encoded)) == _LETTER)[ends])


def after_a_break(corpus: Corpus, letters: Array) -> Array:
    """For each token, whether punctuation, an empty line or the start of a document comes just before it."""
    starts = corpus.arrays["passage_text"]
    edges = np.unique([0, *np.searchsorted(starts, np.arange(0, starts[-1], _BLOCK)), len(starts) - 1])
    breaks = np.zeros(corpus.token_count + 1, bool)
    for found in THREADS.map(partial(_breaks_in, corpus, letters), pairwise(edges.tolist())):
        breaks[found] = True
    breaks[corpus.offsets] = True
    lines = corpus.arrays["passage_line"]
    breaks[corpus.arrays["passage_tokens"][1:-1][np.diff(lines) > 1]] = True
    return breaks[:-1]


def _breaks_in(corpus: Corpus, letters: Array, block: tuple[int, int]) -> Array:
    first, last = block
    text_at, tokens_at = (corpus.arrays[name][first : last + 1] for name in ("passage_text", "passage_tokens"))
    kinds = _kinds(corpus.arrays["text"][text_at[0] : text_at[-1]].tobytes())
    in_text = np.flatnonzero(kinds == _LETTER)
    signs = np.flatnonzero(kinds == _SIGN)
    text_edges = np.searchsorted(in_text, text_at - text_at[0])
    before_token = _running_total(letters[corpus.tokens[tokens_at[0] : tokens_at[-1]]])
    token_edges = before_token[tokens_at - tokens_at[0]]
    in_step = np.diff(text_edges) == np.diff(token_edges)

    passage = np.searchsorted(text_at - text_at[0], signs, side="right") - 1
    signs, passage = signs[in_step[passage]], passage[in_step[passage]]
    before_sign = np.searchsorted(in_text, signs) + (token_edges - text_edges)[passage]
    token = np.searchsorted(before_token, before_sign)
    between = token[before_token[token] == before_sign]  # the others are inside a token, as in don't
    slow = [at for each in np.flatnonzero(~in_step).tolist() for at in _breaks_by_spans(corpus, first + each)]
    return np.concatenate([between + tokens_at[0], np.array(slow, np.int64)])


def _breaks_by_spans(corpus: Corpus, passage: int) -> list[int]:
    """For a passage whose tokens skip or respell letters."""
    text = corpus.passage(passage)
    gaps = pairwise([(0, 0), *corpus.spans(passage), (len(text), len(text))])
    start = int(corpus.arrays["passage_tokens"][passage])
    return [at for at, (before, after) in enumerate(gaps, start) if text[before[1] : after[0]].strip()]
