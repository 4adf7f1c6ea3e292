"""Documents that are like a document or a typed text, by the cosine of their TF-IDF vectors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.naming import check_document, document_named, document_or_text
from wordkin.engine.analyses.search import TEXT_LIMIT, searchable
from wordkin.engine.formulas import tfidf
from wordkin.engine.numeric.ranking import first, rank
from wordkin.engine.numeric.sparse import dense_row, multiply, row_cells, row_lengths
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage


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
