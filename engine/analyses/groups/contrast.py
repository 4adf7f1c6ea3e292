"""Whether a word keeps other company in one group than in another, by more than chance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.grouping import opposed
from wordkin.engine.analyses.groups.keyness import CHANCE, group_pair, side_names
from wordkin.engine.analyses.groups.units import SHUFFLES, UnitKind, assigned_units
from wordkin.engine.blocks.ppmi_matrix import ppmi_row
from wordkin.engine.formulas.contrast import shuffled_cosines, side_cosines, unit_vectors
from wordkin.engine.formulas.notation import p_value, unquoted
from wordkin.engine.numeric.ranking import first
from wordkin.engine.numeric.sparse import Matrix
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.places import Places, occurring, place_contexts
from wordkin.engine.pipeline.spaces import why_no_pairs
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import group, opponent, pattern
from wordkin.engine.tables.parts import Plot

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
    ours, theirs = (side[units.groups] for side in opposed(corpus, group, against))
    return Sides(kind=units.kind, unit_of=units.of_document, ours=ours, compared=ours | theirs)


def meetings_of(bench: Workbench, found: Places, sides: Sides) -> Met:
    met = place_contexts(bench, found).tocoo()
    units = sides.unit_of[bench.corpus.document_at(found.starts)][met.row]
    return Met(met.row, units, met.col, met.data)[sides.compared[units]]


def usage(bench: Workbench, met: Met, sides: Sides) -> Usage:
    """Context counts × the PPMI of both sides together, which no shuffle changes."""
    association, settings = stages.association(bench.using(add_k=0) if bench.settings.add_k else bench), bench.settings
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


_VERDICTS = {
    ("file", True): N_("Used differently: drop {drop:z.3f}, p = {p}, in {here:,} and {there:,} files."),
    ("row", True): N_("Used differently: drop {drop:z.3f}, p = {p}, in {here:,} and {there:,} rows."),
    ("file", False): N_("This could be chance: drop {drop:z.3f}, p = {p}, in {here:,} and {there:,} files."),
    ("row", False): N_("This could be chance: drop {drop:z.3f}, p = {p}, in {here:,} and {there:,} rows."),
}


def verdict(found: Contrast) -> str:
    here, there = found.units
    return tr(_VERDICTS[found.unit, found.p <= CHANCE], drop=found.drop, p=p_value(found.p), here=here, there=there)


def chance_steps(found: Shuffled) -> list[str]:
    total = found.shuffles + 1
    drop = tr(
        "drop = {expected:.4f} expected by chance − {cosine:.4f} cosine of the sides = {drop:z.4f}",
        expected=found.expected,
        cosine=found.cosine,
        drop=found.drop,
    )
    chance = tr(
        "p = (1 + {as_low})/{total} = {p}: {as_low} of {shuffles} shuffles of the groups give a cosine as low",
        as_low=round(found.p * total) - 1,
        total=total,
        p=p_value(found.p),
        shuffles=found.shuffles,
    )
    return [drop, chance]


def difference_step(each: Difference, names: Sequence[str]) -> str:
    return tr(
        "{context}: {here:.4f} in {group} − {there:.4f} in {against} = {difference:z.4f}",
        context=each.context,
        here=each.weights[0],
        group=names[0],
        there=each.weights[1],
        against=names[1],
        difference=each.difference,
    )


def contrast_reads() -> list[object]:
    return [stages.cooccurrence, "smoothing", "shift", "subsample", "by"]


def contrast_procedure(group: str, against: str, shuffles: int) -> str:
    return tr(
        "Each file or row that holds a word gets a unit vector of its context counts × PPMI. The drop is how far the "
        "cosine of the sums for {group} and {against} lies below its mean in {shuffles} shuffles of the groups, and p "
        "is the share of shuffles as low, without correction.",
        **side_names(group, against),
        shuffles=shuffles,
    )


@dataclass(frozen=True)
class UsageContrast(Analysis[Difference]):
    query: str = pattern()
    of: str = group()
    against: str = opponent()

    name = "contrast"
    help = N_("Test whether a group uses a word differently, and show how.")
    examples = "contrast plot neg reviews/ --against pos", "contrast war 1976..2006 speeches.csv --by year@1976"
    columns = "cosine", "expected", "drop", "p", "context", "difference"
    returns = Contrast
    plot = Plot(("context",), "difference", N_("difference"))

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "bench", self.bench.using(group=""))

    def compute(self) -> Sequence[Difference]:
        return self.result(None).contexts

    def result(self, top: int | None) -> Contrast:
        return contrast(self.bench, self.query, self.of, self.against, top)

    @classmethod
    def rows_of(cls, result: Any) -> Iterator[Sequence[Any]]:
        tested = result.cosine, result.expected, result.drop, result.p
        return ((*tested, each.context, each.difference) for each in result.contexts)

    def title(self) -> str:
        names = side_names(self.of, self.against)
        return tr("Usage of “{query}” in {group} against {against}", query=unquoted(self.query), **names)

    def caption(self) -> str:
        found = self.result(0)
        return f"{verdict(found)} {chance_steps(found)[0]}"

    def reads(self) -> list[object]:
        return contrast_reads()

    def procedure(self) -> str:
        return contrast_procedure(self.of, self.against, SHUFFLES)
