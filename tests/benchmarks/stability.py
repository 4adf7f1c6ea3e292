"""Whether the neighbours that are stable in half of a corpus recur in the other half."""

import statistics
import time

import numpy as np

from wordkin.corpus import load
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.model.subset import take
from wordkin.engine import Workbench, neighbours, stability
from wordkin.engine.pipeline.vocabulary import vocabulary

CORPORA = ("movie_reviews", "state_union", "gcide.txt")
WORDS = 60  # drawn from the 2,000 most frequent
TESTS = {
    "Neighbours with stability .8 or more that recur": "85%",
    "Those with stability under .4 that recur": "",
    "Stability of one word's neighbours, whole corpus": "1 s",
}


def sample(bench, count):
    return np.random.default_rng(1).choice(vocabulary(bench).words[:2000], count, replace=False).tolist()


def recurrence(seen, unseen):
    stable, unstable = [], []
    for word in sample(seen, WORDS):
        try:
            again = {each.word for each in neighbours(unseen, word)}
        except InputError:  # it is too rare there
            again = set()
        for each in stability(seen, word):
            if each.stability >= 0.8:
                stable.append(each.word in again)
            elif each.stability < 0.4:
                unstable.append(each.word in again)
    return [f"{np.mean(each):.0%} of {len(each)}" if each else "none" for each in (stable, unstable)]


def seconds(bench):
    """The median after a first word, which also pays for the splits and their column totals."""
    times = []
    for word in sample(bench, 8):
        neighbours(bench, word)
        wall, cpu = time.perf_counter(), time.process_time()
        stability(bench, word)
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    wall, cpu = map(statistics.median, zip(*times[1:], strict=True))
    return f"{wall:.2f} s (CPU {cpu:.2f} s; first word {times[0][1]:.2f} s)"


def measure(path):
    corpus = load(path)
    _, files = np.unique(corpus.arrays["document_file"], return_inverse=True)
    units = files if files.max() else np.arange(len(corpus))  # whole files are held out, if there are several
    inside = (np.random.default_rng(1).permutation(units.max() + 1) % 2 == 0)[units]
    seen, unseen = (Workbench(take(corpus, np.flatnonzero(half))) for half in (inside, ~inside))
    return [*recurrence(seen, unseen), seconds(Workbench(corpus))]


def rows(folder):
    return zip(TESTS, TESTS.values(), *(measure(folder / name) for name in CORPORA), strict=True)
