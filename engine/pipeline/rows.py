"""The context space at any window, without its matrix.

With both sides, the counts are symmetric, so a query's dot products need only the rows of its own contexts.
All else that a cosine needs is each word's marginal and length, which `margins` holds for windows 1 to 10.

`prepare` computes them, and an index stores them. From then on, `spaces.place` and all that is built on it
(`nearest`, `explain`, `telling_contexts`) work from rows, with the same exact results.
`neighbours.first_answer` is the quick answer, and `context_block` gives the cells of a few words.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from wordkin.corpus.model.arrays import LongArray, hold
from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks import ppmi_matrix
from wordkin.engine.blocks.margins import Windows, measure, window_sums
from wordkin.engine.blocks.pairs import weighted_sum
from wordkin.engine.blocks.ppmi_rows import CountedRows, JoinedRows, PpmiRows, QuickRows, RowsInMemory, StoredRows
from wordkin.engine.formulas.cooccurrence import distance_weights
from wordkin.engine.formulas.ppmi import keep_rates
from wordkin.engine.numeric.packed import Packed
from wordkin.engine.numeric.sparse import Matrix, column_sums, row_lengths, to_arrays, with_values
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.counts import count_words
from wordkin.engine.pipeline.stored import Stored
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.word_order import blocks, has_word_order
from wordkin.engine.pipeline.workbench import Workbench, stage

WIDEST = 10  # window
_HELD = 1 << 30  # bytes of an index's counts that the workbench keeps in memory, if that is all of them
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
        cells = [packed.arrays[name] for packed in _distances(bench, WIDEST) for name in ("low", "high")]
        own = _ppmi_on_disk(bench) or (stages.positive.at_hand(bench) and stages.positive(bench)) or {}
        hold(*cells, *own.values(), budget=_HELD)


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
    if stages.cooccurrence.ready(bench) or stages.pairs.at_hand(bench, 1) or bench.corpus.table is not None:
        return stages.cooccurrence(bench)[chosen]
    if stages.has_both_sides(bench):
        weights, divisor = distance_weights(settings.decay, settings.window)
        counts = weighted_sum((packed.rows(chosen) for packed in _distances(bench, settings.window)), weights)
    else:
        counts, divisor = count_words(bench, chosen)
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
        return stages.ppmi_sums(bench)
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
        return StoredRows(known.lengths[at], on_disk, column_scale(bench))
    weights, divisor = distance_weights(settings.decay, settings.window)
    row_factor, column_factor = _factors(bench, known.sums[at], divisor)
    counted = CountedRows(
        distances=_distances(bench, settings.window),
        weights=weights,
        row_factor=row_factor,
        column_factor=column_factor,
        divisor=divisor,
        discount=stages.discount(bench),
        lengths=known.lengths[at],
        kind=ppmi_matrix.precision(known.cells[at]),
    )
    if stages.positive.in_index(bench) is None:
        return counted
    return QuickRows(
        **vars(counted), positive=StoredRows(known.lengths[at], stages.positive(bench), column_scale(bench))
    )


def _ppmi_on_disk(bench: Workbench) -> Mapping[str, Array] | None:
    """The whole matrix in a large index of format 2, if its rows are also its columns."""
    arrays = stages.association.in_index(bench)
    return arrays if arrays and isinstance(arrays["data"], LongArray) and bench.settings.smoothing == 1 else None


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
    """One pass over blocks of rows gives the sums, and a second the lengths."""
    distances = _distances(bench, WIDEST)
    sums = window_sums(distances, _keep(bench), bench.settings.decay, bench.runner)
    windows = windows_of(bench, sums)
    most = np.cumsum([packed.starts[-1] for packed in distances])
    cells, lengths = measure(windows, most, bench.runner)
    if list(map(ppmi_matrix.precision, cells[:, 0])) != list(map(ppmi_matrix.precision, most)):
        cells, lengths = measure(windows, cells[:, 0], bench.runner)
    return Margins(sums=sums, lengths=lengths, cells=cells[:, 0], filled=cells[:, 1])


def windows_of(bench: Workbench, sums: Array) -> Windows:
    """As many as there are rows of `sums`."""
    decay = bench.settings.decay
    factors = [_factors(bench, each, distance_weights(decay, window)[1]) for window, each in enumerate(sums, 1)]
    return Windows(_distances(bench, len(sums)), decay, stages.discount(bench), bench.runner.share(np.array(factors)))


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
