"""Collocates: the words that stand near a word. Neighbours, in contrast, share its contexts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.base.messages import N_
from wordkin.corpus.base.options import check_choice
from wordkin.engine.formulas.association import Contingency
from wordkin.engine.numeric.ranking import Ranking, first, rank
from wordkin.engine.numeric.sparse import dense_row
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.places import context_counts, places
from wordkin.engine.pipeline.query import one_term
from wordkin.engine.pipeline.rows import count_rows, count_sums
from wordkin.engine.pipeline.vocabulary import code_point_order, context_row_of, for_screen, vocabulary
from wordkin.engine.pipeline.workbench import Workbench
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
    return ranked_collocates(bench, word, measure, top)[1]


def ranked_collocates(
    bench: Workbench, word: str, measure: str, top: int | None = None, on_screen: bool = False
) -> tuple[Ranking, Sequence[Collocate]]:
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
    if on_screen:
        ranking = for_screen(bench, ranking)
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

    return ranking, first(len(ranking), make, top)
