"""Stretches of flat arrays, whether those are in memory or in a file."""

from abc import abstractmethod
from collections import ChainMap
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray


class OnDisk(Mapping[str, NDArray[Any]]):
    """Arrays that take memory only once they are asked for whole."""

    @abstractmethod
    def check(self, *keys: str) -> None:
        """Compare the checksums now, side by side, which the first use of each would do."""

    @abstractmethod
    def runs(self, key: str, starts: NDArray[Any], stops: NDArray[Any]) -> NDArray[Any]: ...


def runs(arrays: Mapping[str, NDArray[Any]], key: str, starts: NDArray[Any], stops: NDArray[Any]) -> NDArray[Any]:
    """The values of one array from each start up to its stop, one stretch after another."""
    while isinstance(arrays, ChainMap):
        arrays = next(each for each in arrays.maps if key in each)
    return arrays.runs(key, starts, stops) if isinstance(arrays, OnDisk) else gather(arrays[key], starts, stops)


def gather(values: NDArray[Any], starts: NDArray[Any], stops: NDArray[Any]) -> NDArray[Any]:
    if len(starts) == 1:
        return values[starts[0] : stops[0]]
    sizes = stops - starts
    at = np.repeat(stops - np.cumsum(sizes), sizes)
    at += np.arange(len(at))
    return values.take(at)
