"""Collocates: the words that stand near a word. Neighbours, in contrast, share its contexts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.base.options import check_choice
from wordkin.engine.formulas.association import Contingency
from wordkin.engine.formulas.notation import unquoted
from wordkin.engine.numeric.ranking import first, rank
from wordkin.engine.numeric.sparse import dense_row
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.places import context_counts, places
from wordkin.engine.pipeline.query import one_term
from wordkin.engine.pipeline.rows import count_rows, count_sums
from wordkin.engine.pipeline.vocabulary import code_point_order, context_row_of, context_size, place_in, vocabulary
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import choice, pattern
from wordkin.engine.tables.parts import Note, Plot, Sentences, Shown
from wordkin.engine.worked.measures import MEASURES


@dataclass(frozen=True)
class Collocate:
    rank: int
    word: str
    count: int
    score: float
    row: float  # all pairs of the query word
    column: float  # all pairs with this context
    total: float
    tied: bool
    frequencies: tuple[int, int]  # of the query word and of this word in the text


def collocates(bench: Workbench, word: str, measure: str = "logdice", top: int | None = 10) -> Sequence[Collocate]:
    """By a measure such as logdice, pmi, t or g2, from flat counts within the window and side of the settings."""
    check_choice("measure", measure, MEASURES)
    bench.corpus.need_running_text(N_("A list of collocates needs running text, and {name} is a table of counts."))
    term = one_term(bench, word)
    flat = bench.using(decay="flat")
    counts = vocabulary(bench).counts
    if is_pattern(bench.lexicon, term):
        observed, frequency = context_counts(flat, term), len(places(bench, term))
    else:
        row = context_row_of(bench, term)
        observed, frequency = dense_row(count_rows(flat, [row]), 0), int(counts[row])
    columns = count_sums(flat)
    row_sum = float(observed.sum())
    contexts = code_point_order(bench, len(observed))
    contexts = contexts[observed[contexts] >= bench.settings.min_pair_count]
    # The places of a phrase or a trimmed word are no row of the matrix, so the sums may not hold their pairs.
    columns = np.maximum(columns, observed)
    total = float(columns.sum())
    tables = Contingency(
        observed=observed[contexts],
        row=row_sum,
        column=columns[contexts],
        total=total or 1,
        frequencies=(float(frequency), counts[contexts]),
    )
    ranking = rank(contexts, MEASURES[measure].score(tables))
    words = vocabulary(bench).words

    def make(i: int) -> Collocate:
        context = ranking.items[i]
        return Collocate(
            rank=i + 1,
            word=words[context],
            count=int(observed[context]),
            score=float(ranking.scores[i]),
            row=row_sum,
            column=float(columns[context]),
            total=total,
            tied=ranking.tied(i),
            frequencies=(frequency, int(counts[context])),
        )

    return first(len(ranking), make, top, ranking.items)


def by_measure() -> Any:
    labels = {name: each.label for name, each in MEASURES.items()}
    return choice("logdice", N_("measure"), N_("The measure of association"), labels)


def measure_procedure(measure: str) -> str:
    return tr(
        "Collocates are ranked by {measure} = {formula}, where O is how often two words meet, E how often they would "
        "by chance, and f a word's count.",
        measure=tr(MEASURES[measure].label),
        formula=MEASURES[measure].definition,
    )


def why_no_collocates(bench: Workbench) -> Note:
    text = ngettext(
        "no word is in its window at least {count:,} time",
        "no word is in its window at least {count:,} times",
        bench.settings.min_pair_count,
    )
    return Note(text, "min_pair_count")


@dataclass(frozen=True)
class Collocates(Analysis[Collocate]):
    query: str = pattern()
    measure: str = by_measure()

    name = "collocates"
    help = N_("List the words that stand near a word.")
    examples = "collocates 猫 --example pets", "collocates wine corpus.txt --side left --window 1 --measure t"
    columns = "rank", "word", "count", "score", "tied"
    returns = Collocate
    plot = Plot(("word",), "score", N_("score"))

    def compute(self) -> Sequence[Collocate]:
        return collocates(self.bench, self.query, self.measure, None)

    def title(self) -> str:
        return tr("Collocates of “{query}”", query=unquoted(self.query))

    def reads(self) -> list[object]:
        return [context_size, "window", "side", "min_pair_count"]

    def procedure(self) -> str:
        return measure_procedure(self.measure)

    def why_empty(self) -> Note:
        return why_no_collocates(self.bench)

    def plotted(self) -> Plot:
        return Plot(("word",), "score", MEASURES[self.measure].label)

    def shown(self) -> list[Shown]:
        return [
            Shown("rank", "", "rank"),
            Shown("word", tr("word"), "name"),
            Shown("count", tr("count"), "count"),
            Shown("score", tr(MEASURES[self.measure].label), "score"),
            Shown("score", "", "bar"),
        ]

    def steps(self, each: Collocate) -> list[str]:
        return collocate_steps(each, self.measure)

    def evidence(self, each: Collocate) -> Sentences:
        return Sentences(self.bench.using(decay="flat"), one_term(self.bench, self.query), each.word)

    def place_of(self, word: str) -> int | None:
        return place_in(self.bench, self.entries, word)

    def why_missing(self, word: str) -> str:
        return tr(
            "{pinned} is no collocate of {word}: that takes two kept words, and a pair count of at least {least}.",
            pinned=word,
            word=one_term(self.bench, self.query),
            least=self.bench.settings.min_pair_count,
        )


def collocate_steps(each: Collocate, measure: str) -> list[str]:
    table = Contingency(
        observed=each.count, row=each.row, column=each.column, total=each.total, frequencies=each.frequencies
    )
    return [MEASURES[measure].step(table, each.score), MEASURES[measure].basis(table)]
