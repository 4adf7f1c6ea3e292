"""Random corpora, and the formulas as plain dense loops that share no code with the engine."""

import math
import random
from collections import Counter
from pathlib import Path

import numpy as np

INPUTS = Path(__file__).parent / "inputs"


def documents_of(corpus):
    return [corpus.words_between(*corpus.offsets[i : i + 2]) for i in range(len(corpus))]


def random_texts(seed, documents=30, words=25, longest=12):
    chance = random.Random(seed)
    vocabulary, weights = [f"w{i}" for i in range(words)], [1 / (i + 1) for i in range(words)]
    return [" ".join(chance.choices(vocabulary, weights, k=chance.randint(1, longest))) for _ in range(documents)]


def random_settings(seed):
    choose = random.Random(seed).choice
    return {
        "window": choose([1, 2, 3, 7]),
        "side": choose(["both", "left", "right"]),
        "decay": choose(["flat", "linear", "harmonic"]),
        "weighting": choose(["count", "ppmi"]),
        "smoothing": choose([1, 0.75]),
        "shift": choose([1, 1, 1.5]),
        "subsample": choose([0, 0.02]),
        "dims": choose([2, 5]),
        "power": choose([0, 0.5, 1]),
        "metric": choose(["cosine", "euclidean"]),
        "min_count": choose([1, 3]),
        "max_words": choose([12, 100]),
        "order": choose(["appearance", "frequency"]),
        "tf": choose(["count", "length", "sublinear", "log1p", "binary"]),
        "idf": choose(["smooth", "classic", "plus-one", "bm25"]),
        "log_base": choose(["e", "2", "10"]),
        "stop_words": choose([(), ("w1", "w4")]),
        "discount": choose([0, 1, 0.5]),
    }


def kept_words(texts, min_count=1, max_words=10**6, stop_words=(), order="appearance", **_):
    counts = Counter(word for text in texts for word in text.split() if word not in stop_words)
    kept = [word for word, count in counts.most_common(max_words) if count >= min_count]
    return kept if order == "frequency" else [word for word in counts if word in kept]


def cooccurrence(texts, words, window=2, side="both", decay="flat", **_):
    counts = np.zeros((len(words), len(words)))
    for tokens in map(str.split, texts):
        for i, word in enumerate(tokens):
            for j, context in enumerate(tokens):
                d = abs(i - j)
                on_side = {"both": True, "left": j < i, "right": j > i}[side]
                if 0 < d <= window and on_side and word in words and context in words:
                    weight = {"flat": 1, "linear": (window - d + 1) / window, "harmonic": 1 / d}[decay]
                    counts[words.index(word), words.index(context)] += weight
    return counts


def ppmi(texts, words, smoothing=1, shift=1, subsample=0, discount=0, log_base="e", **settings):
    counts, tokens = cooccurrence(texts, words, **settings), " ".join(texts).split()
    met, frequencies = counts.copy(), Counter(tokens)
    if subsample:
        keep = [min(1, math.sqrt(subsample * len(tokens) / tokens.count(word))) for word in words]
        counts *= np.outer(keep, keep)
    result, total = np.zeros_like(counts), sum(column**smoothing for column in counts.sum(axis=0))
    for w, c in zip(*counts.nonzero(), strict=True):
        ratio = counts[w, c] * total / (counts[w].sum() * counts[:, c].sum() ** smoothing)
        result[w, c] = max(0, math.log(ratio / shift, math.e if log_base == "e" else int(log_base)))
        frequency = frequencies[words[c]]
        result[w, c] *= met[w, c] / (met[w, c] + discount) * frequency / (frequency + 20 * discount)
    return result


def tfidf(texts, words, tf="length", idf="smooth", log_base="e", **_):
    def log(x):
        return math.log(x, math.e if log_base == "e" else int(log_base))

    documents = [[word for word in text.split() if word in words] for text in texts]
    result, n = np.zeros((len(texts), len(words))), len(texts)
    for j, word in enumerate(words):
        df = sum(word in tokens for tokens in documents)
        rarity = {
            "smooth": log((1 + n) / (1 + df)) + 1,
            "classic": log(n / df),
            "plus-one": log(n / (1 + df)),
            "bm25": log(1 + (n - df + 0.5) / (df + 0.5)),
        }[idf]
        for i, tokens in enumerate(documents):
            if c := tokens.count(word):
                forms = {"count": c, "length": c / len(tokens), "sublinear": 1 + log(c), "log1p": log(1 + c)}
                result[i, j] = forms.get(tf, 1) * rarity
    return result
