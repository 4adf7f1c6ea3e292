"""The concordance: each place of a query, with the text around it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np

from wordkin.corpus.base.limits import need_memory
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import check_choice
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.text.excerpts import ConcordanceLine, line_at
from wordkin.engine.formulas.notation import unquoted
from wordkin.engine.numeric.ranking import first
from wordkin.engine.pipeline.occurrences import document_bounds
from wordkin.engine.pipeline.places import Places, places, with_every_token
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import choice, pattern
from wordkin.engine.tables.matches import inside_notes
from wordkin.engine.tables.parts import Note

LineSort = Literal["position", "left", "right"]
SORTS = {"position": N_("in text order"), "left": N_("by left context"), "right": N_("by right context")}


def concordance(
    bench: Workbench, phrase: str, sort: LineSort = "position", top: int | None = None
) -> Sequence[ConcordanceLine]:
    """Each occurrence of a word, pattern or phrase as it was written, by position, left or right context."""
    check_choice("sort", sort, SORTS)
    corpus = bench.corpus
    corpus.need_running_text(N_("A concordance needs running text, and {name} is a table of counts."))
    found = places(bench, phrase)
    hits, lengths = found.starts, found.lengths
    if sort != "position":
        order = _order(with_every_token(bench), found, sort)
        hits, lengths = hits[order], lengths[order]
    return first(len(hits), lambda i: line_at(corpus, int(hits[i]), int(lengths[i])), top)


@dataclass(frozen=True)
class Concordance(Analysis[ConcordanceLine]):
    query: str = pattern()
    sort: LineSort = choice(
        "position", N_("sort"), N_("By place in the corpus, or by the context on one side"), SORTS, dial="concordance"
    )

    name = "concordance"
    help = N_("Show a word or phrase in its contexts, as it was written.")
    examples = "concordance 猫 --example pets", "concordance 'red wine' corpus.txt --sort left"
    columns: ClassVar[tuple[str, ...]] = "source", "left", "word", "right", "doc", "group", "position"
    spare = "doc", "group", "position"
    top = 100
    returns: ClassVar[object] = ConcordanceLine

    def compute(self) -> Sequence[ConcordanceLine]:
        return concordance(self.bench, self.query, self.sort)

    @classmethod
    def rows_of(cls, result: Any) -> Iterator[Sequence[Any]]:
        return map(line_row, result)

    def title(self) -> str:
        return tr("Concordance of “{query}”", query=unquoted(self.query))

    def reads(self) -> list[object]:
        return ["by"]

    def procedure(self) -> str:
        return tr("Every place of “{query}” is listed with the text around it.", query=unquoted(self.query))

    def caveats(self) -> list[Note]:
        return inside_notes(self.bench, self.query)

    def why_empty(self) -> Note:
        return Note(tr("the words occur, but never as this phrase"))


def line_row(line: ConcordanceLine) -> list[Any]:
    return [line.source, line.left.strip(), line.word, line.right.strip(), line.doc, line.group, line.position]


def dispersion(bench: Workbench, phrase: str, bins: int = 1000) -> Array:
    """How many hits fall in each of `bins` equal stretches of the corpus."""
    hits, size = places(bench, phrase).starts, len(bench.corpus.tokens)
    return np.diff(np.searchsorted(hits, np.linspace(0, size, min(bins, size) + 1)))


@stage()
def _alphabet(bench: Workbench) -> Array:
    """The place of each word id in code point order, from 1."""
    words = bench.corpus.words
    ranks = np.empty(len(words), np.int64)
    ranks[sorted(range(len(words)), key=words.__getitem__)] = np.arange(1, len(words) + 1)
    return ranks


def _order(bench: Workbench, found: Places, sort: LineSort) -> Array:
    """By the three tokens on one side."""
    need_memory(300 * len(found))
    start, stop = document_bounds(bench, found.starts)
    distances = np.array([[3], [2], [1]])
    there = found.starts - distances if sort == "left" else found.starts + found.lengths - 1 + distances
    ranks = _alphabet(bench)[bench.corpus.tokens.take(there, mode="clip")]
    return np.asarray(np.lexsort(np.where((there >= start) & (there < stop), ranks, 0)))
