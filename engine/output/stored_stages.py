"""The stages that an index stores. With the usual settings, all that grows with the text is done by tasks, on disk."""

from collections.abc import Mapping
from dataclasses import asdict

import numpy as np

from wordkin.corpus.base.scratch import Scratch
from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks.bag_of_words import document_frequencies
from wordkin.engine.blocks.distances import count_distances, marked_tokens
from wordkin.engine.blocks.margins import positive_cells
from wordkin.engine.blocks.postings import postings
from wordkin.engine.blocks.svd import svd
from wordkin.engine.numeric.sparse import to_arrays
from wordkin.engine.pipeline import reduction, rows, stages
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.word_order import blocks, has_word_order
from wordkin.engine.pipeline.workbench import Workbench

ByLabel = dict[str, Mapping[str, Array]]


def stages_to_store(bench: Workbench, places: Array, scratch: Scratch) -> ByLabel:
    """`places` are the postings of the source."""
    settings = bench.settings
    stored: ByLabel = {
        stages.frequencies.label(bench): document_frequencies(
            bench.corpus, vocabulary(bench).rows, scratch, bench.runner
        )
    }
    in_memory = blocks(bench)
    if rows.can_use_rows(bench):
        stored |= _distances(bench, places, scratch)
        stored[rows.margins.label(bench)] = asdict(rows.margins(bench))
        if settings.window <= rows.WIDEST:
            stored |= _positive(bench, scratch)
            in_memory = in_memory[1:]
    else:
        for distance in range(1, settings.window + 1):
            stored[stages.pairs.label(bench, distance)] = to_arrays(stages.pairs(bench, distance))
    for block in in_memory:
        ppmi = stages.association(block.bench)
        sums = {name: value for name, value in vars(ppmi).items() if name != "matrix"}
        stored[stages.association.label(block.bench)] = to_arrays(ppmi.matrix) | sums
    return stored | {reduction.decomposition.label(bench): vars(reduction.decomposition(bench))}


def _distances(bench: Workbench, places: Array, scratch: Scratch) -> ByLabel:
    corpus, words, size, runner = bench.corpus, vocabulary(bench), context_size(bench), bench.runner
    if corpus is not bench.source:  # a layer has other tokens
        places = postings(scratch.holding(corpus.tokens), corpus.counts, scratch.within("layer"), runner)
    reach = max(rows.WIDEST, bench.settings.window)
    marked = marked_tokens(corpus, np.where(words.rows < size, words.rows, -1), reach, scratch, runner)
    starts = (np.cumsum(corpus.counts) - corpus.counts)[words.ids[:size]]
    counted = count_distances(marked, places, starts, words.counts[:size], reach, scratch, runner)
    del marked
    scratch.discard("marked")
    for distance, packed in enumerate(counted, 1):
        stages.both_sides.give(bench, packed, distance)
    return {stages.both_sides.label(bench, distance): packed.arrays for distance, packed in enumerate(counted, 1)}


def _positive(bench: Workbench, scratch: Scratch) -> ByLabel:
    """The same cells give the SVD, unless that has more columns, or is of another matrix."""
    settings, margins = bench.settings, rows.margins(bench)
    windows = rows.windows_of(bench, margins.sums[: settings.window])
    matrix, discounted = positive_cells(windows, int(margins.cells[settings.window - 1]), scratch, bench.runner)
    if settings.svd_of == "ppmi" and not has_word_order(bench):
        reduction.decomposition.give(bench, svd(matrix, settings.dims, reduction.row_weights(bench), bench.runner))
    if settings.smoothing != 1:  # its rows are then not its columns, and no query could use them
        return {}
    return {stages.positive.label(bench): discounted}
