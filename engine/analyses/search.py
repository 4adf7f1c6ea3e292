"""Documents ranked for a query."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordkin.corpus.base.options import check_choice
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas import tfidf
from wordkin.engine.numeric.ranking import first, rank
from wordkin.engine.numeric.sparse import cell
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.occurrences import find
from wordkin.engine.pipeline.query import query_words
from wordkin.engine.pipeline.vocabulary import row_of, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage

SCORINGS = ("count", "tf", "tfidf", "bm25")
TEXT_LIMIT = 2000  # characters of a document in a result


@dataclass(frozen=True)
class Hit:
    rank: int
    doc: int  # from 1
    score: float
    source: str
    text: str
    id: str
    shares: dict[str, float]  # of each query word, adding up to the score
    tied: bool


@stage(stages.bow)
def postings(bench: Workbench, row: int) -> tuple[Array, Array]:
    """The documents that hold a word, and its count in each."""
    counts = stages.bow(bench)
    cells = find(counts.indices, row)
    return np.searchsorted(counts.indptr, cells.astype(counts.indptr.dtype), "right") - 1, counts.data[cells]


def weigher(bench: Workbench) -> Callable[[str, int, Any, Any], Array]:
    """A word's score, given its row, documents that hold it and its counts in them.

    `tf` is always c/|d|; `tfidf` follows the settings.
    """
    counted, idf, settings = stages.frequencies(bench), stages.idf(bench), bench.settings

    def weigh(scoring: str, row: int, documents: Any, counts: Any) -> Array:
        lengths = counted.lengths[documents]
        if scoring == "bm25":
            return tfidf.bm25(counts, lengths, counted.average, int(counted.df[row]), counted.documents)
        if scoring == "tfidf":
            return np.asarray(tfidf.tf(counts, lengths, settings.tf, settings.log_base) * idf[row])
        return tfidf.tf(counts, lengths, "count" if scoring == "count" else "length", "e")

    return weigh


def searchable(bench: Workbench, query: str) -> tuple[dict[str, int], list[str]]:
    """A query's distinct words with their rows, and those that no document matrix holds."""
    words = list(dict.fromkeys(query_words(bench, query)))
    ids, rows = bench.corpus.ids, vocabulary(bench).rows
    known = {word: row_of(bench, word) for word in words if word in ids and rows[ids[word]] >= 0}
    if not known:
        row_of(bench, words[-1])  # raises with the cause
    return known, [word for word in words if word not in known]


def scorer(bench: Workbench, rows: dict[str, int]) -> Callable[[int, str], dict[str, float]]:
    """Each word's share of a document's score. It holds all that it needs, so it never waits for a stage."""
    bag, weigh = stages.bow(bench), weigher(bench)

    def shares(document: int, scoring: str) -> dict[str, float]:
        counts = {word: cell(bag, document, row) for word, row in rows.items()}
        return {word: float(weigh(scoring, rows[word], document, count)) for word, count in counts.items() if count}

    return shares


def search(bench: Workbench, query: str, scoring: str = "tfidf", top: int | None = 10) -> Sequence[Hit]:
    """The documents that hold any word of the query, scored by count, tf, tfidf or bm25."""
    check_choice("scoring", scoring, SCORINGS)
    corpus, (rows, _) = bench.corpus, searchable(bench, query)
    scores, matched = np.zeros(len(corpus)), np.zeros(len(corpus), bool)
    weigh, shares = weigher(bench), scorer(bench, rows)
    for row in rows.values():
        documents, counts = postings(bench, row)
        scores[documents] += weigh(scoring, row, documents, counts)
        matched[documents] = True
    ranking = rank(np.flatnonzero(matched), scores[matched])

    def make(i: int) -> Hit:
        d = int(ranking.items[i])
        about = corpus.source(d), corpus.text(d, TEXT_LIMIT), corpus.title(d)
        return Hit(i + 1, d + 1, float(ranking.scores[i]), *about, shares(d, scoring), ranking.tied(i))

    return first(len(ranking), make, top)
