"""How often a query occurs in each group."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.grouping import groups_overlap, named_groups
from wordkin.engine.formulas.notation import unquoted
from wordkin.engine.numeric.ranking import first_of
from wordkin.engine.pipeline.patterns import listed
from wordkin.engine.pipeline.places import by_document, places
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import pattern
from wordkin.engine.tables.parts import Lines, Note, Plot


@dataclass(frozen=True)
class Frequency:
    group: str
    tokens: int  # stop words included
    count: int
    per_million: float
    documents: int  # that hold the query
    all_documents: int
    query: str


def frequency(bench: Workbench, query: str, top: int | None = None) -> Sequence[Frequency]:
    """A row for each group in use, in natural order, also for those without the query.

    Several queries with commas between them give their rows one after another.
    """
    bench.corpus.need_running_text(N_("A frequency by group needs running text, and {name} is a table of counts."))
    queries = listed(bench.lexicon, query) or [query]
    return list(first_of([row for each in queries for row in series(bench, each, places(bench, each).starts)], top))


@stage()
def _group_sizes(bench: Workbench) -> tuple[Array, Array]:
    """The tokens and the documents of each. A group's documents mostly stand together."""
    corpus = bench.corpus
    groups = np.asarray(corpus.arrays["document_group"])
    edges = np.r_[0, np.flatnonzero(groups[1:] != groups[:-1]) + 1, len(groups)]
    tokens, documents = (
        np.bincount(groups[edges[:-1]], np.diff(each), len(corpus.groups)) for each in (corpus.offsets[edges], edges)
    )
    return tokens, documents


def series(bench: Workbench, query: str, starts: Array) -> list[Frequency]:
    corpus = bench.corpus
    size = len(corpus.groups)
    tokens, documents = _group_sizes(bench)
    holding, hits = by_document(corpus, starts)
    groups = corpus.arrays["document_group"][holding]
    counts, holders = np.bincount(groups, hits, size), np.bincount(groups, minlength=size)

    def make(name: str) -> Frequency:
        members = corpus.members[name]
        count, length = int(counts[members].sum()), int(tokens[members].sum())
        return Frequency(
            group=name or corpus.name,
            tokens=length,
            count=count,
            per_million=count * 1e6 / max(1, length),
            documents=int(holders[members].sum()),
            all_documents=int(documents[members].sum()),
            query=query,
        )

    chosen = set(bench.settings.groups)
    return [make(name) for name in named_groups(corpus) if name in chosen or not chosen]


def frequency_steps(each: Frequency) -> list[str]:
    rate = tr(
        "{query}: {count:,}/{tokens:,} tokens × 1,000,000 = {rate:,.1f} per million",
        query=brief(each.query),
        count=each.count,
        tokens=each.tokens,
        rate=each.per_million,
    )
    spread = ngettext(
        "It is in {documents:,} of the {count:,} document of {group}.",
        "It is in {documents:,} of the {count:,} documents of {group}.",
        each.all_documents,
        documents=each.documents,
        group=each.group,
    )
    return [rate, spread]


@dataclass(frozen=True)
class Trends(Analysis[Frequency]):
    """What a trend is, whatever its series are asked with."""

    name = "frequency"
    help = N_("Count one or several words or patterns in each group.")
    examples = "frequency 'love|loved' novels/", "frequency 'freedom, terror*' speeches.csv --by year:10"
    columns = "group", "tokens", "count", "per_million", "documents", "query"
    top = None
    returns = Frequency
    plot = Plot(("group",), "per_million", N_("per million words"), along=N_("group"), series="query")

    @property
    def subject(self) -> str:
        raise NotImplementedError

    def pattern_of(self, each: Frequency) -> str:
        return each.query

    def title(self) -> str:
        return tr("Frequency of “{query}”", query=self.subject)

    def reads(self) -> list[object]:
        return ["by"]

    def procedure(self) -> str:
        return tr("The places of “{query}” are counted per million tokens of each group.", query=self.subject)

    def caveats(self) -> Iterator[Note]:
        if len(self.bench.whole.groups) < 2:
            yield Note(tr("This is one group. Open several files, or group by a field"), "by")
        elif groups_overlap(self.bench.corpus):
            yield Note(tr("A document with several values counts in each of its groups"))

    def plotted(self) -> Plot:
        along = self.bench.settings.by.partition(":")[0] or N_("group")
        return Plot(("group",), "per_million", N_("per million words"), along, series="query")

    def steps(self, each: Frequency) -> list[str]:
        return frequency_steps(each)

    def evidence(self, each: Frequency) -> Lines:
        bench = self.bench.using(group=each.group) if len(self.bench.corpus.members) > 1 else self.bench
        return Lines(bench, self.pattern_of(each), self.steps(each))


@dataclass(frozen=True)
class Trend(Trends):
    query: str = pattern("QUERY")

    @property
    def subject(self) -> str:
        return unquoted(self.query)

    def compute(self) -> Sequence[Frequency]:
        return frequency(self.bench, self.query)

    def each_query(self, text: str) -> list[str]:
        return listed(self.bench.lexicon, text)
