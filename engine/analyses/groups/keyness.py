"""Keyness: how much more one group of documents says each word than another, and whether that could be chance."""

from dataclasses import dataclass

import numpy as np

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.paths import without_folders
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.grouping import find_group, opposed
from wordkin.engine.analyses.groups.units import Shuffles, UnitKind, assigned_units, shuffle
from wordkin.engine.formulas.association import Contingency, g2
from wordkin.engine.numeric.ranking import Ranking, rank
from wordkin.engine.numeric.sparse import Matrix, column_sums, matrix_of, multiply, row_cells, with_values
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import code_point_order
from wordkin.engine.pipeline.workbench import Workbench, stage

DOUBTFUL = N_("p over .05 could be chance")
CHANCE = 0.05  # the p above which a word is doubtful


@dataclass(frozen=True)
class GroupCounts:
    """One of the two sets of documents that are compared."""

    counts: Array  # of each word
    df: Array
    documents: int
    units: int


@dataclass(frozen=True)
class Keyness:
    here: GroupCounts
    elsewhere: GroupCounts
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
def keyness(bench: Workbench, group: str, against: str) -> Keyness:
    corpus, bow = bench.corpus, stages.bow(bench)
    units = assigned_units(corpus)
    ours, theirs = (side[units.groups] for side in opposed(corpus, group, against))
    presence = with_values(bow, (bow.data > 0).astype(np.int8))

    def side(chosen: Array) -> GroupCounts:
        members = chosen[units.of_document].astype(float)
        return GroupCounts(
            column_sums(bow, members), column_sums(presence, members), int(members.sum()), int(chosen.sum())
        )

    here, elsewhere = side(ours), side(theirs)
    if not (here.counts.any() and elsewhere.counts.any()):
        raise InputError(_why_one_sided(group, against))
    counts = here.counts + elsewhere.counts
    rows = code_point_order(bench, len(counts))
    rows = rows[counts[rows] > 0] if against else rows
    tables = Contingency(observed=here.counts[rows], row=here.counts.sum(), column=counts[rows], total=counts.sum())
    compared = np.r_[np.flatnonzero(ours), np.flatnonzero(theirs)]
    return Keyness(
        here=here,
        elsewhere=elsewhere,
        ranking=rank(rows, g2(tables)),
        unit=units.kind,
        rates=_rates(bow, units.of_document, compared),
        shuffles=shuffle(len(compared), here.units),
    )


def _rates(bow: Matrix, unit_of: Array, chosen: Array) -> Matrix:
    lengths = np.bincount(unit_of, multiply(bow, np.ones(bow.shape[1])))
    weights = matrix_of((1 / np.where(lengths > 0, lengths, 1)[unit_of], (unit_of, np.arange(len(unit_of)))))
    return matrix_of((weights[chosen] @ bow).T)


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


def comparison(bench: Workbench, group: str, against: str = "") -> Keyness:
    bench = bench.using(group="")
    return keyness(bench, *group_pair(bench, group, against))


def group_pair(bench: Workbench, group: str, against: str) -> tuple[str, str]:
    group = find_group(bench.corpus, group)
    against = find_group(bench.corpus, against) if against else ""
    if against and against == group:
        raise InputError(tr('"{group}" cannot be compared with itself. Choose another group.', group=brief(group)))
    return group, against


def side_names(group: str, against: str) -> dict[str, str]:
    """The fields of a message about two sides."""
    ours, theirs = without_folders([group, against])
    return {"group": brief(ours), "against": brief(theirs) or tr("the rest")}
