"""Whether a word keeps other company in one group than in another, by more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks.ppmi_matrix import ppmi_row
from wordkin.engine.formulas.contrast import shuffled_cosines, side_cosines, unit_vectors
from wordkin.engine.groups.keywords import group_pair
from wordkin.engine.groups.units import SHUFFLES, UnitKind, assigned_units
from wordkin.engine.numeric.ranking import first
from wordkin.engine.numeric.sparse import Matrix
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.places import Places, occurring, place_contexts
from wordkin.engine.pipeline.spaces import why_no_pairs
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage

LEAST_UNITS = 5  # on each side
_TOO_FEW = {
    "file": N_(
        "Too few files to tell: {query} has shared contexts in {here:,} of {group} and {there:,} of {against}. "
        "A contrast needs {least} on each side."
    ),
    "row": N_(
        "Too few rows to tell: {query} has shared contexts in {here:,} of {group} and {there:,} of {against}. "
        "A contrast needs {least} on each side."
    ),
}


@dataclass(frozen=True)
class Sides:
    kind: UnitKind
    unit_of: Array  # each document's unit
    ours: Array  # whether each unit is in the group
    compared: Array  # whether it is on either side


@dataclass(frozen=True)
class Met:
    """Each context around each place on either side, in the order of the places."""

    places: Array
    units: Array
    contexts: Array
    counts: Array

    def __getitem__(self, chosen: slice | Array) -> "Met":
        return Met(self.places[chosen], self.units[chosen], self.contexts[chosen], self.counts[chosen])


@dataclass(frozen=True)
class Usage:
    """A query's contexts in each unit that has it."""

    vectors: Matrix  # context × unit, in columns of length 1
    contexts: Array  # each row's place in the vocabulary
    inside: Array  # whether each unit is in the group

    @property
    def units(self) -> tuple[int, int]:
        here = int(np.count_nonzero(self.inside))
        return here, len(self.inside) - here


@dataclass(frozen=True)
class Shuffled:
    cosine: float
    expected: float  # the mean cosine of the shuffles
    drop: float
    p: float
    shuffles: int
    units: tuple[int, int]  # files or rows that hold the query, in the group and on the other side


@dataclass(frozen=True)
class Difference:
    context: str
    difference: float  # positive if the context belongs more to the group
    weights: tuple[float, float]  # in each side's vector of length 1
    units: tuple[int, int]  # files or rows of each side in which the query meets it


@dataclass(frozen=True)
class Contrast(Shuffled):
    unit: UnitKind
    contexts: Sequence[Difference]  # the largest difference first, whichever its sign


def two_groups(bench: Workbench, group: str, against: str) -> tuple[Workbench, str, str]:
    """The workbench on all groups, and the full names of the two."""
    bench.corpus.need_running_text(N_("Contrasting groups needs running text, and {name} is a table of counts."))
    bench = bench.using(group="")
    names = group_pair(bench, group, against)
    if not context_size(bench):
        raise InputError(why_no_pairs(bench))
    return bench, *names


@stage()
def sides_of(bench: Workbench, group: str, against: str) -> Sides:
    corpus = bench.corpus
    units = assigned_units(corpus)
    ours = units.groups == corpus.groups.index(group)
    theirs = units.groups == corpus.groups.index(against) if against else ~ours
    return Sides(kind=units.kind, unit_of=units.of_document, ours=ours, compared=ours | theirs)


def meetings_of(bench: Workbench, found: Places, sides: Sides) -> Met:
    met = place_contexts(bench, found).tocoo()
    units = sides.unit_of[bench.corpus.document_at(found.starts)][met.row]
    return Met(met.row, units, met.col, met.data)[sides.compared[units]]


def usage(bench: Workbench, met: Met, sides: Sides) -> Usage:
    """Context counts × the PPMI of both sides together, which no shuffle changes."""
    association, settings = stages.association(bench), bench.settings
    pooled = np.bincount(met.contexts, met.counts, len(association.column_sums))
    values = met.counts * ppmi_row(pooled, association, settings.smoothing, settings.shift)[met.contexts]
    kept, size = values > 0, len(sides.ours)
    cells, cell_of = np.unique(met.contexts[kept].astype(np.int64) * size + met.units[kept], return_inverse=True)
    contexts, units = np.divmod(cells, size)
    vectors, units, contexts = unit_vectors(units, contexts, np.bincount(cell_of, values[kept]))
    return Usage(vectors, contexts, sides.ours[units])


def against_chance(used: Usage, cosines: Array) -> Shuffled:
    """`cosines` are those of the shuffles."""
    cosine, expected = float(side_cosines(used.vectors, used.inside[None])[0]), float(cosines.mean())
    as_low = int(np.count_nonzero(cosines <= cosine + 1e-9))
    p = (1 + as_low) / (1 + len(cosines))
    drop = round(expected - cosine, 12) or 0.0
    return Shuffled(cosine=cosine, expected=expected, drop=drop, p=p, shuffles=len(cosines), units=used.units)


@stage(stages.association)
def _contrast(bench: Workbench, query: str, group: str, against: str) -> tuple[Usage, Shuffled]:
    sides = sides_of(bench, group, against)
    used = usage(bench, meetings_of(bench, occurring(bench, query), sides), sides)
    here, there = used.units
    if min(here, there) < LEAST_UNITS:
        names = {"query": brief(query), "group": brief(group), "against": brief(against) or tr("the rest")}
        raise InputError(tr(_TOO_FEW[sides.kind], here=here, there=there, least=LEAST_UNITS, **names))
    batches: list[Array] = []
    for batch in shuffled_cosines(used.vectors, used.inside, SHUFFLES):
        progress.report(tr("shuffling the groups"), len(batches) * len(batch), SHUFFLES)
        batches.append(batch)
    return used, against_chance(used, np.concatenate(batches))


def contrast(bench: Workbench, query: str, group: str, against: str = "", top: int | None = 10) -> Contrast:
    """A query's contexts in a group against another or all the rest, whatever group the workbench is restricted to."""
    bench, group, against = two_groups(bench, group, against)
    used, tested = _contrast(bench, query, group, against)
    halves = [used.vectors[:, side] for side in (used.inside, ~used.inside)]
    sums = [half.sum(axis=1) for half in halves]
    ours, theirs = (each / np.linalg.norm(each) for each in sums)
    here, there = (np.diff(half.indptr) for half in halves)
    order = np.argsort(-np.round(np.abs(ours - theirs), 9), kind="stable")
    words = vocabulary(bench).words

    def make(i: int) -> Difference:
        at = order[i]
        return Difference(
            context=words[used.contexts[at]],
            difference=float(ours[at] - theirs[at]),
            weights=(float(ours[at]), float(theirs[at])),
            units=(int(here[at]), int(there[at])),
        )

    return Contrast(**vars(tested), unit=sides_of(bench, group, against).kind, contexts=first(len(order), make, top))
