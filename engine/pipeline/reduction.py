"""The SVD of one of four matrices, and the vectors of words and documents that it gives."""

from collections.abc import Mapping

import numpy as np

from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks.svd import svd, with_column_weights
from wordkin.engine.formulas.svd import Svd, reliability
from wordkin.engine.numeric.row_blocks import RowBlocks
from wordkin.engine.numeric.sparse import Matrix, multiply, row_lengths, with_values
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.cache import By
from wordkin.engine.pipeline.stored import Stored
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.word_order import blocks, has_word_order, joined_matrix
from wordkin.engine.pipeline.workbench import Workbench, stage

_OF_CONTEXTS = stages.cooccurrence, "word_order", "reliable_count"
MATRIX = By(
    "svd_of",
    {
        "ppmi": (*_OF_CONTEXTS, *stages.OF_PPMI),
        "cooccurrence": _OF_CONTEXTS,
        "bow": (stages.bow,),
        "tfidf": (stages.tfidf_matrix, "unit_documents"),
    },
)


def is_of_documents(bench: Workbench) -> bool:
    return bench.settings.svd_of in ("bow", "tfidf")


def of_documents(bench: Workbench) -> Workbench:
    """Documents are in the SVD of TF-IDF, unless that of their counts is asked for."""
    return bench if is_of_documents(bench) else bench.using(svd_of="tfidf")


def undiscounted(bench: Workbench) -> Workbench:
    """Whose PPMI the SVD reduces. It averages chance meetings out by itself, and its vectors are better with them."""
    return bench.using(discount=0.0)


def document_matrix(bench: Workbench) -> Matrix:
    """Document × word."""
    return stages.bow(bench) if bench.settings.svd_of == "bow" else stages.tfidf_matrix(bench)


def reduced_matrix(bench: Workbench) -> Matrix:
    """Word × context, or word × document."""
    if is_of_documents(bench):
        by_word: Matrix = document_matrix(bench).T.tocsr()
        return with_values(by_word, by_word.data.astype(float, copy=False))
    return stages.context_matrix(undiscounted(bench), "ppmi" if bench.settings.svd_of == "ppmi" else "count")


def _matrix_in_passing(bench: Workbench) -> Matrix:
    """As `reduced_matrix`. Copies that only one SVD needs stay out of the cache, or they would push out the rest."""
    if bench.settings.svd_of != "ppmi" or not has_word_order(bench):
        return reduced_matrix(bench)
    window, *sides = (block.bench for block in blocks(undiscounted(bench)))
    own = stages.association(window) if stages.association.at_hand(window) else stages.association.compute(window)
    beside = [(bench.settings.word_order, stages.association(side).matrix) for side in sides]
    return joined_matrix([(1, own.matrix), *beside])


def weighs_rows(bench: Workbench) -> bool:
    return not is_of_documents(bench) and bench.settings.reliable_count > 0


def weighs_columns(bench: Workbench) -> bool:
    return bench.settings.svd_of == "tfidf" and bench.settings.unit_documents


def _restore(arrays: Mapping[str, Array]) -> Svd:
    return Svd(values=arrays["values"], contexts=arrays["contexts"], words=arrays["words"], energies=arrays["energies"])


@stage(MATRIX, "dims", stored=Stored("decomposition", _restore, is_dear=True))
def decomposition(bench: Workbench) -> Svd:
    settings = bench.settings
    if weighs_columns(bench):
        lengths = row_lengths(document_matrix(bench))
        return with_column_weights(
            reduced_matrix(bench), settings.dims, 1 / np.where(lengths, lengths, 1), bench.runner
        )
    return svd(RowBlocks.of(_matrix_in_passing(bench)), settings.dims, row_weights(bench), bench.runner)


def row_weights(bench: Workbench) -> Array | None:
    if not weighs_rows(bench):
        return None
    return reliability(vocabulary(bench).counts[: context_size(bench)], bench.settings.reliable_count)


@stage(decomposition, context_size, "power")
def vectors(bench: Workbench) -> Array:
    """U·Sᵖ, word × dimension, of the words that are not trimmed."""
    reduced = decomposition(bench)
    scaled: Array = reduced.words[: context_size(bench)] * reduced.values ** (bench.settings.power - 1)
    return scaled


@stage(decomposition)
def document_vectors(bench: Workbench) -> Array:
    """V·S, document × dimension. Each is folded in as d·U, so it is a sum over the document's own words."""
    reduced = decomposition(bench)
    return np.asarray(multiply(document_matrix(bench), reduced.words) / reduced.values)


def factors(bench: Workbench, rows: Array, columns: Array) -> tuple[Array, Array]:
    """U and V·S of some words and documents, or U·S and V of some words and contexts."""
    reduced = decomposition(bench)
    if is_of_documents(bench):
        return reduced.words[rows] / reduced.values, document_vectors(bench)[columns]
    return reduced.words[rows], reduced.contexts[columns]


def rebuilt(bench: Workbench, rows: Array, columns: Array) -> Array:
    """Some cells of U·S·Vᵀ, the matrix as the kept dimensions have it."""
    words, others = factors(bench, rows, columns)
    return np.asarray(words @ others.T)
