"""Matrices with their labels, in the order that the settings ask for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import SettingError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.ranking import Lazy
from wordkin.engine.numeric.sparse import Matrix, from_dense
from wordkin.engine.numeric.viewport import Profile, profile
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import context_kind, vocabulary
from wordkin.engine.pipeline.workbench import Stage, Workbench, stage

MatrixKind = Literal["bow", "tf", "tfidf", "cooccurrence", "ppmi", "vectors"]
AxisKind = Literal["word", "document", "dimension"]


@dataclass(frozen=True)
class MatrixRecipe:
    """Where a kind of matrix comes from, and what its rows and columns are."""

    stage: Stage[[], Any]
    rows: AxisKind
    columns: AxisKind | Literal["context"]
    to_matrix: Callable[[Any], Matrix] = lambda result: result

    def values(self, bench: Workbench) -> Matrix:
        return self.to_matrix(self.stage(bench))


KINDS: dict[MatrixKind, MatrixRecipe] = {
    "bow": MatrixRecipe(stages.bow, rows="document", columns="word"),
    "tf": MatrixRecipe(stages.tf_matrix, rows="document", columns="word"),
    "tfidf": MatrixRecipe(stages.tfidf_matrix, rows="document", columns="word"),
    "cooccurrence": MatrixRecipe(stages.cooccurrence, rows="word", columns="context"),
    "ppmi": MatrixRecipe(stages.association, rows="word", columns="context", to_matrix=lambda ppmi: ppmi.matrix),
    "vectors": MatrixRecipe(stages.vectors, rows="word", columns="dimension", to_matrix=from_dense),
}
_READS = {kind: (source.stage,) for kind, source in KINDS.items()}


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

    values: Matrix
    rows: Axis
    columns: Axis
    transposed: bool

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
    return Sheet(values=values, rows=rows, columns=columns, transposed=transposed)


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
    return _axis(bench, source.rows, values.shape[0]), _axis(bench, columns, values.shape[1])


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
