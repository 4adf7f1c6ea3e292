"""A word's senses: its occurrences, grouped by the words around them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.text.concordance import Concordance, LineSort, concordance, line_row
from wordkin.engine.analyses.text.excerpts import ConcordanceLine, line_at
from wordkin.engine.analyses.words.division import REACH, divided, division_reads, own_words, split_cosine
from wordkin.engine.analyses.words.neighbours import Neighbour, as_neighbours
from wordkin.engine.formulas.notation import unquoted
from wordkin.engine.numeric.ranking import Lazy, first, rank
from wordkin.engine.pipeline.places import Places, place_contexts
from wordkin.engine.pipeline.spaces import extra_row, space
from wordkin.engine.pipeline.vocabulary import code_point_order, vocabulary
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import pattern, switch
from wordkin.engine.tables.parts import Note, Plot, Shown


@dataclass(frozen=True)
class Sense:
    sense: int  # from 1, the most frequent first
    share: float
    count: int
    contexts: tuple[str, ...]  # those that tell it from the other senses
    example: str
    closest: int | None  # the other sense that is most like it
    cosine: float | None  # with that sense
    lines: Sequence[ConcordanceLine]  # the most typical first


def senses(bench: Workbench, query: str) -> list[Sense]:
    """The senses of a word, pattern or phrase. The method finds topics, and misses rare senses."""
    found, division = divided(bench, query)
    words = vocabulary(bench).words

    def make(sense: int) -> Sense:
        inside = np.flatnonzero(division.senses == sense)
        inside = rank(inside, division.typical[inside]).items
        lines = Lazy(
            len(inside), lambda i: line_at(bench.corpus, int(found.starts[inside[i]]), int(found.lengths[inside[i]]))
        )
        cosines = division.cosines[sense].tolist()
        closest = max((other for other in range(len(cosines)) if other != sense), key=cosines.__getitem__, default=None)
        example = lines[0]
        return Sense(
            sense=sense + 1,
            share=len(inside) / len(found),
            count=len(inside),
            contexts=tuple(words[row] for row in division.contexts[sense]),
            example=example.left + example.word + example.right,
            closest=None if closest is None else closest + 1,
            cosine=None if closest is None else cosines[closest],
            lines=lines,
        )

    return [make(sense) for sense in range(len(division.contexts))]


def concordance_senses(
    bench: Workbench, query: str, sort: LineSort = "position", top: int | None = None
) -> Sequence[tuple[ConcordanceLine, int]]:
    """Each line of the concordance, with the number of its sense."""
    lines = concordance(bench, query, sort)
    found, division = divided(bench, query)

    def make(i: int) -> tuple[ConcordanceLine, int]:
        line = lines[i]
        return line, int(division.senses[np.searchsorted(found.starts, line.position)]) + 1

    return first(len(lines), make, top)


def sense_neighbours(bench: Workbench, query: str, sense: int, top: int | None = 10) -> Sequence[Neighbour]:
    """The neighbours, in the context space, of a word that stood only in the places of one sense."""
    found, division = divided(bench, query)
    if not 1 <= sense <= len(division.contexts):
        raise InputError(
            tr("There is no sense {sense}. They run from 1 to {last}.", sense=sense, last=len(division.contexts))
        )
    chosen = _some(found, division.senses == sense - 1)
    row = extra_row(bench, bench.settings.weighting, lambda block: place_contexts(block, chosen).sum(axis=0))
    cosines = space(bench, "context").cosines(row)
    eligible = (cosines > 0) & ~own_words(bench, found)[: len(cosines)]
    rows = code_point_order(bench, len(cosines))
    rows = rows[eligible[rows]]
    return as_neighbours(bench, rank(rows, cosines[rows]), top)


def _some(found: Places, which: Array) -> Places:
    return replace(found, starts=found.starts[which], lengths=found.lengths[which], forms=())


def sense_steps(bench: Workbench, each: Sense, senses: Sequence[Sense]) -> list[str]:
    total = sum(sense.count for sense in senses)
    share = tr("share = {count:,}/{total:,} occurrences = {share:.0%}", count=each.count, total=total, share=each.share)
    limit = split_cosine(bench)
    if each.cosine is None:
        return [share, tr("No split has a cosine under {apart} and is clearer than chance.", apart=limit)]
    if each.cosine < limit:
        apart = N_("cos(sense {sense}, sense {closest}) = {cosine:z.2f}, its nearest. Parts are split under {apart}.")
    else:  # The limit held for the larger parts that the two came from.
        apart = N_(
            "cos(sense {sense}, sense {closest}) = {cosine:z.2f}, its nearest. Larger parts split under {apart}."
        )
    return [share, tr(apart, sense=each.sense, closest=each.closest, cosine=each.cosine, apart=limit)]


def _procedure(bench: Workbench) -> str:
    return tr(
        "Senses follow Schütze (1998): an occurrence is the sum of the vectors of the words within {reach} tokens, and "
        "spherical 2-means splits the occurrences while the parts have a cosine under {apart} and beat chance.",
        reach=REACH,
        apart=split_cosine(bench),
    )


@dataclass(frozen=True)
class Senses(Analysis[Sense]):
    query: str = pattern()

    name = "senses"
    help = N_("Split a word's occurrences into senses. This finds topics and misses rare senses.")
    examples = "senses 苹果 --example apple", "senses bank corpus.txt"
    columns = "sense", "share", "count", "contexts", "example"
    top = None
    returns = Sense
    plot = Plot(("contexts", "sense"), "count", N_("count"))

    def compute(self) -> Sequence[Sense]:
        return senses(self.bench, self.query)

    @classmethod
    def rows_of(cls, result: Any) -> Iterator[Sequence[Any]]:
        return ((each.sense, each.share, each.count, ", ".join(each.contexts), each.example) for each in result)

    def title(self) -> str:
        return tr("Senses of “{query}”", query=unquoted(self.query))

    def reads(self) -> list[object]:
        return division_reads(self.bench)

    def procedure(self) -> str:
        return _procedure(self.bench)

    def caveats(self) -> list[Note]:
        return [Note(tr("This finds topics and misses rare senses."))]

    def shown(self) -> list[Shown]:
        return [
            Shown("sense", "", "name"),
            Shown(lambda each: f"{each.share:.0%}", tr("share"), "figure"),
            Shown(lambda each: " ".join(each.contexts), tr("contexts"), "text"),
        ]

    def steps(self, each: Sense) -> list[str]:
        return sense_steps(self.bench, each, self.entries)


@dataclass(frozen=True)
class LinesWithSenses(Concordance):
    senses: bool = switch(N_("Add each line's sense, as the command senses numbers it"))

    chosen_by = ("senses",)
    columns = (*Concordance.columns, "sense")
    returns = tuple, ConcordanceLine

    def result(self, top: int | None) -> Sequence[tuple[ConcordanceLine, int]]:
        return concordance_senses(self.bench, self.query, self.sort)[:top] if self.entries else []

    @classmethod
    def rows_of(cls, result: Any) -> Iterator[Sequence[Any]]:
        return ([*line_row(line), sense] for line, sense in result)

    def reads(self) -> list[object]:
        return ["by", *division_reads(self.bench)]

    def procedure(self) -> str:
        return _procedure(self.bench)
