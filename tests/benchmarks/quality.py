"""Vectors scored by gensim on its own test files: whole, and on alternate items."""

import statistics
import tempfile
from pathlib import Path

from gensim.models import KeyedVectors
from gensim.test.utils import datapath

SETS = {"WordSim-353": "wordsim353.tsv", "SimLex-999": "simlex999.txt", "Analogies": "questions-words.txt"}
COLUMNS = (*SETS, "Mean", "Tuning half", "Held-out half")
ANALOGY_WORDS = 30_000


def score(vectors):
    keyed = KeyedVectors.load_word2vec_format(vectors, binary=True)
    with tempfile.TemporaryDirectory() as folder:
        parts = zip(*(_whole_and_halves(keyed, name, Path(folder)) for name in SETS.values()), strict=True)
        whole, tuning, held_out = parts
    return [f"{value:.3f}" for value in (*whole, *map(statistics.mean, (whole, tuning, held_out)))]


def _whole_and_halves(keyed, name, folder):
    items = [line for line in Path(datapath(name)).read_text().splitlines() if line[0] not in "#:"]
    halves = []
    for number in range(2):
        halves.append(folder / f"{number}-{name}")
        halves[-1].write_text("\n".join([": all", *items[number::2]]) + "\n")
    if name != SETS["Analogies"]:
        return [keyed.evaluate_word_pairs(path)[1].statistic for path in (datapath(name), *halves)]
    totals = [keyed.evaluate_word_analogies(path, ANALOGY_WORDS)[1][-1] for path in halves]
    counts = [(len(each["correct"]), len(each["correct"]) + len(each["incorrect"])) for each in totals]
    return [right / asked for right, asked in (map(sum, zip(*counts, strict=True)), *counts)]
