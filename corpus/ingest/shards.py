"""Tokenise a shard of passages. This runs on a thread or on a worker of a cluster."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import TYPE_CHECKING

import numpy as np

from wordkin.corpus.files.decode import BLOCK_BYTES
from wordkin.corpus.model.corpus import NO_LEMMA, Array
from wordkin.corpus.text.own_tokens import TAGGED
from wordkin.corpus.text.passages import Passages
from wordkin.corpus.text.tokenise import Tokenizer

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Shard:
    """Tokenised passages. Tokens number the shard's own `words`, in order of first appearance."""

    words: "pl.Series"
    tokens: Array
    lemma_words: "pl.Series"
    lemmas: Array  # numbers `lemma_words` for each token, if there are any
    text: Array
    token_counts: Array
    byte_counts: Array
    lines: Array
    starts: Array
    files: Array
    groups: list[str]
    names: list[str]
    rows: list[str]


@dataclass(frozen=True)
class _Cut:
    tokens: "pl.Series"
    counts: Array  # of each passage
    lemmas: "pl.Series | None" = None


def gather(batches: Iterable[Passages]) -> Iterator[list[Passages]]:
    """Join the batches of small files into shards that are worth a task."""
    shard: list[Passages] = []
    size = 0
    for batch in batches:
        if batch.texts:
            shard.append(batch)
        size += sum(map(len, batch.texts))
        if size >= BLOCK_BYTES // 4:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def tokenise(batches: list[Passages], tokenizer: Tokenizer) -> Shard:
    import polars as pl

    parts = [
        _own(list(alike), tokenizer) if name == TAGGED else _cut(list(alike), replace(tokenizer, name=name))
        for name, alike in groupby(batches, key=lambda batch: batch.tokenizer)
    ]
    tokens = pl.concat(part.tokens for part in parts)
    lemmas = pl.Series(dtype=pl.String)
    if any(part.lemmas is not None for part in parts):
        lemmas = pl.concat(
            part.tokens.clear(len(part.tokens)) if part.lemmas is None else part.lemmas for part in parts
        )
    lemma_words = lemmas.drop_nulls().unique(maintain_order=True)
    words = tokens.unique(maintain_order=True)
    texts = list(chain.from_iterable(batch.texts for batch in batches))
    return Shard(
        words=words,
        tokens=_numbers(tokens, words).to_numpy(),
        lemma_words=lemma_words,
        lemmas=_numbers(lemmas, lemma_words).cast(pl.Int32).fill_null(NO_LEMMA).to_numpy(),
        text=np.frombuffer("".join(texts).encode(), np.uint8),
        token_counts=np.concatenate([part.counts for part in parts], dtype=np.int64),
        byte_counts=pl.Series(texts).str.len_bytes().to_numpy().astype(np.int64),
        lines=np.fromiter(chain.from_iterable(batch.lines for batch in batches), np.int64, len(texts)),
        starts=np.fromiter(chain.from_iterable(batch.starts for batch in batches), bool, len(texts)),
        files=np.repeat([batch.file for batch in batches], [len(batch.texts) for batch in batches]),
        groups=list(chain.from_iterable(batch.groups for batch in batches)),
        names=list(chain.from_iterable(batch.names for batch in batches)),
        rows=list(chain.from_iterable(batch.rows or [""] * len(batch.names) for batch in batches)),
    )


def _numbers(values: "pl.Series", distinct: "pl.Series") -> "pl.Series":
    import polars as pl

    return pl.select(pl.lit(values).cast(pl.Enum(distinct)).to_physical()).to_series()


def _cut(batches: list[Passages], tokenizer: Tokenizer) -> _Cut:
    lists = tokenizer.cut_all(list(chain.from_iterable(batch.texts for batch in batches)))
    return _Cut(lists.explode(empty_as_null=False), lists.list.len().to_numpy())


def _own(batches: list[Passages], tokenizer: Tokenizer) -> _Cut:
    """The tokens that the passages bring, normalised as any others are, and without those that are only punctuation."""
    own = [batch.tokens.get(at, ()) for batch in batches for at in range(len(batch.texts))]
    tokens = _normalised(own, tokenizer)
    is_word = tokens.str.contains(r"[\p{L}\p{N}]")
    passage = np.repeat(np.arange(len(own)), list(map(len, own)))
    cut = _Cut(tokens.filter(is_word), np.bincount(passage[is_word.to_numpy()], minlength=len(own)))
    if not any(batch.lemmas for batch in batches):
        return cut
    given = (batch.lemmas.get(at) or ("",) * len(each) for batch in batches for at, each in batch.tokens.items())
    return replace(cut, lemmas=_normalised(given, tokenizer).filter(is_word).replace("", None))


def _normalised(lists: Iterable[tuple[str, ...]], tokenizer: Tokenizer) -> "pl.Series":
    import polars as pl

    written = pl.Series(list(chain.from_iterable(lists)), dtype=pl.String)
    distinct = written.unique()
    plain = pl.Series([tokenizer.normalise(each).strip() for each in distinct], dtype=pl.String)
    return plain.str.replace_all(r"\p{Cc}", "").gather(_numbers(written, distinct))
