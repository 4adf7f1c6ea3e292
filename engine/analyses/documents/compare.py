"""The cosine of two texts, over the words of both."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from wordkin.corpus import from_texts
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.naming import check_document, document_or_text
from wordkin.engine.analyses.documents.similar import document_argument, meant, taken_as_text
from wordkin.engine.formulas import tfidf
from wordkin.engine.layers.stopping import is_stopped
from wordkin.engine.numeric.sparse import row_cells
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.word_order import has_word_order
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import switch, typed
from wordkin.engine.tables.parts import Note
from wordkin.engine.worked.scores import cosine_step


@dataclass(frozen=True)
class Comparison:
    words: list[str]
    first: list[float]
    second: list[float]
    products: list[float]
    dot: float
    lengths: tuple[float, float]
    score: float
    pairs: int = 0  # the last so many of `words` are ordered pairs


def compare(a: int | str, b: int | str, bench: Workbench | None = None, weighted: bool = False) -> Comparison:
    """Compare two texts, or documents by number or name, by their counts or, if `weighted`, their TF-IDF.

    Without a workbench, the two texts are the whole collection.
    """
    if bench is None:
        bench = Workbench(from_texts(spaced_texts(str(a), str(b)), tokenizer="whitespace"))
        a, b = 1, 2
    a, b = document_or_text(bench.corpus, a), document_or_text(bench.corpus, b)
    bags = [
        _bag(bench, a, if_empty=N_("The first text holds no words, or only stop words.")),
        _bag(bench, b, if_empty=N_("The second text holds no words, or only stop words.")),
    ]
    words = list(bags[0] + bags[1])
    x, y = (np.array([bag[word] for word in words], float) for bag in bags)
    if weighted:
        x, y = _weighted(bench, words, x), _weighted(bench, words, y)
    ordered = [_pairs(bench, text) if counts_order(bench) else Counter() for text in (a, b)]
    pairs = list(ordered[0] + ordered[1])
    x, y = (
        np.append(vector, _pair_values(bench, pairs, counted, dict(zip(words, vector, strict=True)), bag))
        for vector, counted, bag in zip((x, y), ordered, bags, strict=True)
    )
    dot = float(x @ y)
    lengths = float(np.linalg.norm(x)), float(np.linalg.norm(y))
    if not all(lengths):
        raise InputError(tr("Every word of one text weighs 0, so it has no direction. Try --idf smooth."))
    score = min(1.0, dot / float(np.sqrt((x @ x) * (y @ y))))
    return Comparison(
        words=words + [f"{word}, right: {following}" for word, following in pairs],
        first=x.tolist(),
        second=y.tolist(),
        products=(x * y).tolist(),
        dot=dot,
        lengths=lengths,
        score=score,
        pairs=len(pairs),
    )


@dataclass(frozen=True)
class Cosine(Analysis[Comparison]):
    first: str = document_argument("TEXT")
    second: str = typed("TEXT", N_("The text to compare it with"))
    tfidf: bool = switch(N_("Weight by TF-IDF, from the source or else the two texts"))

    name = "cosine"
    help = N_("Compare two documents or texts by the cosine of their counts.")
    examples = "cosine 'the dog bit the man' 'the man bit the dog'", "cosine 'red wine' 'red ink' corpus.txt --tfidf"
    columns = ("score",)
    returns = Comparison

    def compute(self) -> list[Comparison]:
        return [compare(meant(self.bench, self.first), meant(self.bench, self.second), self.bench, self.tfidf)]

    @classmethod
    def rows_of(cls, result: Any) -> Iterator[Sequence[Any]]:
        return super().rows_of([result] if isinstance(result, Comparison) else result)

    def title(self) -> str:
        return tr("Cosine of {first} and {second}", first=brief(self.first), second=brief(self.second))

    def caption(self) -> str:
        compared = self.entries[0]
        return cosine_step(tr("first, second"), compared.dot, compared.lengths, compared.score)

    def reads(self) -> list[object]:
        return [
            stages.tfidf_matrix if self.tfidf else stages.bow,
            *(["word_order"] if counts_order(self.bench) else []),
        ]

    def procedure(self) -> str:
        if self.tfidf:
            return tr("Documents are compared by the cosine of their vectors of TF × IDF.")
        return tr("Documents are compared by the cosine of their vectors of counts.")

    def caveats(self) -> list[Note]:
        return taken_as_text(self.bench, self.first, self.second)


def counts_order(bench: Workbench) -> bool:
    """The tuned preset has word order for the sake of neighbours. Two texts are bags unless the user asks for it."""
    return has_word_order(bench) and (bench.settings.preset == "textbook" or "word_order" in bench.chosen)


def _pairs(bench: Workbench, text: int | str) -> Counter[tuple[str, str]]:
    """Each word with the next one. A stop word keeps its position, and is in no pair."""
    corpus = bench.corpus
    if isinstance(text, str):
        tokens = bench.lexicon.cut(text)
        kept = {word for word in tokens if not is_stopped(corpus, bench.settings.stop_words, word)}
    else:
        tokens = corpus.words_between(*corpus.offsets[text - 1 : text + 1].tolist())
        kept = {word for word in set(tokens) if vocabulary(bench).rows[corpus.ids[word]] >= 0}
    return Counter(filter(kept.issuperset, pairwise(tokens)))


def _pair_values(
    bench: Workbench,
    pairs: list[tuple[str, str]],
    counted: Counter[tuple[str, str]],
    values: dict[str, float],
    bag: Counter[str],
) -> list[float]:
    """A pair takes its share of its first word's value, times the weight of word order."""
    return [bench.settings.word_order * values[pair[0]] * counted[pair] / (bag[pair[0]] or 1) for pair in pairs]


def _weighted(bench: Workbench, words: list[str], counts: Array) -> Array:
    """The TF-IDF of a text. A word that the corpus lacks is in no document."""
    settings, counted = bench.settings, stages.frequencies(bench)
    ids, rows = bench.corpus.ids, vocabulary(bench).rows
    df = np.array([counted.df[rows[ids[word]]] if word in ids else 0 for word in words])
    idf = tfidf.idf(df, counted.documents, settings.idf, settings.log_base)
    tf = tfidf.tf(np.maximum(counts, 1), counts.sum(), settings.tf, settings.log_base)
    return np.where(counts > 0, tf, 0) * idf


def spaced_texts(a: str, b: str, **reading: object) -> list[str]:
    """Two texts as tokens between spaces. Each is tokenised alone, as only one may be segmented already."""
    corpora = (
        from_texts([a.strip() or "."], name=tr("The first text"), **reading),
        from_texts([b.strip() or "."], name=tr("The second text"), **reading),
    )
    return [" ".join(corpus.words_between(0, corpus.size)) for corpus in corpora]


def _bag(bench: Workbench, text: int | str, if_empty: str) -> Counter[str]:
    if isinstance(text, str):
        stops = bench.settings.stop_words
        bag = Counter(word for word in bench.lexicon.cut(text) if not is_stopped(bench.corpus, stops, word))
    else:
        words = vocabulary(bench)
        columns, counts = row_cells(stages.bow(bench), check_document(bench.corpus, text))
        order = np.argsort(words.ids[columns])
        bag = Counter({words.words[columns[i]]: int(counts[i]) for i in order})
    if not bag:
        raise InputError(tr(if_empty))
    return bag
