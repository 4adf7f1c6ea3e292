"""PPMI from the counts at each distance, a block of rows to a task, so that no window is ever held whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import Runner
from wordkin.corpus.base.scratch import Scratch
from wordkin.corpus.model.corpus import Array
from wordkin.engine.blocks import ppmi_matrix, ppmi_rows
from wordkin.engine.blocks.pairs import weighted_sum
from wordkin.engine.formulas.cooccurrence import Decay, distance_weights
from wordkin.engine.formulas.ppmi import Discount
from wordkin.engine.numeric.packed import Packed
from wordkin.engine.numeric.row_blocks import RowBlocks
from wordkin.engine.numeric.sparse import Matrix, slices, with_values


@dataclass(frozen=True)
class Windows:
    """The windows from 1 up to the number of distances."""

    distances: Sequence[Packed]
    decay: Decay
    discount: Discount | None
    factors: Array  # window × (of the rows, of the columns) × word


def _runs(distances: Sequence[Packed]) -> list[slice]:
    return slices(np.sum([packed.starts for packed in distances], axis=0), ppmi_rows.BLOCK)


def window_sums(distances: Sequence[Packed], keep: Array, decay: Decay, runner: Runner) -> Array:
    """Window × word: the sum of each row's counts, weighted by the keep rates."""
    runs = _runs(distances)
    parts: list[Array] = []
    for part in runner.map(partial(sum_rows, distances, runner.share(keep)), runs):
        progress.report(tr("adding up the window"), len(parts), len(runs))
        parts.append(part)
    by_distance = np.hstack(parts)
    weights = (distance_weights(decay, window) for window in range(1, len(distances) + 1))
    return np.array([keep * (each @ by_distance[: len(each)]) / divisor for each, divisor in weights])


def sum_rows(distances: Sequence[Packed], keep: Array, rows: slice) -> Array:
    return np.array([packed.rows(rows) @ np.asarray(keep) for packed in distances])


def measure(windows: Windows, cells: Array, runner: Runner) -> tuple[Array, Array]:
    """At each window: the stored and the filled cells, and each row's length in the precision of so many `cells`."""
    runs = _runs(windows.distances)
    parts: list[tuple[list[tuple[int, int]], Array]] = []
    for part in runner.map(partial(measure_rows, windows, cells), runs):
        progress.report(tr("preparing the windows"), len(parts), len(runs))
        parts.append(part)
    return np.sum([found for found, _ in parts], axis=0), np.hstack([lengths for _, lengths in parts])


def measure_rows(windows: Windows, cells: Array, rows: slice) -> tuple[list[tuple[int, int]], Array]:
    found, squares = [], []
    ones = np.ones(windows.factors.shape[2])
    for at, counts in enumerate(_widening(windows.distances, rows, windows.decay)):
        (own, other), (_, divisor) = windows.factors[at], distance_weights(windows.decay, at + 1)
        values = ppmi_matrix.discounted(ppmi_matrix.cells(counts, own[rows], other), counts, divisor, windows.discount)
        counts.data = np.square(values.astype(ppmi_matrix.precision(cells[at]), copy=False), dtype=float)
        found.append((counts.nnz, int(np.count_nonzero(counts.data != 0))))
        squares.append(counts @ ones)
    return found, np.sqrt(squares)


def _widening(distances: Sequence[Packed], rows: slice, decay: Decay) -> Iterator[Matrix]:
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


def positive_cells(
    windows: Windows, cells: int, scratch: Scratch, runner: Runner
) -> tuple[RowBlocks, dict[str, Array]]:
    """The PPMI of the widest window, which stores so many `cells`, without zeros; and the same discounted, as CSR."""
    runs = _runs(windows.distances)
    lengths: list[Array] = []
    for *arrays, filled in runner.map(partial(ppmi_of_rows, windows, ppmi_matrix.precision(cells)), runs):
        progress.report(tr("PPMI"), len(lengths), len(runs))
        for name, values in zip(("ppmi", "discounted", "contexts"), arrays, strict=True):
            scratch.append(name, values)
        lengths.append(filled)
    indptr = scratch.holding(np.r_[0, np.cumsum(np.concatenate(lengths), dtype=np.int64)])
    contexts = scratch.finish("contexts")
    matrix = RowBlocks.over(scratch.finish("ppmi"), contexts, indptr, len(indptr) - 1, cells)
    return matrix, {"data": scratch.finish("discounted"), "indices": contexts, "indptr": indptr}


def ppmi_of_rows(windows: Windows, kind: type, rows: slice) -> tuple[Array, Array, Array, Array]:
    weights, divisor = distance_weights(windows.decay, len(windows.distances))
    counts = weighted_sum((packed.rows(rows) for packed in windows.distances), weights)
    own, other = windows.factors[len(weights) - 1]
    values = ppmi_matrix.cells(counts, own[rows], other)
    kept = np.flatnonzero(values != 0)
    plain: Array = values[kept].astype(kind)
    discounted: Array = ppmi_matrix.discounted(values, counts, divisor, windows.discount)[kept].astype(kind)
    return plain, discounted, counts.indices[kept], np.diff(np.searchsorted(kept, counts.indptr))
