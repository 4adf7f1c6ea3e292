"""A query's collocates in two groups, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import tr
from wordkin.engine.analyses.collocates import Collocate, ranked_collocates
from wordkin.engine.groups.frequency import groups_in_use
from wordkin.engine.numeric.ranking import first
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench, find_group


@dataclass(frozen=True)
class CollocatePair:
    """A word as a collocate on each side, or None where it is not one."""

    word: str
    here: Collocate | None
    against: Collocate | None


def other_groups(bench: Workbench, groups: Sequence[str]) -> list[str]:
    corpus, given = bench.whole, set(groups)
    return [corpus.groups[number] for number in groups_in_use(corpus) if corpus.groups[number] not in given]


def two_sides(bench: Workbench, against: str = "") -> tuple[Workbench, Workbench]:
    """The groups that the workbench is restricted to, and `against`. If one is left out, it is all the rest."""
    ours = list(bench.settings.groups)
    theirs = [find_group(bench.whole, against)] if against else other_groups(bench, ours)
    ours = ours or other_groups(bench, theirs)
    if not ours or not theirs:
        raise InputError(tr("This compares two sets of groups. Choose one with --group, and another with --against."))
    if theirs[0] in ours:
        raise InputError(tr('"{group}" cannot be compared with itself. Choose another group.', group=brief(theirs[0])))
    return bench.using(group=ours), bench.using(group=theirs)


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
        ranking, found = ranked_collocates(bench, query, measure)
    except InputError as error:
        raise InputError(
            tr("In {groups}: {cause}", groups=brief(", ".join(bench.settings.groups)), cause=error)
        ) from None
    words = vocabulary(bench).words
    return found, {words[row]: place for place, row in enumerate(ranking.items.tolist())}
