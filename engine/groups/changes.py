"""The words whose company differs most between two groups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.formulas.contrast import shuffled_cosines
from wordkin.engine.groups.contrast import (
    LEAST_UNITS,
    Met,
    Shuffled,
    Sides,
    against_chance,
    meetings_of,
    sides_of,
    two_groups,
    usage,
)
from wordkin.engine.numeric.ranking import first
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.places import Places
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage

LEAST_COUNT = 30  # on both sides together
_SHUFFLES = 99
_BATCH = 1 << 17  # occurrences that are looked up in one scan of the text, at least
_SCANS = 64  # at most
_TOO_FEW = {
    "file": N_(
        "Too little text to tell: no word occurs {count} times, with shared contexts in {least} files of {group} "
        "and {least} of {against}."
    ),
    "row": N_(
        "Too little text to tell: no word occurs {count} times, with shared contexts in {least} rows of {group} "
        "and {least} of {against}."
    ),
}


@dataclass(frozen=True)
class Change(Shuffled):
    rank: int
    word: str
    count: int  # on both sides together


def _frequent(bench: Workbench, sides: Sides) -> Iterator[tuple[str, int, Met]]:
    """Each word that is frequent enough on the two sides, with its count there and its contexts."""
    words, corpus = vocabulary(bench), bench.corpus
    totals = words.counts[words.counts >= LEAST_COUNT]
    batches = np.cumsum(totals) // max(_BATCH, len(corpus.tokens) // _SCANS)
    for batch in np.unique(batches):
        rows = np.flatnonzero(batches == batch)
        at = np.flatnonzero(np.isin(words.rows, rows)[corpus.tokens])
        at = at[sides.compared[sides.unit_of[corpus.document_at(at)]]]
        owners = words.rows[corpus.tokens[at]] - rows[0]
        at, counts = at[np.argsort(owners, kind="stable")], np.bincount(owners, minlength=len(rows))
        met = meetings_of(bench, Places(at, np.ones(len(at), np.int32), forms=()), sides)
        bounds = np.searchsorted(met.places, np.cumsum(np.append(0, counts)))
        for i in np.flatnonzero(counts >= LEAST_COUNT):
            progress.report(tr("contrasting each word"), int(rows[i]), len(totals))
            yield words.words[rows[i]], int(counts[i]), met[bounds[i] : bounds[i + 1]]


@stage(stages.association)
def _changes(bench: Workbench, group: str, against: str) -> list[Change]:
    sides = sides_of(bench, group, against)
    smaller = min(np.count_nonzero(sides.ours), np.count_nonzero(sides.compared & ~sides.ours))
    tested = []
    for word, count, met in _frequent(bench, sides) if smaller >= LEAST_UNITS else ():
        used = usage(bench, met, sides)
        if min(used.units) >= LEAST_UNITS:
            cosines = np.concatenate(list(shuffled_cosines(used.vectors, used.inside, _SHUFFLES)))
            tested.append((against_chance(used, cosines), word, count))
    if not tested:
        names = {"group": brief(group), "against": brief(against) or tr("the rest")}
        raise InputError(tr(_TOO_FEW[sides.kind], count=LEAST_COUNT, least=LEAST_UNITS, **names))
    tested.sort(key=lambda each: -each[0].drop)
    return [Change(**vars(each), rank=i, word=word, count=count) for i, (each, word, count) in enumerate(tested, 1)]


def changes(bench: Workbench, group: str, against: str = "", top: int | None = 10) -> Sequence[Change]:
    """Every word that is frequent enough, by the drop of its contrast. One in twenty has p ≤ .05 by chance."""
    found = _changes(*two_groups(bench, group, against))
    return first(len(found), found.__getitem__, top)
