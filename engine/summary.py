"""The corpus in figures, and its table of words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.corpus import Array
from wordkin.corpus.errors import SettingError, some
from wordkin.engine import stages
from wordkin.engine.ranking import first, rank
from wordkin.engine.vocabulary import code_point_order, context_size, vocabulary
from wordkin.engine.workbench import Workbench, stage

TERM_SORTS = ("count", "df", "idf", "word")


@dataclass(frozen=True)
class Term:
    word: str
    count: int
    df: int
    idf: float


def stats(bench: Workbench) -> list[tuple[str, str | int]]:
    """Sizes, then the load report."""
    corpus, settings = bench.corpus, bench.settings
    rows: list[tuple[str, str | int]] = [
        ("documents", len(corpus)),
        ("tokens", corpus.size),
        ("words", len(corpus.words)),
        ("words seen once", int(np.count_nonzero(corpus.counts == 1))),
        ("stop words", len(corpus.words) - len(vocabulary(bench).words)),
        ("words kept for co-occurrence", context_size(bench)),
        ("preset", settings.preset),
    ]
    if len(corpus.groups) > 1:
        rows += [("groups", len(corpus.groups)), ("group names", some(corpus.groups, 20))]
    rows += [(name, value) for name, value in (("group", settings.group), ("credit", corpus.credit)) if value]
    return rows + corpus.report.rows()


@stage(stages.idf)
def term_order(bench: Workbench, sort: str) -> Array:
    if sort not in TERM_SORTS:
        raise SettingError(f'--sort must be one of {", ".join(TERM_SORTS)}, not "{sort}"')
    counts = vocabulary(bench).counts
    rows = code_point_order(bench, len(counts))
    if sort == "word":
        return rows[::-1]
    keys = {"count": counts, "df": stages.frequencies(bench).df, "idf": stages.idf(bench)}
    return rank(rows, keys[sort][rows]).items


def terms(bench: Workbench, sort: str = "count", top: int | None = None) -> Sequence[Term]:
    """Every word but the stop words, by count, df or idf (highest first), or by word."""
    words, df, idf = vocabulary(bench), stages.frequencies(bench).df, stages.idf(bench)
    order = term_order(bench, sort)

    def make(i: int) -> Term:
        row = order[i]
        return Term(words.words[row], int(words.counts[row]), int(df[row]), float(idf[row]))

    return first(len(order), make, top)


def rank_frequency(bench: Workbench, points: int = 400) -> list[tuple[int, int, str]]:
    """Rank, count and word, at ranks spaced evenly on a logarithmic scale."""
    words = vocabulary(bench.using(stop_words=()))
    ranks = np.unique(np.geomspace(1, len(words.words), points).round().astype(int)).tolist()
    return [(place, int(words.counts[place - 1]), words.words[place - 1]) for place in ranks]
