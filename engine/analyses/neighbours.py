"""A word's neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.engine.numeric.ranking import Ranking, first, rank
from wordkin.engine.pipeline.query import Query, parse_query
from wordkin.engine.pipeline.spaces import SPACES, SpaceName, check_space, place
from wordkin.engine.pipeline.vocabulary import code_point_order, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage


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
    eligible[[row for row, _ in terms]] = False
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


def neighbours(bench: Workbench, query: str, space: SpaceName = "context", top: int | None = 10) -> Sequence[Neighbour]:
    """The words nearest to a word, or to an expression such as "king - man + woman".

    `space` is context, svd or document. The score is a cosine or, with the Euclidean metric, a distance.
    """
    check_space(space)
    ranking = nearest(bench, space, parse_query(bench, query))
    words = vocabulary(bench).words

    def make(i: int) -> Neighbour:
        return Neighbour(rank=i + 1, word=words[ranking.items[i]], score=float(ranking.scores[i]), tied=ranking.tied(i))

    return first(len(ranking), make, top)


def overlap(bench: Workbench, query: Query, top: int = 5) -> list[str]:
    """The words that are among the nearest both before and after the SVD."""
    before = nearest_or_none(bench, "context", query).items[:top].tolist()
    after = nearest_or_none(bench, "svd", query).items[:top].tolist()
    return [vocabulary(bench).words[row] for row in after if row in before]
