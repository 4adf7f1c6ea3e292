"""The words whose company differs most between two groups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.analyses.groups.contrast import (
    LEAST_UNITS,
    Met,
    Shuffled,
    Sides,
    UsageContrast,
    against_chance,
    chance_steps,
    contrast_procedure,
    contrast_reads,
    meetings_of,
    sides_of,
    two_groups,
    usage,
)
from wordkin.engine.analyses.groups.keyness import CHANCE, DOUBTFUL, side_names
from wordkin.engine.formulas.contrast import shuffled_cosines
from wordkin.engine.formulas.notation import p_value
from wordkin.engine.numeric.ranking import first
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.places import Places
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import group, opponent
from wordkin.engine.tables.parts import Note, Plot, Shown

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
    corpus.need_all_tokens()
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


@dataclass(frozen=True)
class Changes(Analysis[Change]):
    of: str = group()
    against: str = opponent()

    name = "changes"
    help = N_("Rank the words by how differently a group uses them.")
    examples = "changes neg reviews/ --against pos", "changes 1976..2006 speeches.csv --by year@1976"
    columns = "rank", "word", "drop", "p", "count"
    returns = Change
    plot = Plot(("word",), "drop", N_("drop in cosine"))

    def compute(self) -> Sequence[Change]:
        return changes(self.bench, self.of, self.against, None)

    def title(self) -> str:
        return tr("Changes in {group} against {against}", **side_names(self.of, self.against))

    def reads(self) -> list[object]:
        return contrast_reads()

    def procedure(self) -> str:
        tested = contrast_procedure(self.of, self.against, _SHUFFLES)
        return tr("{tested} Every word with a count of at least {least} is tested.", tested=tested, least=LEAST_COUNT)

    def caveats(self) -> list[Note]:
        text = tr(
            "Words with p ≤ .05: {passed:,} of {tested:,}. Chance alone would give about {expected:,.0f}.",
            passed=sum(each.p <= CHANCE for each in self.entries),
            tested=len(self.entries),
            expected=len(self.entries) * CHANCE,
        )
        return [Note(text)]

    def shown(self) -> list[Shown]:
        return [
            Shown("rank", "", "rank"),
            Shown("word", tr("word"), "name"),
            Shown("count", tr("count"), "count"),
            Shown(lambda each: f"{each.drop:z.3f}", tr("drop"), "figure"),
            Shown(lambda each: p_value(each.p), tr("p"), "figure"),
            Shown("drop", "", "bar"),
        ]

    def legend(self) -> list[str]:
        return [tr("drop: how unlike its contexts are"), tr(DOUBTFUL)]

    def is_doubtful(self, each: Change) -> bool:
        return each.p > CHANCE

    def steps(self, each: Change) -> list[str]:
        return chance_steps(each)

    def evidence(self, each: Change) -> UsageContrast:
        return UsageContrast(self.bench, each.word, self.of, self.against)

    def place_of(self, word: str) -> int | None:
        return next((each.rank - 1 for each in self.entries if each.word == word), None)

    def why_missing(self, word: str) -> str:
        return tr("{word} is too rare on one side or both to be tested.", word=word)
