"""Documents that are like a document or a typed text, by the cosine of their TF-IDF vectors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.model.corpus import Array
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
    """The documents that share weight with document number `to` (from 1), or with a text."""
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


def top_words(bench: Workbench, doc: int) -> dict[str, float]:
    """The words of document number `doc` (from 1) with their TF-IDF, highest first."""
    columns, counts = row_cells(stages.bow(bench), check_document(bench.corpus, doc))
    return _by_word(bench, columns, _weights(bench, columns, counts))


def check_document(corpus: Corpus, doc: int) -> int:
    if not 1 <= doc <= len(corpus):
        raise InputError(
            ngettext(
                "There is no document {number}: the corpus has {count:,} document.",
                "There is no document {number}: the corpus has {count:,} documents.",
                len(corpus),
                number=doc,
            )
        )
    return doc - 1


def find_document(corpus: Corpus, text: str) -> int | None:
    """The number of the document that a user names by id, by file, or by number (#7 is always a number)."""
    name = text.strip()
    digits = name.removeprefix("#")
    is_number = digits.isdecimal() and len(digits) < 19
    if is_number and name.startswith("#"):
        return check_document(corpus, int(digits)) + 1
    named = _with_id(corpus, name)
    if not len(named):
        named = _with_file_name(corpus, name)
    if len(named) > 1:
        raise InputError(
            ngettext(
                '{count} document is called "{name}". Choose one by number, as #{number}',
                '{count} documents are called "{name}". Choose one by number, as #{number}',
                len(named),
                name=name,
                number=named[0] + 1,
            )
        )
    if len(named):
        return int(named[0]) + 1
    return check_document(corpus, int(digits)) + 1 if is_number else None


def _with_id(corpus: Corpus, name: str) -> Array:
    starts, names = corpus.arrays["document_names"], corpus.arrays["names"]
    wanted = name.encode(errors="replace")
    named = np.flatnonzero(np.diff(starts) == len(wanted)) if wanted else np.zeros(0, int)
    for offset, byte in enumerate(wanted):
        named = named[names[starts[named] + offset] == byte]
    return named


def _with_file_name(corpus: Corpus, name: str) -> Array:
    """Documents that are whole files. A name in the report is relative to its source folder, so ends are compared."""
    typed = PurePath(name).parts
    files = [PurePath(file.name).parts for file in corpus.report.files]
    alike = [i for i, parts in enumerate(files) if typed and parts[-len(typed) :] == typed[-len(parts) :]]
    chosen = [i for i in alike if files[i] == typed] or alike
    whole = [i for i in chosen if corpus.report.files[i].unit == "file"]
    return np.flatnonzero(np.isin(corpus.arrays["document_file"], whole))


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
