"""Every number in a lesson, against plain loops over its sentences or against the textbook's tables."""

import operator
import re
from collections import Counter
from functools import cache
from importlib.resources import files
from itertools import pairwise
from math import log, log10

import numpy as np
import pytest
import reference

from wordkin.corpus import example
from wordkin.corpus.base.messages import set_language
from wordkin.corpus.files.wordlists import built_in_stop_words
from wordkin.tui.actions.lessons import lessons, measure, set_up
from wordkin.tui.widgets.style import wrap

RELATIONS = {"<": operator.lt, ">": operator.gt, "=": lambda a, b: a == pytest.approx(b)}
TABLES = {
    "shakespeare": {"fool_comedy": 58, "battle_comedy": 0, "fool_history": 4, "battle_history": 13},
    "good": {
        "count": 114,
        "df": 37,
        "idf": 0,
        "battle_df": 21,
        "battle_count": 13,
        "battle": log10(14) * log10(37 / 21),
    },
    "latent": {"filled": 0.3790, "score": 0.9984, "far": -0.1242},
    "cherry": {"digital": 0.9963, "cherry": 0.0178},
}


def cosine(a, b):
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b) or 1)


class Loops:
    def __init__(self, lesson, unedited=False, window=2, dims=2, idf="smooth", word_order=0, **more):
        lines = (files("wordkin.corpus") / "data" / f"{lesson.example}.txt").read_text("utf-8").splitlines()
        if not unedited:
            lines = [line for number, line in enumerate(lines + lesson.add, 1) if number not in lesson.mute]
        if more.get("phrases"):
            lines = [line.replace("热 狗", "热狗").replace("hot dogs", "hot_dogs") for line in lines]
        self.docs = [re.findall(r"\w+", line.lower()) for line in lines]
        self.tokens = [word for doc in self.docs for word in doc]
        stopped = built_in_stop_words(more["stop_words"]) if "stop_words" in more else ()
        self.words = [word for word in dict.fromkeys(self.tokens) if word not in stopped]
        self.formula, self.word_order, self.dims = idf, word_order, dims
        pairs = Counter(
            (a, b)
            for doc in self.docs
            for i, a in enumerate(doc)
            for j, b in enumerate(doc)
            if 0 < abs(i - j) <= window
        )
        self.counts = np.array([[pairs[a, b] for b in self.words] for a in self.words], float)

    def svd(self):
        c = self.counts
        u, s, _ = np.linalg.svd(np.log(np.maximum(1, c * c.sum() / np.outer(c.sum(1), c.sum(0)))))
        u *= np.sign(u[abs(u).argmax(0), range(len(u))])
        return (u * s)[:, : self.dims], (s[: self.dims] ** 2).sum() / (s**2).sum()

    def ppmi(self, word, context):
        c, w, x = self.counts, self.words.index(word), self.words.index(context)
        return log(max(1, c[w, x] * c.sum() / c[w].sum() / c[:, x].sum()))

    def row(self, word, space="context"):
        return (self.svd()[0] if space == "svd" else self.counts)[self.words.index(word)]

    def score(self, a, b, space="context"):
        x, y = self.row(a, space), self.row(b, space)
        return np.linalg.norm(x - y) if space == "svd" else cosine(x, y)

    def ranked(self, word, space="context"):
        others = sorted(set(self.words) - {word}, reverse=True)
        return sorted(others, key=lambda other: round(self.score(word, other, space), 9), reverse=space != "svd")

    def df(self, word):
        return sum(word in doc for doc in self.docs)

    def idf(self, word):
        n, df = len(self.docs), self.df(word)
        return log(n / df) if self.formula == "classic" else log((1 + n) / (1 + df)) + 1

    def search(self, query, scoring):
        def weight(word, doc):
            return {"count": 1, "tf": 1 / len(doc), "tfidf": self.idf(word) / len(doc)}[scoring]

        return [sum(doc.count(word) * weight(word, doc) for word in query.split()) for doc in self.docs]

    def compare(self, *numbers):
        docs = [self.docs[number - 1] for number in numbers]
        bags = [Counter(doc + list(pairwise(doc)) * self.word_order) for doc in docs]
        return cosine(*(np.array([bag[key] for key in bags[0] + bags[1]]) for bag in bags))

    def saturated(self):
        vectors = self.svd()[0]
        return np.mean([cosine(a, b) > 0.99 for i, a in enumerate(vectors) for b in vectors[:i]])

    def share(self, a, b, contexts):
        products = self.row(a) * self.row(b)
        return sum(products[self.words.index(context)] for context in contexts) / products.sum()

    def figure(self, kind):
        return {
            "stat": {"documents": len(self.docs), "tokens": len(self.tokens), "words": len(self.words)}.get,
            "count": self.tokens.count,
            "df": self.df,
            "idf": self.idf,
            "idf ratio": lambda a, b: self.idf(a) / self.idf(b),
            "top idf": lambda: max(map(self.idf, self.words)),
            "lowest idf": lambda: min(self.words, key=self.idf),
            "zeros": lambda _: np.mean([word not in doc for doc in self.docs for word in self.words]),
            "score": self.score,
            "ppmi": self.ppmi,
            "nearest": lambda *query: self.ranked(*query)[0],
            "share of": self.share,
            "best document": lambda *query: np.argmax(self.search(*query)) + 1,
            "best score": lambda query: max(self.search(query, "tfidf")),
            "length": lambda number: len(self.docs[number - 1]),
            "longest": lambda: np.argmax([len(doc) for doc in self.docs]) + 1,
            "energy": lambda: self.svd()[1],
            "overlap": lambda word: len(set(self.ranked(word)[:5]) & set(self.ranked(word, "svd")[:5])),
            "saturated": self.saturated,
            "negative": lambda dimension: (self.svd()[0][:, dimension - 1] < -1e-9).sum(),
            "cosine": self.compare,
            "sense": lambda _, context: {"水果": 7, "公司": 5}[context],  # lines 1 to 7, and 8 to 12
            "stability needs": lambda: 5000,
        }[kind]


@cache
def around_the_hatter(window):
    texts = [" ".join(words) for words in reference.documents_of(example("alice"))]
    words = reference.kept_words(texts, min_count=5)
    rows = reference.ppmi(texts, words, window=window, decay="linear", shift=2, subsample=1e-5, discount=1)
    own = rows[words.index("hatter")]
    return {word: cosine(own, row) for word, row in zip(words, rows, strict=True) if word != "hatter"}


def expected(lesson):
    if lesson.example == "alice":
        narrow, wide = around_the_hatter(1), around_the_hatter(10)
        return {"narrow": max(narrow, key=narrow.get), "wide": max(wide, key=wide.get), "hare": wide["hare"]}
    if lesson.id in TABLES:
        return TABLES[lesson.id]
    values = {}
    for name, (kind, *arguments) in lesson.numbers.items():
        settings = arguments.pop() if arguments and isinstance(arguments[-1], dict) else {}
        values[name] = Loops(lesson, **{**lesson.settings, **settings}).figure(kind)(*arguments)
    return values


@pytest.mark.parametrize("number", range(len(lessons())), ids=[lesson.id for lesson in lessons()])
@pytest.mark.parametrize(("language", "on_pets"), [("en", False), ("en", True), ("zh", False)])
def test_a_lesson_states_true_numbers_and_claims(language, on_pets, number):
    set_language(language)
    lesson = lessons(on_pets)[number]
    numbers = measure(lesson, set_up(lesson))
    assert numbers == pytest.approx(expected(lesson), abs=5e-5)

    def value(term):
        return term if not isinstance(term, str) else term.strip("'") if term[0] == "'" else numbers[term]

    assert lesson.claims
    for left, relation, right in lesson.claims:
        assert RELATIONS[relation](value(left), value(right)), (left, relation, right, numbers)
    for name in re.findall(r"{(\w+):\.0f}", lesson.text):
        assert numbers[name] == pytest.approx(round(numbers[name])), f"{name} is shown as a whole number"
    assert len(wrap(lesson.text.format(**numbers), 76)) <= 3
