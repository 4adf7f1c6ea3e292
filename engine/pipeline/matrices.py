"""Matrices with their labels, in the order that the settings ask for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import SettingError
from wordkin.corpus.model.corpus import Array
from wordkin.engine.numeric.ranking import Lazy
from wordkin.engine.numeric.sparse import Matrix, from_dense
from wordkin.engine.numeric.viewport import Profile, profile
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Stage, Workbench, stage

# For each matrix: the stage behind it, how to get its values, and what its rows and columns are.
KINDS: dict[str, tuple[Stage[[], Any], Callable[[Workbench], Matrix], str, str]] = {
    "bow": (stages.bow, stages.bow, "document", "word"),
    "tf": (stages.tf_matrix, stages.tf_matrix, "document", "word"),
    "tfidf": (stages.tfidf_matrix, stages.tfidf_matrix, "document", "word"),
    "cooccurrence": (stages.cooccurrence, stages.cooccurrence, "word", "context"),
    "ppmi": (stages.association, lambda bench: stages.association(bench).matrix, "word", "context"),
    "vectors": (stages.vectors, lambda bench: from_dense(stages.vectors(bench)), "word", "dimension"),
}
_READS = {kind: (behind,) for kind, (behind, *_) in KINDS.items()}


@dataclass(frozen=True)
class Labelled:
    values: Matrix
    rows: list[str]
    columns: list[str]


@dataclass(frozen=True)
class Axis:
    kind: str  # word, document or dimension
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


def matrix(bench: Workbench, kind: str) -> Labelled:
    """A SciPy sparse array of your own, with labels: bow, tf, tfidf, cooccurrence, ppmi or vectors."""
    shown = sheet(bench, kind)
    values = shown.values.copy()
    values.eliminate_zeros()
    return Labelled(values, list(shown.rows.labels), list(shown.columns.labels))


def sheet(bench: Workbench, kind: str, transposed: bool = False) -> Sheet:
    if kind not in KINDS:
        raise SettingError(f'The matrix must be one of {", ".join(KINDS)}, not "{kind}"')
    _, get, *axes = KINDS[kind]
    values = get(bench)
    rows, columns = (_axis(bench, axis, size) for axis, size in zip(axes, values.shape, strict=True))
    if transposed or bench.settings.order == "appearance":
        values = _arranged(bench, kind, transposed)
    return Sheet(values, *((columns, rows) if transposed else (rows, columns)), transposed)


@stage(_READS)
def sheet_profile(bench: Workbench, kind: str, shades: int) -> Profile:
    return profile(KINDS[kind][1](bench), shades)


@stage(_READS, "order")
def _arranged(bench: Workbench, kind: str, transposed: bool) -> Matrix:
    _, get, *axes = KINDS[kind]
    values = get(bench)
    rows, columns = (_axis(bench, axis, size).order for axis, size in zip(axes, values.shape, strict=True))
    values = values if rows is None else values[rows]
    if columns is None:
        return values.T.tocsr() if transposed else values
    flipped = values.T.tocsr()[columns]
    return flipped if transposed else flipped.T.tocsr()


def _axis(bench: Workbench, kind: str, size: int) -> Axis:
    corpus = bench.corpus
    if kind == "dimension":
        return Axis(kind, Lazy(size, lambda i: str(i + 1)))
    if kind == "document" or (kind == "context" and corpus.table is not None):
        return Axis("document", Lazy(size, lambda i: document_label(corpus, i)))
    words = vocabulary(bench)
    if bench.settings.order == "frequency":
        return Axis("word", Lazy(size, words.words.__getitem__))
    order = np.argsort(words.ids[:size])
    return Axis("word", Lazy(size, lambda i: words.words[order[i]]), order)


def document_label(corpus: Corpus, document: int) -> str:
    whole_file = corpus.file(document).unit == "file"
    return corpus.title(document) or (corpus.source(document) if whole_file else str(document + 1))
