"""The words of one document, by their TF-IDF."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.naming import document_name, document_named
from wordkin.engine.analyses.documents.bags import by_word
from wordkin.engine.analyses.documents.weights import scoring_steps
from wordkin.engine.formulas import tfidf
from wordkin.engine.numeric.sparse import row_cells
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import typed
from wordkin.engine.tables.parts import Note, Plot, Shares, Shown


@dataclass(frozen=True)
class TopWord:
    rank: int
    word: str
    count: float
    score: float


def top_words(bench: Workbench, doc: int | str) -> dict[str, float]:
    """The words of a document, by its number from 1 or its name, with their TF-IDF, highest first."""
    settings = bench.settings
    columns, counts = row_cells(stages.bow(bench), document_named(bench.corpus, doc))
    tf = tfidf.tf(counts, counts.sum(), settings.tf, settings.log_base)
    return by_word(bench, columns, tf * stages.idf(bench)[columns])


@dataclass(frozen=True)
class TopWords(Analysis[TopWord]):
    doc: str = typed("DOC", N_("A document's id, file name or number (#7 is always a number)"))

    name = "top-words"
    help = N_("List a document's words by their TF-IDF.")
    examples = "top-words 1 --example pets", "top-words 1981-Reagan state_union/"
    columns = "rank", "word", "count", "score"
    returns = TopWord
    plot = Plot(("word",), "score", N_("TF-IDF"))

    @property
    def document(self) -> int:
        return document_named(self.bench.corpus, self.doc)

    def compute(self) -> Sequence[TopWord]:
        counts = by_word(self.bench, *row_cells(stages.bow(self.bench), self.document))
        scores = top_words(self.bench, self.doc).items()
        return [TopWord(rank, word, counts[word], score) for rank, (word, score) in enumerate(scores, 1)]

    def title(self) -> str:
        return tr("Top words of {document}", document=document_name(self.bench.corpus, self.document))

    def reads(self) -> list[object]:
        return [stages.tfidf_matrix]

    def procedure(self) -> str:
        return tr("A word's score is its TF × IDF in the document.")

    def why_empty(self) -> Note:
        return Note(tr("each of its words is a stop word or weighs 0"))

    def shown(self) -> list[Shown]:
        return [
            Shown("rank", "", "rank"),
            Shown("word", tr("word"), "name"),
            Shown("count", tr("count"), "count"),
            Shown("score", tr("TF-IDF"), "score"),
            Shown("score", "", "bar"),
        ]

    def steps(self, each: TopWord) -> list[str]:
        return scoring_steps(self.bench, "tfidf", self.document, each.word)

    def evidence(self, each: TopWord) -> Shares:
        return Shares(self.bench, self.steps(each)[0], self.document + 1, {each.word: each.score}, "tfidf")
