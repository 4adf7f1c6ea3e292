"""The context space at any window, without its matrix.

With both sides, the counts are symmetric, so a query's dot products need only the rows of its own contexts.
All else that a cosine needs is each word's marginal and length, which `margins` holds for windows 1 to 10.

`prepare` computes them, and an index stores them. From then on, `spaces.place` and all that is built on it
(`nearest`, `explain`, `telling_contexts`) work from rows, with the same exact results.
`neighbours.first_answer` is the quick answer, and `context_block` gives the cells of a few words.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import THREADS
from wordkin.corpus.model.arrays import OnDisk
from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks import ppmi_matrix, ppmi_rows
from wordkin.engine.blocks.pairs import weighted_sum
from wordkin.engine.blocks.ppmi_rows import CountedRows, JoinedRows, PpmiRows, RowsInMemory, StoredRows
from wordkin.engine.formulas.cooccurrence import Decay, distance_weights
from wordkin.engine.formulas.ppmi import keep_rates
from wordkin.engine.numeric.packed import Packed
from wordkin.engine.numeric.sparse import Matrix, column_sums, row_lengths, slices, to_arrays, with_values
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.stored import Stored
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.word_order import blocks, has_word_order
from wordkin.engine.pipeline.workbench import Workbench, stage

WIDEST = 10  # window
JOINED_UP_TO = 1_000_000  # tokens


@dataclass(frozen=True)
class Margins:
    """A row for each window from 1."""

    sums: Array  # of each word's weighted counts
    lengths: Array  # of each word's PPMI vector
    cells: Array  # of the whole matrix
    filled: Array | None  # those that are not clipped to 0. An index of the second release lacks this


def is_symmetric(bench: Workbench) -> bool:
    """Whether the window's contexts are the words, and each meets a word as often as the word meets it."""
    return bench.settings.side == "both" and bench.corpus.table is None


def can_use_rows(bench: Workbench) -> bool:
    """Raw counts are left out: every word meets the most frequent ones, whose rows are most of the matrix."""
    return _is_sparse_ppmi(bench) and bench.settings.weighting == "ppmi" and context_size(bench) > 0


def _is_sparse_ppmi(bench: Workbench) -> bool:
    """Rows are computed in natural logarithms, from the counts as they are."""
    return is_symmetric(bench) and bench.settings.log_base == "e" and not bench.settings.add_k


def prepare(bench: Workbench) -> None:
    """Make every window up to 10 quick, under the other settings as they are. It reports progress, so it can stop."""
    if can_use_rows(bench):
        margins(bench)
        if has_word_order(bench):
            stages.side_columns(bench)
        for packed in _distances(bench, WIDEST):
            progress.report(tr("preparing the windows"), 0, 1)
            if isinstance(packed.arrays, OnDisk):
                packed.arrays.check("low", "high")


def uses_rows(bench: Workbench) -> bool:
    """Whether this window is answered from rows: they are prepared, or lie apart from those of word order."""
    return can_use_rows(bench) and (_only_margins(bench) or (stays_apart(bench) and stages.association.ready(bench)))


def stays_apart(bench: Workbench) -> bool:
    """Whether a query reads the window's matrix and the columns of word order without joining them."""
    is_large = bench.whole.token_count > JOINED_UP_TO
    return is_large and has_word_order(bench) and can_use_rows(bench) and bench.settings.smoothing == 1


def has_margins(bench: Workbench) -> bool:
    return _is_sparse_ppmi(bench) and bench.settings.window <= WIDEST and margins.at_hand(bench)


def _only_margins(bench: Workbench) -> bool:
    if not has_margins(bench) or stages.association.ready(bench):
        return False
    return not stages.association.at_hand(bench) or _ppmi_on_disk(bench) is not None


def context_block(bench: Workbench, rows: Sequence[int], columns: Array) -> Array:
    """Some words by some contexts of the context space, in the order given."""
    if uses_rows(bench):
        cells = context_rows(bench).recent.block(rows, columns)
        return np.asarray(np.fmax(cells, 0))
    return stages.context_matrix(bench, bench.settings.weighting)[np.array(rows, int)][:, columns].toarray()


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


def marginals(bench: Workbench) -> ppmi_matrix.Marginals:
    """The sums that PPMI divides by."""
    if not _only_margins(bench):
        return stages.association(bench)
    sums, keep = margins(bench).sums[bench.settings.window - 1], _keep(bench)
    return ppmi_matrix.Marginals(row_sums=sums, column_sums=sums, row_keep=keep, column_keep=keep)


_IN_USE: WeakKeyDictionary[Workbench, PpmiRows] = WeakKeyDictionary()


def window_rows(bench: Workbench) -> PpmiRows:
    if bench not in _IN_USE:
        _IN_USE[bench] = _window_rows(bench)
    return _IN_USE[bench]


def context_rows(bench: Workbench) -> PpmiRows | JoinedRows:
    """Those of the window, with the columns of word order if that is on."""
    if not has_word_order(bench):
        return window_rows(bench)
    sides = stages.side_columns(bench)
    return JoinedRows(window_rows(blocks(bench)[0].bench), sides.rows, sides.columns, context_lengths(bench))


def context_lengths(bench: Workbench) -> Array:
    lengths = _window_lengths(bench)
    return np.sqrt(lengths**2 + stages.side_columns(bench).squares) if has_word_order(bench) else lengths


@stage(stages.association)
def _window_lengths(bench: Workbench) -> Array:
    if has_margins(bench):
        return np.asarray(margins(bench).lengths[bench.settings.window - 1])
    return row_lengths(stages.association(bench).matrix)


def column_scale(bench: Workbench) -> Array:
    """What each column of the window's PPMI is multiplied by. Without it and smoothing, the matrix is symmetric."""
    discount = stages.discount(bench)
    return discount.of_contexts if discount else np.ones(context_size(bench))


def _window_rows(bench: Workbench) -> PpmiRows:
    if bench.settings.smoothing == 1 and not _only_margins(bench):
        matrix = stages.association(bench).matrix
        return RowsInMemory(_window_lengths(bench), to_arrays(matrix), column_scale(bench), matrix)
    settings, known = bench.settings, margins(bench)
    at = settings.window - 1
    if on_disk := _ppmi_on_disk(bench):
        on_disk.check("data", "indices")
        return StoredRows(known.lengths[at], on_disk, column_scale(bench))
    weights, divisor = distance_weights(settings.decay, settings.window)
    row_factor, column_factor = _factors(bench, known.sums[at], divisor)
    return CountedRows(
        distances=_distances(bench, settings.window),
        weights=weights,
        row_factor=row_factor,
        column_factor=column_factor,
        divisor=divisor,
        discount=stages.discount(bench),
        lengths=known.lengths[at],
        kind=ppmi_matrix.precision(known.cells[at]),
    )


def _ppmi_on_disk(bench: Workbench) -> OnDisk | None:
    """The matrix in a large index, if its rows are also its columns."""
    arrays = stages.association.in_index(bench)
    return arrays if isinstance(arrays, OnDisk) and bench.settings.smoothing == 1 else None


def _distances(bench: Workbench, window: int) -> list[Packed]:
    return [stages.both_sides(bench, distance) for distance in range(1, window + 1)]


def _keep(bench: Workbench) -> Array:
    counts = vocabulary(bench).counts[: context_size(bench)]
    return keep_rates(counts, bench.corpus.size, bench.settings.subsample)


def _factors(bench: Workbench, sums: Array, divisor: int) -> tuple[Array, Array]:
    keep = _keep(bench)
    of = ppmi_matrix.Marginals(row_sums=sums, column_sums=sums, row_keep=keep, column_keep=keep)
    return ppmi_matrix.factors(of, bench.settings.smoothing, bench.settings.shift, divisor)


def _restore(arrays: Mapping[str, Array]) -> Margins:
    return Margins(sums=arrays["sums"], lengths=arrays["lengths"], cells=arrays["cells"], filled=arrays.get("filled"))


@stage(
    stages.both_sides, stages.discount, "decay", "smoothing", "shift", "subsample", stored=Stored("margins", _restore)
)
def margins(bench: Workbench) -> Margins:
    """One pass over blocks of rows gives the sums, and a second the lengths, so no window is ever held whole."""
    decay, keep, distances = bench.settings.decay, _keep(bench), _distances(bench, WIDEST)
    runs = slices(np.sum([packed.starts for packed in distances], axis=0), ppmi_rows.BLOCK)
    weights = [distance_weights(decay, window) for window in range(1, WIDEST + 1)]
    by_distance = np.hstack(list(THREADS.map(lambda run: np.array([d.rows(run) @ keep for d in distances]), runs)))
    sums = np.array([keep * (each @ by_distance[: len(each)]) / divisor for each, divisor in weights])
    factors = [_factors(bench, each, divisor) for each, (_, divisor) in zip(sums, weights, strict=True)]

    ones, discount = np.ones(len(keep)), stages.discount(bench)

    def measure(cells: Array) -> tuple[Array, Array]:
        """The stored and filled cells and the lengths at each window, in the precision of so many cells."""

        def block(run: slice) -> tuple[list[tuple[int, int]], Array]:
            found, squares = [], []
            windows = zip(_widening(distances, run, decay), factors, weights, cells, strict=True)
            for counts, (own, other), (_, divisor), total in windows:
                values = ppmi_matrix.discounted(ppmi_matrix.cells(counts, own[run], other), counts, divisor, discount)
                counts.data = np.square(values.astype(ppmi_matrix.precision(total), copy=False), dtype=float)
                found.append((counts.nnz, int(np.count_nonzero(counts.data != 0))))
                squares.append(counts @ ones)
            return found, np.sqrt(squares)

        parts: list[tuple[list[tuple[int, int]], Array]] = []
        for part in THREADS.map(block, runs):
            progress.report(tr("preparing the windows"), len(parts), len(runs))
            parts.append(part)
        return np.sum([found for found, _ in parts], axis=0), np.hstack([lengths for _, lengths in parts])

    most = np.cumsum([packed.starts[-1] for packed in distances])
    cells, lengths = measure(most)
    if list(map(ppmi_matrix.precision, cells[:, 0])) != list(map(ppmi_matrix.precision, most)):
        cells, lengths = measure(cells[:, 0])
    return Margins(sums=sums, lengths=lengths, cells=cells[:, 0], filled=cells[:, 1])


@stage(margins)
def _filled_at_each_window(bench: Workbench) -> Array:
    filled = margins(bench).filled
    return np.asarray(margins.compute(bench).filled if filled is None else filled)


def knows_its_zeros(bench: Workbench) -> bool:
    """With an index of the second release, they must first be counted."""
    return not _only_margins(bench) or margins(bench).filled is not None


@stage(stages.association, "word_order")
def share_of_zeros(bench: Workbench) -> float:
    """Of the whole PPMI matrix, for a bench that `uses_rows`."""
    if _only_margins(bench):
        filled = _filled_at_each_window(bench)[bench.settings.window - 1]
    else:
        filled = np.count_nonzero(stages.association(bench).matrix.data != 0)
    height, width = context_rows(bench).shape
    beside = stages.side_columns(bench).filled if has_word_order(bench) else 0
    return float(1 - (filled + beside) / (height * width))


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
