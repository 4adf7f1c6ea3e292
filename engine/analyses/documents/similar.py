"""Documents that are like a document or a typed text, by the cosine of their TF-IDF vectors."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import InputError, brief, some
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import check_choice
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.naming import check_document, document_name, document_or_text, find_document
from wordkin.engine.analyses.documents.bags import by_word, held_terms, text_weights, tfidf_lengths
from wordkin.engine.analyses.documents.latent import (
    DOCUMENT_SPACES,
    PROCEDURE,
    DocumentSpace,
    Folded,
    in_document_space,
    svd_notes,
)
from wordkin.engine.analyses.documents.ranked import RankedDocuments
from wordkin.engine.analyses.documents.search import TEXT_LIMIT
from wordkin.engine.analyses.documents.top_words import top_words
from wordkin.engine.numeric.ranking import Lazy, Ranking, first_of, rank
from wordkin.engine.numeric.sparse import multiply, row_cells
from wordkin.engine.pipeline import reduction, stages
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.query import query_words
from wordkin.engine.pipeline.vocabulary import word_rows
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.arguments import typed
from wordkin.engine.tables.parts import Note, Plot, Shares, Shown
from wordkin.engine.worked.scores import sum_step


@dataclass(frozen=True)
class Match:
    rank: int
    doc: int  # from 1
    score: float
    shared: dict[str, float]  # each shared word's part of the score, largest first
    duplicate: bool  # the very same tokens in the same order
    source: str
    text: str
    id: str
    tied: bool
    shares: dict[str, float]  # in the SVD space, the same score split by the words of the query


class _Plain:
    """Weights of words against the TF-IDF of each document."""

    def __init__(self, bench: Workbench, weights: Mapping[str, float]) -> None:
        self.bench, self._matrix, self._lengths = bench, stages.tfidf_matrix(bench), tfidf_lengths(bench)
        self._probe = np.zeros(self._matrix.shape[1])
        self._probe[list(map(word_rows(bench), weights))] = list(weights.values())
        if not self._probe.any():
            raise InputError(tr("Each of its words is a stop word or weighs 0, so nothing is similar to it."))
        self._probe /= np.linalg.norm(self._probe)

    def ranking(self, without: int) -> Ranking:
        dots = multiply(self._matrix, self._probe)
        documents = np.flatnonzero(dots > 0)
        documents = documents[documents != without]
        return rank(documents, np.minimum(dots[documents] / self._lengths[documents], 1))

    def shared(self, document: int) -> dict[str, float]:
        columns, values = row_cells(self._matrix, document)
        return by_word(self.bench, columns, values * self._probe[columns] / self._lengths[document])

    def shares(self, document: int) -> dict[str, float]:
        return {}

    def steps(self, document: int) -> list[str]:
        corpus = self.bench.corpus
        text = f"{PurePath(corpus.source(document)).name}: {corpus.text(document, 300)}"
        return [sum_step(tr("cosine"), self.shared(document)), text]

    def evidence(self, document: int) -> Shares:
        shared = self.shared(document)
        lead = tr("TF-IDF cosine {cosine:.4f}, by shared word", cosine=sum(shared.values()))
        return Shares(self.bench, lead, document + 1, shared, "tfidf")


def _probe(bench: Workbench, to: int | str, space: DocumentSpace) -> _Plain | Folded:
    check_choice("space", space, DOCUMENT_SPACES)
    if isinstance(to, str):
        counts, _ = held_terms(bench, query_words(bench, to))
        return Folded.of_text(bench, counts) if space == "svd" else _Plain(bench, text_weights(bench, counts))
    if space == "svd":
        return Folded.of_document(bench, check_document(bench.corpus, to))
    return _Plain(bench, top_words(bench, to))


def similar(bench: Workbench, to: int | str, top: int | None = 10, space: DocumentSpace = "words") -> Sequence[Match]:
    """The documents that share weight with a document, by its number from 1 or its name, or else with a text.

    The space svd ranks all documents, also those that share no word with it.
    """
    to = document_or_text(bench.corpus, to)
    return first_of(_matches(_probe(bench, to, space), to), top)


def _matches(probe: _Plain | Folded, to: int | str) -> Sequence[Match]:
    corpus = probe.bench.corpus
    if isinstance(to, str):
        ranking, tokens = (
            probe.ranking(-1),
            np.array([corpus.ids.get(word, -1) for word in probe.bench.lexicon.cut(to)]),
        )
    else:
        ranking, tokens = probe.ranking(to - 1), _tokens(corpus, to - 1)

    def make(i: int) -> Match:
        document = int(ranking.items[i])
        return Match(
            rank=i + 1,
            doc=document + 1,
            score=float(ranking.scores[i]),
            shared=probe.shared(document),
            duplicate=len(tokens) > 0 and np.array_equal(tokens, _tokens(corpus, document)),
            source=corpus.source(document),
            text=corpus.text(document, TEXT_LIMIT),
            id=corpus.title(document),
            tied=ranking.tied(i),
            shares=probe.shares(document),
        )

    return Lazy(len(ranking), make, ranking.items)


def document_argument(metavar: str) -> Any:
    return typed(metavar, N_("A document's id, file name or number (#7 is always a number), or a text"))


def meant(bench: Workbench, given: str) -> int | str:
    return find_document(bench.corpus, given) or given


def taken_as_text(bench: Workbench, *given: str) -> list[Note]:
    texts = (each for each in given if find_document(bench.corpus, each) is None)
    return [Note(tr('no document is called "{name}", so it is taken as a text', name=brief(each))) for each in texts]


@dataclass(frozen=True)
class Similar(RankedDocuments[Match]):
    query: str = document_argument("DOC")
    space: DocumentSpace = in_document_space()
    name = "similar"
    help = N_("List the documents most like a document or a text.")
    examples = "similar 1 --example pets", "similar T-1042 tickets.csv --id-column id"
    columns = "rank", "doc", "score", "shared", "duplicate", "source", "text", "id", "tied", "shares"
    returns = Match
    plot = Plot(("id", "source"), "score", N_("cosine"))

    @cached_property
    def scorer(self) -> _Plain | Folded:
        return _probe(self.bench, meant(self.bench, self.query), self.space)

    def compute(self) -> Sequence[Match]:
        return _matches(self.scorer, meant(self.bench, self.query))

    def title(self) -> str:
        doc = meant(self.bench, self.query)
        name = document_name(self.bench.corpus, doc - 1) if isinstance(doc, int) else f"“{brief(doc, 60)}”"
        return tr("Documents like {query}", query=name)

    def caption(self) -> str:
        doc = meant(self.bench, self.query)
        if isinstance(doc, str):
            return ""
        source, words = self.bench.corpus.source(doc - 1), some(top_words(self.bench, doc))
        return tr("like document {number} ({source}): {words}", number=doc, source=source, words=words)

    def reads(self) -> list[object]:
        return [reduction.document_vectors if self.space == "svd" else stages.tfidf_matrix]

    def procedure(self) -> str:
        if self.space == "svd":
            return tr(PROCEDURE)
        return tr("Documents are compared by the cosine of their vectors of TF × IDF.")

    def caveats(self) -> Iterator[Note]:
        as_text = taken_as_text(self.bench, self.query)
        yield from as_text
        if self.space == "svd":
            yield from svd_notes(self.bench)
        if as_text and is_pattern(self.bench.lexicon, self.query):
            yield Note(tr("This list reads the query as plain text, without its * | and quotes."))

    def why_empty(self) -> Note:
        return Note(tr("no other document shares a word with it"))

    def shown(self) -> list[Shown]:
        def shared(each: Match) -> str:
            return " ".join([*([tr("duplicate"), "·"] if each.duplicate else []), *list(each.shared)[:20]])

        return [
            Shown("doc", tr("doc"), "document"),
            Shown("score", tr("cosine"), "score"),
            Shown(shared, tr("through its words") if self.space == "svd" else tr("shared words"), "text"),
        ]


def _tokens(corpus: Corpus, document: int) -> Array:
    return corpus.tokens[corpus.offsets[document] : corpus.offsets[document + 1]]
