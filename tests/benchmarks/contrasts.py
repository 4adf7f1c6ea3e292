"""Whether contrasts stay quiet between random groups, and find words that were swapped in one of them."""

import statistics
import time
from dataclasses import replace

import numpy as np

from wordkin.corpus import InputError, load
from wordkin.corpus.model.subset import take
from wordkin.engine import Workbench, changes, contrast
from wordkin.engine.analyses.groups.contrast import LEAST_UNITS, Sides, against_chance, meetings_of, usage
from wordkin.engine.formulas.contrast import shuffled_cosines
from wordkin.engine.pipeline.places import places
from wordkin.engine.pipeline.vocabulary import vocabulary

CORPORA = ("movie_reviews", "state_union", "gcide.txt")
TRIALS, SWAPPED = 400, 40  # words, drawn from the 101st to the 2,000th most frequent
ROWS = 30_000  # of a single file, on which `changes` is run
TESTS = {
    "False alarms of `contrast` at p ≤ .05, equal groups": "3–7%",
    "The same, groups of 1 to 4": "3–7%",
    "Swapped words that `contrast` finds": "85%",
    "`contrast` of one word": "1 s",
    "Swapped words in the top 100 of `changes`": "75%",
    "`changes`": "15 s on movie_reviews",
}


def drawn(bench, count):
    return np.random.default_rng(1).choice(vocabulary(bench).words[100:2000], count, replace=False).tolist()


def units_of(corpus):
    files = np.unique(corpus.arrays["document_file"], return_inverse=True)[1]
    return files if files.max() else np.arange(len(corpus))


def dealt(units, share, random):
    return random.permutation(units.max() + 1) < share * (units.max() + 1)


def false_alarms(bench, share):
    """Each word gets groups of its own, so that the trials are independent, and 199 shuffles."""
    units, random, alarms = units_of(bench.corpus), np.random.default_rng(2), []
    for word in drawn(bench, TRIALS):
        ours = dealt(units, share, random)
        sides = Sides("row", units, ours, np.ones_like(ours))
        used = usage(bench, meetings_of(bench, places(bench, word), sides), sides)
        if min(used.units) >= LEAST_UNITS:
            cosines = np.concatenate(list(shuffled_cosines(used.vectors, used.inside, 199)))
            alarms.append(against_chance(used, cosines).p <= 0.05)
    return f"{np.mean(alarms):.1%} of {len(alarms)}"


def swapped(corpus):
    """Two random halves, in one of which pairs of words of like frequency have changed places."""
    words, units = drawn(Workbench(corpus), SWAPPED), units_of(corpus)
    ids = np.array(sorted((corpus.ids[word] for word in words), key=corpus.counts.__getitem__))
    partner = np.arange(len(corpus.words), dtype=corpus.tokens.dtype)
    partner[ids] = ids.reshape(-1, 2)[:, ::-1].ravel()
    inside = dealt(units, 0.5, np.random.default_rng(3))[units]
    tokens = np.where(np.repeat(inside, np.diff(corpus.offsets)), partner[corpus.tokens], corpus.tokens)
    arrays = {**corpus.arrays, "tokens": tokens, "document_group": inside.astype(np.int32)}
    return Workbench(replace(corpus, arrays=arrays, counts=np.bincount(tokens), groups=["a", "b"])), words


def timed(function, *args):
    """A refusal for too little text gives None, and counts as a miss."""
    wall, cpu = time.perf_counter(), time.process_time()
    try:
        found = function(*args)
    except InputError:
        found = None
    return found, time.perf_counter() - wall, time.process_time() - cpu


def measure(path):
    corpus = load(path)
    plain = Workbench(corpus)
    yield from (false_alarms(plain, share) for share in (0.5, 0.2))
    bench, words = swapped(corpus)
    found, walls, cpus = zip(*(timed(contrast, bench, word, "b") for word in words), strict=True)
    yield f"{sum(bool(each and each.p <= 0.05) for each in found) / SWAPPED:.0%} of {SWAPPED}"
    yield f"{statistics.median(walls):.2f} s (CPU {statistics.median(cpus):.2f} s; first word {cpus[0]:.2f} s)"
    if units_of(corpus).max() > ROWS:
        bench, words = swapped(take(corpus, np.sort(np.random.default_rng(4).choice(len(corpus), ROWS, replace=False))))
    ranked, wall, cpu = timed(changes, bench, "b", "", None)
    yield f"{sum(each.word in words for each in ranked[:100]) / SWAPPED:.0%} of {SWAPPED}"
    yield f"{wall:.1f} s (CPU {cpu:.1f} s) for {len(ranked):,} words"


def rows(folder):
    return zip(TESTS, TESTS.values(), *(list(measure(folder / name)) for name in CORPORA), strict=True)
