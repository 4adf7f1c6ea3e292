"""The corpus in figures, and its table of words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from wordkin.corpus.base.options import check_choice, each_name, options_of
from wordkin.corpus.files.wordlists import STOP_LISTS, built_in_stop_words
from wordkin.corpus.model.corpus import Array, Corpus
from wordkin.corpus.model.settings import Reading
from wordkin.engine.numeric.ranking import first, rank
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.settings import Settings
from wordkin.engine.pipeline.vocabulary import code_point_order, context_size, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage

Ranked = tuple[int, int, str]  # rank, count and word
TermSort = Literal["count", "df", "idf", "word"]
TERM_SORTS: tuple[TermSort, ...] = get_args(TermSort)


@dataclass(frozen=True)
class Term:
    word: str
    count: int
    df: int
    idf: float


def stats(bench: Workbench) -> list[tuple[str, str | int]]:
    """Sizes, how the sources were read, the version and the settings in force, and last what was skipped."""
    corpus, settings = bench.documents, bench.settings
    rows: list[tuple[str, str | int]] = [
        ("documents", len(corpus)),
        ("tokens", corpus.size),
        ("words", len(corpus.words)),
        ("words seen once", int(np.count_nonzero(corpus.counts == 1))),
        ("stop words", len(corpus.words) - len(vocabulary(bench).words)),
        ("words not trimmed", context_size(bench)),
        ("preset", settings.preset),
    ]
    if len(corpus.groups) > 1:
        rows += [("groups", len(corpus.groups)), ("group names", ", ".join(corpus.groups))]
    rows += [
        (name, value) for name, value in (("group", ", ".join(settings.groups)), ("credit", corpus.credit)) if value
    ]
    rows += corpus.report.rows()
    given = [name for name, _ in rows]  # such as the unit, which the report gives as it was resolved
    method = [(name, value) for name, value in _method(bench) if name not in given and value != ""]
    skips = given.index("skipped")
    return rows[:skips] + method + rows[skips:]


def _method(bench: Workbench) -> Iterator[tuple[str, str | int]]:
    """Each setting is named as its flag, and has a value that the flag takes."""
    from importlib.metadata import version

    corpus = bench.whole
    yield "version", version("wordkin")
    for declared, values in ((Settings, bench.settings), (Reading, corpus.reading)):
        for name, option in options_of(declared).items():
            value = getattr(values, name)
            if isinstance(value, tuple):
                value = ", ".join(each_name(value))
            elif isinstance(value, bool | float):
                value = str(value).lower()
            if name == "documents":  # that name is taken by their count
                yield "collection size", value or ""
            else:
                yield option.flag.removeprefix("--"), value
    yield "stop word list", ", ".join(sorted(bench.settings.stop_words))
    yield "user word list", ", ".join(corpus.user_words)


@stage(stages.idf)
def term_order(bench: Workbench, sort: TermSort, frequent_first: bool = False) -> Array:
    check_choice("sort", sort, TERM_SORTS)
    counts = vocabulary(bench).counts
    rows = code_point_order(bench, len(counts))
    if sort == "word":
        return rows[::-1]
    keys = {"count": counts, "df": stages.frequencies(bench).df, "idf": stages.idf(bench)}
    ranking = rank(rows, keys[sort][rows])
    return (ranking.ties_by_item() if frequent_first else ranking).items


def terms(bench: Workbench, sort: TermSort = "count", top: int | None = None) -> Sequence[Term]:
    """Every word but the stop words, by count, df or idf (highest first), or by word."""
    order, term = term_order(bench, sort), term_at(bench)
    return first(len(order), lambda i: term(order[i]), top)


def term_at(bench: Workbench) -> Callable[[int], Term]:
    """The term of each row of the vocabulary."""
    words, df, idf = vocabulary(bench), stages.frequencies(bench).df, stages.idf(bench)
    return lambda row: Term(word=words.words[row], count=int(words.counts[row]), df=int(df[row]), idf=float(idf[row]))


def rank_frequency(bench: Workbench, asked: Sequence[str]) -> tuple[list[Ranked], list[Ranked]]:
    """The curve, at ranks spaced evenly on a logarithmic scale, and the places of some words on it.

    A table may hold words with a count of 0, which have no place on that scale.
    """
    words = vocabulary(bench.using(stop_words=()))
    curve = np.unique(np.geomspace(1, max(1, int(np.count_nonzero(words.counts))), 400).round().astype(int) - 1)

    def ranked(rows: Array) -> list[Ranked]:
        return [(row + 1, int(words.counts[row]), words.words[row]) for row in rows.tolist() if words.counts[row] > 0]

    return ranked(curve), ranked(words.rows[[bench.corpus.ids[word] for word in asked]])


def sample_word(corpus: Corpus) -> str:
    """A frequent word that is worth looking at: neither short, nor a number, nor a function word."""
    common = frozenset().union(*map(built_in_stop_words, STOP_LISTS))
    words: list[str] = [corpus.words[i] for i in np.argsort(-corpus.counts, kind="stable")[:500]]
    long = (word for word in words if word.isalpha() and len(word.encode()) >= 4 and word not in common)
    return next(long, words[0])
