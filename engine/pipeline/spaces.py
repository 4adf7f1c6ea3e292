"""The three spaces in which a word is a vector."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import check_choice
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas.cooccurrence import Side
from wordkin.engine.numeric.sparse import Matrix, dense_row, multiply, row_cells, row_lengths
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.query import Query
from wordkin.engine.pipeline.vocabulary import context_row_of, context_size, row_of
from wordkin.engine.pipeline.workbench import Workbench, stage

SpaceName = Literal["context", "svd", "document"]

# What each space reads.
SPACES: dict[SpaceName, tuple[object, ...]] = {
    "context": (stages.association, "weighting"),
    "svd": (stages.vectors, "metric"),
    "document": (stages.word_documents,),
}

_EMPTY_WINDOW: dict[Side, str] = {
    "both": N_('"{word}" has no context, so no neighbours: no kept word falls in its window.'),
    "left": N_('"{word}" has no context, so no neighbours: no kept word falls in its window to its left.'),
    "right": N_('"{word}" has no context, so no neighbours: no kept word falls in its window to its right.'),
}


@dataclass(frozen=True)
class Space:
    name: SpaceName
    vectors: "Matrix | Array"
    lengths: Array
    euclidean: bool

    def vector(self, row: int) -> Array:
        vectors = self.vectors
        return np.array(vectors[row]) if isinstance(vectors, np.ndarray) else dense_row(vectors, row)

    def mix(self, terms: list[tuple[int, float]]) -> Array:
        return sum((weight * self.vector(row) for row, weight in terms), np.zeros(self.vectors.shape[1]))

    def cosines(self, probes: Array) -> Array:
        """Of every word with each column of `probes`, and 0 where there is no vector."""
        dots = self.vectors @ probes if isinstance(self.vectors, np.ndarray) else multiply(self.vectors, probes)
        lengths = np.multiply.outer(self.lengths, np.sqrt(np.einsum("i...,i...->...", probes, probes)))
        cosines: Array = np.clip(dots / np.where(lengths, lengths, 1), -1, 1)
        return cosines

    def scores(self, probe: Array) -> Array:
        if self.euclidean and isinstance(self.vectors, np.ndarray):
            return np.asarray(np.linalg.norm(self.vectors - probe, axis=1))
        return self.cosines(probe)


def _vectors(bench: Workbench, name: SpaceName) -> "Matrix | Array":
    if name == "context":
        ppmi = bench.settings.weighting == "ppmi"
        return stages.association(bench).matrix if ppmi else stages.cooccurrence(bench)
    return stages.vectors(bench) if name == "svd" else stages.word_documents(bench)


@stage(SPACES)
def lengths(bench: Workbench, name: SpaceName) -> Array:
    vectors = _vectors(bench, name)
    return np.linalg.norm(vectors, axis=1) if isinstance(vectors, np.ndarray) else row_lengths(vectors)


def space(bench: Workbench, name: SpaceName) -> Space:
    check_space(name)
    euclidean = name == "svd" and bench.settings.metric == "euclidean"
    return Space(name=name, vectors=_vectors(bench, name), lengths=lengths(bench, name), euclidean=euclidean)


def check_space(name: SpaceName) -> None:
    check_choice("space", name, SPACES)


def place(bench: Workbench, name: SpaceName, query: Query) -> tuple[Space, list[tuple[int, float]]]:
    """A space, and a query as rows of it with weights.

    Under cosine, the words of an expression are first scaled to length 1, as in word2vec.
    """
    find_row = row_of if name == "document" else context_row_of
    rows = [find_row(bench, word) for word in query.words]
    chosen = space(bench, name)
    scaled = len(rows) > 1 and not chosen.euclidean
    terms = []
    for row, (sign, word) in zip(rows, query.terms, strict=True):
        if not chosen.lengths[row]:
            raise InputError(_why_no_vector(bench, name, word, row))
        length = float(chosen.lengths[row]) if scaled else 1.0
        terms.append((row, sign / length))
    if scaled and np.linalg.norm(chosen.mix(terms)) < 1e-9:
        raise InputError(tr("The words of {query} cancel out, which leaves no direction.", query=brief(str(query))))
    return chosen, terms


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
    if name == "document":
        return tr('"{word}" has a TF-IDF of 0 in every document, so it has no neighbours. Try --idf smooth.', word=word)
    counts = stages.association(bench).matrix if name == "svd" else _vectors(bench, name)
    assert not isinstance(counts, np.ndarray)
    if not counts.nnz:
        return " ".join([tr('"{word}" has no context.', word=word), why_no_pairs(bench)])
    _, values = row_cells(counts, row)
    if not len(values):
        return tr(_EMPTY_WINDOW[bench.settings.side], word=word)
    if not values.any():
        return tr('"{word}" meets no context more often than chance, so PPMI leaves it no vector.', word=word)
    return tr('"{word}" is cut off from the words that span the kept dimensions. Raise --dims to reach it.', word=word)
