"""A linear classifier of the groups, tested on documents that it was not trained on."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from wordkin.corpus.base.errors import InputError, some
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.parallel import THREADS
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.fields import NONE
from wordkin.corpus.model.grouping import groups_in_use
from wordkin.engine.analyses.groups.units import assigned_units
from wordkin.engine.formulas import tfidf
from wordkin.engine.formulas.ridge import best_slope, ridge, softmax
from wordkin.engine.layers.copies import find_copies
from wordkin.engine.numeric.sparse import Matrix, per_cell, row_lengths, with_values
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.workbench import Workbench, stage

FOLDS = 5
MOST_GROUPS = 100
_FEWEST = 10  # files or rows in all


@dataclass(frozen=True)
class Folds:
    groups: list[str]  # that are told apart
    labels: Array  # of each document: its place among them, or −1 if it is not trained on
    folds: Array  # in which it is tested; FOLDS if it has no label
    too_small: list[str]  # groups of one file or row, which cannot be both trained on and tested


@stage()
def folds(bench: Workbench) -> Folds:
    """Each group is dealt out evenly. A file's passages stay together, as do copies, or they would be recognised."""
    corpus = bench.corpus
    units = assigned_units(corpus)
    sizes = np.bincount(units.groups, minlength=len(corpus.groups))
    named = [group for group in groups_in_use(corpus) if corpus.groups[group] != NONE]
    kept = [group for group in named if sizes[group] > 1]
    if len(kept) < 2 or sizes[kept].sum() < _FEWEST:
        message = N_("Too few to classify: that takes {least} files or rows, in two groups (--by) of two or more.")
        raise InputError(tr(message, least=_FEWEST))
    if len(kept) > MOST_GROUPS:
        message = N_("{count:,} groups are more than the {most} that can be classified. Choose another --by.")
        raise InputError(tr(message, count=len(kept), most=MOST_GROUPS))
    places = np.full(len(corpus.groups), -1)
    places[kept] = np.arange(len(kept))
    labels, dealt = places[units.groups], np.empty(len(units), int)
    dealt[np.lexsort((np.random.default_rng(0).random(len(units)), labels))] = np.arange(len(units)) % FOLDS
    dealt[labels < 0] = FOLDS
    names, small = ([corpus.groups[each] for each in chosen] for chosen in (kept, (g for g in named if sizes[g] < 2)))
    if corpus.table is None:
        copies, sizes = find_copies(bench.documents), np.bincount(units.of_document)
        for copy, original in zip(
            units.of_document[copies.documents], units.of_document[copies.originals], strict=True
        ):
            if sizes[copy] == 1 and labels[copy] >= 0 and labels[original] >= 0:
                dealt[copy] = dealt[original]
    return Folds(names, labels[units.of_document], dealt[units.of_document], small)


@dataclass(frozen=True)
class Model:
    idf: Array  # 0 for a word that no document of its training has
    weights: Array  # word × group, and last the constant


def features(counts: Matrix, idf: Array) -> Matrix:
    """(1 + ln count) × IDF at length 1, and a last column of ones."""
    weighted = with_values(counts, (1 + np.log(counts.data)) * idf[counts.indices])
    lengths = row_lengths(weighted)
    weighted.data /= per_cell(weighted, np.where(lengths, lengths, 1))
    return csr_array(hstack([weighted, csr_array(np.ones((counts.shape[0], 1)))], "csr"))


@stage(stages.bow, folds)
def model(bench: Workbench, fold: int) -> Model:
    """Trained on the labelled documents of the other folds, with each group weighing the same."""
    dealt = folds(bench)
    training = np.flatnonzero((dealt.labels >= 0) & (dealt.folds != fold))
    counts, labels, groups = stages.bow(bench)[training], dealt.labels[training], len(dealt.groups)
    df = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = tfidf.idf(df, len(training), "smooth", "e") * (df > 0)
    weights = len(labels) / (groups * np.bincount(labels)[labels])
    if groups == 2:  # the two problems are each other's mirror
        return Model(idf, ridge(features(counts, idf), 2.0 * labels[:, None] - 1, weights) * [-1, 1])
    return Model(idf, ridge(features(counts, idf), 2 * np.eye(groups)[labels] - 1, weights))


@dataclass(frozen=True)
class Decisions:
    scores: Array  # document × group
    predicted: Array
    confidence: Array


@stage(model)
def decisions(bench: Workbench) -> Decisions:
    dealt, counts = folds(bench), stages.bow(bench)
    scores = np.zeros((len(dealt.labels), len(dealt.groups)))

    is_known = np.zeros(len(scores), bool)  # whether its model knows any of its words

    def decide(fold: int) -> None:
        trained, tested = model(bench, fold), np.flatnonzero(dealt.folds == fold)
        scores[tested] = features(counts[tested], trained.idf) @ trained.weights
        is_known[tested] = counts[tested] @ trained.idf > 0

    list(THREADS.map(decide, np.unique(dealt.folds).tolist()))
    labelled = dealt.labels >= 0
    slope = best_slope(scores[labelled], dealt.labels[labelled])
    return Decisions(scores, scores.argmax(axis=1), softmax(slope * scores * is_known[:, None]).max(axis=1))


def confusion(bench: Workbench) -> Array:
    """How many documents of each group, by row, were taken for each group, by column."""
    dealt, size = folds(bench), len(folds(bench).groups)
    cells = (dealt.labels * size + decisions(bench).predicted)[dealt.labels >= 0]
    return np.bincount(cells, minlength=size * size).reshape(size, size)


def verdict(bench: Workbench) -> list[str]:
    cells = confusion(bench)
    message = N_("Accuracy {right:.3f} on {count:,} documents; guessing the largest group gives {guess:.3f}")
    total = cells.sum()
    lines = [tr(message, right=np.trace(cells) / total, count=total, guess=cells.sum(axis=1).max() / total)]
    if small := folds(bench).too_small:
        lines.append(tr("Groups of one file or row are not trained on: {groups}", groups=some(small)))
    return lines
