"""Documents ranked for a query."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from wordkin.corpus.base.errors import some
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import check_choice
from wordkin.engine.analyses.documents.bags import held_terms
from wordkin.engine.analyses.documents.latent import (
    DOCUMENT_SPACES,
    PROCEDURE,
    DocumentSpace,
    Folded,
    in_document_space,
    svd_notes,
)
from wordkin.engine.analyses.documents.ranked import RankedDocuments
from wordkin.engine.analyses.documents.scorings import SCORINGS, Summed
from wordkin.engine.formulas.notation import unquoted
from wordkin.engine.numeric.ranking import Lazy, first_of
from wordkin.engine.pipeline import reduction
from wordkin.engine.pipeline.query import query_terms
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.arguments import choice, typed
from wordkin.engine.tables.parts import Note, Plot, Shown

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
    shared: dict[str, float]  # in the SVD space, the same score split by the document's words


def search_terms(bench: Workbench, query: str) -> tuple[dict[str, int], list[str]]:
    return held_terms(bench, query_terms(bench, query))


def scorer(bench: Workbench, counts: Mapping[str, int], scoring: str, space: str) -> Summed | Folded:
    check_choice("space", space, DOCUMENT_SPACES)
    return Folded.of_text(bench, counts) if space == "svd" else Summed(bench, counts, scoring)


def usual_scoring(bench: Workbench) -> str:
    return "tfidf" if bench.settings.preset == "textbook" else "bm25"


def search(
    bench: Workbench, query: str, scoring: str | None = None, top: int | None = 10, space: DocumentSpace = "words"
) -> Sequence[Hit]:
    """The documents that hold any word or pattern of the query, by count, tf, tfidf, bm25 or cosine.

    The default is bm25, and under the textbook preset tfidf. The space svd ranks all documents, by cosine.
    """
    return Search(bench, query, scoring or usual_scoring(bench), space).result(top)


def by_scoring() -> Any:
    labels = {name: each.label for name, each in SCORINGS.items()}
    return choice(usual_scoring, N_("rank by"), N_("How documents are scored (textbook tfidf, else bm25)"), labels)


@dataclass(frozen=True)
class Search(RankedDocuments[Hit]):
    query: str = typed("QUERY", N_('Words, or patterns such as whale*, love|loved and "not funny"'), "terms")
    scoring: str = by_scoring()
    space: DocumentSpace = in_document_space()

    name = "search"
    help = N_("Rank documents for a query.")
    examples = "search 数据 --example pets", "search 'cannot log in' tickets.csv --scoring bm25"
    columns = "rank", "doc", "score", "source", "text", "id", "shares", "tied", "shared"
    returns = Hit
    plot = Plot(("id", "source"), "score", N_("score"))

    @cached_property
    def scorer(self) -> Summed | Folded:
        return scorer(self.bench, search_terms(self.bench, self.query)[0], self.scoring, self.space)

    def compute(self) -> Sequence[Hit]:
        corpus, ranking = self.bench.corpus, self.scorer.ranking()

        def make(i: int) -> Hit:
            document = int(ranking.items[i])
            return Hit(
                rank=i + 1,
                doc=document + 1,
                score=float(ranking.scores[i]),
                source=corpus.source(document),
                text=corpus.text(document, TEXT_LIMIT),
                id=corpus.title(document),
                shares=self.scorer.shares(document),
                tied=ranking.tied(i),
                shared=self.scorer.shared(document),
            )

        return Lazy(len(ranking), make, ranking.items)

    def result(self, top: int | None) -> Sequence[Hit]:
        return first_of(self.entries, top)

    def title(self) -> str:
        return tr("Documents for “{query}”", query=unquoted(self.query))

    def reads(self) -> list[object]:
        return [reduction.document_vectors if self.space == "svd" else SCORINGS[self.scoring].reads]

    def procedure(self) -> str:
        if self.space == "svd":
            return tr(PROCEDURE)
        formula = tr(SCORINGS[self.scoring].definition)
        return tr("A document's score is the sum over the query's words of {formula}.", formula=formula)

    def about_its_space(self) -> Iterator[Note]:
        if self.space == "svd":
            yield from svd_notes(self.bench)
        if self.space == "svd" and self.scoring not in (usual_scoring(self.bench), "cosine"):
            yield Note(tr("The SVD space always ranks by cosine."))

    def caveats(self) -> Iterator[Note]:
        yield from self.about_its_space()
        if missing := search_terms(self.bench, self.query)[1]:
            yield Note(tr("left out of the query, as unknown or stop words: {words}", words=some(missing)))

    def plotted(self) -> Plot:
        return Plot(("id", "source"), "score", SCORINGS["cosine" if self.space == "svd" else self.scoring].label)

    def shown(self) -> list[Shown]:
        return [
            Shown("doc", tr("doc"), "document"),
            Shown("score", tr("cosine"), "score"),
            Shown(lambda each: " ".join(list(each.shared)[:20]), tr("through its words"), "text"),
        ]
