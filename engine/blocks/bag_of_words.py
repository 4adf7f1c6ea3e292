"""The bag of words: how often each word occurs in each document."""

from collections.abc import Iterator

import numpy as np

from wordkin.corpus.base.parallel import THREADS
from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks.pairs import count_cells
from wordkin.engine.numeric.sparse import Matrix, slices


def bag_blocks(tokens: Array, offsets: Array, columns: Array, width: int) -> Iterator[Matrix]:
    """The document × word matrix, some rows at a time. `columns` maps word ids to columns, or to −1."""

    def count(documents: slice) -> Matrix:
        starts = offsets[documents.start : documents.stop + 1]
        words = columns.take(tokens[starts[0] : starts[-1]])
        rows = np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))
        return count_cells(rows, words, words >= 0, (len(starts) - 1, width))

    return THREADS.map(count, slices(offsets, 1 << 18))
