"""Tokenise a shard of passages. This runs on a thread or on a worker of a cluster."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import accumulate, chain, compress, groupby, repeat
from operator import attrgetter
from typing import Any

import numpy as np

from wordkin.corpus.files.decode import BLOCK_BYTES
from wordkin.corpus.ingest.bulk import Joined, Placed, chained, join_lines, join_passages
from wordkin.corpus.ingest.numbering import Numbering, ShardWords
from wordkin.corpus.ingest.runs import Cut, cut_all, of_lists
from wordkin.corpus.model.corpus import NO_LEMMA, Array
from wordkin.corpus.text.own_tokens import TAGGED
from wordkin.corpus.text.passages import Batch, Passages, WholeLines
from wordkin.corpus.text.tokenise import Tokenizer


@dataclass(frozen=True)
class Shard(Placed):
    """Tokenised passages. Tokens number the shard's own `words`, in order of first appearance."""

    words: ShardWords
    tokens: Array
    lemma_words: list[str]
    lemmas: Array  # numbers `lemma_words` for each token, if there are any
    text: Array
    token_counts: Array
    byte_counts: Array


def gather(batches: Iterable[Batch]) -> Iterator[list[Batch]]:
    """Join the batches of small files into shards that are worth a task."""
    shard: list[Batch] = []
    size = 0
    for batch in batches:
        if isinstance(batch, WholeLines) or batch.texts:
            shard.append(batch)
        size += batch.size
        if size >= BLOCK_BYTES // 2:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def tokenise(batches: list[Batch], tokenizer: Tokenizer) -> Shard:
    parts: list[Joined] = []
    cuts: list[Cut] = []
    lemmas: list[tuple[int, list[str]]] = []  # from which token on
    for name, run in groupby(batches, key=attrgetter("tokenizer")):
        kinds: list[list[Any]] = [list(alike) for _, alike in groupby(run, key=type)]
        parts.append(
            chained([(join_lines if isinstance(each[0], WholeLines) else join_passages)(each) for each in kinds])
        )
        if name == TAGGED:
            cut, given = _own(list(chain.from_iterable(kinds)), tokenizer)
            lemmas.append((sum(len(each.tokens) for each in cuts), given))
        else:
            cut = cut_all(parts[-1].data, parts[-1].ends, replace(tokenizer, name=name))
        cuts.append(cut)
    firsts = accumulate((len(cut.words) for cut in cuts), initial=0)
    tokens = np.concatenate([cut.tokens + first for cut, first in zip(cuts, firsts, strict=False)])
    lemma_words, lemma_numbers = _numbered_lemmas(lemmas, len(tokens))
    whole = chained(parts)
    is_text = np.ones(len(whole.data), bool)
    is_text[whole.ends] = False
    return Shard(
        words=ShardWords.chained([cut.words for cut in cuts]),
        tokens=tokens,
        lemma_words=lemma_words,
        lemmas=lemma_numbers,
        text=np.frombuffer(whole.data, np.uint8)[is_text],
        token_counts=np.concatenate([cut.counts for cut in cuts]),
        byte_counts=np.diff(whole.ends, prepend=-1) - 1,
        **{each.name: getattr(whole, each.name) for each in fields(Placed)},
    )


def _own(batches: list[Passages], tokenizer: Tokenizer) -> tuple[Cut, list[str]]:
    """The tokens that the passages bring, and their lemmas, normalised and without those that are only punctuation."""

    @cache
    def plain(written: str) -> str:
        return re.sub("[\0-\x1f\x7f-\x9f]", "", tokenizer.normalise(written).strip())

    @cache
    def is_word(written: str) -> bool:
        return any(map(str.isalnum, plain(written)))

    lists = []
    lemmas: list[str] = []
    for batch in batches:
        for at in range(len(batch.texts)):
            own = batch.tokens.get(at, ())
            kept = list(map(is_word, own))
            lists.append(list(map(plain, compress(own, kept))))
            lemmas += map(plain, compress(batch.lemmas.get(at) or repeat(""), kept))
    return of_lists(lists), lemmas


def _numbered_lemmas(given: list[tuple[int, list[str]]], size: int) -> tuple[list[str], Array]:
    if not any(any(lemmas) for _, lemmas in given):
        return [], np.zeros(0, np.int32)
    numbering = Numbering()
    numbering.number([""])
    numbers = np.full(size, NO_LEMMA, np.int32)
    for start, lemmas in given:
        numbers[start : start + len(lemmas)] = numbering.number(lemmas) + NO_LEMMA
    return numbering.words[1:], numbers
