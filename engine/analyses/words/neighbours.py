"""A word's neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks.ppmi_rows import CountedRows
from wordkin.engine.formulas.notation import unquoted
from wordkin.engine.numeric.ranking import Ranking, first, rank
from wordkin.engine.pipeline.query import Query, parse_query
from wordkin.engine.pipeline.rows import WIDEST, context_block, uses_rows, window_rows
from wordkin.engine.pipeline.spaces import SPACES, Space, SpaceName, check_space, own_rows, place
from wordkin.engine.pipeline.spaces import space as find_space
from wordkin.engine.pipeline.vocabulary import code_point_order, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import in_space, typed
from wordkin.engine.tables.parts import Note, Plot
from wordkin.engine.tables.used import by_space

RESCORED = 200  # words, at most
_FEWEST_RESCORED = 32  # a screenful
_RESCORED_CELLS = 1_000_000  # frequent words have long rows, so fewer of them are rescored


@dataclass(frozen=True)
class Neighbour:
    rank: int
    word: str
    score: float
    tied: bool


@stage(SPACES)
def nearest(bench: Workbench, name: SpaceName, query: Query) -> Ranking:
    """Every word that has a vector, nearest first, except the query's own."""
    space, terms = place(bench, name, query)
    eligible = space.lengths > 0
    own = own_rows(bench, query)
    eligible[own[own < len(eligible)]] = False
    rows = code_point_order(bench, len(eligible))
    rows = rows[eligible[rows]].astype(np.int32)
    return rank(rows, space.scores(space.mix(terms))[rows], smallest_first=space.euclidean)


@stage(SPACES)
def nearest_or_none(bench: Workbench, name: SpaceName, query: Query) -> Ranking:
    """For comparing settings, under some of which the query may have no vector."""
    try:
        return nearest(bench, name, query)
    except InputError:
        return Ranking(np.zeros(0, int), np.zeros(0))


def first_answer(bench: Workbench, query: Query) -> Ranking | None:
    """Up to 200 nearest words of the closest window that was already asked, ranked by their cosines at this one.

    The scores are exact, but a word may be missing. It is None if `nearest` is ready, or there is nothing to rescore.
    """
    if not uses_rows(bench) or nearest.ready(bench, "context", query):
        return None
    matrix = window_rows(bench)
    if type(matrix) is not CountedRows:  # stored rows give the exact answer as quickly
        return None
    windows = sorted(range(1, WIDEST + 1), key=lambda window: (abs(window - bench.settings.window), -window))
    benches = (bench.using(window=window) for window in windows)
    known = next((other for other in benches if nearest.ready(other, "context", query)), None)
    if known is None:
        return None
    try:
        space, terms = place(bench, "context", query)
    except InputError:
        return None
    rows = nearest(known, "context", query).items[:RESCORED]
    rows = rows[: max(_FEWEST_RESCORED, np.count_nonzero(np.cumsum(matrix.cells(rows)) <= _RESCORED_CELLS))]
    rows = np.array(sorted(rows[space.lengths[rows] > 0], key=vocabulary(bench).words.__getitem__, reverse=True), int)
    probe = space.mix(terms)
    contexts = np.flatnonzero(probe)
    dots = context_block(bench, rows.tolist(), contexts) @ probe[contexts]
    cosines = dots / (space.lengths[rows] * np.sqrt(np.square(probe).sum()))
    return rank(rows, np.clip(cosines, -1, 1))


def neighbours(bench: Workbench, query: str, space: SpaceName = "context", top: int | None = 10) -> Sequence[Neighbour]:
    """The words nearest to a word, a pattern such as whale*, or an expression such as "king - man + woman".

    `space` is context, svd or document. The score is a cosine or, with the Euclidean metric, a distance.
    """
    check_space(space)
    return as_neighbours(bench, nearest(bench, space, parse_query(bench, query)), top)


def as_neighbours(bench: Workbench, ranking: Ranking, top: int | None = None) -> Sequence[Neighbour]:
    word = vocabulary(bench).word

    def make(i: int) -> Neighbour:
        return Neighbour(rank=i + 1, word=word(ranking.items[i]), score=float(ranking.scores[i]), tied=ranking.tied(i))

    return first(len(ranking), make, top, ranking.items)


def measure_label(bench: Workbench, space: SpaceName) -> str:
    return N_("Euclidean distance") if space == "svd" and bench.settings.metric == "euclidean" else N_("cosine")


def space_procedure(bench: Workbench, space: SpaceName) -> str:
    vectors = {
        "context": N_("Words are compared by the {measure} of their rows of contexts."),
        "svd": N_("Words are compared by the {measure} of their SVD vectors."),
        "document": N_("Words are compared by the {measure} of their TF-IDF in each document."),
    }
    return tr(vectors[space], measure=tr(measure_label(bench, space)))


@dataclass(frozen=True)
class Neighbours(Analysis[Neighbour]):
    query: str = typed(
        "WORD", N_("A word, a pattern such as whale*, or arithmetic such as 'king - man + woman'"), "terms"
    )
    space: SpaceName = in_space()

    name = "neighbours"
    help = N_("List the words nearest to a word.")
    examples = "neighbours 猫 --example pets --window 1", "neighbours 'king - man + woman' corpus.txt --space svd"
    columns: ClassVar[tuple[str, ...]] = "rank", "word", "score", "tied"
    returns: ClassVar[object] = Neighbour
    plot = Plot(("word",), "score", N_("score"))

    def compute(self) -> Sequence[Neighbour]:
        return neighbours(self.bench, self.query, self.space, None)

    def title(self) -> str:
        return tr("Neighbours of “{query}”", query=unquoted(self.query))

    def reads(self) -> tuple[object, ...]:
        return by_space(self.bench, self.space)

    def procedure(self) -> str:
        return space_procedure(self.bench, self.space)

    def caveats(self) -> Iterator[Note]:
        query = parse_query(self.bench, self.query)
        if len(query.terms) > 1 and str(query) != self.query:
            yield Note(tr('the query is read as "{query}"', query=brief(str(query), 80)))

    def why_empty(self) -> Note:
        return Note(tr("no other word has a vector"))

    def plotted(self) -> Plot | None:
        return Plot(("word",), "score", measure_label(self.bench, self.space))


@dataclass(frozen=True)
class MeanOverlap:
    mean: float
    words: int  # that it is the mean of
    sampled: bool


@stage(*SPACES["context"], *SPACES["svd"])
def mean_overlap(bench: Workbench, top: int = 5) -> MeanOverlap:
    """The size of `overlap`, over all words with a vector or, past 300, over 100 spread evenly by frequency rank."""
    spaces = find_space(bench, "context"), find_space(bench, "svd")
    rows = np.flatnonzero(spaces[1].lengths)
    sampled = len(rows) > 300
    if sampled:
        rows = rows[np.linspace(0, len(rows) - 1, 100).astype(int)]
    order = code_point_order(bench, len(spaces[0].lengths))

    def closest(chosen: Space, block: Array) -> Iterator[set[int]]:
        probes = np.array([chosen.vector(row) for row in block])
        scores = [-chosen.scores(probe) for probe in probes] if chosen.euclidean else chosen.cosines(probes.T).T
        eligible = order[chosen.lengths[order] > 0]
        for row, each in zip(block, scores, strict=True):
            others = eligible[eligible != row]
            if len(others) > top:
                others = others[each[others] >= np.partition(each[others], -top)[-top] - 1e-8]
            yield set(rank(others, each[others]).items[:top].tolist())

    shared = 0
    for start in range(0, len(rows), 10):
        progress.report(tr("overlap"), start, len(rows))
        before, after = (closest(chosen, rows[start : start + 10]) for chosen in spaces)
        shared += sum(len(a & b) for a, b in zip(before, after, strict=True))
    return MeanOverlap(mean=shared / max(1, len(rows)), words=len(rows), sampled=sampled)


def overlap(bench: Workbench, query: Query, top: int = 5) -> list[str]:
    """The words that are among the nearest both before and after the SVD."""
    before = nearest_or_none(bench, "context", query).items[:top].tolist()
    after = nearest_or_none(bench, "svd", query).items[:top].tolist()
    return [vocabulary(bench).words[row] for row in after if row in before]
