"""The ways to score a document by the terms of a query that it holds."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import check_choice
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.documents.bags import text_weights, tfidf_lengths
from wordkin.engine.formulas import tfidf
from wordkin.engine.formulas.notation import number, root
from wordkin.engine.numeric.ranking import Ranking, rank
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.places import term_idf, term_postings
from wordkin.engine.pipeline.settings import Settings
from wordkin.engine.pipeline.vocabulary import row_of
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.parts import Shares
from wordkin.engine.worked.scores import idf_step, sum_step


@dataclass(frozen=True)
class WordCounts:
    """What a word is scored by. `count` and `length` are of one document, or arrays for many."""

    count: Any
    length: Any
    df: int
    idf: float
    documents: int
    average: float  # length of a document
    settings: Settings

    @property
    def tf(self) -> Array:
        """By the formula that the settings choose."""
        return tfidf.tf(self.count, self.length, self.settings.tf, self.settings.log_base)


@dataclass(frozen=True)
class Scoring:
    label: str
    score: Callable[[WordCounts], Any]  # of one document or of many
    steps: Callable[[str, WordCounts], list[str]]  # for a word in one document, from its score back to its count
    definition: str
    reads: object = stages.bow
    whole_numbers: bool = False
    normalised: bool = False  # each term is times its weight in the query, over the lengths of both


def tf_step(word: str, c: WordCounts) -> str:
    formula = tfidf.tf_formula(c.settings.tf, c.settings.log_base, c.count, number(c.length))
    return f"tf({word}) = {formula} = {number(float(c.tf))}"


def _tfidf_steps(word: str, c: WordCounts) -> list[str]:
    tf = float(c.tf)
    product = f"tf-idf({word}) = {number(tf)} × {number(c.idf)} = {tf * c.idf:.4f}"
    return [product, tf_step(word, c), idf_step(word, c.settings, c.documents, c.df, c.idf)]


def _bm25(c: WordCounts) -> Array:
    return tfidf.bm25(c.count, c.length, c.average, c.df, c.documents)


def _bm25_steps(word: str, c: WordCounts) -> list[str]:
    k1, b = tfidf.K1, tfidf.B
    rarity = f"ln(1 + ({c.documents} − {c.df} + .5)/({c.df} + .5))"
    damping = f"{c.count}/({c.count} + {k1}(1 − {b} + {b} × {number(c.length)}/{number(c.average)}))"
    return [f"bm25({word}) = {rarity} × {damping} = {float(_bm25(c)):.4f}"]


SCORINGS = {
    "count": Scoring(N_("count"), lambda c: c.count, lambda word, c: [], N_("their counts"), whole_numbers=True),
    "tf": Scoring(N_("TF"), lambda c: c.tf, lambda word, c: [tf_step(word, c)], N_("TF"), stages.tf_matrix),
    "tfidf": Scoring(N_("TF-IDF"), lambda c: c.tf * c.idf, _tfidf_steps, "TF × IDF", stages.tfidf_matrix),
    "bm25": Scoring(
        N_("BM25"), _bm25, _bm25_steps, "BM25 = ln(1 + (N − df + .5)/(df + .5)) × c/(c + 1.2(.25 + .75·|d|/avg))"
    ),
    "cosine": Scoring(
        N_("cosine"),
        lambda c: c.tf * c.idf,
        _tfidf_steps,
        N_("its TF × IDF in the query × that in the document, over the lengths of both vectors"),
        stages.tfidf_matrix,
        normalised=True,
    ),
}


def term_counter(bench: Workbench, term: str) -> Callable[[int], WordCounts]:
    """What a word or pattern is scored by in a document. It holds all that it needs, so it never waits for a stage."""
    (documents, counts), lengths = term_postings(bench, term), stages.document_lengths(bench)
    idf, average = term_idf(bench, term), float(lengths.mean()) or 1
    df, size = len(documents), len(lengths)
    if bench.corpus.table is not None:  # which may be cut from a larger collection
        df, size = int(stages.frequencies(bench).df[row_of(bench, term)]), bench.corpus.table.documents
    return lambda document: WordCounts(
        count=int(counts[slice(*np.searchsorted(documents, [document, document + 1]))].sum()),
        length=max(lengths[document], 1),
        df=df,
        idf=idf,
        documents=size,
        average=average,
        settings=bench.settings,
    )


class Summed:
    """A query under one scoring: a document's score is a sum over the terms that it holds."""

    def __init__(self, bench: Workbench, counts: Mapping[str, int], scoring: str) -> None:
        check_choice("scoring", scoring, SCORINGS)
        self.bench, self._name, self._scoring = bench, scoring, SCORINGS[scoring]
        self._counters = {term: term_counter(bench, term) for term in counts}
        self._weights = text_weights(bench, counts) if self._scoring.normalised else dict.fromkeys(counts, 1.0)
        self._length = math.hypot(*self._weights.values())

    def _part(self, term: str, counts: WordCounts, documents: int | Array) -> Any:
        part = self._scoring.score(counts)
        if not self._scoring.normalised:
            return part
        divisor = self._length * tfidf_lengths(self.bench)[documents]
        return part * self._weights[term] / np.where(divisor, divisor, 1)

    def ranking(self) -> Ranking:
        lengths = stages.document_lengths(self.bench)
        scores, matched = np.zeros(len(lengths)), np.zeros(len(lengths), bool)
        for term, counter in self._counters.items():
            documents, counts = term_postings(self.bench, term)
            in_all = replace(counter(0), count=counts, length=np.maximum(lengths[documents], 1))
            scores[documents] += self._part(term, in_all, documents)
            matched[documents] = True
        hits = np.flatnonzero(matched)
        return rank(hits, scores[hits])

    def shares(self, document: int) -> dict[str, float]:
        counts = {term: counter(document) for term, counter in self._counters.items()}
        return {term: float(self._part(term, each, document)) for term, each in counts.items() if each.count}

    def shared(self, document: int) -> dict[str, float]:
        return {}

    def steps(self, document: int) -> list[str]:
        return [sum_step(tr(self._scoring.label), self.shares(document))]

    def evidence(self, document: int) -> Shares:
        def step(term: str) -> str:
            counts, length = self._counters[term](document), tfidf_lengths(self.bench)[document]
            product = f"{number(self._weights[term])} × {number(float(counts.tf) * counts.idf)}"
            formula = f"{product} / ({root(self._length)} × {root(length)}) = {self.shares(document)[term]:z.4f}"
            return tr("{word}: TF-IDF in the query × in the document = {formula}", word=brief(term), formula=formula)

        lead, explained = self.steps(document)[0], step if self._scoring.normalised else None
        return Shares(self.bench, lead, document + 1, self.shares(document), self._name, step=explained)
