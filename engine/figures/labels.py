"""Places for the labels of points, such that none covers another label or a point."""

import math
from collections.abc import Sequence

import numpy as np

from wordkin.corpus.model.corpus import Array

NEAR = 4.0  # from a point to a label beside it. All lengths are in printer's points
_DOT = 2.5
_ANGLES = np.radians([0, 180, 90, 270, 45, 135, 315, 225, 22, 158, 338, 202, 68, 112, 292, 248])


def place(points: Array, sizes: Sequence[tuple[float, float]], room: tuple[float, float]) -> list[Array | None]:
    """The centre of each label: the nearest free place within the room, or None if there is none."""
    distances = np.repeat(np.arange(NEAR, math.hypot(*room) / 2, 5), len(_ANGLES))[:, None]
    directions = np.resize(np.c_[np.cos(_ANGLES), np.sin(_ANGLES)], (len(distances), 2))
    to_edge = directions / np.abs(directions).max(axis=1, keepdims=True)
    centres = points
    halves = np.full(points.shape, _DOT)
    placed: list[Array | None] = []
    for point, size in zip(points, sizes, strict=True):
        half = np.array(size) / 2 + 0.7
        tried = point + distances * directions + half * to_edge
        inside = ((tried >= half) & (tried + half <= room)).all(axis=1)
        covers = (np.abs(tried[:, None] - centres) < half + halves).all(axis=2).any(axis=1)
        free = tried[inside & ~covers]
        placed.append(free[0] if len(free) else None)
        if len(free):
            centres = np.vstack([centres, free[0]])
            halves = np.vstack([halves, half])
    return placed
