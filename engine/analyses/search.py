"""Documents ranked for a query."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordkin.corpus.base.messages import N_
from wordkin.corpus.base.options import check_choice
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas import tfidf
from wordkin.engine.formulas.notation import number
from wordkin.engine.numeric.ranking import first, rank
from wordkin.engine.numeric.sparse import cell
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.occurrences import find
from wordkin.engine.pipeline.query import query_words
from wordkin.engine.pipeline.settings import Settings
from wordkin.engine.pipeline.vocabulary import row_of, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage

TEXT_LIMIT = 2000  # characters of a document in a result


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
    whole_numbers: bool = False


def tf_step(word: str, c: WordCounts) -> str:
    formula = tfidf.tf_formula(c.settings.tf, c.settings.log_base, c.count, number(c.length))
    return f"tf({word}) = {formula} = {number(float(c.tf))}"


def idf_step(word: str, settings: Settings, documents: int, df: int, idf: float) -> str:
    return f"idf({word}) = {tfidf.idf_formula(settings.idf, settings.log_base, documents, df)} = {idf:.4f}"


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
    "count": Scoring(label=N_("count"), score=lambda c: c.count, steps=lambda word, c: [], whole_numbers=True),
    "tf": Scoring(label=N_("TF"), score=lambda c: c.tf, steps=lambda word, c: [tf_step(word, c)]),
    "tfidf": Scoring(label=N_("TF-IDF"), score=lambda c: c.tf * c.idf, steps=_tfidf_steps),
    "bm25": Scoring(label=N_("BM25"), score=_bm25, steps=_bm25_steps),
}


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


def word_counter(bench: Workbench) -> Callable[[int, Any, Any], WordCounts]:
    """What a word is scored by, given its row, documents that hold it and its counts in them."""
    counted, idf = stages.frequencies(bench), stages.idf(bench)

    def word_counts(row: int, documents: Any, counts: Any) -> WordCounts:
        return WordCounts(
            count=counts,
            length=counted.lengths[documents],
            df=int(counted.df[row]),
            idf=float(idf[row]),
            documents=counted.documents,
            average=counted.average,
            settings=bench.settings,
        )

    return word_counts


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
    bag, word_counts = stages.bow(bench), word_counter(bench)

    def shares(document: int, scoring: str) -> dict[str, float]:
        counts = {word: cell(bag, document, row) for word, row in rows.items()}
        score = SCORINGS[scoring].score
        return {word: float(score(word_counts(rows[word], document, count))) for word, count in counts.items() if count}

    return shares


def search(bench: Workbench, query: str, scoring: str = "tfidf", top: int | None = 10) -> Sequence[Hit]:
    """The documents that hold any word of the query, by a scoring such as count, tf, tfidf or bm25."""
    check_choice("scoring", scoring, SCORINGS)
    corpus = bench.corpus
    rows, _ = searchable(bench, query)
    scores, matched = np.zeros(len(corpus)), np.zeros(len(corpus), bool)
    word_counts, shares = word_counter(bench), scorer(bench, rows)
    for row in rows.values():
        documents, counts = postings(bench, row)
        scores[documents] += SCORINGS[scoring].score(word_counts(row, documents, counts))
        matched[documents] = True
    ranking = rank(np.flatnonzero(matched), scores[matched])

    def make(i: int) -> Hit:
        document = int(ranking.items[i])
        return Hit(
            rank=i + 1,
            doc=document + 1,
            score=float(ranking.scores[i]),
            source=corpus.source(document),
            text=corpus.text(document, TEXT_LIMIT),
            id=corpus.title(document),
            shares=shares(document, scoring),
            tied=ranking.tied(i),
        )

    return first(len(ranking), make, top, ranking.items)
