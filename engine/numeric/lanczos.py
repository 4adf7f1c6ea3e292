"""The largest singular values of a big sparse matrix, by block Lanczos on MᵀM.

Multiplying a block of vectors costs far less than multiplying them one by one, as PROPACK does, and
unlike a randomised SVD every product is kept in the basis.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import THREADS, same_threads
from wordkin.corpus.model.corpus import Array

T = TypeVar("T")

WIDTH = 16  # vectors a step
_PART = 3600  # rows. OpenBLAS multiplies so few by a block without copying them first, which is twice as quick


@same_threads()
def top_singular(gram: Callable[[Array], Array], size: int, dims: int, exact: bool) -> tuple[Array, Array]:
    """The singular values, largest first, and the right singular vectors as columns, given the product with MᵀM.

    Stops when a step changes no value by more than rounding or, unless `exact`, by more than 0.2%.
    """
    kind = np.float64 if exact else np.float32
    tolerance = 1e-13 if exact else 2e-3
    spare = 1600 if exact else 400  # vectors that the basis may take beyond four for each dimension

    random = np.random.default_rng(0)
    most = min(size, 4 * dims + spare) // WIDTH * WIDTH
    basis = np.empty((most // WIDTH, size, WIDTH), kind)  # blocks that are never reached take no memory
    projected = np.zeros((most, most))  # basis · MᵀM · basisᵀ, upper triangle
    fresh = gram(random.standard_normal((size, WIDTH)).astype(kind))
    values = np.zeros(dims)
    scale = 0.0
    for step in range(len(basis)):
        used = (step + 1) * WIDTH
        progress.report(tr("SVD"), used, max(2.5 * dims + 6 * WIDTH, used + WIDTH))
        _extend(basis[: step + 1], fresh, scale, random)
        fresh = gram(basis[step])
        # In exact arithmetic the product overlaps only the last two blocks of the basis.
        overlap = _take_out(fresh, basis[max(0, step - 1) : step + 1]).reshape(-1, WIDTH)
        projected[used - len(overlap) : used, used - WIDTH : used] = overlap
        scale = max(scale, float(np.abs(overlap).max()))
        if used >= 2 * dims:
            squares = np.linalg.eigvalsh(projected[:used, :used], "U")[::-1][:dims]
            before, values = values, np.sqrt(np.maximum(squares, 0))
            if np.all(np.abs(values - before) <= tolerance * np.maximum(values, values[0] / 100)):
                break
    squares, rotation = np.linalg.eigh(projected[:used, :used], "U")
    kept = rotation[:, ::-1][:, :dims].astype(kind)
    vectors = np.concatenate(_by_parts(size, lambda part: np.hstack(list(basis[: step + 1, part])) @ kept))
    return np.sqrt(np.maximum(squares[::-1][:dims], 0)), vectors


def _extend(basis: Array, block: Array, scale: float, random: np.random.Generator) -> None:
    """Fill the basis's last block with orthonormal columns, orthogonal to the rest. A dry direction is drawn anew."""
    epsilon = np.finfo(block.dtype).eps
    while True:
        _take_out(block, basis[:-1])
        squares, directions = np.linalg.eigh(sum(_by_parts(len(block), partial(_products, block))))
        dry = squares <= max((100 * epsilon * scale) ** 2, 1e-13 * squares[-1])
        _by_parts(len(block), partial(_turn, block, directions / np.sqrt(np.where(dry, 1, squares)), basis[-1]))
        block = basis[-1]
        # Dividing by a small length magnifies what is left of the basis, so go round again.
        if not dry.any() and squares[0] > 1e-4 * max(squares[-1], scale**2 / 100):
            return
        block[:, dry] = random.standard_normal((len(block), dry.sum())) / np.sqrt(len(block))
        scale = 1.0


def _take_out(block: Array, basis: Array) -> Array:
    """Subtract from the columns what they have of each block of the basis, and return how much that was."""
    overlap: Array = np.sum(_by_parts(len(block), lambda part: basis[:, part].mT @ block[part]), axis=0)

    def subtract(part: slice) -> None:
        block[part] -= (basis[:, part] @ overlap).sum(axis=0)

    _by_parts(len(block), subtract)
    return overlap


def _products(block: Array, part: slice) -> Array:
    precise = block[part].astype(float)
    return np.asarray(precise.T @ precise)


def _turn(block: Array, turning: Array, into: Array, part: slice) -> None:
    into[part] = block[part] @ turning


def _by_parts(size: int, work: Callable[[slice], T]) -> list[T]:
    """Of the vectors' length, on all cores. The parts do not depend on the machine, so nor does the rounding."""
    return list(THREADS.map(work, (slice(start, start + _PART) for start in range(0, size, _PART))))
