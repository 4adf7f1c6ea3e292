"""Matrices with their labels, in the order that the settings ask for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import SettingError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.ranking import Lazy
from wordkin.engine.numeric.sparse import Matrix, from_dense
from wordkin.engine.numeric.viewport import Profile, Rows, profile
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.rows import context_rows
from wordkin.engine.pipeline.vocabulary import context_kind, vocabulary
from wordkin.engine.pipeline.word_order import context_labels, has_word_order, in_each_block
from wordkin.engine.pipeline.workbench import Workbench, stage

MatrixKind = Literal["bow", "tf", "tfidf", "cooccurrence", "ppmi", "vectors"]
AxisKind = Literal["word", "document", "dimension"]


@dataclass(frozen=True)
class MatrixRecipe:
    """Where a kind of matrix comes from, and what its rows and columns are."""

    values: Callable[[Workbench], Matrix]
    reads: tuple[object, ...]  # the stages and settings that `values` depends on
    rows: AxisKind
    columns: AxisKind | Literal["context"]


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
        lambda bench: from_dense(stages.vectors(bench)), (stages.vectors,), rows="word", columns="dimension"
    ),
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
        if not 0 <= item < len(self.labels):
            return None
        return item if self.order is None else int(np.flatnonzero(self.order == item)[0])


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
    """A SciPy sparse array of your own, with labels: bow, tf, tfidf, cooccurrence, ppmi or vectors."""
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
    columns = context_kind(bench) if source.columns == "context" else source.columns
    rows = _axis(bench, source.rows, values.shape[0])
    if source.columns == "context" and has_word_order(bench):
        return rows, _with_sides(bench, rows)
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
