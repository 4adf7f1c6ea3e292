"""Documents ranked for a query."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wordkin.corpus.base.errors import InputError, some
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import check_choice
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas import tfidf
from wordkin.engine.formulas.notation import number, unquoted
from wordkin.engine.numeric.ranking import first, rank
from wordkin.engine.numeric.sparse import cell
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.occurrences import find
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.places import place_documents
from wordkin.engine.pipeline.query import query_terms, query_words
from wordkin.engine.pipeline.settings import Settings
from wordkin.engine.pipeline.spaces import pattern_idf
from wordkin.engine.pipeline.vocabulary import row_of, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import choice, typed
from wordkin.engine.tables.parts import Note, Plot, Shares
from wordkin.engine.worked.scores import idf_step, sum_step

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
    definition: str
    reads: object = stages.bow
    whole_numbers: bool = False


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


def term_postings(bench: Workbench, term: str) -> tuple[Array, Array]:
    return place_documents(bench, term) if is_pattern(bench.lexicon, term) else postings(bench, row_of(bench, term))


def term_counter(bench: Workbench, term: str) -> Callable[[int], WordCounts]:
    """What a word or pattern is scored by in a document. It holds all that it needs, so it never waits for a stage."""
    counted, bag = stages.frequencies(bench), stages.bow(bench)
    if is_pattern(bench.lexicon, term):
        documents, counts = place_documents(bench, term)
        df, idf = len(documents), pattern_idf(bench, term)

        def count(document: int) -> float:
            return float(counts[slice(*np.searchsorted(documents, [document, document + 1]))].sum())
    else:
        row = row_of(bench, term)
        df, idf = int(counted.df[row]), float(stages.idf(bench)[row])

        def count(document: int) -> float:
            return cell(bag, document, row)

    return lambda document: WordCounts(
        count=int(count(document)),
        length=max(counted.lengths[document], 1),
        df=df,
        idf=idf,
        documents=counted.documents,
        average=counted.average or 1,
        settings=bench.settings,
    )


def search_terms(bench: Workbench, query: str) -> tuple[list[str], list[str]]:
    """A query's distinct words and patterns: those that some document holds, and the others."""
    terms = list(dict.fromkeys(query_terms(bench, query)))
    ids, rows = bench.corpus.ids, vocabulary(bench).rows

    def is_held(term: str) -> bool:
        if not is_pattern(bench.lexicon, term):
            return term in ids and rows[ids[term]] >= 0
        try:
            place_documents(bench, term)
        except InputError:
            return False
        return True

    known = list(filter(is_held, terms))
    if not known:
        term_postings(bench, terms[-1])  # raises with the cause
    return known, [term for term in terms if term not in known]


def searchable(bench: Workbench, query: str) -> tuple[dict[str, int], list[str]]:
    """A text's distinct words with their rows, and those that no document matrix holds."""
    words = list(dict.fromkeys(query_words(bench, query)))
    ids, rows = bench.corpus.ids, vocabulary(bench).rows
    known = {word: row_of(bench, word) for word in words if word in ids and rows[ids[word]] >= 0}
    if not known:
        row_of(bench, words[-1])  # raises with the cause
    return known, [word for word in words if word not in known]


def scorer(bench: Workbench, terms: list[str]) -> Callable[[int, str], dict[str, float]]:
    """Each term's share of a document's score."""
    counters = {term: term_counter(bench, term) for term in terms}

    def shares(document: int, scoring: str) -> dict[str, float]:
        counts = {term: counter(document) for term, counter in counters.items()}
        return {term: float(SCORINGS[scoring].score(each)) for term, each in counts.items() if each.count}

    return shares


def usual_scoring(bench: Workbench) -> str:
    return "tfidf" if bench.settings.preset == "textbook" else "bm25"


def search(bench: Workbench, query: str, scoring: str | None = None, top: int | None = 10) -> Sequence[Hit]:
    """The documents that hold any word or pattern of the query, by a scoring such as count, tf, tfidf or bm25.

    The default is bm25, and under the textbook preset tfidf.
    """
    scoring = scoring or usual_scoring(bench)
    check_choice("scoring", scoring, SCORINGS)
    corpus = bench.corpus
    terms, _ = search_terms(bench, query)
    scores, matched = np.zeros(len(corpus)), np.zeros(len(corpus), bool)
    lengths, shares = stages.frequencies(bench).lengths, scorer(bench, terms)
    for term in terms:
        documents, counts = term_postings(bench, term)
        in_all = replace(term_counter(bench, term)(0), count=counts, length=np.maximum(lengths[documents], 1))
        scores[documents] += SCORINGS[scoring].score(in_all)
        matched[documents] = True
    hits = np.flatnonzero(matched)
    ranking = rank(hits, scores[hits])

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


@dataclass(frozen=True)
class Search(Analysis[Hit]):
    query: str = typed("QUERY", N_('Words, or patterns such as whale*, love|loved and "not funny"'), "terms")
    scoring: str = choice(
        usual_scoring,
        N_("rank by"),
        N_("How documents are scored (textbook tfidf, else bm25)"),
        {name: each.label for name, each in SCORINGS.items()},
    )

    name = "search"
    help = N_("Rank documents for a query.")
    examples = "search 数据 --example pets", "search 'cannot log in' tickets.csv --scoring bm25"
    columns = "rank", "doc", "score", "source", "text", "id", "shares", "tied"
    returns = Hit
    plot = Plot(("id", "source"), "score", N_("score"))

    def compute(self) -> Sequence[Hit]:
        return search(self.bench, self.query, self.scoring, None)

    def title(self) -> str:
        return tr("Documents for “{query}”", query=unquoted(self.query))

    def reads(self) -> list[object]:
        return [SCORINGS[self.scoring].reads]

    def procedure(self) -> str:
        return tr(
            "A document's score is the sum over the query's words of {formula}.",
            formula=tr(SCORINGS[self.scoring].definition),
        )

    def caveats(self) -> Iterator[Note]:
        if missing := search_terms(self.bench, self.query)[1]:
            yield Note(tr("left out of the query, as unknown or stop words: {words}", words=some(missing)))

    def plotted(self) -> Plot:
        return Plot(("id", "source"), "score", SCORINGS[self.scoring].label)

    def evidence(self, each: Hit) -> Shares:
        lead = sum_step(tr(SCORINGS[self.scoring].label), each.shares)
        return Shares(self.bench, lead, each.doc, each.shares, self.scoring)
