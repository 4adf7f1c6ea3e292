"""The counts at every distance, row block by row block: a task looks around the places of its own words.

So nothing is transposed or shuffled, and no task needs more memory as the text grows.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import Runner, sum_in_pairs
from wordkin.corpus.base.scratch import Scratch
from wordkin.corpus.model.arrays import gather
from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks.postings import SharedText
from wordkin.engine.numeric.counting import count_cells
from wordkin.engine.numeric.packed import Packed, pack_block
from wordkin.engine.numeric.sparse import Matrix, slices

TASK = 1 << 18  # places that one task looks around, unless one word has more
_AT_ONCE = 1 << 16  # places
_SHARD = 1 << 21  # tokens


def marked_tokens(corpus: Corpus, rows: Array, reach: int, scratch: Scratch, runner: Runner) -> Array:
    """Twice each token's row, or −2, plus 1 where a document starts. `reach` more stand at each end."""
    text = SharedText.of(corpus, scratch)
    outside = np.full(reach, -1, np.int32)
    scratch.append("marked", outside)
    starts = range(0, corpus.token_count, _SHARD)
    for done, part in enumerate(runner.map(partial(mark_shard, text, runner.share(rows)), starts)):
        progress.report(tr("marking documents"), done, len(starts))
        scratch.append("marked", part)
    scratch.append("marked", outside)
    return scratch.finish("marked")


def mark_shard(text: SharedText, rows: Array, start: int) -> Array:
    marked: Array = 2 * np.asarray(rows).take(text.tokens[start : start + _SHARD])
    marked[text.offsets(*text.documents_from(np.array([start, start + len(marked)]))) - start] |= 1
    return marked


def count_distances(
    marked: Array, postings: Array, starts: Array, counts: Array, reach: int, scratch: Scratch, runner: Runner
) -> list[Packed]:
    """For the distances from 1 to `reach`. The places of row r are `counts[r]` postings from `starts[r]` on."""
    before = np.r_[0, np.cumsum(counts)]
    runs = slices(before, TASK)
    lengths, sums = np.zeros((2, reach, len(counts)), np.int64)
    task = partial(count_around, marked, postings, reach, len(counts))
    for run, blocks in zip(runs, runner.map(task, ((starts[run], counts[run]) for run in runs)), strict=True):
        progress.report(tr("counting pairs"), before[run.start], before[-1])
        for at, (low, high, lengths[at, run], sums[at, run]) in enumerate(blocks):
            scratch.append(f"low-{at}", low)
            scratch.append(f"high-{at}", high)
    return [
        Packed(
            {
                "low": scratch.finish(f"low-{at}"),
                "high": scratch.finish(f"high-{at}"),
                "starts": scratch.holding(np.r_[0, np.cumsum(lengths[at])]),
                "sums": scratch.holding(sums[at]),
            }
        )
        for at in range(reach)
    ]


def count_around(
    marked: Array, postings: Array, reach: int, size: int, words: tuple[Array, Array]
) -> list[tuple[Array, ...]]:
    """Some rows at each distance, packed."""
    starts, counts = words
    parts = []
    for run in slices(np.r_[0, np.cumsum(counts)], _AT_ONCE):
        shape = run.stop - run.start, size
        each = (
            _count(marked, places, rows, reach, shape) for places, rows in _places(postings, starts[run], counts[run])
        )
        summed = sum_in_pairs(each, lambda one, other: [a + b for a, b in zip(one, other, strict=True)])
        parts.append(list(map(pack_block, summed)))
    return [tuple(map(np.concatenate, zip(*blocks, strict=True))) for blocks in zip(*parts, strict=True)]


def _places(postings: Array, starts: Array, counts: Array) -> Iterator[tuple[Array, Array]]:
    """Some places at a time, each with its row."""
    edges = np.r_[0, np.cumsum(counts)]
    for at in range(0, edges[-1], 2 * _AT_ONCE):
        low, high = (np.clip(each - edges[:-1], 0, counts) for each in (at, at + 2 * _AT_ONCE))
        yield (
            gather(postings, starts + low, starts + high),
            np.repeat(np.arange(len(counts), dtype=np.int32), high - low),
        )


def _count(marked: Array, places: Array, rows: Array, reach: int, shape: tuple[int, int]) -> list[Matrix]:
    windows = np.lib.stride_tricks.sliding_window_view(np.asarray(marked), 2 * reach + 1)
    around = np.empty((2 * reach + 1, len(places)), np.int32)  # a row for each offset
    for at in range(0, len(places), 2048):
        around[:, at : at + 2048] = windows[places[at : at + 2048]].T
    rows = np.tile(rows, 2)
    inside = np.ones((2, len(places)), bool)  # of the document, to the left and to the right
    counted = []
    for distance in range(1, reach + 1):
        inside &= around[[reach - distance + 1, reach + distance]] & 1 == 0
        contexts = around[[reach - distance, reach + distance]] >> 1
        counted.append(count_cells(rows, contexts.ravel(), (inside & (contexts >= 0)).ravel(), shape))
    return counted
