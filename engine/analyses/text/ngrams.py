"""The most frequent runs of words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas.notation import unquoted
from wordkin.engine.numeric.ranking import Lazy
from wordkin.engine.pipeline.places import places
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import in_range, typed
from wordkin.engine.tables.parts import Lines, Note, Plot, Shown


@dataclass(frozen=True)
class Ngram:
    rank: int
    ngram: str
    count: int
    documents: int


def _starts(bench: Workbench, size: int, query: str) -> Array:
    """Where a run starts that stays inside its document, has no stop word, and holds the query."""
    corpus = bench.corpus
    corpus.need_all_tokens()
    is_start = np.full(len(corpus.tokens), not query)
    if query:
        found = places(bench, query)
        for before in range(size):
            is_start[found.starts[(found.lengths + before <= size) & (found.starts >= before)] - before] = True
    stopped = np.flatnonzero(vocabulary(bench).rows[corpus.tokens] < 0)
    for blocked, first_step in ((stopped, 0), (corpus.offsets[1:], 1)):
        for step in range(first_step, size):
            is_start[blocked[blocked >= step] - step] = False
    return np.flatnonzero(is_start)


@stage(vocabulary)
def _runs(bench: Workbench, size: int, query: str) -> tuple[Array, Array]:
    """The starts of all runs, with like runs together, and where each kind of run begins and the last one ends."""
    corpus, starts = bench.corpus, _starts(bench, size, query)
    keys = np.zeros(len(starts), np.int64)
    for step in range(size):
        progress.report(tr("n-grams"), step, size)
        if keys.max(initial=0) >= 2**62 // len(corpus.words):
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * len(corpus.words) + corpus.tokens[starts + step]
    order = np.argsort(keys)
    return starts[order], np.flatnonzero(np.diff(keys[order], prepend=-1, append=-2) if len(keys) else [1])


@dataclass(frozen=True)
class Ngrams(Analysis[Ngram]):
    size: int = in_range(2, N_("size"), N_("How many words a run has"), (2, 5))
    query: str = typed("QUERY", N_("List only the runs that hold this word, pattern or phrase"), "phrase", default="")

    name = "ngrams"
    help = N_("List the most frequent runs of words.")
    examples = "ngrams corpus.txt --size 3", "ngrams corpus.txt --query 'whale*'"
    columns = "rank", "ngram", "count", "documents"
    returns = Ngram
    plot = Plot(("ngram",), "count", N_("count"))

    def compute(self) -> Sequence[Ngram]:
        corpus = self.bench.corpus
        corpus.need_running_text()
        starts, edges = _runs(self.bench, self.size, self.query.strip())
        order = np.argsort(-np.diff(edges), kind="stable")

        def make(i: int) -> Ngram:
            at = starts[edges[order[i]] : edges[order[i] + 1]]
            words = " ".join(corpus.words_between(at[0], at[0] + self.size))
            return Ngram(rank=i + 1, ngram=words, count=len(at), documents=len(np.unique(corpus.document_at(at))))

        return Lazy(len(order), make)

    def title(self) -> str:
        if self.query:
            return tr("Runs of {size} words with “{query}”", size=self.size, query=unquoted(self.query))
        return tr("Runs of {size} words", size=self.size)

    def reads(self) -> list[object]:
        return [vocabulary]

    def procedure(self) -> str:
        return tr("{runs} were counted within each document, across punctuation.", runs=self.title())

    def why_empty(self) -> Note:
        found = places(self.bench, self.query) if self.query.strip() else None
        if found and found.lengths.min() > self.size:
            return Note(tr("the query is longer than a run of {size} words; raise the size", size=self.size))
        if self.bench.settings.stop_words:
            return Note(tr("no document has such a run without a stop word"))
        return Note(tr("no document has such a run"))

    def shown(self) -> list[Shown]:
        return [
            Shown("rank", "", "rank"),
            Shown("ngram", tr("words"), "name"),
            Shown("count", tr("count"), "count"),
            Shown("documents", tr("docs"), "count"),
            Shown("count", "", "bar"),
        ]

    def steps(self, each: Ngram) -> list[str]:
        return [
            tr(
                "{words}: count {count:,}, documents {documents:,}",
                words=each.ngram,
                count=each.count,
                documents=each.documents,
            )
        ]

    def evidence(self, each: Ngram) -> Lines:
        return Lines(self.bench, f'"{each.ngram}"', self.steps(each))
