"""A query's collocates in two groups, side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.grouping import find_group, groups_overlap, named_groups
from wordkin.engine.analyses.groups.keyness import side_names
from wordkin.engine.analyses.words.collocates import (
    Collocate,
    by_measure,
    collocates,
    measure_procedure,
    why_no_collocates,
)
from wordkin.engine.formulas.notation import unquoted
from wordkin.engine.numeric.ranking import first, items_of
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import opponent, pattern, switch
from wordkin.engine.tables.parts import Note, Plot
from wordkin.engine.worked.measures import MEASURES


@dataclass(frozen=True)
class CollocatePair:
    """A word as a collocate on each side, or None where it is not one."""

    word: str
    here: Collocate | None
    against: Collocate | None


def other_groups(bench: Workbench, groups: Sequence[str]) -> list[str]:
    corpus, given = bench.whole, set(groups)
    return [name for name in named_groups(corpus) if name not in given]


def two_sides(bench: Workbench, against: str = "") -> tuple[Workbench, Workbench]:
    """The groups that the workbench is restricted to, and `against`. If one is left out, it is all the rest."""
    ours = list(bench.settings.groups)
    theirs = [find_group(bench.whole, against)] if against else other_groups(bench, ours)
    named = bool(ours), bool(against)
    ours = ours or other_groups(bench, theirs)
    if not ours or not theirs:
        raise InputError(tr("This compares two sets of groups. Choose one with --group, and another with --against."))
    if theirs[0] in ours:
        raise InputError(tr('"{group}" cannot be compared with itself. Choose another group.', group=brief(theirs[0])))
    return _side(bench, ours, theirs if named[1] else ()), _side(bench, theirs, ours if named[0] else ())


def _side(bench: Workbench, groups: Sequence[str], apart_from: Sequence[str]) -> Workbench:
    """Some groups, without the documents that also have a value of the other side."""
    if not groups_overlap(bench.whole):
        return bench.using(group=groups)
    field = bench.settings.by or bench.source.reading.group_column
    apart = bench.using(group="", where=[*bench.settings.conditions, *(f"{field}!={name}" for name in apart_from)])
    return apart.using(group=[name for name in groups if name in apart.whole.members] or groups)


def collocates_against(
    bench: Workbench, query: str, against: str = "", measure: str = "logdice", top: int | None = 10
) -> Sequence[CollocatePair]:
    """The collocates in the workbench's groups and in another group, or in the rest, by the better of two ranks."""
    ours, theirs = two_sides(bench, against)
    here, our_places = _listed(ours, query, measure)
    there, their_places = _listed(theirs, query, measure)
    last = len(here) + len(there)
    words = sorted(
        our_places | their_places,
        key=lambda word: min((our_places.get(word, last), 0), (their_places.get(word, last), 1)),
    )

    def make(i: int) -> CollocatePair:
        word = words[i]
        return CollocatePair(
            word=word,
            here=here[our_places[word]] if word in our_places else None,
            against=there[their_places[word]] if word in their_places else None,
        )

    return first(len(words), make, top)


def _listed(bench: Workbench, query: str, measure: str) -> tuple[Sequence[Collocate], dict[str, int]]:
    """The collocates, and the place of each word among them."""
    try:
        found = collocates(bench, query, measure, None)
    except InputError as error:
        raise InputError(
            tr("In {groups}: {cause}", groups=brief(", ".join(bench.settings.groups)), cause=error)
        ) from None
    words = vocabulary(bench).words
    return found, {words[row]: place for place, row in enumerate(items_of(found).tolist())}


@dataclass(frozen=True)
class CollocatesAgainst(Analysis[CollocatePair]):
    query: str = pattern()
    measure: str = by_measure()
    against: str = opponent(N_("Set this group beside --group, or beside the rest"))
    against_rest: bool = switch(N_("Set all other groups beside --group"))

    name = "collocates"
    chosen_by = "against", "against_rest"
    columns = "rank", "word", "count", "score", "count_against", "score_against"
    returns = CollocatePair
    plot = Plot(("word",), "score", N_("score"), against="score_against")

    def compute(self) -> Sequence[CollocatePair]:
        return collocates_against(self.bench, self.query, self.against, self.measure, None)

    @classmethod
    def rows_of(cls, result: Any) -> Iterator[Sequence[Any]]:
        def figures(each: Collocate | None) -> tuple[int | None, float | None]:
            return (each.count, each.score) if each else (None, None)

        return ((rank, each.word, *figures(each.here), *figures(each.against)) for rank, each in enumerate(result, 1))

    @property
    def names(self) -> dict[str, str]:
        return side_names(", ".join(self.bench.settings.groups) or tr("the rest"), self.against)

    def title(self) -> str:
        return tr("Collocates of “{query}” in {group} and {against}", query=unquoted(self.query), **self.names)

    def counted(self) -> Workbench:
        ours, theirs = two_sides(self.bench, self.against)
        return self.bench.using(group=[*ours.settings.groups, *theirs.settings.groups] if self.against else "")

    def reads(self) -> list[object]:
        return [context_size, "window", "side", "min_pair_count", "by"]

    def procedure(self) -> str:
        ranked = measure_procedure(self.measure)
        return tr("{ranked} They are counted in {group} and in {against} apart.", ranked=ranked, **self.names)

    def why_empty(self) -> Note:
        return why_no_collocates(self.bench)

    def plotted(self) -> Plot:
        sides = self.names["group"], self.names["against"]
        return Plot(("word",), "score", MEASURES[self.measure].label, against="score_against", sides=sides)
