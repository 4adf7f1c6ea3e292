"""Documents that are like a document or a typed text, by the cosine of their TF-IDF vectors."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import InputError, brief, some
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.naming import check_document, document_name, document_named, document_or_text, find_document
from wordkin.engine.analyses.documents.search import TEXT_LIMIT, searchable
from wordkin.engine.formulas import tfidf
from wordkin.engine.numeric.ranking import first, rank
from wordkin.engine.numeric.sparse import dense_row, multiply, row_cells, row_lengths
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.analysis import Analysis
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


@stage(stages.tfidf_matrix)
def _lengths(bench: Workbench) -> Array:
    return row_lengths(stages.tfidf_matrix(bench))


def similar(bench: Workbench, to: int | str, top: int | None = 10) -> Sequence[Match]:
    """The documents that share weight with a document, by its number from 1 or its name, or else with a text."""
    to = document_or_text(bench.corpus, to)
    corpus, matrix, lengths = bench.corpus, stages.tfidf_matrix(bench), _lengths(bench)
    if isinstance(to, str):
        own = -1  # no document is left out
        probe = _text_vector(bench, to)
        tokens = np.array([corpus.ids.get(word, -1) for word in bench.lexicon.cut(to)])
    else:
        own = check_document(corpus, to)
        probe = dense_row(matrix, own)
        tokens = _tokens(corpus, own)
    if not probe.any():
        raise InputError(tr("Each of its words is a stop word or weighs 0, so nothing is similar to it."))
    probe /= np.linalg.norm(probe)
    dots = multiply(matrix, probe)
    documents = np.flatnonzero(dots > 0)
    documents = documents[documents != own]
    ranking = rank(documents, np.minimum(dots[documents] / lengths[documents], 1))

    def make(i: int) -> Match:
        document = int(ranking.items[i])
        columns, values = row_cells(matrix, document)
        return Match(
            rank=i + 1,
            doc=document + 1,
            score=float(ranking.scores[i]),
            shared=_by_word(bench, columns, values * probe[columns] / lengths[document]),
            duplicate=len(tokens) > 0 and np.array_equal(tokens, _tokens(corpus, document)),
            source=corpus.source(document),
            text=corpus.text(document, TEXT_LIMIT),
            id=corpus.title(document),
            tied=ranking.tied(i),
        )

    return first(len(ranking), make, top, ranking.items)


def document_argument(metavar: str) -> Any:
    return typed(metavar, N_("A document's id, file name or number (#7 is always a number), or a text"))


def meant(bench: Workbench, given: str) -> int | str:
    return find_document(bench.corpus, given) or given


def taken_as_text(bench: Workbench, *given: str) -> list[Note]:
    texts = (each for each in given if find_document(bench.corpus, each) is None)
    return [Note(tr('no document is called "{name}", so it is taken as a text', name=brief(each))) for each in texts]


@dataclass(frozen=True)
class Similar(Analysis[Match]):
    query: str = document_argument("DOC")

    name = "similar"
    help = N_("List the documents most like a document or a text.")
    examples = "similar 1 --example pets", "similar T-1042 tickets.csv --id-column id"
    columns = "rank", "doc", "score", "shared", "duplicate", "source", "text", "id", "tied"
    returns = Match
    plot = Plot(("id", "source"), "score", N_("cosine"))

    def compute(self) -> Sequence[Match]:
        return similar(self.bench, meant(self.bench, self.query), None)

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
        return [stages.tfidf_matrix]

    def procedure(self) -> str:
        return tr("Documents are compared by the cosine of their vectors of TF × IDF.")

    def caveats(self) -> Iterator[Note]:
        as_text = taken_as_text(self.bench, self.query)
        yield from as_text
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
            Shown(shared, tr("shared words"), "text"),
        ]

    def legend(self) -> list[str]:
        return []

    def steps(self, each: Match) -> list[str]:
        return [sum_step(tr("cosine"), each.shared), f"{PurePath(each.source).name}: {each.text[:300]}"]

    def evidence(self, each: Match) -> Shares:
        lead = tr("TF-IDF cosine {cosine:.4f}, by shared word", cosine=each.score)
        return Shares(self.bench, lead, each.doc, each.shared, "tfidf")


def top_words(bench: Workbench, doc: int | str) -> dict[str, float]:
    """The words of a document, by its number from 1 or its name, with their TF-IDF, highest first."""
    columns, counts = row_cells(stages.bow(bench), document_named(bench.corpus, doc))
    return _by_word(bench, columns, _weights(bench, columns, counts))


def _tokens(corpus: Corpus, document: int) -> Array:
    return corpus.tokens[corpus.offsets[document] : corpus.offsets[document + 1]]


def _weights(bench: Workbench, columns: Array, counts: Array) -> Array:
    settings = bench.settings
    return np.asarray(tfidf.tf(counts, counts.sum(), settings.tf, settings.log_base) * stages.idf(bench)[columns])


def _text_vector(bench: Workbench, text: str) -> Array:
    rows, _ = searchable(bench, text)
    counts = Counter(bench.lexicon.cut(text))
    columns = np.array(list(rows.values()))
    vector = np.zeros(len(vocabulary(bench).words))
    vector[columns] = _weights(bench, columns, np.array([counts[word] for word in rows]))
    return vector


def _by_word(bench: Workbench, columns: Array, values: Array) -> dict[str, float]:
    words = vocabulary(bench).words
    kept = values != 0
    pairs = [(words[column], value) for column, value in zip(columns[kept], values[kept].tolist(), strict=True)]
    return dict(sorted(pairs, key=lambda pair: (round(pair[1], 9), pair[0]), reverse=True))
