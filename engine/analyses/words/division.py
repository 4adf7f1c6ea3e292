"""Dividing a word's occurrences by the words around them, after Schütze (1998)."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.wordlists import STOP_LISTS, built_in_stop_words
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.words.splitting import Split, find_splits, halving_cosine, parts_of, unit
from wordkin.engine.numeric.ranking import rank
from wordkin.engine.numeric.sparse import Matrix, matrix_of
from wordkin.engine.pipeline import reduction, stages
from wordkin.engine.pipeline.places import Places, occurring, surroundings
from wordkin.engine.pipeline.settings import TUNED_FROM
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage

REACH = 20  # tokens to each side
SAMPLE = 5000  # occurrences on which the splits are found
_LEAST = 10  # occurrences of a sense


_LEAST_IN_SMALL = 3


_APART = 0.6  # the cosine of two parts under which a split is kept


_APART_IN_SMALL = 0.3  # a few sentences on one topic share few words


_UNRELATED = 0.2  # parts that share as little are two senses, even in a corpus where any word would have two


_LEAST_DIMS, _DIMS = 50, 100  # fewer dimensions cannot tell topics apart, so the second number is used
_LABELS = 6


_BLOCK = 20_000  # occurrences


_SEED = 0


_TRIALS = 39  # random sets of places; a split must beat all but one, as one in twenty does by chance


_MOST_TRIED = 800  # places in such a set; fewer split more clearly, so this errs towards one sense


@dataclass(frozen=True)
class Division:
    senses: Array  # of each place, from 0
    typical: Array  # each place's cosine with the centroid of its sense
    cosines: Array  # sense × sense
    contexts: list[Array]  # the vocabulary rows that label each sense


def split_cosine(bench: Workbench) -> float:
    return _APART_IN_SMALL if _is_small(bench) else _APART


def division_reads(bench: Workbench) -> list[object]:
    if _is_small(bench):
        return [vocabulary]
    own = {"dims", "power"} if bench.settings.dims < _LEAST_DIMS else set()
    own |= {"reliable_count"} if bench.settings.word_order else set()
    return [
        *reduction.vectors.settings(for_topics(bench))
        - own
        - {"svd_of", "word_order", "by", "phrase_count", "phrase_score"}
    ]


def _is_small(bench: Workbench) -> bool:
    return bench.corpus.token_count < TUNED_FROM


def divided(bench: Workbench, query: str) -> tuple[Places, Division]:
    bench.corpus.need_running_text(N_("Finding senses needs running text, and {name} is a table of counts."))
    found = occurring(bench, query)
    return found, _division(for_topics(bench), query)


def for_topics(bench: Workbench) -> Workbench:
    """Word order would make the vectors tell grammar apart, and few dimensions cannot tell anything apart."""
    roomy: dict[str, Any] = {"dims": _DIMS, "power": 0} if bench.settings.dims < _LEAST_DIMS else {}
    plain: dict[str, Any] = {"word_order": 0.0, "reliable_count": 0} if bench.settings.word_order else {}
    return bench.using(**roomy, **plain, svd_of="ppmi")


@stage(reduction.vectors)
def _division(bench: Workbench, query: str) -> Division:
    found = occurring(bench, query)
    weights = _weights(bench, found, ~own_words(bench, found))
    known = np.flatnonzero(np.diff(weights.indptr))
    if not len(known):
        nothing = np.zeros(len(found), np.int64)
        return Division(senses=nothing, typical=nothing, cosines=np.ones((1, 1)), contexts=[nothing[:0]])
    used = np.flatnonzero(weights.sum(axis=0))
    weights = weights[:, used]
    meanings = _meanings(bench, used)

    def vectors(which: Array) -> Array:
        return unit(weights[which] @ meanings)

    sample = np.random.default_rng(_SEED).permutation(known)[:SAMPLE]

    def is_clear(split: Split) -> bool:
        return split.cosine < split_cosine(bench) and split.cosine < _by_chance(bench, min(split.size, _MOST_TRIED))

    splits = find_splits(vectors(sample), _least(bench), is_clear, _SEED)
    count = len(splits) + 1
    blocks = np.split(known, range(_BLOCK, len(known), _BLOCK))
    parts, sums = np.full(len(found), -1), np.zeros((count, meanings.shape[1]))
    for done, block in enumerate(blocks):
        progress.report(tr("senses"), done, len(blocks))
        these = vectors(block)
        parts[block] = parts_of(these, splits)
        sums += np.eye(count)[parts[block]].T @ these
    by_size = np.argsort(-np.bincount(parts[known], minlength=count), kind="stable")
    # A place with no telling word around it goes to the most frequent sense.
    numbers = np.where(parts < 0, 0, np.argsort(by_size)[parts])
    centroids = unit(sums[by_size])
    typical = np.full(len(found), -1.0)
    for block in blocks:
        typical[block] = np.einsum("ij,ij->i", vectors(block), centroids[numbers[block]])
    contexts = [used[_telling(weights, numbers == sense)] for sense in range(count)]
    return Division(senses=numbers, typical=typical, cosines=centroids @ centroids.T, contexts=contexts)


@stage(reduction.vectors)
def _by_chance(bench: Workbench, size: int) -> float:
    """How clearly a word splits that stands at random places. Any text has topics, so even that one does.

    A small corpus may have been written for one word, and holds few other places, so its tokens are shuffled.
    """
    random = np.random.default_rng(_SEED)
    corpus, tried = bench.corpus, bench
    cosines = []
    for trial in range(_TRIALS):
        progress.report(tr("senses"), trial, _TRIALS)
        if _is_small(bench):
            shuffled = replace(corpus, arrays={**corpus.arrays, "tokens": random.permutation(corpus.tokens)}, stages={})
            tried = Workbench(shuffled, preset="textbook", stop_words=bench.settings.stop_words)
        starts = np.sort(random.choice(corpus.token_count, size, replace=False))
        every_word = np.ones(len(vocabulary(tried).ids), bool)
        weights = _weights(tried, Places(starts, np.ones(size, int), forms=()), every_word)
        used = np.unique(weights.indices)
        occurrences = unit(weights[np.diff(weights.indptr) > 0][:, used] @ _meanings(tried, used))
        cosines.append(halving_cosine(occurrences, _least(bench), random))
    return sorted(cosines)[1] if _is_small(bench) else max(sorted(cosines)[1], _UNRELATED)


def _least(bench: Workbench) -> int:
    return _LEAST_IN_SMALL if _is_small(bench) else _LEAST


def _weights(bench: Workbench, found: Places, counted: Array) -> Matrix:
    """Place × context: PPMI / √distance, where PPMI compares a context's share of these windows and of the corpus."""
    corpus, words = bench.corpus, vocabulary(bench)
    offsets, ids, _ = zip(
        *surroundings(bench.using(window=REACH, side="both"), found.starts, found.lengths), strict=True
    )
    around = np.array(ids)
    slots, which = np.nonzero(around < len(corpus.words))
    contexts = words.rows[around[slots, which]]
    kept = contexts >= 0
    size, slots, which, contexts = len(contexts), slots[kept], which[kept], contexts[kept]
    if _is_small(bench):
        # The windows are most of the corpus, so PPMI cannot weigh function words down, and other words count alike.
        values = ~np.isin(words.words, [word for name in STOP_LISTS for word in built_in_stop_words(name)])[contexts]
    else:
        ratios = np.bincount(contexts)[contexts] / size * corpus.size / words.counts[contexts]
        values = np.log(np.maximum(ratios, 1)) * (contexts < context_size(bench))
    values = values * counted[contexts] / np.sqrt(np.abs(offsets))[slots]
    kept = values > 0
    return matrix_of((values[kept], (which[kept], contexts[kept])), shape=(len(found), len(words.ids)))


def _meanings(bench: Workbench, contexts: Array) -> Array:
    """A unit row for each context. A small corpus has no useful SVD, so there it is how often each meets the others."""
    if not _is_small(bench):
        return unit(reduction.vectors(bench)[contexts])
    wide = bench.using(window=REACH, side="both", decay="flat", min_count=1, max_words=TUNED_FROM)
    met = stages.cooccurrence(wide)[contexts][:, contexts].astype(np.float32).toarray()
    np.fill_diagonal(
        met, np.maximum(met.max(axis=1, initial=0), 1)
    )  # or two words that meet only each other would be unlike
    return unit(met)


def _telling(weights: Matrix, inside: Array) -> Array:
    """The columns with the largest mean weight inside minus outside."""
    count = int(inside.sum())
    signs = np.where(inside, 1 / count, -1 / max(1, len(inside) - count))
    differences = weights.T @ signs
    columns = np.flatnonzero(differences > 0)
    return rank(columns, differences[columns]).items[:_LABELS]


def own_words(bench: Workbench, found: Places) -> Array:
    """For each row of the vocabulary, whether the query matches that word alone."""
    own = np.zeros(len(bench.corpus.words), bool)
    own[bench.corpus.tokens[found.starts[found.lengths == 1]]] = True
    return np.asarray(own[vocabulary(bench).ids])
