"""The table of words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import check_choice
from wordkin.corpus.files.wordlists import STOP_LISTS, built_in_stop_words
from wordkin.corpus.model.arrays import gather
from wordkin.corpus.model.corpus import Array, Corpus
from wordkin.engine.numeric.ranking import first, rank
from wordkin.engine.numeric.sparse import matrix_of
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import code_point_order, place_in, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import choice
from wordkin.engine.tables.parts import Lines, Note, Plot, Shown
from wordkin.engine.worked.scores import rarity_steps

_STRETCH = 200  # tokens
_FEWEST_STRETCHES, _MOST_STRETCHES = 25, 1000
Ranked = tuple[int, int, str]  # rank, count and word
TermSort = Literal["count", "df", "idf", "word"]
TERM_COLUMNS = {"count": N_("count"), "df": N_("df"), "idf": N_("idf"), "word": N_("word")}


@dataclass(frozen=True)
class Term:
    word: str
    count: int
    df: int
    idf: float


@stage(stages.idf)
def term_order(bench: Workbench, sort: TermSort) -> Array:
    check_choice("sort", sort, TERM_COLUMNS)
    counts = vocabulary(bench).counts
    rows = code_point_order(bench, len(counts))
    if sort == "word":
        return rows[::-1]
    keys = {"count": counts, "df": stages.frequencies(bench).df, "idf": stages.idf(bench)}
    return rank(rows, keys[sort][rows]).items


def terms(bench: Workbench, sort: TermSort = "count", top: int | None = None) -> Sequence[Term]:
    """Every word but the stop words, by count, df or idf (highest first), or by word."""
    order, term = term_order(bench, sort), term_at(bench)
    return first(len(order), lambda i: term(order[i]), top, order)


@dataclass(frozen=True)
class Terms(Analysis[Term]):
    sort: TermSort = choice("count", N_("sort"), N_("The order of the words"), TERM_COLUMNS, dial="terms")

    name = "terms"
    help = N_("List words with their count, document frequency and IDF.")
    examples = "terms corpus.txt --top 20", "terms --example pets --idf classic --sort idf"
    columns = "word", "count", "df", "idf"
    top = None
    returns = Term
    plot = Plot(("word",), "count", N_("count"))

    def compute(self) -> Sequence[Term]:
        return terms(self.bench, self.sort)

    def title(self) -> str:
        return tr("Words")

    def reads(self) -> list[object]:
        return [stages.idf]

    def procedure(self) -> str:
        return tr("Words are listed with their count, the number of documents that hold them, and their IDF.")

    def why_empty(self) -> Note:
        return Note(tr("every word is a stop word"))

    def plotted(self) -> Plot | None:
        measures = {"df": N_("document frequency"), "idf": N_("inverse document frequency")}
        return Plot(("word",), self.sort, measures[self.sort]) if self.sort in measures else self.plot

    def shown(self) -> list[Shown]:
        return [
            Shown("word", tr("word"), "name"),
            Shown("count", tr("count"), "count"),
            Shown("df", tr("docs"), "count"),
        ]

    def steps(self, each: Term) -> list[str]:
        return rarity_steps(self.bench, each.word, each.df, each.idf)

    def evidence(self, each: Term) -> Lines:
        return Lines(self.bench, each.word, self.steps(each))

    def place_of(self, word: str) -> int | None:
        return place_in(self.bench, self.entries, word)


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
    """A word that is typical of a corpus: one that comes in bursts, as subjects do, and does so throughout."""
    common = frozenset().union(*map(built_in_stop_words, STOP_LISTS))
    frequent = np.argsort(-corpus.counts, kind="stable")[:500].tolist()
    spelt = ((each, corpus.words[each]) for each in frequent)
    ids = [each for each, word in spelt if word.isalpha() and len(word.encode()) >= 4 and word not in common]
    stretches = min(corpus.token_count // _STRETCH, _MOST_STRETCHES)
    if not ids or stretches < _FEWEST_STRETCHES:
        return corpus.words[int((ids or frequent)[0])]
    starts = np.linspace(0, corpus.token_count - _STRETCH, stretches).astype(np.int64)
    tokens = gather(corpus.tokens, starts, starts + _STRETCH).reshape(stretches, _STRETCH)
    cells = tokens.ravel(), np.repeat(range(stretches), _STRETCH)
    met = matrix_of((np.ones(tokens.size), cells), shape=(len(corpus.words), stretches))[np.array(ids)].toarray()
    by_chance = stretches * (1 - np.exp(-met.mean(axis=1)))
    spread = np.mean([part.any(axis=1) for part in np.array_split(met, 20, axis=1)], axis=0)
    return corpus.words[int(ids[np.argmax((by_chance - np.count_nonzero(met, axis=1)) * spread**2)])]
