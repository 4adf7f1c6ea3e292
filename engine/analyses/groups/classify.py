"""Whether the groups can be told apart by their words, and which labels are doubtful."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.documents.bags import by_word
from wordkin.engine.analyses.groups.classifier import FOLDS, confusion, decisions, features, folds, model, verdict
from wordkin.engine.formulas.notation import number
from wordkin.engine.numeric.ranking import Lazy, rank
from wordkin.engine.numeric.sparse import row_cells
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import row_of
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import switch
from wordkin.engine.tables.parts import Note, Plot, Shares, Shown
from wordkin.engine.worked.scores import sum_step

T = TypeVar("T")


@dataclass(frozen=True)
class GroupScore:
    group: str
    documents: int
    right: int
    precision: float | None  # None if no document was taken for it
    recall: float


@dataclass(frozen=True)
class Decision:
    doc: int  # from 1
    group: str
    predicted: str
    confidence: float
    source: str


@dataclass(frozen=True)
class _Classified(Analysis[T]):
    name = "classify"

    def reads(self) -> list[object]:
        return [decisions, "by"]

    def procedure(self) -> str:
        message = N_(
            "A document is (1 + ln count) × smooth IDF at length 1. Each group is told from the rest by ridge "
            "regression (λ = 1, groups weighted equally), tested in {folds} stratified folds that keep a file whole."
        )
        return tr(message, folds=FOLDS)

    def caveats(self) -> list[Note]:
        return list(map(Note, verdict(self.bench)))


@dataclass(frozen=True)
class Classify(_Classified[GroupScore]):
    help = N_("Test whether groups can be told apart, and label new text.")
    examples = "classify reviews/", "classify tickets.csv --by team --each"
    columns = "group", "documents", "right", "precision", "recall"
    top = None
    returns = GroupScore
    plot = Plot(("group",), "recall", N_("recall"))

    def compute(self) -> list[GroupScore]:
        cells = confusion(self.bench)
        counted = zip(
            folds(self.bench).groups,
            cells.sum(1).tolist(),
            cells.diagonal().tolist(),
            cells.sum(0).tolist(),
            strict=True,
        )
        return [
            GroupScore(name, own, right, right / taken if taken else None, right / own)
            for name, own, right, taken in counted
        ]

    def title(self) -> str:
        return tr("How well each group is recognised")

    def shown(self) -> list[Shown]:
        return [
            Shown("group", tr("group"), "name"),
            Shown("documents", tr("documents"), "count"),
            Shown("right", tr("correct"), "count"),
            Shown(lambda each: "·" if each.precision is None else f"{each.precision:.4f}", tr("precision"), "figure"),
            Shown("recall", tr("recall"), "score"),
            Shown("recall", "", "bar"),
        ]

    def steps(self, each: GroupScore) -> list[str]:
        formula = N_("recall = {right:,}/{own:,} of its documents; precision is of those that were taken for it")
        return [tr(formula, right=each.right, own=each.documents)]

    def evidence(self, each: GroupScore) -> "EachDecision":
        return SomeDecisions(self.bench, True, each.group)


@dataclass(frozen=True)
class EachDecision(_Classified[Decision]):
    each: bool = switch(N_("Give each document's prediction, the most doubtful labels first"))

    chosen_by = ("each",)
    columns = "doc", "group", "predicted", "confidence", "source"
    returns = Decision
    plot = Plot(("source",), "confidence", N_("confidence"))

    def compute(self) -> Sequence[Decision]:
        """By a label's own score less the best other. Documents without a label come last."""
        corpus, dealt, decided = self.bench.corpus, folds(self.bench), decisions(self.bench)
        own = np.eye(len(dealt.groups), dtype=bool)[dealt.labels]
        margins = decided.scores[own] - np.where(own, -np.inf, decided.scores).max(axis=1)
        chosen = np.flatnonzero(self.chosen())
        order = rank(chosen, np.where(dealt.labels < 0, 1e6, margins)[chosen], smallest_first=True).items

        def make(i: int) -> Decision:
            at = int(order[i])
            predicted = dealt.groups[decided.predicted[at]]
            return Decision(at + 1, corpus.group(at), predicted, float(decided.confidence[at]), corpus.source(at))

        return Lazy(len(order), make, order)

    def chosen(self) -> Array:
        return np.ones(len(self.bench.corpus), bool)

    def title(self) -> str:
        return tr("Predictions, the most doubtful labels first")

    def shown(self) -> list[Shown]:
        return [
            Shown("doc", tr("doc"), "document"),
            Shown("group", tr("group"), "figure"),
            Shown("predicted", tr("predicted"), "figure"),
            Shown("confidence", tr("confidence"), "score"),
            Shown(lambda each: " ".join(list(self.evidence(each).shares)[:12]), tr("because of"), "text"),
        ]

    def steps(self, each: Decision) -> list[str]:
        split = self.evidence(each)
        return [sum_step(tr("by its words"), dict(split.shares), 3), split.lead]

    def evidence(self, each: Decision) -> Shares:
        """The lead of the prediction over the label or, if that is the same, over the runner-up."""
        bench, at, dealt = self.bench, each.doc - 1, folds(self.bench)
        scores, trained = decisions(bench).scores[at], model(bench, int(dealt.folds[at]))
        best, second = np.argsort(-scores, kind="stable")[:2]
        other = second if dealt.labels[at] in (-1, best) else dealt.labels[at]
        columns, values = row_cells(features(stages.bow(bench)[[at]], trained.idf), 0)
        pulls = trained.weights[columns, best] - trained.weights[columns, other]
        shares = by_word(bench, columns[:-1], (values * pulls)[:-1])

        def step(word: str) -> str:
            i = int(np.flatnonzero(columns == row_of(bench, word))[0])
            formula = f"{number(values[i])} × {number(pulls[i])} = {shares[word]:z.4f}"
            return tr("{word}: its value here × the gap of its weights = {formula}", word=brief(word), formula=formula)

        lead = tr(
            "{best} − {other} = {lead:z.4f} = {words:z.4f} from words + {constant:z.4f} constant",
            best=brief(dealt.groups[best]),
            other=brief(dealt.groups[other]),
            lead=scores[best] - scores[other],
            words=sum(shares.values()),
            constant=pulls[-1],
        )
        return Shares(bench, lead, each.doc, shares, "count", step=step)


@dataclass(frozen=True)
class SomeDecisions(EachDecision):
    """Those of one row of the confusion matrix, or of one cell."""

    label: str = ""
    predicted: str = ""

    name = ""

    def chosen(self) -> Array:
        dealt = folds(self.bench)
        taken = decisions(self.bench).predicted == dealt.groups.index(self.predicted) if self.predicted else True
        return np.asarray((dealt.labels == dealt.groups.index(self.label)) & taken)

    def why_empty(self) -> Note:
        return Note(tr("No document of {label} was taken for {predicted}.", label=self.label, predicted=self.predicted))
