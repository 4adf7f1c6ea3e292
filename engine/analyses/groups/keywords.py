"""Keywords: what one group of documents says more often than the rest, or than another group."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.analyses.groups.keyness import (
    CHANCE,
    DOUBTFUL,
    Keyness,
    comparison,
    group_pair,
    keyness,
    side_names,
)
from wordkin.engine.analyses.text.phrases import why_no_phrases
from wordkin.engine.formulas.association import Contingency
from wordkin.engine.formulas.notation import p_value
from wordkin.engine.numeric.ranking import Ranking, first
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import place_in, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, found_phrases, stage
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import group, opponent, switch
from wordkin.engine.tables.parts import Lines, Note, Plot, Shown
from wordkin.engine.worked.measures import MEASURES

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


def _ranking(bench: Workbench, compared: Keyness, only_phrases: bool) -> Ranking:
    ranking = compared.ranking
    if not only_phrases:
        return ranking
    ids = bench.corpus.ids
    rows = vocabulary(bench).rows[[ids[each.name] for each in found_phrases(bench) if each.name in ids]]
    kept = np.isin(ranking.items, rows)
    return Ranking(ranking.items[kept], ranking.scores[kept])


@stage(keyness, "preset")
def _doubtful_last(bench: Workbench, group: str, against: str, only_phrases: bool) -> Ranking:
    """Of the top words, first those that shuffling bears out, and last those of a single document."""
    compared = keyness(bench, group, against)
    ranking = _ranking(bench, compared, only_phrases)
    if bench.settings.preset != "textbook":
        ranking = ranking.ties_by_item()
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
    bench = bench.using(group="", phrases=True) if only_phrases else bench.using(group="")
    names = group_pair(bench, group, against)
    compared = keyness(bench, *names)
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

    return first(len(ranking), make, top, ranking.items)


@dataclass(frozen=True)
class Keywords(Analysis[Keyword]):
    of: str = group()
    against: str = opponent()
    only_phrases: bool = switch(N_("Turn --phrases on, and leave the single words out"))

    name = "keywords"
    help = N_("List the words that mark a group off from the rest.")
    examples = "keywords billing tickets.csv --group-column team", "keywords austen novels/ --against melville"
    columns = (
        "rank",
        "word",
        "count",
        "score",
        "log_ratio",
        "elsewhere",
        "tied",
        "documents",
        "documents_elsewhere",
        "p",
    )
    returns = Keyword
    plot = Plot(("word",), "score", N_("keyness (G²)"))

    @cached_property
    def _counted(self) -> Workbench:
        return self.bench.using(group="", phrases=self.only_phrases or self.bench.settings.phrases)

    @cached_property
    def _compared(self) -> Keyness:
        return comparison(self._counted, self.of, self.against)

    def compute(self) -> Sequence[Keyword]:
        return keywords(self.bench, self.of, None, self.against, self.only_phrases)

    def title(self) -> str:
        return tr("Keywords of {group} against {against}", **side_names(self.of, self.against))

    def counted(self) -> Workbench:
        return self.bench.using(group=[self.of, self.against] if self.against else "")

    def reads(self) -> list[object]:
        return [stages.bow, "by", *(["phrase_count", "phrase_score"] if self.only_phrases else [])]

    def procedure(self) -> str:
        return tr(
            "The words of {group} are ranked against {against} by the log-likelihood G² (Dunning 1993). p is from "
            "{shuffles} shuffles of whole files or rows, without correction. Of the top {top}, words with p over .05 "
            "or in one document only are moved down.",
            **side_names(self.of, self.against),
            shuffles=self._compared.shuffles.count,
            top=_SIFTED,
        )

    def caveats(self) -> Iterator[Note]:
        if caveat := too_few_units(self._compared):
            yield Note(caveat)

    def why_empty(self) -> Note:
        return why_no_phrases(self.bench.settings)

    def shown(self) -> list[Shown]:
        return [
            Shown("word", tr("phrase") if self.only_phrases else tr("word"), "name"),
            Shown("count", tr("here"), "count", optional=1),
            Shown("elsewhere", tr("there") if self.against else tr("rest"), "count", optional=2),
            Shown(lambda each: f"{each.score:z.1f}", tr("G²"), "figure", optional=3),
            Shown(lambda each: f"{each.log_ratio:z.2f}", tr("log ratio"), "figure"),
            Shown(lambda each: f"{each.documents}:{each.documents_elsewhere}", tr("docs"), "figure"),
            Shown(lambda each: p_value(each.p), tr("p"), "figure"),
            Shown("score", "", "bar", optional=4),
        ]

    def legend(self) -> list[str]:
        return [tr("G²: weight of evidence"), tr("log ratio 1: twice as frequent"), tr("docs here:there"), tr(DOUBTFUL)]

    def is_doubtful(self, each: Keyword) -> bool:
        return each.p > CHANCE and not too_few_units(self._compared)

    def steps(self, each: Keyword) -> list[str]:
        g2, ratio = keyword_steps(each)
        return [ratio, shuffle_step(each, self._compared), spread_step(each, self._compared), g2]

    def evidence(self, each: Keyword) -> Lines:
        return Lines(self._counted.using(group=self.of), each.word, self.steps(each))

    def place_of(self, word: str) -> int | None:
        return place_in(self._counted, self.entries, word)

    def why_missing(self, word: str) -> str:
        return tr("{word} is not among the words of these groups.", word=word)


_SHUFFLED = {
    "file": N_("p = (1 + {as_far})/{total} = {p}: {as_far} of {shuffles} shuffles of {units:,} files differ as much"),
    "row": N_("p = (1 + {as_far})/{total} = {p}: {as_far} of {shuffles} shuffles of {units:,} rows differ as much"),
}


_TOO_FEW = {
    "file": N_("{units} files are too few for p to show anything"),
    "row": N_("{units} rows are too few for p to show anything"),
}


def spread_step(each: Keyword, compared: Keyness) -> str:
    return tr(
        "documents: {here:,}/{all_here:,} here, {elsewhere:,}/{all_elsewhere:,} elsewhere",
        here=each.documents,
        all_here=compared.here.documents,
        elsewhere=each.documents_elsewhere,
        all_elsewhere=compared.elsewhere.documents,
    )


def shuffle_step(each: Keyword, compared: Keyness) -> str:
    total = compared.shuffles.count + 1
    return tr(
        _SHUFFLED[compared.unit],
        as_far=round(each.p * total) - 1,
        total=total,
        p=p_value(each.p),
        shuffles=compared.shuffles.count,
        units=compared.here.units + compared.elsewhere.units,
    )


def too_few_units(compared: Keyness) -> str:
    """A caveat, if the units can be dealt out in so few ways that no word could pass."""
    here, elsewhere = compared.here.units, compared.elsewhere.units
    units = here + elsewhere
    equally_far = 2 if here == elsewhere else 1  # groups of one size can also change places
    if units * CHANCE >= 1 or comb(units, here) * CHANCE >= equally_far:
        return ""
    return tr(_TOO_FEW[compared.unit], units=units)


def keyword_steps(each: Keyword) -> list[str]:
    inside, outside = each.tokens
    table = Contingency(observed=each.count, row=inside, column=each.count + each.elsewhere, total=inside + outside)
    ratio = f"({each.count or 0.5}/{inside})/({each.elsewhere or 0.5}/{outside})"
    formula = f"log₂({ratio}) = {each.log_ratio:.4f}"
    return [MEASURES["g2"].step(table, each.score), tr("log ratio = {formula}", formula=formula)]
