"""Tokenise a shard of passages. This runs on a thread or on a worker of a cluster."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import TYPE_CHECKING

import numpy as np

from wordkin.corpus.files.decode import BLOCK_BYTES
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.text.passages import Passages
from wordkin.corpus.text.tokenise import Tokenizer

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Shard:
    """Tokenised passages. Tokens number the shard's own `words`, in order of first appearance."""

    words: "pl.Series"
    tokens: Array
    text: Array
    token_counts: Array
    byte_counts: Array
    lines: Array
    starts: Array
    files: Array
    groups: list[str]
    names: list[str]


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

    lists = pl.concat(
        replace(tokenizer, name=name).cut_all(list(chain.from_iterable(each.texts for each in alike)))
        for name, alike in groupby(batches, key=lambda batch: batch.tokenizer)
    )
    tokens = lists.explode(empty_as_null=False)
    words = tokens.unique(maintain_order=True)
    texts = list(chain.from_iterable(batch.texts for batch in batches))
    return Shard(
        words=words,
        tokens=pl.select(pl.lit(tokens).cast(pl.Enum(words)).to_physical()).to_series().to_numpy(),
        text=np.frombuffer("".join(texts).encode(), np.uint8),
        token_counts=lists.list.len().to_numpy().astype(np.int64),
        byte_counts=pl.Series(texts).str.len_bytes().to_numpy().astype(np.int64),
        lines=np.fromiter(chain.from_iterable(batch.lines for batch in batches), np.int64, len(texts)),
        starts=np.fromiter(chain.from_iterable(batch.starts for batch in batches), bool, len(texts)),
        files=np.repeat([batch.file for batch in batches], [len(batch.texts) for batch in batches]),
        groups=list(chain.from_iterable(batch.groups for batch in batches)),
        names=list(chain.from_iterable(batch.names for batch in batches)),
    )
