"""How good a ranking is, as trec_eval has it. `found` are the grades of the ranked documents, 0 if not relevant."""

import numpy as np

from wordkin.corpus.model.corpus import Array


def average_precision(found: Array, relevant: int) -> float:
    """The precision at each relevant document that was found, summed, over all that are relevant."""
    ranks = np.flatnonzero(found > 0) + 1
    return float(np.sum(np.arange(1, len(ranks) + 1) / ranks) / max(relevant, 1))


def precision(found: Array, depth: int) -> float:
    return np.count_nonzero(found[:depth] > 0) / depth


def ndcg(found: Array, judged: Array, depth: int) -> float:
    """Σ grade / log₂(rank + 1), over the same for the best possible order."""

    def gain(grades: Array) -> float:
        top = np.maximum(grades[:depth], 0)
        return float(np.sum(top / np.log2(np.arange(len(top)) + 2)))

    return gain(found) / (gain(np.sort(judged)[::-1]) or 1)
