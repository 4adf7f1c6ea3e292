"""A search, scored against judgements of which documents are relevant."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import PurePath
from typing import Any, TypeVar

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError, SettingError, some
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.decode import read_side_file
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.naming import documents_by_name
from wordkin.engine.analyses.documents.bags import held_terms
from wordkin.engine.analyses.documents.judgements import read_judgements, read_queries
from wordkin.engine.analyses.documents.search import Search, by_scoring, scorer
from wordkin.engine.formulas.retrieval import average_precision, ndcg, precision
from wordkin.engine.pipeline.query import query_words
from wordkin.engine.pipeline.spaces import SpaceName
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import in_space, switch, typed
from wordkin.engine.tables.parts import Note, Plot

T = TypeVar("T")
DEPTH = 1000  # documents of each ranking that count
METRICS = "map", "ndcg@10", "p@10"
FILE_HELP = N_('Lines of "word word rating" or "a b c d"; with --queries, TREC judgements')


@dataclass(frozen=True)
class QueryScore:
    query: str
    map: float
    ndcg: float
    precision: float
    relevant: int
    found: int  # of those, in the ranking
    text: str
    ranked: int  # documents, up to the depth


@dataclass(frozen=True)
class MeanScore:
    metric: str
    score: float
    used: int  # queries that are judged and have a text
    total: int  # that are judged
    coverage: float


@dataclass(frozen=True)
class _Judged(Analysis[T]):
    file: str = typed("FILE", FILE_HELP)
    queries: str = typed(
        "FILE", N_("Score a search for these queries: lines of an id, a tab and plain text"), default=""
    )
    scoring: str = by_scoring()
    space: SpaceName = in_space()

    name = "evaluate"

    @property
    def _search(self) -> Search:
        return Search(self.bench, "", self.scoring, "svd" if self.space == "svd" else "words")

    def _read(self, path: str) -> str:
        return read_side_file(str(path), self.bench.corpus.reading.encoding)

    @cached_property
    def _grades(self) -> dict[str, dict[str, int]]:
        return read_judgements(self._read(self.file), self.file)

    @cached_property
    def _texts(self) -> dict[str, str]:
        """Of the queries that are judged."""
        if not self.queries:
            raise SettingError(tr("--each scores each query of a search, so it needs --queries FILE"))
        texts = read_queries(self._read(self.queries), self.queries)
        if not texts.keys() & self._grades.keys():
            message = N_("No query of {queries} is judged in {file}. Each line is an id, a tab and a query.")
            raise InputError(tr(message, queries=self.queries, file=self.file))
        return {name: text for name, text in texts.items() if name in self._grades}

    @cached_property
    def _judged(self) -> set[str]:
        return {name for query in self._texts for name in self._grades[query]}

    @cached_property
    def _documents(self) -> dict[str, list[int]]:
        found = documents_by_name(self.bench.corpus, self._judged)
        if not found:
            message = N_("No document has a name that {file} judges, such as {names}. --id-column gives the names.")
            raise InputError(tr(message, file=self.file, names=some(sorted(self._judged)[:3])))
        if repeated := [name for name, documents in found.items() if len(documents) > 1]:
            raise InputError(
                tr("A judgement needs one document, and several are called {names}.", names=some(repeated))
            )
        return found

    def _ranked(self, text: str) -> Array:
        bench = self._search.counted()
        try:
            return (
                scorer(bench, held_terms(bench, query_words(bench, text))[0], self.scoring, self._search.space)
                .ranking()
                .items[:DEPTH]
            )
        except InputError:  # none of its words is in a document
            return np.zeros(0, int)

    @cached_property
    def scores(self) -> list[QueryScore]:
        scores: list[QueryScore] = []
        for query, text in self._texts.items():
            progress.report(tr("queries"), len(scores), len(self._texts))
            grades = np.zeros(len(self.bench.corpus), int)
            for name, grade in self._grades[query].items():
                grades[self._documents.get(name, [])] = grade
            found, judged = grades[self._ranked(text)], np.array(list(self._grades[query].values()))
            relevant = int(np.count_nonzero(judged > 0))
            measured = average_precision(found, relevant), ndcg(found, judged, 10), precision(found, 10)
            scores.append(QueryScore(query, *measured, relevant, int(np.count_nonzero(found > 0)), text, len(found)))
        return scores

    def title(self) -> str:
        return tr("Score on {file}", file=PurePath(self.file).name)

    def counted(self) -> Workbench:
        return self._search.counted()

    def reads(self) -> list[object]:
        return self._search.reads()

    def procedure(self) -> str:
        message = N_("{ranked} The top {depth:,} of {count:,} queries are scored against {file}, as trec_eval does.")
        ranked, file = self._search.procedure(), PurePath(self.file).name
        return tr(message, ranked=ranked, depth=DEPTH, count=len(self._texts), file=file)

    def caveats(self) -> Iterator[Note]:
        yield from self._search.about_its_space()
        if empty := [each.query for each in self.scores if not each.ranked]:
            yield Note(tr("queries that find no document score 0: {names}", names=some(empty)))
        if unasked := [query for query in self._grades if query not in self._texts]:
            yield Note(tr("judged queries that have no text are left out: {names}", names=some(unasked)))
        if missing := sorted(self._judged - self._documents.keys()):
            yield Note(tr("judged documents that the corpus lacks count as not found: {names}", names=some(missing)))


@dataclass(frozen=True)
class Retrieval(_Judged[MeanScore]):
    chosen_by = ("queries",)
    columns = "metric", "score", "used", "total", "coverage"
    returns = MeanScore

    def compute(self) -> list[MeanScore]:
        means = np.mean([(each.map, each.ndcg, each.precision) for each in self.scores], axis=0).tolist()
        used, total = len(self.scores), len(self._grades)
        return [MeanScore(name, mean, used, total, used / total) for name, mean in zip(METRICS, means, strict=True)]


@dataclass(frozen=True)
class EachQuery(_Judged[QueryScore]):
    each: bool = switch(N_("With --queries, give a row for each query"))

    chosen_by = ("each",)
    columns = "query", *METRICS, "relevant", "found", "text"
    returns = QueryScore
    plot = Plot(("query",), "map", N_("average precision"))

    def compute(self) -> list[QueryScore]:
        return self.scores

    @classmethod
    def rows_of(cls, result: Any) -> Iterator[Sequence[Any]]:
        return (astuple(each)[: len(cls.columns)] for each in result)
