"""The pipeline from a corpus to its matrices. Each stage is computed once and cached."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import LimitError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks.bag_of_words import bag_blocks
from wordkin.engine.blocks.pairs import packed_sum, window_sum
from wordkin.engine.blocks.ppmi_matrix import Marginals, Ppmi, whole_ppmi
from wordkin.engine.blocks.windows import count_window, window_blocks
from wordkin.engine.formulas import tfidf
from wordkin.engine.formulas.ppmi import Discount, keep_rates
from wordkin.engine.formulas.tfidf import per_nat
from wordkin.engine.numeric.packed import Packed, pack, pack_block
from wordkin.engine.numeric.sparse import (
    Matrix,
    by_blocks,
    from_arrays,
    from_dense,
    matrix_of,
    multiply,
    per_cell,
    row_lengths,
    stack,
    to_arrays,
    with_values,
)
from wordkin.engine.pipeline.counts import count_words, text_for, window_weights
from wordkin.engine.pipeline.settings import Weighting
from wordkin.engine.pipeline.stored import Stored
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.word_order import blocks, has_word_order, joined_matrix
from wordkin.engine.pipeline.workbench import Workbench, stage

DENSE_CELLS = 25_000_000  # of a matrix that has no zeros


def _bow_blocks(bench: Workbench) -> Iterator[Matrix]:
    corpus, words = bench.corpus, vocabulary(bench)
    done = 0
    for block in bag_blocks(corpus.tokens, corpus.offsets, words.rows, len(words.ids)):
        done += block.shape[0]
        progress.report(tr("bag of words"), done, len(corpus))
        yield block


def _restore_bow(arrays: Mapping[str, Array]) -> Matrix:
    """An index holds the counts in the narrowest type that fits them."""
    return with_values(from_arrays(arrays), arrays["data"].astype(np.int32, copy=False))


@stage(vocabulary, stored=Stored("bow", _restore_bow))
def bow(bench: Workbench) -> Matrix:
    """Counts, document × word."""
    table = bench.corpus.table
    if table is not None:
        return matrix_of(table.counts[vocabulary(bench).ids].T)
    shape = len(bench.corpus), len(vocabulary(bench).ids)
    bench.corpus.need_all_tokens()
    return stack(_bow_blocks(bench), shape, len(bench.corpus.tokens), np.int32)


@dataclass(frozen=True)
class Frequencies:
    documents: int  # N
    df: Array
    lengths: Array  # |d|, without stop words
    average: float


@stage(vocabulary)
def document_lengths(bench: Workbench) -> Array:
    """|d|, without stop words."""
    if bench.corpus.table is None and vocabulary(bench).rows.min() >= 0:
        return np.diff(bench.corpus.offsets).astype(float)
    return frequencies(bench).lengths


def _restore_frequencies(arrays: Mapping[str, Array]) -> Frequencies:
    lengths = arrays["lengths"].astype(float)
    return Frequencies(documents=len(lengths), df=arrays["df"], lengths=lengths, average=float(lengths.mean()))


@stage(bow, stored=Stored("frequencies", _restore_frequencies))
def frequencies(bench: Workbench) -> Frequencies:
    counts, table = bow(bench), bench.corpus.table
    width = counts.shape[1]
    if table is not None and table.df is not None:
        df = table.df[vocabulary(bench).ids]
    else:
        df = np.sum(list(by_blocks(counts, lambda _, b: np.bincount(b.indices, minlength=width), 1 << 22)), axis=0)
    lengths = multiply(counts, np.ones(width))
    return Frequencies(
        documents=table.documents if table else counts.shape[0], df=df, lengths=lengths, average=float(lengths.mean())
    )


@stage(frequencies, "idf", "log_base")
def idf(bench: Workbench) -> Array:
    counted = frequencies(bench)
    return tfidf.idf(counted.df, counted.documents, bench.settings.idf, bench.settings.log_base)


def _weigh_documents(bench: Workbench, word_weights: Array | None) -> Matrix:
    counts, lengths, settings = bow(bench), frequencies(bench).lengths, bench.settings

    def weigh(documents: slice, block: Matrix) -> Array:
        values = tfidf.tf(block.data, per_cell(block, lengths[documents]), settings.tf, settings.log_base)
        return values if word_weights is None else values * word_weights[block.indices]

    return with_values(counts, np.concatenate(list(by_blocks(counts, weigh))))


@stage(frequencies, "tf", "log_base")
def tf_matrix(bench: Workbench) -> Matrix:
    return _weigh_documents(bench, None)


@stage(tf_matrix, idf)
def tfidf_matrix(bench: Workbench) -> Matrix:
    return _weigh_documents(bench, idf(bench))


@stage(context_size, stored=Stored("pairs", from_arrays))
def pairs(bench: Workbench, distance: int) -> Matrix:
    """How often each context stands `distance` tokens after each word."""
    return count_window(text_for(bench, distance), {distance: 1}, np.int32)


@stage(context_size, stored=Stored("both_sides", Packed, in_parts=True))
def both_sides(bench: Workbench, distance: int) -> Packed:
    """How often each context stands `distance` tokens before or after each word."""
    counted = window_blocks(text_for(bench, distance), {-distance: 1, distance: 1}, np.int32)
    return pack(list(map(pack_block, counted)))


def has_both_sides(bench: Workbench) -> bool:
    """Whether the window can be added up from what `both_sides` already holds."""
    distances = range(1, bench.settings.window + 1)
    return bench.settings.side == "both" and all(both_sides.at_hand(bench, distance) for distance in distances)


def _window(bench: Workbench) -> tuple[Matrix, int]:
    """The counts times a divisor, and the divisor, which keeps those of linear decay whole.

    Not a stage: with PPMI, keeping the counts of every window too would double the memory.
    """
    settings = bench.settings
    table = bench.corpus.table
    if table is not None:
        return matrix_of(table.counts[vocabulary(bench).ids[: context_size(bench)]]), 1
    bench.corpus.need_all_tokens()
    weights, divisor = window_weights(bench)
    distances = range(1, settings.window + 1)
    if has_both_sides(bench):
        return packed_sum([both_sides(bench, distance) for distance in distances], weights), divisor
    if pairs.at_hand(bench, 1):  # as in an index of one side, or of raw counts
        return window_sum([pairs(bench, distance) for distance in distances], weights, settings.side), divisor
    return count_words(bench, slice(None))


@stage(context_size, "window", "side", "decay")
def cooccurrence(bench: Workbench) -> Matrix:
    """Weighted counts, word × context."""
    counts, divisor = _window(bench)
    return counts if divisor == 1 else with_values(counts, counts.data / divisor)


def _restore_ppmi(arrays: Mapping[str, Array]) -> Ppmi:
    return Ppmi(
        matrix=from_arrays(arrays),
        row_sums=arrays["row_sums"],
        column_sums=arrays["column_sums"],
        row_keep=arrays["row_keep"],
        column_keep=arrays["column_keep"],
    )


@stage(context_size, "discount")
def discount(bench: Workbench) -> Discount | None:
    strength, table, words = bench.settings.discount, bench.corpus.table, vocabulary(bench)
    if not strength:
        return None
    size = context_size(bench)
    return Discount(strength, words.counts[:size] if table is None else table.counts[words.ids[:size]].sum(axis=0))


OF_PPMI = "smoothing", "shift", "subsample", "add_k", "log_base"


@stage(cooccurrence, discount, *OF_PPMI, stored=Stored("association", _restore_ppmi))
def association(bench: Workbench) -> Ppmi:
    counts, divisor = _window(bench)
    settings, corpus = bench.settings, bench.corpus
    progress.report(tr("PPMI"), 0, 1)
    if settings.add_k:
        check_dense(counts.shape, N_("--add-k fills every cell"))
        counts = from_dense(counts.toarray() + settings.add_k * divisor)
    keep = keep_rates(vocabulary(bench).counts[: counts.shape[0]], corpus.size, settings.subsample)
    column_keep = keep if corpus.table is None else np.ones(counts.shape[1])
    ppmi = whole_ppmi(counts, keep, column_keep, settings.smoothing, settings.shift, divisor, discount(bench))
    if settings.log_base != "e":
        ppmi.matrix.data *= per_nat(settings.log_base)
    return ppmi


@stage(association)
def ppmi_sums(bench: Workbench) -> Marginals:
    """They are small, and so outlast the matrix in the cache."""
    ppmi = association(bench)
    return Marginals(**{each.name: getattr(ppmi, each.name) for each in fields(Marginals)})


@stage(association, stored=Stored("positive", dict, in_parts=True))
def positive(bench: Workbench) -> Mapping[str, Array]:
    """The PPMI matrix as the arrays of a CSR matrix. An index holds just its positive cells, and reads them by rows."""
    return to_arrays(association(bench).matrix)


def check_dense(shape: tuple[int, int], reason: str) -> None:
    if shape[0] * shape[1] > DENSE_CELLS:
        message = N_(
            "{reason}, and {rows:,} × {columns:,} is more than the limit of {limit:,}. Use fewer words or documents."
        )
        raise LimitError(tr(message, reason=tr(reason), rows=shape[0], columns=shape[1], limit=DENSE_CELLS))


def _plain_matrix(bench: Workbench, weighting: Weighting) -> Matrix:
    return association(bench).matrix if weighting == "ppmi" else cooccurrence(bench)


@stage({"count": (cooccurrence,), "ppmi": (association,)}, "word_order")
def _with_word_order(bench: Workbench, weighting: Weighting) -> Matrix:
    return joined_matrix([(block.weight, _plain_matrix(block.bench, weighting)) for block in blocks(bench)])


@dataclass(frozen=True)
class SideColumns:
    rows: Matrix
    columns: Matrix
    squares: Array  # the squared length of each row
    filled: int  # cells that are not zero


@stage(discount, "word_order")
def side_columns(bench: Workbench) -> SideColumns:
    """The PPMI columns of word order alone, which no window changes."""
    sides = blocks(bench)[1:]
    rows = joined_matrix([(block.weight, association(block.bench).matrix) for block in sides])
    for block in sides:
        ppmi_sums(block.bench)  # for the rows of patterns
    return SideColumns(
        rows=rows, columns=rows.T.tocsr(), squares=row_lengths(rows) ** 2, filled=int(np.count_nonzero(rows.data))
    )


def context_matrix(bench: Workbench, weighting: Weighting) -> Matrix:
    """Word × context, with the columns of word order if that is on."""
    return _with_word_order(bench, weighting) if has_word_order(bench) else _plain_matrix(bench, weighting)


@stage(tfidf_matrix)
def word_documents(bench: Workbench) -> Matrix:
    """TF-IDF, word × document."""
    return tfidf_matrix(bench).T.tocsr()
