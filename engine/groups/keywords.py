"""Keywords: what one group of documents says more often than the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas.association import Contingency, g2
from wordkin.engine.numeric.ranking import Ranking, first, rank
from wordkin.engine.numeric.sparse import column_sums
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import code_point_order, for_screen, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, find_group, stage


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


@stage(stages.bow)
def _keyness(bench: Workbench, group: str) -> tuple[Ranking, Array]:
    corpus, counts = bench.corpus, vocabulary(bench).counts.astype(float)
    members = corpus.arrays["document_group"] == corpus.groups.index(group)
    inside = column_sums(stages.bow(bench), members.astype(float))
    if not 0 < inside.sum() < counts.sum():
        raise InputError(
            tr(
                'Keywords compare "{group}" with the rest, and one of the two has no words. '
                "Groups come from --group-column, subfolders or several files.",
                group=group,
            )
        )
    rows = code_point_order(bench, len(counts))
    tables = Contingency(observed=inside, row=inside.sum(), column=counts, total=counts.sum())
    return rank(rows, g2(tables)[rows]), inside


def keywords(bench: Workbench, group: str, top: int | None = 10) -> Sequence[Keyword]:
    """A group's words by G² against all other documents, whatever group the workbench is restricted to."""
    return ranked_keywords(bench, group, top)[1]


def ranked_keywords(
    bench: Workbench, group: str, top: int | None = None, on_screen: bool = False
) -> tuple[Ranking, Sequence[Keyword]]:
    bench = bench.using(group="")
    ranking, inside = _keyness(bench, find_group(bench.corpus, group))
    if on_screen:
        ranking = for_screen(bench, ranking)
    words = vocabulary(bench)
    tokens = int(inside.sum()), int(words.counts.sum() - inside.sum())

    def make(i: int) -> Keyword:
        row = ranking.items[i]
        count, elsewhere = int(inside[row]), int(words.counts[row] - inside[row])
        ratio = float(np.log2(((count or 0.5) / tokens[0]) / ((elsewhere or 0.5) / tokens[1])))
        return Keyword(
            rank=i + 1,
            word=words.words[row],
            count=count,
            score=float(ranking.scores[i]),
            log_ratio=ratio,
            elsewhere=elsewhere,
            tokens=tokens,
            tied=ranking.tied(i),
        )

    return ranking, first(len(ranking), make, top)
