"""Matrices with their labels, in the order that the settings ask for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import SettingError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.ranking import Lazy
from wordkin.engine.numeric.sparse import Matrix, from_dense, per_cell, row_lengths, with_values
from wordkin.engine.numeric.viewport import Profile, Rows, profile
from wordkin.engine.pipeline import reduction, stages
from wordkin.engine.pipeline.rows import context_rows
from wordkin.engine.pipeline.vocabulary import context_kind, vocabulary
from wordkin.engine.pipeline.word_order import context_labels, has_word_order, in_each_block
from wordkin.engine.pipeline.workbench import Workbench, stage

MatrixKind = Literal["bow", "tf", "tfidf", "cooccurrence", "ppmi", "vectors", "reconstruction", "similarity"]
AxisKind = Literal["word", "document", "dimension", "group"]


@dataclass(frozen=True)
class MatrixRecipe:
    """Where a kind of matrix comes from, and what its rows and columns are."""

    values: Callable[[Workbench], Matrix]
    reads: tuple[object, ...]  # the stages and settings that `values` depends on
    rows: AxisKind
    columns: AxisKind | Literal["context", "reduced"]


def _reconstruction(bench: Workbench) -> Matrix:
    reduced = reduction.decomposition(bench)
    shape = len(reduced.words), len(reduced.contexts)
    stages.check_dense(shape, N_("The reconstruction fills every cell"))
    return from_dense(reduction.rebuilt(bench, np.arange(shape[0]), np.arange(shape[1])))


def _similarity(bench: Workbench) -> Matrix:
    """The cosine of each two documents' TF-IDF."""
    stages.check_dense((len(bench.corpus), len(bench.corpus)), N_("Similarity has a cell for each two documents"))
    weights = stages.tfidf_matrix(bench)
    lengths = row_lengths(weights)
    units = with_values(weights, weights.data / per_cell(weights, np.where(lengths, lengths, 1)))
    cosines: Matrix = (units @ units.T).tocsr()
    cosines.sort_indices()
    return with_values(cosines, np.round(cosines.data, 14))  # so that a document and itself give exactly 1


KINDS: dict[MatrixKind, MatrixRecipe] = {
    "bow": MatrixRecipe(stages.bow, (stages.bow,), rows="document", columns="word"),
    "tf": MatrixRecipe(stages.tf_matrix, (stages.tf_matrix,), rows="document", columns="word"),
    "tfidf": MatrixRecipe(stages.tfidf_matrix, (stages.tfidf_matrix,), rows="document", columns="word"),
    "cooccurrence": MatrixRecipe(
        lambda bench: stages.context_matrix(bench, "count"),
        (stages.cooccurrence, "word_order"),
        rows="word",
        columns="context",
    ),
    "ppmi": MatrixRecipe(
        lambda bench: stages.context_matrix(bench, "ppmi"),
        (stages.association, "word_order"),
        rows="word",
        columns="context",
    ),
    "vectors": MatrixRecipe(
        lambda bench: from_dense(reduction.vectors(bench)), (reduction.vectors,), rows="word", columns="dimension"
    ),
    "reconstruction": MatrixRecipe(_reconstruction, (reduction.decomposition,), rows="word", columns="reduced"),
    "similarity": MatrixRecipe(_similarity, (stages.tfidf_matrix,), rows="document", columns="document"),
}
_READS = {kind: source.reads for kind, source in KINDS.items()}


@dataclass(frozen=True)
class Labelled:
    values: Matrix
    rows: list[str]
    columns: list[str]


@dataclass(frozen=True)
class Axis:
    kind: AxisKind
    labels: Sequence[str]
    order: Array | None = None  # what stands at each place, if that is not the place's own number

    def item(self, place: int) -> int:
        """The vocabulary row, document or dimension at a place."""
        return place if self.order is None else int(self.order[place])

    def place(self, item: int) -> int | None:
        if self.order is not None:
            return next(iter(np.flatnonzero(self.order == item).tolist()), None)
        return item if 0 <= item < len(self.labels) else None


@dataclass(frozen=True)
class Sheet:
    """A matrix for browsing. It shares the cache's arrays, and stores clipped cells as zeros."""

    cells: "Matrix | Rows"
    whole: Callable[[], Matrix]
    rows: Axis
    columns: Axis
    transposed: bool

    @property
    def values(self) -> Matrix:
        """The whole matrix, which takes time if its `cells` come row by row."""
        return self.whole()

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return self.rows, self.columns


def matrix(bench: Workbench, kind: MatrixKind) -> Labelled:
    """A labelled sparse array of your own: bow, tf, tfidf, cooccurrence, ppmi, vectors, reconstruction, similarity."""
    shown = sheet(bench, kind)
    values = shown.values.copy()
    values.eliminate_zeros()
    return Labelled(values, list(shown.rows.labels), list(shown.columns.labels))


def sheet(bench: Workbench, kind: MatrixKind, transposed: bool = False) -> Sheet:
    if kind not in KINDS:
        raise SettingError(tr('The matrix must be one of {kinds}, not "{kind}"', kinds=", ".join(KINDS), kind=kind))
    values = KINDS[kind].values(bench)
    rows, columns = _axes(bench, KINDS[kind], values)
    if transposed or bench.settings.order == "appearance":
        values = _arranged(bench, kind, transposed)
    if transposed:
        rows, columns = columns, rows
    return Sheet(cells=values, whole=lambda: values, rows=rows, columns=columns, transposed=transposed)


def sheet_by_rows(bench: Workbench) -> Sheet:
    """The PPMI matrix in order of frequency, without building it. Only for a bench that `uses_rows`."""
    vectors = context_rows(bench)
    words = Axis("word", Lazy(vectors.shape[0], vocabulary(bench).words.__getitem__))
    return Sheet(
        cells=vectors.recent,
        whole=lambda: KINDS["ppmi"].values(bench),
        rows=words,
        columns=_with_sides(bench, words),
        transposed=False,
    )


@stage(_READS)
def sheet_profile(bench: Workbench, kind: MatrixKind, shades: int) -> Profile:
    return profile(KINDS[kind].values(bench), shades)


@stage(_READS, "order")
def _arranged(bench: Workbench, kind: MatrixKind, transposed: bool) -> Matrix:
    values = KINDS[kind].values(bench)
    rows, columns = _axes(bench, KINDS[kind], values)
    if rows.order is not None:
        values = values[rows.order]
    if columns.order is None:
        return values.T.tocsr() if transposed else values
    flipped = values.T.tocsr()[columns.order]
    return flipped if transposed else flipped.T.tocsr()


def _axes(bench: Workbench, source: MatrixRecipe, values: Matrix) -> tuple[Axis, Axis]:
    rows, columns = _axis(bench, source.rows, values.shape[0]), source.columns
    if columns == "reduced":
        columns = "document" if reduction.is_of_documents(bench) else "context"
    if columns == "context":
        if has_word_order(bench):
            return rows, _with_sides(bench, rows)
        columns = context_kind(bench)
    return rows, _axis(bench, columns, values.shape[1])


def _with_sides(bench: Workbench, words: Axis) -> Axis:
    """The words in their order, once for each block of word order."""
    labels = context_labels(bench)
    if words.order is None:
        return Axis("word", labels)
    order = in_each_block(bench, words.order)
    return Axis("word", Lazy(len(order), lambda i: labels[int(order[i])]), order)


def _axis(bench: Workbench, kind: AxisKind, size: int) -> Axis:
    corpus = bench.corpus
    if kind == "dimension":
        return Axis(kind, Lazy(size, lambda i: str(i + 1)))
    if kind == "document":
        return Axis(kind, Lazy(size, lambda i: document_label(corpus, i)))
    words = vocabulary(bench)
    if bench.settings.order == "frequency":
        return Axis("word", Lazy(size, words.words.__getitem__))
    order = np.argsort(words.ids[:size])
    return Axis("word", Lazy(size, lambda i: words.words[order[i]]), order)


def document_label(corpus: Corpus, document: int) -> str:
    whole_file = corpus.file(document).unit == "file"
    return corpus.title(document) or (corpus.source(document) if whole_file else str(document + 1))
