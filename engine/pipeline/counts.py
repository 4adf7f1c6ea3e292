"""Counting the contexts in a window from the text itself."""

import math

import numpy as np

from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks.windows import SpacedText, count_harmonic, count_window, spaced_text
from wordkin.engine.formulas.cooccurrence import by_offset, distance_weights
from wordkin.engine.numeric.sparse import Matrix
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage

_GAPS = 10  # between documents are a multiple of so many tokens, so that one text serves many windows


@stage(context_size)
def spaced(bench: Workbench, gap: int) -> SpacedText:
    corpus = bench.corpus
    corpus.need_all_tokens()
    return spaced_text(corpus.tokens, corpus.offsets, vocabulary(bench).rows, context_size(bench), gap)


def text_for(bench: Workbench, distance: int) -> SpacedText:
    return spaced(bench, _GAPS * math.ceil(distance / _GAPS))


def window_weights(bench: Workbench) -> tuple[Array, int]:
    """As `distance_weights`, in a type that holds every count."""
    decay = bench.settings.decay
    weights, divisor = distance_weights(decay, bench.settings.window)
    fits = decay != "harmonic" and 2 * weights.sum() * vocabulary(bench).counts[:1].sum() < 2**31
    return weights.astype(np.int32) if fits else weights, divisor


def count_words(bench: Workbench, rows: Array | slice) -> tuple[Matrix, int]:
    """Some rows of the co-occurrence matrix times a divisor, and the divisor."""
    settings = bench.settings
    weights, divisor = window_weights(bench)
    text, window = text_for(bench, settings.window).of_words(rows), by_offset(weights, settings.side)
    if settings.decay == "harmonic":
        return count_harmonic(text, window), divisor
    return count_window(text, window, weights.dtype.type), divisor
