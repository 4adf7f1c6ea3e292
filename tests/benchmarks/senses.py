"""Senses against two words merged into one, against plain words, and against people's labels.

The labels are those of the "interest" data of Bruce and Wiebe (1994) and the "line" data of Leacock, Towell and
Voorhees (1993), in Ted Pedersen's Senseval-2 format, as NLTK distributes them.
"""

import re
import time
from dataclasses import replace

import numpy as np

from wordkin import engine
from wordkin.corpus import from_texts, load
from wordkin.engine.analyses.words.division import for_topics
from wordkin.engine.pipeline import reduction
from wordkin.engine.pipeline.vocabulary import vocabulary

# Nouns of one main meaning. Each is merged with the next.
NOUNS = {
    "movie_reviews": "alien wedding police music animation school murder ship joke vampire",
    "state_union": "oil school soviet medicare crime inflation iraq farm tax nuclear",
    "gcide.txt": "ship church horse acid leaves court bird music disease army",
}
RANDOM_WORDS = 40


def purity(truth, found):
    table = np.zeros((max(found) + 1, max(truth) + 1))
    np.add.at(table, (found, truth), 1)
    # Each word weighs the same, so that leaving a pair whole scores .5 however unequal their counts are.
    table /= table.sum(axis=0)
    return table.max(axis=1).sum() / table.sum()


def merged_purity(bench, first, second):
    query = f"{first}|{second}"
    starts = engine.places(bench, query).starts
    truth = (bench.corpus.tokens[starts] == bench.corpus.ids[first]).astype(int)
    return purity(truth, [sense for _, sense in engine.concordance_senses(bench, query)])


def split_by_chance(corpus):
    random = np.random.default_rng(0)
    bench = engine.Workbench(replace(corpus, arrays={**corpus.arrays, "tokens": random.permutation(corpus.tokens)}))
    words = vocabulary(bench)
    rows = random.choice(np.flatnonzero((words.counts >= 50) & (words.counts <= 500)), 100, replace=False)
    return np.mean([len(engine.senses(bench, words.words[row])) > 1 for row in rows])


def measure(path):
    bench = engine.Workbench(load(path))
    reduction.vectors(for_topics(bench))
    words = vocabulary(bench)
    middling = np.flatnonzero((words.counts >= 100) & (words.counts <= 500))
    drawn = [words.words[row] for row in np.random.default_rng(0).choice(middling, RANDOM_WORDS, replace=False)]
    nouns = NOUNS[path.name].split()
    whole, times = {}, []
    for word in {*nouns, *drawn}:
        wall, cpu = time.perf_counter(), time.process_time()
        whole[word] = len(engine.senses(bench, word)) == 1
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    purities = [
        np.mean([merged_purity(bench, *pair) for pair in pairs])
        for pairs in (zip(nouns, np.roll(nouns, 1), strict=True), zip(drawn[:10], drawn[10:20], strict=True))
    ]
    wall, cpu = np.max(times, axis=0)
    return [
        f"{split_by_chance(bench.corpus):.0%}",
        "{:.2f}; {:.2f}".format(*purities),
        "{:.0%}; {:.0%}".format(*(np.mean([whole[word] for word in chosen]) for chosen in (nouns, drawn))),
        f"{wall:.2f} s ({cpu:.2f} s of CPU)",
    ]


def against_labels(path):
    """The instances are the corpus, and the labelled word in each is replaced by one that stands nowhere else."""
    from sklearn.metrics import adjusted_rand_score

    instances = re.findall(r'(?s)senseid="([^"]+)".*?<context>(.*?)</context>', path.read_text("latin-1"))
    marked = (re.sub(r"(?s)<head>.*?</head>", " headword ", text, count=1) for _, text in instances)
    bench = engine.Workbench(from_texts([" ".join(re.sub(r"<[^>]*>", " ", text).split()) for text in marked]))
    truth, found = zip(
        *((instances[line.doc - 1][0], sense) for line, sense in engine.concordance_senses(bench, "headword")),
        strict=True,
    )
    return f"{adjusted_rand_score(truth, found):.2f}, finding {len(set(found))} where people have {len(set(truth))}"


def rows(folder):
    tests = [
        ("Words of 50 to 500 uses that are split once the tokens are shuffled", "5%"),
        ("Purity of the senses of two merged words: nouns; random words", ".85"),
        ("Words left whole: nouns; random words", "70%"),
        ("Senses of one word, the slowest, after the SVD", "1 s"),
    ]
    results = zip(*(measure(folder / name) for name in NOUNS), strict=True)
    for test, result in zip(tests, results, strict=True):
        yield *test, *result
    for word in ("interest", "line"):
        figure = against_labels(folder / "senseval" / f"{word}.pos")
        yield f'Senses of "{word}" against people\'s labels, adjusted Rand: {figure}', "", "", "", ""
