"""A first answer in the SVD space after a step of the window, within the dimensions of a window close by.

A word's vector is its row times V. So the query and its nearest words move by the change in their rows times the
known V, and no other row is counted. Projecting every row would take five times as long, and gives no better lists.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.words.neighbours import RESCORED, nearest
from wordkin.engine.blocks import ppmi_matrix
from wordkin.engine.formulas.ppmi import keep_rates
from wordkin.engine.formulas.tfidf import per_nat
from wordkin.engine.numeric.ranking import Ranking, rank
from wordkin.engine.numeric.sparse import Matrix, matrix_of, with_values
from wordkin.engine.pipeline import reduction
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.places import context_counts
from wordkin.engine.pipeline.query import Query
from wordkin.engine.pipeline.rows import count_rows
from wordkin.engine.pipeline.spaces import Space, place
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.workbench import Workbench

_FEWEST_MOVED = 32  # a screenful
_MOVED_TOKENS = 200_000  # frequent words take long to count, so fewer of them are moved


@dataclass(frozen=True)
class Guess:
    known: Workbench  # whose dimensions it is in
    ranking: Ranking
    space: Space
    terms: list[tuple[int, float]]  # the query, as rows of the space with weights


def window_to_guess_from(bench: Workbench) -> int:
    """A window next to this one whose SVD is at hand, if this one's is not; or else 0."""
    decomposition = reduction.decomposition
    if reduction.is_of_documents(bench) or bench.settings.add_k or decomposition.at_hand(bench):
        return 0
    nearby = (bench.settings.window + step for step in (1, -1, 2, -2, 3, -3))
    return next((each for each in nearby if 1 <= each <= 25 and decomposition.at_hand(bench.using(window=each))), 0)


def guess(bench: Workbench, query: Query, pinned: Sequence[int] = ()) -> Guess | None:
    """None if there is nothing to guess from, or no need. The rows `pinned` are moved however far they are."""
    window = window_to_guess_from(bench)
    if not window:
        return None
    known = bench.using(window=window)
    try:
        space, terms = place(known, "svd", query)
    except InputError:
        return None
    size, ranked = context_size(bench), nearest(known, "svd", query).items
    tokens = np.cumsum(vocabulary(bench).counts[ranked[:RESCORED]])
    near = ranked[: max(_FEWEST_MOVED, np.count_nonzero(tokens <= _MOVED_TOKENS))]
    rows = np.array(sorted(row for row in {*near.tolist(), *pinned, *dict(terms)} if 0 <= row < size), int)
    patterns = [term for term in query.words if is_pattern(bench.lexicon, term)]

    def projected(at: Workbench) -> Array:
        parts = [count_rows(at, rows), *(matrix_of(context_counts(at, each)[None]) for each in patterns)]
        reduced = reduction.decomposition(known)
        words = np.vstack([_weighed(at, part) @ reduced.contexts[:size] for part in parts])
        return np.asarray(words * reduced.values ** (bench.settings.power - 1))

    change = projected(bench) - projected(known)
    vectors, lengths = np.array(space.vectors), space.lengths.copy()
    vectors[rows] += change[: len(rows)]
    lengths[rows] = np.linalg.norm(vectors[rows], axis=1)
    moved = replace(
        space, vectors=vectors, lengths=lengths, patterns=tuple(map(np.add, space.patterns, change[len(rows) :]))
    )
    ranking = rank(ranked, moved.scores(moved.mix(terms))[ranked], smallest_first=space.euclidean)
    return Guess(known=known, ranking=ranking, space=moved, terms=terms)


def _weighed(bench: Workbench, counts: Matrix) -> Matrix:
    """As the SVD has them. A context's total would take all counts, so its frequency stands in for that."""
    settings, frequencies = bench.settings, vocabulary(bench).counts[: counts.shape[1]]
    if settings.svd_of != "ppmi":
        return with_values(counts, counts.data.astype(np.float32))
    keep = keep_rates(frequencies, bench.corpus.size, settings.subsample)
    of = ppmi_matrix.Marginals(counts @ keep, frequencies * keep, row_keep=np.ones(counts.shape[0]), column_keep=keep)
    values = ppmi_matrix.cells(counts, *ppmi_matrix.factors(of, settings.smoothing, settings.shift, divisor=1))
    return with_values(counts, (values * per_nat(settings.log_base)).astype(np.float32))
