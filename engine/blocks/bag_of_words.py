"""The bag of words: how often each word occurs in each document."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import THREADS, Runner, sum_in_pairs
from wordkin.corpus.base.scratch import Scratch
from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks.postings import SharedText
from wordkin.engine.numeric.counting import count_cells
from wordkin.engine.numeric.sparse import Matrix, slices

_SHARD = 1 << 21  # tokens


def bag_blocks(tokens: Array, offsets: Array, columns: Array, width: int) -> Iterator[Matrix]:
    """The document × word matrix, some rows at a time. `columns` maps word ids to columns, or to −1."""

    return THREADS.map(
        lambda run: _bag(tokens, offsets[run.start : run.stop + 1], columns, width), slices(offsets, 1 << 18)
    )


def document_frequencies(corpus: Corpus, columns: Array, scratch: Scratch, runner: Runner) -> dict[str, Array]:
    """Each word's df and each document's length, with no more of the bag of words in memory than a task's rows."""
    text = SharedText.of(corpus, scratch)
    cuts = text.documents_from(np.arange(0, corpus.token_count, _SHARD))
    runs = list(pairwise(sorted({0, *cuts.tolist(), len(corpus)})))
    df = np.zeros(columns.max() + 1, np.int64)
    for done, (words, counts, lengths) in enumerate(
        runner.map(partial(count_words, text, runner.share(columns), len(df)), runs)
    ):
        progress.report(tr("bag of words"), done, len(runs))
        df[words] += counts
        scratch.append("lengths", lengths)
    return {"df": df, "lengths": scratch.finish("lengths")}


def count_words(text: SharedText, columns: Array, width: int, documents: tuple[int, int]) -> tuple[Array, Array, Array]:
    offsets = text.offsets(documents[0], documents[1] + 1)
    starts = range(offsets[0], max(offsets[0] + 1, offsets[-1]), 2 * _SHARD)  # one document may be very long
    bag = sum_in_pairs(_bag(text.tokens, offsets.clip(start, start + 2 * _SHARD), columns, width) for start in starts)
    words, counts = np.unique(bag.indices, return_counts=True)
    return words, counts, np.asarray(bag.sum(axis=1), np.int64)


def _bag(tokens: Array, starts: Array, columns: Array, width: int) -> Matrix:
    words = np.asarray(columns).take(tokens[starts[0] : starts[-1]])
    rows = np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))
    return count_cells(rows, words, words >= 0, (len(starts) - 1, width))
