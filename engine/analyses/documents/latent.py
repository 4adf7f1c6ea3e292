"""Latent semantic analysis: a text or a document against the documents, in the SVD of their words."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

import numpy as np

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.documents.bags import by_word, largest_first, text_weights
from wordkin.engine.formulas.notation import number
from wordkin.engine.numeric.ranking import Ranking, rank
from wordkin.engine.numeric.sparse import cell, row_cells
from wordkin.engine.pipeline import reduction
from wordkin.engine.pipeline.spaces import pattern_vector
from wordkin.engine.pipeline.vocabulary import word_rows
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.arguments import choice
from wordkin.engine.tables.parts import Note, Shares
from wordkin.engine.worked.scores import cosine_step, sum_step

DocumentSpace = Literal["words", "svd"]
DOCUMENT_SPACES = {"words": N_("by words"), "svd": N_("by SVD")}
PROCEDURE = N_("Documents are V·S, a text is folded in as q·U, and they are compared by their cosine.")


def in_document_space() -> Any:
    help = N_("svd compares in the SVD of tfidf, or of --svd-of bow, and finds documents that share no word")
    return choice("words", N_("space"), help, DOCUMENT_SPACES)


def svd_notes(bench: Workbench) -> Iterator[Note]:
    if bench.chosen.get("svd_of") and not reduction.is_of_documents(bench):
        yield Note(tr("Only bow and tfidf hold documents, so this is the SVD of tfidf."))
    kept = len(reduction.decomposition(reduction.of_documents(bench)).values)
    if kept < bench.settings.dims:
        yield Note(tr("All {count} dimensions are kept, so nothing is reduced. Try fewer", count=kept), "dims")


@stage(reduction.document_vectors)
def _lengths(bench: Workbench) -> Array:
    return np.asarray(np.linalg.norm(reduction.document_vectors(bench), axis=1))


class Folded:
    """Weights q of words, as q·U. A document is d·U, so a cosine is a sum over the words of either."""

    def __init__(self, bench: Workbench, weights: Mapping[str, float]) -> None:
        self.bench, self._terms, self._reduced = bench, list(weights), reduction.decomposition(bench)
        row = word_rows(bench)
        self._parts = np.array(
            [
                weight * (self._of_words(row(term)) if row(term) >= 0 else self._of_pattern(term))
                for term, weight in weights.items()
            ]
        ).reshape(len(weights), len(self._reduced.values))
        self.vector: Array = self._parts.sum(axis=0)
        self.length = float(np.linalg.norm(self.vector))
        if self.length < 1e-9:
            if any(weights.values()):
                raise InputError(tr("Its words lie outside the kept dimensions. Raise --dims to reach them."))
            raise InputError(tr("Each of its words is a stop word or weighs 0, so nothing is similar to it."))

    @classmethod
    def of_text(cls, bench: Workbench, counts: Mapping[str, int]) -> "Folded":
        bench = reduction.of_documents(bench)
        return cls(bench, counts if bench.settings.svd_of == "bow" else text_weights(bench, counts))

    @classmethod
    def of_document(cls, bench: Workbench, document: int) -> "Folded":
        bench = reduction.of_documents(bench)
        return cls(bench, by_word(bench, *row_cells(reduction.document_matrix(bench), document)))

    def _of_words(self, rows: int | Array) -> Array:
        return np.asarray(self._reduced.words[rows] / self._reduced.values)

    def _of_pattern(self, pattern: str) -> Array:
        return pattern_vector(self.bench.using(power=0), "svd", pattern)

    def ranking(self, without: int = -1) -> Ranking:
        """Every document that has a vector."""
        lengths = _lengths(self.bench)
        documents = np.flatnonzero(lengths > 1e-9)
        documents = documents[documents != without]
        dots = reduction.document_vectors(self.bench) @ self.vector
        return rank(documents, np.clip(dots[documents] / (lengths[documents] * self.length), -1, 1))

    def _divisor(self, document: int) -> float:
        return self.length * float(_lengths(self.bench)[document])

    def shares(self, document: int) -> dict[str, float]:
        """The cosine, split by the words of the query."""
        parts = self._parts @ reduction.document_vectors(self.bench)[document] / self._divisor(document)
        return largest_first(zip(self._terms, parts.tolist(), strict=True))

    def shared(self, document: int) -> dict[str, float]:
        """The cosine, split by the words of the document."""
        columns, weights = row_cells(reduction.document_matrix(self.bench), document)
        return by_word(self.bench, columns, weights * (self._of_words(columns) @ self.vector) / self._divisor(document))

    def steps(self, document: int) -> list[str]:
        dot = float(reduction.document_vectors(self.bench)[document] @ self.vector)
        lengths = self.length, float(_lengths(self.bench)[document])
        return [
            sum_step(tr("by its words"), self.shared(document), 3),
            sum_step(tr("by the query's words"), self.shares(document), 4),
            cosine_step("q·U, d·U", dot, lengths, dot / self._divisor(document)),
        ]

    def evidence(self, document: int) -> Shares:
        def step(word: str) -> str:
            row = word_rows(self.bench)(word)
            weight = cell(reduction.document_matrix(self.bench), document, row)
            pull, divisor = float(self._of_words(row) @ self.vector), self._divisor(document)
            formula = f"{number(weight)} × {number(pull)} / {number(divisor)} = {weight * pull / divisor:z.4f}"
            return tr(
                "{word}: weight × (its row of U · q·U) / both lengths = {formula}", word=brief(word), formula=formula
            )

        _, by_query, cosine = self.steps(document)
        scoring = "count" if self.bench.settings.svd_of == "bow" else "tfidf"
        return Shares(self.bench, cosine, document + 1, self.shared(document), scoring, [by_query], step=step)
