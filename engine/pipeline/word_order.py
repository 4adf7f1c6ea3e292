"""Word order: two more blocks of columns, for the contexts just left and just right of a word.

Each block is the ordinary matrix under other settings, so whatever explains a cell explains these too.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas.cooccurrence import Side
from wordkin.engine.numeric.ranking import Lazy
from wordkin.engine.numeric.sparse import Matrix, by_blocks, rows_of, stack, with_values
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.workbench import Workbench

SIDES: tuple[Side, ...] = ("left", "right")
_NAMES = {"left": N_("left"), "right": N_("right")}
_NEARBY: dict[str, Any] = {
    "word_order": 0.0,
    "window": 2,
    "decay": "linear",
    "smoothing": 0.75,
    "shift": 1.0,
    "subsample": 0.0,
    "add_k": 0.0,
}


@dataclass(frozen=True)
class Block:
    """A column for each word, as `bench` counts and weighs it, times `weight`."""

    bench: Workbench
    weight: float = 1.0
    side: Side | None = None  # None for the block of the ordinary window
    start: int = 0  # its first column

    def label(self, word: str) -> str:
        """Programs read it in exported matrices, so it is not translated."""
        return f"{self.side}: {word}" if self.side else word


def for_people(label: str) -> str:
    """The label of a context, in the language of the interface."""
    side, colon, word = label.partition(": ")
    return f"{tr(_NAMES[side])}: {word}" if colon and side in _NAMES else label


def has_word_order(bench: Workbench) -> bool:
    """A table of counts has no order."""
    return bench.settings.word_order > 0 and bench.corpus.table is None


_BLOCKS: WeakKeyDictionary[Workbench, list[Block]] = WeakKeyDictionary()


def blocks(bench: Workbench) -> list[Block]:
    if not has_word_order(bench):
        return [Block(bench)]
    if bench not in _BLOCKS:  # every label and cell on screen asks for them
        _BLOCKS[bench] = _three_blocks(bench)
    return _BLOCKS[bench]


def _three_blocks(bench: Workbench) -> list[Block]:
    weight, size = bench.settings.word_order, context_size(bench)
    sided = (Block(bench.using(side=side, **_NEARBY), weight, side, i * size) for i, side in enumerate(SIDES, 1))
    return [Block(bench.using(word_order=0.0)), *sided]


def block_of(bench: Workbench, column: int) -> tuple[Block, int]:
    """The block of a column, and the column within it, which is the row of its word."""
    block = next(each for each in reversed(blocks(bench)) if each.start <= column)
    return block, column - block.start


def context_labels(bench: Workbench) -> Sequence[str]:
    words, size, parts = vocabulary(bench).words, context_size(bench), blocks(bench)
    return Lazy(size * len(parts), lambda column: parts[column // size].label(words[column % size]))


def in_each_block(bench: Workbench, rows: Array) -> Array:
    """The columns of some words, block after block."""
    return np.concatenate([rows + block.start for block in blocks(bench)])


def joined_row(bench: Workbench, row_in: Callable[[Workbench], Array]) -> Array:
    return np.concatenate([block.weight * row_in(block.bench) for block in blocks(bench)])


def joined_matrix(parts: Sequence[tuple[float, Matrix]]) -> Matrix:
    """Matrices side by side, each times its weight."""
    from scipy.sparse import hstack

    first = parts[0][1]
    kind = np.float32 if first.dtype == np.float32 else np.float64

    def join(rows: slice, _: Matrix) -> Matrix:
        cut = ((weight, rows_of(matrix, rows)) for weight, matrix in parts)
        joined: Matrix = hstack([with_values(each, (each.data * weight).astype(kind)) for weight, each in cut], "csr")
        return joined

    shape = first.shape[0], first.shape[1] * len(parts)
    return stack(by_blocks(first, join), shape, sum(matrix.nnz for _, matrix in parts), kind)
