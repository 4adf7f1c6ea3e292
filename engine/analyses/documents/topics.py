"""What the documents are about: topics, their shares of each document and group, and their typical passages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.grouping import groups_in_use
from wordkin.engine.analyses.documents.bags import by_word
from wordkin.engine.analyses.documents.topic_model import (
    PASSAGE,
    REFITS,
    TOP,
    Fit,
    held_topics,
    passages,
    shares,
    topic_model,
    usual_count,
)
from wordkin.engine.formulas.notation import number
from wordkin.engine.formulas.topics import by_words
from wordkin.engine.numeric.ranking import Lazy, rank
from wordkin.engine.numeric.sparse import matrix_of, row_cells
from wordkin.engine.pipeline.vocabulary import row_of, vocabulary
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import in_range, switch
from wordkin.engine.tables.parts import Note, Plot, Shares, Shown
from wordkin.engine.worked.scores import sum_step

T = TypeVar("T")


@dataclass(frozen=True)
class Topic:
    topic: int  # from 1, the largest first
    share: float  # of the tokens
    words: str
    stability: float


@dataclass(frozen=True)
class InDocument:
    doc: int  # from 1
    topic: int
    share: float


@dataclass(frozen=True)
class InGroup:
    group: str
    topic: int
    share: float
    words: str


@dataclass(frozen=True)
class Typical:
    doc: int
    weight: float
    text: str
    passage: int


@dataclass(frozen=True)
class _OfTopics(Analysis[T]):
    count: int = in_range(0, N_("topics"), N_("How many topics; 0 takes 5 to 20, by the size of the text"), (0, 100))

    name = "topics"

    @cached_property
    def model(self) -> Fit:
        return topic_model(self.bench, self.count or usual_count(self.bench))

    def top_words(self, topic: int, count: int = TOP) -> str:
        words = vocabulary(self.bench).words
        return ", ".join(words[row] for row in self.model.ranked[topic - 1, :count] if row >= 0)

    def shares_in(self, owners: Array, size: int) -> Array:
        """Owner × topic, given the owner of each passage, which counts by its tokens."""
        tokens = np.diff(passages(self.bench).offsets)
        summing = matrix_of((tokens, (owners, np.arange(len(owners)))), shape=(size, len(owners)))
        return shares(summing @ shares(self.model.weights))

    def reads(self) -> list[object]:
        return [topic_model]

    def procedure(self) -> str:
        message = N_(
            "Passages of about {length} tokens are weighted by (1 + ln count) × ln(N/df), damped by their row and "
            "column sums, and factorised into {count} topics by NMF, started from a varimax rotation of their SVD."
        )
        return tr(message, length=PASSAGE, count=len(self.model.words))

    def legend(self) -> list[str]:
        return [tr("share: of the tokens")]


@dataclass(frozen=True)
class Topics(_OfTopics[Topic]):
    help = N_("List the topics of the documents.")
    examples = "topics speeches/", "topics speeches/ --trend --by year:10 --figure topics.pdf"
    columns = "topic", "share", "words", "stability"
    top = None
    returns = Topic
    plot = Plot(("words",), "share", N_("share"))

    def compute(self) -> list[Topic]:
        whole = self.shares_in(np.zeros(len(self.model.weights), int), 1)[0].tolist()
        held = held_topics(self.bench, self.count or usual_count(self.bench)).tolist()
        return [Topic(i, share, self.top_words(i), held[i - 1]) for i, share in enumerate(whole, 1)]

    def title(self) -> str:
        return tr("Topics")

    def caveats(self) -> list[Note]:
        stable = sum(each.stability == 1 for each in self.entries)
        message = N_("{stable} of {count} topics return in all {refits} refits on random halves. Trust those most.")
        return [Note(tr(message, stable=stable, count=len(self.entries), refits=REFITS))]

    def shown(self) -> list[Shown]:
        return [
            Shown("topic", "", "rank"),
            Shown(lambda each: f"{each.share:.1%}", tr("share"), "figure"),
            Shown(lambda each: f"{round(each.stability * REFITS)}/{REFITS}", tr("returns"), "figure"),
            Shown(lambda each: each.words.replace(",", ""), tr("words"), "text"),
        ]

    def steps(self, each: Topic) -> list[str]:
        return [self.top_words(each.topic, 20)]

    def evidence(self, each: Topic) -> "TypicalPassages":
        return TypicalPassages(self.bench, self.count, each.topic)


@dataclass(frozen=True)
class TopicsOfDocuments(_OfTopics[InDocument]):
    each: bool = switch(N_("Give each document's share of each of its topics"))

    chosen_by = ("each",)
    columns = "doc", "topic", "share"
    returns = InDocument

    def compute(self) -> Sequence[InDocument]:
        found = self.shares_in(passages(self.bench).documents, len(self.bench.corpus))
        documents, topics = np.nonzero(found)
        order = np.lexsort((-found[documents, topics], documents))
        at = np.column_stack([documents, topics])[order]
        return Lazy(len(at), lambda i: InDocument(int(at[i, 0]) + 1, int(at[i, 1]) + 1, float(found[tuple(at[i])])))

    def title(self) -> str:
        return tr("Topics of each document")

    def shown(self) -> list[Shown]:
        return [
            Shown("doc", tr("doc"), "document"),
            Shown("share", tr("share"), "score"),
            Shown(lambda each: f"{each.topic} {self.top_words(each.topic)}", tr("topic"), "text"),
        ]

    def steps(self, each: InDocument) -> list[str]:
        return [self.top_words(each.topic, 20)]

    def evidence(self, each: InDocument) -> "TypicalPassages":
        return TypicalPassages(self.bench, self.count, each.topic, np.arange(len(self.bench.corpus)) == each.doc - 1)


@dataclass(frozen=True)
class TopicTrend(_OfTopics[InGroup]):
    trend: bool = switch(N_("Give each group's share of each topic"))

    chosen_by = ("trend",)
    columns = "group", "topic", "share", "words"
    returns = InGroup
    plot = Plot(("group",), "share", N_("share"), along=N_("group"), series="words")

    def compute(self) -> list[InGroup]:
        corpus = self.bench.corpus
        found = self.shares_in(corpus.arrays["document_group"][passages(self.bench).documents], len(corpus.groups))
        names = {topic: f"{topic} {self.top_words(topic, 3)}" for topic in range(1, found.shape[1] + 1)}
        return [
            InGroup(corpus.groups[group] or corpus.name, topic, float(found[group, topic - 1]), name)
            for topic, name in names.items()
            for group in groups_in_use(corpus)
        ]

    def title(self) -> str:
        return tr("Topics by group")

    def reads(self) -> list[object]:
        return [topic_model, "by"]

    def caveats(self) -> list[Note]:
        is_one = len(self.bench.whole.groups) < 2
        return [Note(tr("This is one group. Open several files, or group by a field"), "by")] if is_one else []

    def plotted(self) -> Plot:
        assert self.plot
        return replace(self.plot, along=self.bench.settings.by.partition(":")[0] or N_("group"))

    def shown(self) -> list[Shown]:
        return [
            Shown("words", tr("topic"), "name"),
            Shown("group", tr("group"), "figure"),
            Shown("share", tr("share"), "score"),
            Shown("share", "", "bar"),
        ]

    def steps(self, each: InGroup) -> list[str]:
        return [self.top_words(each.topic, 20)]

    def evidence(self, each: InGroup) -> "TypicalPassages":
        corpus = self.bench.corpus
        inside = np.array([(name or corpus.name) == each.group for name in corpus.groups])
        return TypicalPassages(self.bench, self.count, each.topic, inside[corpus.arrays["document_group"]])


@dataclass(frozen=True)
class TypicalPassages(_OfTopics[Typical]):
    topic: int = 1
    among: Array | None = None  # whether each document counts

    name = ""
    columns = "doc", "weight", "text"

    def compute(self) -> Sequence[Typical]:
        cut, weights = passages(self.bench), self.model.weights[:, self.topic - 1]
        found = np.flatnonzero((weights > 0) & (True if self.among is None else self.among[cut.documents]))
        order = rank(found, weights[found]).items

        def make(i: int) -> Typical:
            at = int(order[i])
            text = " ".join(self.bench.corpus.words_between(*cut.offsets[at : at + 2].tolist()))
            return Typical(int(cut.documents[at]) + 1, float(weights[at]), text, at)

        return Lazy(len(order), make)

    def title(self) -> str:
        return tr("Typical of topic {topic}: {words}", topic=self.topic, words=self.top_words(self.topic, 4))

    def shown(self) -> list[Shown]:
        return [Shown("doc", tr("doc"), "document"), Shown("weight", tr("weight"), "score"), Shown("text", "", "text")]

    def legend(self) -> list[str]:
        return []

    def steps(self, each: Typical) -> list[str]:
        return [self.evidence(each).lead, each.text]

    def evidence(self, each: Typical) -> Shares:
        columns, values = row_cells(self.model.cells, each.passage)
        pulls = by_words(self.model.words, self.model.weights[each.passage], self.topic - 1)[columns]
        rows = self.model.rows[columns]
        parts = by_word(self.bench, rows, values * pulls)

        def step(word: str) -> str:
            i = int(np.flatnonzero(rows == row_of(self.bench, word))[0])
            formula = f"{number(values[i])} × {number(pulls[i])} = {parts[word]:z.4f}"
            return tr("{word}: its value in the passage × its pull = {formula}", word=brief(word), formula=formula)

        return Shares(
            self.bench,
            sum_step(tr("weight"), parts, 3),
            each.doc,
            parts,
            "count",
            text=brief(each.text, 150),
            step=step,
        )
