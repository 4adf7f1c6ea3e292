"""Keywords: what one group of documents says more often than the rest, or than another group."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas.association import Contingency, g2
from wordkin.engine.groups.units import Shuffles, UnitKind, assigned_units, shuffle
from wordkin.engine.numeric.ranking import Ranking, first, rank
from wordkin.engine.numeric.sparse import Matrix, column_sums, multiply, row_cells, with_values
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import code_point_order, for_screen, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, find_group, found_phrases, stage

CHANCE = 0.05  # the p above which a word is doubtful
_SIFTED = 500  # words at the top of the list, among which the doubtful ones come last


@dataclass(frozen=True)
class Keyword:
    rank: int
    word: str
    count: int
    score: float  # G², negative if the group uses the word less than the rest does
    log_ratio: float
    elsewhere: int
    tokens: tuple[int, int]  # in the group and in the rest
    tied: bool
    documents: int  # of the group that hold the word
    documents_elsewhere: int
    p: float


@dataclass(frozen=True)
class Side:
    """One of the two sets of documents that are compared."""

    counts: Array  # of each word
    df: Array
    documents: int
    units: int


@dataclass(frozen=True)
class Comparison:
    here: Side
    elsewhere: Side
    ranking: Ranking
    unit: UnitKind
    rates: Matrix  # word × unit: the word's share of the unit's tokens. The group's units come first
    shuffles: Shuffles

    def p(self, row: int, score: float) -> float:
        """How often shuffled groups differ as much in the word's mean share of a unit.

        G² itself cannot be the statistic: if one group's documents are shorter, no shuffle reaches the G² of a word
        that occurs in just one of them.
        """
        units, rates = row_cells(self.rates, row)
        expected = rates.sum() * self.here.units / (self.here.units + self.elsewhere.units)
        observed = np.sign(score) * (rates[units < self.here.units].sum() - expected)
        shuffled = np.abs(self.shuffles.sums(units, rates) - expected)
        as_far = np.count_nonzero(shuffled >= observed - 1e-9 * rates.sum())
        return (1 + int(as_far)) / (1 + self.shuffles.count)

    def rests_on_one(self, row: int) -> bool:
        """Whether just one of the group's several documents or units has the word."""
        units = np.count_nonzero(row_cells(self.rates, row)[0] < self.here.units)
        return bool(units == 1 < self.here.units or self.here.df[row] == 1 < self.here.documents)


@stage(stages.bow)
def _comparison(bench: Workbench, group: str, against: str) -> Comparison:
    corpus, bow = bench.corpus, stages.bow(bench)
    units = assigned_units(corpus)
    ours = units.groups == corpus.groups.index(group)
    theirs = units.groups == corpus.groups.index(against) if against else ~ours
    presence = with_values(bow, (bow.data > 0).astype(np.int8))

    def side(chosen: Array) -> Side:
        members = chosen[units.of_document].astype(float)
        return Side(column_sums(bow, members), column_sums(presence, members), int(members.sum()), int(chosen.sum()))

    here, elsewhere = side(ours), side(theirs)
    if not (here.counts.any() and elsewhere.counts.any()):
        raise InputError(_why_one_sided(group, against))
    counts = here.counts + elsewhere.counts
    rows = code_point_order(bench, len(counts))
    rows = rows[counts[rows] > 0] if against else rows
    tables = Contingency(observed=here.counts[rows], row=here.counts.sum(), column=counts[rows], total=counts.sum())
    compared = np.r_[np.flatnonzero(ours), np.flatnonzero(theirs)]
    return Comparison(
        here=here,
        elsewhere=elsewhere,
        ranking=rank(rows, g2(tables)),
        unit=units.kind,
        rates=_rates(bow, units.of_document, compared),
        shuffles=shuffle(len(compared), here.units),
    )


def _rates(bow: Matrix, unit_of: Array, chosen: Array) -> Matrix:
    lengths = np.bincount(unit_of, multiply(bow, np.ones(bow.shape[1])))
    weights = csr_array((1 / np.where(lengths > 0, lengths, 1)[unit_of], (unit_of, np.arange(len(unit_of)))))
    return csr_array((weights[chosen] @ bow).T)


def _why_one_sided(group: str, against: str) -> str:
    if against:
        return tr(
            'Keywords compare "{group}" with "{against}", and one of the two has no words.',
            group=group,
            against=against,
        )
    return tr(
        'Keywords compare "{group}" with the rest, and one of the two has no words. '
        "Groups come from --by, --group-column, subfolders or several files.",
        group=group,
    )


def comparison(bench: Workbench, group: str, against: str = "") -> Comparison:
    bench = bench.using(group="")
    return _comparison(bench, *group_pair(bench, group, against))


def group_pair(bench: Workbench, group: str, against: str) -> tuple[str, str]:
    group = find_group(bench.corpus, group)
    against = find_group(bench.corpus, against) if against else ""
    if against and against == group:
        raise InputError(tr('"{group}" cannot be compared with itself. Choose another group.', group=brief(group)))
    return group, against


def _ranking(bench: Workbench, compared: Comparison, only_phrases: bool) -> Ranking:
    ranking = compared.ranking
    if not only_phrases:
        return ranking
    ids = bench.corpus.ids
    rows = vocabulary(bench).rows[[ids[each.name] for each in found_phrases(bench) if each.name in ids]]
    kept = np.isin(ranking.items, rows)
    return Ranking(ranking.items[kept], ranking.scores[kept])


@stage(_comparison, "preset")
def _doubtful_last(bench: Workbench, group: str, against: str, only_phrases: bool) -> Ranking:
    """Of the top words, first those that shuffling bears out, and last those of a single document."""
    compared = _comparison(bench, group, against)
    ranking = for_screen(bench, _ranking(bench, compared, only_phrases))
    top = min(_SIFTED, int(np.count_nonzero(ranking.scores > 0)))
    doubts = [(compared.rests_on_one(row), compared.p(row, 1) > CHANCE) for row in ranking.items[:top].tolist()]
    order = np.arange(len(ranking))
    order[:top] = sorted(range(top), key=doubts.__getitem__)
    return Ranking(ranking.items[order], ranking.scores[order])


def keywords(
    bench: Workbench, group: str, top: int | None = 10, against: str = "", only_phrases: bool = False
) -> Sequence[Keyword]:
    """A group's words by G² against another group or all the rest, whatever group the workbench is restricted to.

    Doubtful words are moved down. `only_phrases` turns phrases on, and leaves the single words out.
    """
    return ranked_keywords(bench, group, top, against, only_phrases=only_phrases)[1]


def ranked_keywords(
    bench: Workbench,
    group: str,
    top: int | None = None,
    against: str = "",
    only_phrases: bool = False,
) -> tuple[Ranking, Sequence[Keyword]]:
    bench = bench.using(group="", phrases=True) if only_phrases else bench.using(group="")
    names = group_pair(bench, group, against)
    compared = _comparison(bench, *names)
    ranking = _doubtful_last(bench, *names, only_phrases)
    words = vocabulary(bench).words
    tokens = int(compared.here.counts.sum()), int(compared.elsewhere.counts.sum())

    def make(i: int) -> Keyword:
        row, score = ranking.items[i], float(ranking.scores[i])
        count, elsewhere = int(compared.here.counts[row]), int(compared.elsewhere.counts[row])
        ratio = float(np.log2(((count or 0.5) / tokens[0]) / ((elsewhere or 0.5) / tokens[1])))
        return Keyword(
            rank=i + 1,
            word=words[row],
            count=count,
            score=score,
            log_ratio=ratio,
            elsewhere=elsewhere,
            tokens=tokens,
            tied=ranking.tied(i),
            documents=int(compared.here.df[row]),
            documents_elsewhere=int(compared.elsewhere.df[row]),
            p=compared.p(row, score),
        )

    return ranking, first(len(ranking), make, top)
