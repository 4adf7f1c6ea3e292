"""Every position of the text, word after word. Each task sees a bounded part, however long the text is."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import Runner
from wordkin.corpus.base.scratch import Scratch
from wordkin.corpus.model.arrays import gather
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.sparse import slices

SHARD = 1 << 21  # tokens
_SHARDS = 16  # that one task goes through for a very frequent word


class SharedText(NamedTuple):
    """A corpus's tokens and documents in scratch files, so that a task can find its own part."""

    tokens: Array
    passage_tokens: Array
    document_passages: Array

    @staticmethod
    def of(corpus: Corpus, scratch: Scratch) -> "SharedText":
        return SharedText(*(scratch.holding(corpus.arrays[name]) for name in SharedText._fields))

    def documents_from(self, positions: Array) -> Array:
        """The first document that starts at or after each."""
        return np.asarray(self.document_passages.searchsorted(self.passage_tokens.searchsorted(positions)))

    def offsets(self, first: int, last: int) -> Array:
        return self.passage_tokens[self.document_passages[first:last]]


def postings(tokens: Array, counts: Array, scratch: Scratch, runner: Runner) -> Array:
    """Each shard is sorted by word, and then the runs of each word are put together."""
    starts = range(0, len(tokens), SHARD)
    edges = [0]  # of each shard's runs
    for done, (places, words, firsts) in enumerate(runner.map(partial(sort_shard, tokens, SHARD), starts)):
        progress.report(tr("finding each word's places"), done, 2 * len(starts))
        for name, values in (("sorted", places), ("run-words", words), ("run-starts", firsts)):
            scratch.append(name, values)
        edges.append(edges[-1] + len(words))
    scratch.append("run-starts", np.array([len(tokens)]))
    runs = scratch.finish("sorted"), scratch.finish("run-words"), scratch.finish("run-starts")
    done = 0
    for places in runner.map(partial(join_runs, *runs), _parts(counts, edges)):
        progress.report(tr("finding each word's places"), len(tokens) + done, 2 * len(tokens))
        scratch.append("postings", places)
        done += len(places)
    del runs
    scratch.discard("sorted", "run-words", "run-starts")
    return scratch.finish("postings")


def _parts(counts: Array, edges: list[int]) -> Iterator[tuple[int, int, list[int]]]:
    """Some words in all shards, or one frequent word in some."""
    frequent = np.flatnonzero(counts > SHARD)
    cuts = {
        0,
        *(run.stop for run in slices(np.r_[0, np.cumsum(counts)], SHARD)),
        *frequent.tolist(),
        *(frequent + 1).tolist(),
    }
    for first, last in pairwise(sorted(cuts)):
        step = _SHARDS if counts[first] > SHARD else len(edges)
        yield from ((first, last, edges[at : at + step + 1]) for at in range(0, len(edges) - 1, step))


def sort_shard(tokens: Array, size: int, start: int) -> tuple[Array, Array, Array]:
    """Its positions by word; the words; and where the run of each starts among the sorted positions of all shards."""
    keys = tokens[start : start + size].astype(np.int64) << 32
    keys |= np.arange(len(keys))
    keys.sort()
    words = (keys >> 32).astype(np.int32)
    firsts = np.flatnonzero(np.diff(words, prepend=-1))
    places = (keys & 0xFFFFFFFF) + start
    return places.astype(np.uint32 if len(tokens) < 2**32 else np.int64), words[firsts], firsts + start


def join_runs(places: Array, words: Array, starts: Array, part: tuple[int, int, list[int]]) -> Array:
    first, last, edges = part
    wanted = np.array([first, last], words.dtype)
    runs = np.concatenate(
        [np.arange(*(begin + words[begin:end].searchsorted(wanted))) for begin, end in pairwise(edges)]
    )
    runs = runs[np.argsort(words[runs], kind="stable")]
    return gather(places, starts[runs], starts[runs + 1])
