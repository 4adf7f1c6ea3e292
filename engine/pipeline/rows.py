"""The context space at any window, without its matrix.

With both sides, the counts are symmetric, so a query's dot products need only the rows of its own contexts.
All else that a cosine needs is each word's marginal and length, which `margins` holds for windows 1 to 10.

`prepare` computes them, and an index stores them. From then on, `spaces.place` and all that is built on it
(`nearest`, `explain`, `telling_contexts`) work from rows, with the same exact results.
`neighbours.first_answer` is the quick answer, and `context_rows` gives the cells of a few words.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import THREADS
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas import ppmi
from wordkin.engine.formulas.cooccurrence import Decay, distance_weights, weighted_sum
from wordkin.engine.numeric.packed import Packed
from wordkin.engine.numeric.sparse import Matrix, assemble, column_sums, slices, stack, with_values
from wordkin.engine.numeric.viewport import Rows
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.word_order import has_word_order
from wordkin.engine.pipeline.workbench import Stored, Workbench, stage

WIDEST = 10  # window
_BLOCK = 1 << 18  # cells, over all distances; a key can stop the work only between two blocks


@dataclass(frozen=True)
class Margins:
    """A row for each window from 1."""

    sums: Array  # of each word's weighted counts
    lengths: Array  # of each word's PPMI vector
    cells: Array  # of the whole matrix


def is_symmetric(bench: Workbench) -> bool:
    """Whether the contexts are the words, and each meets a word as often as the word meets it."""
    return bench.settings.side == "both" and bench.corpus.table is None and not has_word_order(bench)


def can_use_rows(bench: Workbench) -> bool:
    """Raw counts are left out: every word meets the most frequent ones, whose rows are most of the matrix."""
    return is_symmetric(bench) and bench.settings.weighting == "ppmi" and context_size(bench) > 0


def prepare(bench: Workbench) -> None:
    """Make every window up to 10 quick, under the other settings as they are. It reports progress, so it can stop."""
    if can_use_rows(bench):
        margins(bench)
        for packed in _distances(bench, WIDEST):
            progress.report(tr("preparing the windows"), 0, 1)
            packed.rows(slice(0, 0))  # an index compares its checksums at the first use


def uses_rows(bench: Workbench) -> bool:
    """Whether this window is answered from rows: they are prepared, and its whole matrix is not at hand."""
    return can_use_rows(bench) and _only_margins(bench)


def has_margins(bench: Workbench) -> bool:
    return is_symmetric(bench) and bench.settings.window <= WIDEST and margins.at_hand(bench)


def _only_margins(bench: Workbench) -> bool:
    return has_margins(bench) and not stages.association.at_hand(bench)


def context_rows(bench: Workbench, rows: Sequence[int] | Array) -> Matrix:
    """Some words' rows of the context space, in the order given. A clipped PPMI is a stored zero."""
    chosen = np.asarray(rows, int)
    if uses_rows(bench):
        return window_rows(bench)[chosen]
    return stages.context_matrix(bench, bench.settings.weighting)[chosen]


def count_rows(bench: Workbench, rows: Sequence[int] | Array) -> Matrix:
    """Some words' rows of the co-occurrence matrix, in the order given."""
    chosen, settings = np.asarray(rows, int), bench.settings
    if stages.cooccurrence.ready(bench) or not stages.has_both_sides(bench):
        return stages.cooccurrence(bench)[chosen]
    weights, divisor = distance_weights(settings.decay, settings.window)
    counts = weighted_sum((packed.rows(chosen) for packed in _distances(bench, settings.window)), weights)
    return with_values(counts, counts.data / divisor)


@stage(stages.cooccurrence)
def count_sums(bench: Workbench) -> Array:
    """The sum of each column of the co-occurrence matrix."""
    settings = bench.settings
    if stages.has_both_sides(bench):
        weights, divisor = distance_weights(settings.decay, settings.window)
        sums = np.array([packed.arrays["sums"] for packed in _distances(bench, settings.window)])
        return np.asarray(np.einsum("d,dw->w", weights, sums) / divisor)
    counts = stages.cooccurrence(bench)
    return column_sums(counts, np.ones(counts.shape[0]))


def marginals(bench: Workbench) -> ppmi.Marginals:
    """The sums that PPMI divides by."""
    if not _only_margins(bench):
        return stages.association(bench)
    sums, keep = margins(bench).sums[bench.settings.window - 1], _keep(bench)
    return ppmi.Marginals(row_sums=sums, column_sums=sums, row_keep=keep, column_keep=keep)


@dataclass(frozen=True)
class WindowRows:
    """Stands in for the PPMI matrix of one window, and computes the rows that are asked for."""

    distances: list[Packed]
    weights: Array
    row_factor: Array
    column_factor: Array
    lengths: Array
    kind: type

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.lengths), len(self.lengths)

    @cached_property
    def recent(self) -> Rows:
        """A view asks for the same few rows several times."""
        return Rows(self.shape, replace(self)._compute)  # a copy, so that no cycle keeps the rows in memory

    def __getitem__(self, rows: Array) -> Matrix:
        if not 0 < len(rows) <= Rows.KEPT:
            return self._compute(rows)
        columns, values = zip(*self.recent.cells(rows.tolist()), strict=True)
        starts = np.cumsum([0, *map(len, columns)])
        return assemble(np.concatenate(values), np.concatenate(columns), starts, self.shape[1])

    def _compute(self, rows: Array) -> Matrix:
        runs = self._runs(rows)
        blocks = list(THREADS.map(lambda run: self._block(run, self.row_factor, self.column_factor), runs))
        return stack(blocks, (len(rows), self.shape[1]), sum(block.nnz for block in blocks), self.kind)

    def __matmul__(self, probe: Array) -> Array:
        """A context's row of counts is also its column."""

        def part(contexts: Array) -> Array:
            return np.asarray(probe[contexts] @ self._block(contexts, self.column_factor, self.row_factor))

        runs = self._runs(np.flatnonzero(probe))
        dots = np.zeros(self.shape[0])
        for done, each in enumerate(THREADS.map(part, runs)):
            progress.report(tr("neighbours"), done, len(runs))
            dots += each
        return dots

    def dots(self, rows: Array, probe: Array) -> Array:
        """Of a few words with a probe. Their other contexts are dropped before the distances are added up."""
        contexts = np.flatnonzero(probe)

        def part(words: Array) -> Array:
            counts = weighted_sum((packed.rows(words)[:, contexts] for packed in self.distances), self.weights)
            values = ppmi.cells(counts, self.row_factor[words], self.column_factor[contexts])
            return np.asarray(with_values(counts, values.astype(self.kind)) @ probe[contexts])

        return np.concatenate(list(THREADS.map(part, self._runs(rows))))

    def cells(self, rows: Array) -> Array:
        """How many cells must be read for each row."""
        return np.asarray(sum(packed.starts[rows + 1] - packed.starts[rows] for packed in self.distances))

    def _runs(self, rows: Array) -> list[Array]:
        return [rows[run] for run in slices(np.concatenate([[0], np.cumsum(self.cells(rows))]), _BLOCK)]

    def _block(self, rows: Array, own: Array, other: Array) -> Matrix:
        counts = weighted_sum((packed.rows(rows) for packed in self.distances), self.weights)
        return with_values(counts, ppmi.cells(counts, own[rows], other).astype(self.kind))


_IN_USE: WeakKeyDictionary[Workbench, WindowRows] = WeakKeyDictionary()


def window_rows(bench: Workbench) -> WindowRows:
    if bench not in _IN_USE:
        _IN_USE[bench] = _window_rows(bench)
    return _IN_USE[bench]


def _window_rows(bench: Workbench) -> WindowRows:
    settings, known = bench.settings, margins(bench)
    weights, divisor = distance_weights(settings.decay, settings.window)
    at = settings.window - 1
    row_factor, column_factor = _factors(bench, known.sums[at], divisor)
    return WindowRows(
        distances=_distances(bench, settings.window),
        weights=weights,
        row_factor=row_factor,
        column_factor=column_factor,
        lengths=known.lengths[at],
        kind=ppmi.precision(known.cells[at]),
    )


def _distances(bench: Workbench, window: int) -> list[Packed]:
    return [stages.both_sides(bench, distance) for distance in range(1, window + 1)]


def _keep(bench: Workbench) -> Array:
    counts = vocabulary(bench).counts[: context_size(bench)]
    return ppmi.keep_rates(counts, bench.corpus.size, bench.settings.subsample)


def _factors(bench: Workbench, sums: Array, divisor: int) -> tuple[Array, Array]:
    keep = _keep(bench)
    of = ppmi.Marginals(row_sums=sums, column_sums=sums, row_keep=keep, column_keep=keep)
    return ppmi.factors(of, bench.settings.smoothing, bench.settings.shift, divisor)


def _restore(arrays: Mapping[str, Array]) -> Margins:
    return Margins(sums=arrays["sums"], lengths=arrays["lengths"], cells=arrays["cells"])


@stage(stages.both_sides, "decay", "smoothing", "shift", "subsample", stored=Stored("margins", _restore))
def margins(bench: Workbench) -> Margins:
    """One pass over blocks of rows gives the sums, and a second the lengths, so no window is ever held whole."""
    decay, keep, distances = bench.settings.decay, _keep(bench), _distances(bench, WIDEST)
    runs = slices(np.sum([packed.starts for packed in distances], axis=0), _BLOCK)
    weights = [distance_weights(decay, window) for window in range(1, WIDEST + 1)]
    by_distance = np.hstack(list(THREADS.map(lambda run: np.array([d.rows(run) @ keep for d in distances]), runs)))
    sums = np.array([keep * (each @ by_distance[: len(each)]) / divisor for each, divisor in weights])
    factors = [_factors(bench, each, divisor) for each, (_, divisor) in zip(sums, weights, strict=True)]

    ones = np.ones(len(keep))

    def measure(cells: Array) -> tuple[Array, Array]:
        """The cells and lengths at each window, in the precision of a matrix with so many cells."""

        def block(run: slice) -> tuple[list[int], Array]:
            found, squares = [], []
            for counts, (own, other), total in zip(_widening(distances, run, decay), factors, cells, strict=True):
                values = ppmi.cells(counts, own[run], other)
                counts.data = np.square(values.astype(ppmi.precision(total), copy=False), dtype=float)
                found.append(counts.nnz)
                squares.append(counts @ ones)
            return found, np.sqrt(squares)

        parts: list[tuple[list[int], Array]] = []
        for part in THREADS.map(block, runs):
            progress.report(tr("preparing the windows"), len(parts), len(runs))
            parts.append(part)
        return np.sum([found for found, _ in parts], axis=0), np.hstack([lengths for _, lengths in parts])

    most = np.cumsum([packed.starts[-1] for packed in distances])
    cells, lengths = measure(most)
    if list(map(ppmi.precision, cells)) != list(map(ppmi.precision, most)):
        cells, lengths = measure(cells)
    return Margins(sums=sums, lengths=lengths, cells=cells)


def _widening(distances: list[Packed], rows: slice, decay: Decay) -> Iterator[Matrix]:
    """Some rows' counts at each window in turn, times its divisor.

    A linear window is the sum of the flat ones up to it. That sum is carried as the imaginary part of the flat
    counts, so that one merge of sparse rows serves both.
    """
    total = None
    for distance, packed in enumerate(distances, 1):
        block = packed.rows(rows)
        weight = 1 / distance if decay == "harmonic" else 1.0
        block.data = block.data * (complex(weight) if decay == "linear" else weight)
        total = block if total is None else total + block
        if decay == "linear":
            total.data.imag += total.data.real
        yield with_values(total, total.data.imag if decay == "linear" else total.data)
