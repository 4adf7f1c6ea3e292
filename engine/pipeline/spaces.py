"""The three spaces in which a word is a vector."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import check_choice
from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks.ppmi_matrix import ppmi_row
from wordkin.engine.blocks.ppmi_rows import JoinedRows, PpmiRows
from wordkin.engine.formulas import tfidf
from wordkin.engine.formulas.cooccurrence import Side
from wordkin.engine.numeric.sparse import (
    BLOCK_CELLS,
    Matrix,
    dense_row,
    multiply,
    multiply_symmetric,
    row_cells,
    row_lengths,
)
from wordkin.engine.pipeline import reduction, stages
from wordkin.engine.pipeline.occurrences import positions
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.places import context_counts, counts_around, places, term_idf, term_postings
from wordkin.engine.pipeline.query import Query
from wordkin.engine.pipeline.rows import (
    can_use_rows,
    column_scale,
    context_lengths,
    context_rows,
    count_rows,
    has_margins,
    is_symmetric,
    marginals,
    stays_apart,
    uses_rows,
)
from wordkin.engine.pipeline.settings import Weighting
from wordkin.engine.pipeline.vocabulary import context_row_of, context_size, row_of, vocabulary
from wordkin.engine.pipeline.word_order import has_word_order, joined_row
from wordkin.engine.pipeline.workbench import Workbench, stage

SpaceName = Literal["context", "svd", "document"]

# What each space reads.
SPACES: dict[SpaceName, tuple[object, ...]] = {
    "context": (stages.association, "weighting", "word_order"),
    "svd": (reduction.vectors, "metric", "discount"),  # a pattern takes its sums from the discounted matrix
    "document": (stages.word_documents,),
}

_CUT_OFF = N_('"{word}" is cut off from the words that span the kept dimensions. Raise --dims to reach it.')
_EMPTY_WINDOW: dict[Side, str] = {
    "both": N_('"{word}" has no context, so no neighbours: no kept word falls in its window.'),
    "left": N_('"{word}" has no context, so no neighbours: no kept word falls in its window to its left.'),
    "right": N_('"{word}" has no context, so no neighbours: no kept word falls in its window to its right.'),
}


@dataclass(frozen=True)
class Space:
    name: SpaceName
    vectors: "Matrix | Array | PpmiRows | JoinedRows"
    lengths: Array
    euclidean: bool
    scale: Array | None = None  # of each column, if the matrix is symmetric but for that
    patterns: tuple[Array, ...] = ()  # the vectors of a query's patterns, as rows after those of the words

    def vector(self, row: int) -> Array:
        vectors = self.vectors
        if row >= len(self.lengths):
            return self.patterns[row - len(self.lengths)]
        if isinstance(vectors, PpmiRows | JoinedRows):
            return vectors.vector(row)
        return np.array(vectors[row]) if isinstance(vectors, np.ndarray) else dense_row(vectors, row)

    def mix(self, terms: list[tuple[int, float]]) -> Array:
        return sum((weight * self.vector(row) for row, weight in terms), np.zeros(self.vectors.shape[1]))

    def cosines(self, probes: Array) -> Array:
        """Of every word with each column of `probes`, and 0 where there is no vector."""
        dots = self._dots(probes)
        lengths = np.multiply.outer(self.lengths, np.sqrt(np.einsum("i...,i...->...", probes, probes)))
        cosines: Array = np.clip(dots / np.where(lengths, lengths, 1), -1, 1)
        return cosines

    def _dots(self, probes: Array) -> Array:
        vectors = self.vectors
        if isinstance(vectors, np.ndarray | PpmiRows | JoinedRows):
            return vectors @ probes
        if self.scale is not None and probes.ndim == 1 and vectors.nnz > BLOCK_CELLS:
            return np.asarray(multiply_symmetric(vectors, probes * self.scale) / self.scale)
        return multiply(vectors, probes)

    def scores(self, probe: Array) -> Array:
        if self.euclidean and isinstance(self.vectors, np.ndarray):
            return np.asarray(np.linalg.norm(self.vectors - probe, axis=1))
        return self.cosines(probe)


def _vectors(bench: Workbench, name: SpaceName) -> "Matrix | Array":
    if name == "context":
        return stages.context_matrix(bench, bench.settings.weighting)
    return reduction.vectors(bench) if name == "svd" else stages.word_documents(bench)


@stage(SPACES)
def lengths(bench: Workbench, name: SpaceName) -> Array:
    if name == "context" and can_use_rows(bench) and has_margins(bench):
        return context_lengths(bench)
    vectors = _vectors(bench, name)
    return np.sqrt(np.vecdot(vectors, vectors)) if isinstance(vectors, np.ndarray) else row_lengths(vectors)


def space(bench: Workbench, name: SpaceName) -> Space:
    check_space(name)
    euclidean = name == "svd" and bench.settings.metric == "euclidean"
    scale = None
    if name == "context" and is_symmetric(bench) and bench.settings.smoothing == 1 and not has_word_order(bench):
        scale = column_scale(bench if bench.settings.weighting == "ppmi" else bench.using(discount=0))
    return Space(name, _vectors(bench, name), lengths(bench, name), euclidean=euclidean, scale=scale)


def query_space(bench: Workbench, name: SpaceName) -> Space:
    """A space for one probe at a time, which may not need the whole matrix."""
    if name == "context" and (uses_rows(bench) or stays_apart(bench)):
        rows = context_rows(bench)
        return Space(name, rows, rows.lengths, euclidean=False)
    return space(bench, name)


def check_space(name: SpaceName) -> None:
    check_choice("space", name, SPACES)


def place(bench: Workbench, name: SpaceName, query: Query) -> tuple[Space, list[tuple[int, float]]]:
    """A space, and a query as rows of it with weights.

    Under cosine, the words of an expression are first scaled to length 1, as in word2vec.
    """
    find_row = row_of if name == "document" else context_row_of
    patterns = [term for term in query.words if is_pattern(bench.lexicon, term)]
    rows = {term: find_row(bench, term) for term in query.words if term not in patterns}
    vectors = tuple(pattern_vector(bench, name, term) for term in patterns)
    chosen = replace(query_space(bench, name), patterns=vectors)
    scaled = len(query.terms) > 1 and not chosen.euclidean
    terms = []
    for sign, term in query.terms:
        if term in rows:
            row = rows[term]
            length = float(chosen.lengths[row])
            if not length:
                raise InputError(_why_no_vector(bench, name, term, row))
        else:
            row = len(chosen.lengths) + patterns.index(term)
            length = float(np.linalg.norm(chosen.vector(row)))
            if length < 1e-9:
                raise InputError(
                    tr("{query} has no vector here: all that stands around it has a weight of 0.", query=brief(term))
                )
        terms.append((row, sign / length if scaled else float(sign)))
    if scaled and np.linalg.norm(chosen.mix(terms)) < 1e-9:
        raise InputError(tr("The words of {query} cancel out, which leaves no direction.", query=brief(str(query))))
    return chosen, terms


@stage(SPACES)
def pattern_vector(bench: Workbench, name: SpaceName, pattern: str) -> Array:
    """What a word would have if it stood in all the pattern's places. The other words' vectors stay as they are."""
    settings = bench.settings
    if name == "document":
        return _in_documents(bench, pattern, weighted=True)
    if name == "context":
        return extra_row(bench, settings.weighting, lambda block: context_counts(block, pattern))
    row, reduced = row_before_svd(bench, pattern), reduction.decomposition(bench)
    met = np.flatnonzero(row)
    return np.asarray(row[met] @ reduced.contexts[met] * reduced.values ** (settings.power - 1))


def row_before_svd(bench: Workbench, term: str) -> Array:
    """A word's or a pattern's row of the matrix that the SVD reduces, without building that matrix."""

    def count(block: Workbench) -> Array:
        if is_pattern(bench.lexicon, term):
            return context_counts(block, term)
        if bench.corpus.table is not None or stages.has_both_sides(block):
            return dense_row(count_rows(block, [row_of(bench, term)]), 0)
        at = positions(block, term)
        return counts_around(block, at, np.ones_like(at))

    if reduction.is_of_documents(bench):
        return _in_documents(bench, term, weighted=bench.settings.svd_of == "tfidf")
    return extra_row(bench, "ppmi" if bench.settings.svd_of == "ppmi" else "count", count, discounted=False)


def _in_documents(bench: Workbench, term: str, weighted: bool) -> Array:
    """A word's or a pattern's count in each document, or its TF-IDF."""
    documents, counts = term_postings(bench, term)
    vector = np.zeros(len(bench.corpus))
    vector[documents] = counts
    if weighted:
        settings, lengths = bench.settings, np.maximum(stages.frequencies(bench).lengths[documents], 1)
        vector[documents] = tfidf.tf(counts, lengths, settings.tf, settings.log_base) * term_idf(bench, term)
    return vector


def extra_row(
    bench: Workbench, weighting: Weighting, count: Callable[[Workbench], Array], discounted: bool = True
) -> Array:
    """One more row of the context matrix, given how to count its contexts under any window."""

    def weigh(block: Workbench) -> Array:
        if weighting != "ppmi":
            return count(block)
        settings, discount = block.settings, stages.discount(block) if discounted else None
        row = ppmi_row(count(block) + settings.add_k, marginals(block), settings.smoothing, settings.shift, discount)
        return row * tfidf.per_nat(settings.log_base)

    return joined_row(bench, weigh)


def own_rows(bench: Workbench, query: Query) -> Array:
    """The rows of the query's words, and of the single words that its patterns match."""
    corpus = bench.corpus
    own = np.zeros(len(corpus.words), bool)
    for term in query.words:
        if is_pattern(bench.lexicon, term):
            found = places(bench, term)
            own[corpus.tokens[found.starts[found.lengths == 1]]] = True
        else:
            own[corpus.ids[term]] = True
    return np.flatnonzero(own[vocabulary(bench).ids])


def query_step(bench: Workbench, name: SpaceName, query: Query) -> str:
    """How word arithmetic combines its words' vectors."""
    _, terms = place(bench, name, query)
    parts = []
    for word, (_, weight) in zip(query.words, terms, strict=True):
        sign = "+" if weight > 0 else "−"
        divisor = "" if abs(weight) == 1 else f"/{1 / abs(weight):.4f}"
        parts.append(f"{sign} {brief(word)}{divisor}")
    return tr("{query} stands for {formula}", query=query, formula=" ".join(parts).removeprefix("+ "))


def why_no_pairs(bench: Workbench) -> str:
    """Why the co-occurrence matrix is empty."""
    corpus, settings = bench.corpus, bench.settings
    if not context_size(bench):
        return tr(
            "No word is left in the matrix: lower --min-count (now {min_count}) or drop stop words.",
            min_count=settings.min_count,
        )
    if corpus.token_count == len(corpus):
        return tr("No two words share a document, so there are no pairs. Try a larger --unit, or --counts for a table.")
    return tr("No two words that are kept share a window. Widen it, lower --min-count, or drop stop words.")


def _why_no_vector(bench: Workbench, name: SpaceName, word: str, row: int) -> str:
    word = brief(word)
    if name == "svd" and reduction.is_of_documents(bench):
        if row_before_svd(bench, vocabulary(bench).words[row]).any():
            return tr(_CUT_OFF, word=word)
        name = "document"
    if name == "document":
        return tr('"{word}" has a TF-IDF of 0 in every document, so it has no neighbours. Try --idf smooth.', word=word)
    counts = reduction.reduced_matrix(bench) if name == "svd" else _vectors(bench, name)
    assert not isinstance(counts, np.ndarray)
    if not counts.nnz:
        return " ".join([tr('"{word}" has no context.', word=word), why_no_pairs(bench)])
    _, values = row_cells(counts, row)
    if not len(values):
        return tr(_EMPTY_WINDOW[bench.settings.side], word=word)
    if not values.any():
        return tr('"{word}" meets no context more often than chance, so PPMI leaves it no vector.', word=word)
    return tr(_CUT_OFF, word=word)
