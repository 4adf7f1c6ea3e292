"""Random halves of a corpus, and the vector that a word or a pattern has in each."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas.cooccurrence import decay_weight
from wordkin.engine.formulas.ppmi import Discount, keep_rates, positive_log
from wordkin.engine.pipeline import stages, word_order
from wordkin.engine.pipeline.occurrences import window_offsets
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.word_order import Block
from wordkin.engine.pipeline.workbench import Workbench, stage

SPLITS = 20
FEWEST_PARTS = 20  # a document is long if it exceeds one such part of the corpus
_PASSAGE = 1000  # tokens, at most
_STEP = 1 << 13  # places that are counted at a time; few, since a key may stop the work only in between
_TOKENS = 1 << 18  # the same, for the whole text


@dataclass(frozen=True)
class Halves:
    offsets: Array  # where each part starts among the tokens, and where the last one ends
    in_first: Array  # for each part, a bit for each split
    cut: bool  # some parts are passages

    def inside(self, parts: Array) -> Array:
        """Part × half. Halves s and s + SPLITS make up split s."""
        first = np.unpackbits(self.in_first[parts], axis=1, count=SPLITS).view(bool)
        return np.hstack([first, ~first])

    def part_at(self, positions: Array) -> Array:
        return np.searchsorted(self.offsets, positions, side="right") - 1


@dataclass(frozen=True)
class Vectors:
    """One word's vector in every half, without the columns that are empty in all."""

    columns: Array  # rising
    values: Array  # column × half

    @property
    def lengths(self) -> Array:
        return np.asarray(np.sqrt(np.einsum("ch,ch->h", self.values, self.values)))


@stage()
def halves(bench: Workbench, whole_documents: bool = False) -> Halves:
    """Deal the documents into two halves, SPLITS times over. The seed is fixed."""
    offsets, tokens = bench.corpus.offsets, bench.corpus.token_count
    sizes = np.diff(offsets)
    long = np.flatnonzero(sizes > tokens / FEWEST_PARTS).tolist()
    # A long document among many stays whole, or a neighbour that rests on it alone would seem to hold.
    if whole_documents or sizes[long].sum() <= tokens / 2:
        long = []
    step = max(1, min(_PASSAGE, tokens // 100))
    cuts = [np.arange(offsets[each] + step, offsets[each + 1], step) for each in long]
    offsets = np.sort(np.concatenate([offsets, *cuts]))
    random = np.random.default_rng(0)
    dealt = []
    for split in range(SPLITS):
        progress.report(tr("splitting the corpus"), split, SPLITS)
        dealt.append(random.permutation(len(offsets) - 1) % 2 == 0)
    return Halves(offsets=offsets, in_first=np.packbits(np.column_stack(dealt), axis=1), cut=bool(long))


def _window(bench: Workbench) -> Iterator[tuple[int, float]]:
    settings = bench.settings
    for offset in window_offsets(settings.window, settings.side):
        top, bottom = decay_weight(settings.decay, abs(offset), settings.window)
        yield offset, top / bottom


@stage(context_size, "subsample")
def _keep(bench: Workbench) -> Array:
    return keep_rates(vocabulary(bench).counts[: context_size(bench)], bench.corpus.size, bench.settings.subsample)


def _add_up(split: Halves, parts: Array, rows: Array, weights: Array, size: int) -> Array:
    """Row × half: the sum of the weights whose parts fall in the half. `parts` must be in order."""
    starts = np.flatnonzero(np.diff(parts, prepend=-1))
    by_part = csc_array((weights, rows, np.append(starts, len(parts))), shape=(size, len(starts)))
    return np.asarray(by_part @ split.inside(parts[starts]).astype(float))


@stage(_keep, "window", "side", "decay", "smoothing")
def _context_factors(bench: Workbench) -> Array:
    """keep(c) / P_α(c), context × half, or 0 where the context is not in the half."""
    split, keep, tokens = halves(bench), _keep(bench), bench.corpus.tokens
    reach, size = bench.settings.window, len(keep)
    rows = vocabulary(bench).rows
    rows = np.where((rows >= 0) & (rows < size), rows, size)  # one more row takes all that is trimmed
    rates = np.append(keep, 0)
    totals = np.zeros((size + 1, 2 * SPLITS))
    for start in range(0, len(tokens), _TOKENS):
        at = np.arange(start - reach, min(start + _TOKENS, len(tokens)) + reach)
        parts, found = split.part_at(at), rows[tokens.take(at, mode="clip")]
        kept = rates[found]
        here = slice(reach, len(at) - reach)
        weights = np.zeros(len(at) - 2 * reach)
        for offset, weight in _window(bench):
            progress.report(tr("splitting the corpus"), start, len(tokens))
            word = slice(reach - offset, len(at) - reach - offset)
            weights += weight * kept[word] * (parts[word] == parts[here])
        totals += _add_up(split, parts[here], found[here], weights, size + 1)
    columns = totals[:size] * keep[:, None]
    smoothed = np.where(columns > 0, columns**bench.settings.smoothing, 0)
    return np.asarray(keep[:, None] * smoothed.sum(axis=0) / np.where(smoothed > 0, smoothed, np.inf))


def _counts(bench: Workbench, starts: Array, lengths: Array) -> Vectors:
    """Weighted counts of the contexts of some places. No window crosses the edge of a part."""
    split, size, rows = halves(bench), context_size(bench), vocabulary(bench).rows
    offsets, weights = map(np.array, zip(*_window(bench), strict=True))
    total = np.zeros((size if len(starts) > _STEP else 0, 2 * SPLITS))
    for at in range(0, len(starts), _STEP):
        progress.report(tr("stability"), at, len(starts))
        first, length = starts[at : at + _STEP, None], lengths[at : at + _STEP, None]
        parts = split.part_at(first)
        there = first + np.where(offsets < 0, offsets, offsets + length - 1)
        contexts = rows[bench.corpus.tokens.take(there, mode="clip")]
        within = (there >= split.offsets[parts]) & (there < split.offsets[parts + 1])
        place, slot = np.nonzero(within & (contexts >= 0) & (contexts < size))
        contexts = contexts[place, slot]
        is_met = np.zeros(size, bool)  # quicker than sorting a frequent word's contexts
        is_met[contexts] = True
        met = np.flatnonzero(is_met)
        numbers = np.empty(size, int)
        numbers[met] = np.arange(len(met))
        block = Vectors(met, _add_up(split, parts[place, 0], numbers[contexts], weights[slot], len(met)))
        if len(starts) <= _STEP:
            return block
        total[met] += block.values
    met = np.flatnonzero(total.any(axis=1))
    return Vectors(met, total[met])


def add(vectors: list[Vectors]) -> Vectors:
    if len(vectors) == 1:
        return vectors[0]
    columns = np.unique(np.concatenate([each.columns for each in vectors]))
    values = np.zeros((len(columns), 2 * SPLITS))
    for each in vectors:
        values[np.searchsorted(columns, each.columns)] += each.values
    return Vectors(columns, values)


def _ppmi(bench: Workbench, counts: Vectors) -> Vectors:
    met = counts.columns
    totals = np.einsum("c,ch->h", _keep(bench)[met], counts.values)
    ratios = _context_factors(bench).take(met, axis=0)
    ratios *= counts.values
    ratios *= 1 / (np.where(totals > 0, totals, 1) * bench.settings.shift)
    values = positive_log(np.maximum(ratios, 1, out=ratios))
    if discount := stages.discount(bench):
        in_a_half = Discount(discount.strength, discount.frequencies[met, None] / 2)
        values *= in_a_half.of_counts(counts.values) * in_a_half.of_contexts
    return Vectors(met, values)


def from_places(bench: Workbench, starts: Array, lengths: Array) -> Vectors:
    """In the context space."""
    settings = bench.settings

    def in_block(block: Block) -> Vectors:
        part = _counts(block.bench, starts, lengths)
        if settings.weighting == "ppmi":
            part = _ppmi(block.bench, part)
        return Vectors(part.columns + block.start, part.values * block.weight) if block.side else part

    return add([in_block(block) for block in word_order.blocks(bench)])


def from_documents(bench: Workbench, vector: Array) -> Vectors:
    """In the document space. A word's IDF scales its whole vector, so no cosine needs it counted anew."""
    documents = np.flatnonzero(vector)
    return Vectors(documents, vector[documents, None] * halves(bench, True).inside(documents))
