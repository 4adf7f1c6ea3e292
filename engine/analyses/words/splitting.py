"""Splitting unit vectors in two, again and again, for as long as the parts point in different directions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.model.corpus import Array

LEAST_SHARE = 0.1
MOST_PARTS = 6
_STARTS = 5
_STEPS = 30


@dataclass(frozen=True)
class Split:
    """The members of `part` that lie beyond a plane become a new part."""

    part: int
    normal: Array
    offset: float
    cosine: float  # of the two centroids
    size: int  # the vectors of both sides


def unit(vectors: Array) -> Array:
    """Each row at length 1, or left at 0."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 1e-12, lengths, 1))


def find_splits(vectors: Array, least: int, is_clear: Callable[[Split], bool], seed: int) -> list[Split]:
    """The splits that are clear enough. Each part has a tenth of the vectors, and `least`."""
    random = np.random.default_rng(seed)
    smallest = max(least, LEAST_SHARE * len(vectors))
    splits: list[Split] = []
    offers = [_halve(vectors, 0, smallest, random)]
    while len(offers) < MOST_PARTS:
        clear = [each for each in offers if each and is_clear(each)]
        if not clear:
            break
        splits.append(min(clear, key=lambda each: each.cosine))
        parts = parts_of(vectors, splits)
        old, new = splits[-1].part, len(splits)
        offers[old] = _halve(vectors[parts == old], old, smallest, random)
        offers.append(_halve(vectors[parts == new], new, smallest, random))
    return splits


def halving_cosine(vectors: Array, least: int, random: np.random.Generator) -> float:
    """That of the first split, or 1 if there is none."""
    split = _halve(vectors, 0, max(least, LEAST_SHARE * len(vectors)), random)
    return split.cosine if split else 1.0


def parts_of(vectors: Array, splits: list[Split]) -> Array:
    """The part of each vector, which need not be one of those that the splits were found on."""
    parts = np.zeros(len(vectors), np.int64)
    for new, split in enumerate(splits, 1):
        parts[(parts == split.part) & (vectors @ split.normal > split.offset)] = new
    return parts


def _halve(vectors: Array, part: int, smallest: float, random: np.random.Generator) -> Split | None:
    """Spherical 2-means. Centring takes off what all the vectors share, which would hide how they differ."""
    if len(vectors) < 2 * smallest:
        return None
    mean = vectors.mean(axis=0)
    centred = unit(vectors - mean)
    _, normal = max((_two_means(centred, random) for _ in range(_STARTS)), key=lambda tried: tried[0])
    offset = float(mean @ normal)
    beyond = vectors @ normal > offset
    if min(np.count_nonzero(beyond), np.count_nonzero(~beyond)) < smallest:
        return None
    cosine = float(unit(vectors[beyond].sum(axis=0)) @ unit(vectors[~beyond].sum(axis=0)))
    return Split(part=part, normal=normal, offset=offset, cosine=cosine, size=len(vectors))


def _two_means(vectors: Array, random: np.random.Generator) -> tuple[float, Array]:
    """The sum of the cosines with the nearer centroid, and the normal of the plane between the two."""
    first, second = vectors[random.choice(len(vectors), 2, replace=False)]
    total, normal, fit = vectors.sum(axis=0), first - second, 0.0
    for _ in range(_STEPS):
        first = (vectors @ normal > 0) @ vectors
        before, fit = fit, float(np.linalg.norm(first) + np.linalg.norm(total - first))
        normal = unit(first) - unit(total - first)
        if fit == before:
            break
    return fit, normal
