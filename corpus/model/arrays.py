"""Flat arrays that may be too long to hold: their parts are read, or worked out, when they are asked for."""

import operator
from abc import abstractmethod
from collections.abc import Callable, Iterator
from threading import Lock
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from wordkin.corpus.base import limits, progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import THREADS

Array = NDArray[Any]

KEPT = 256 << 20  # bytes up to which an array is held whole once much of it is needed
STEP = 1 << 21  # values that are gone through at a time
_WORKING_COPIES = 8  # that work on a whole array is taken to make


class LongArray(np.lib.mixins.NDArrayOperatorsMixin):
    """Stands in for an array. Slices, `take` and `gather` read only their parts; anything else needs all of it."""

    places_of: Callable[[int], Array] | None = None  # where a value stands, if that is known without a scan

    def __init__(self, length: int, dtype: np.dtype[Any]) -> None:
        self.size = length
        self.dtype = dtype
        self.shape: tuple[int, ...] = (length,)
        self.nbytes = length * dtype.itemsize
        self.held: Array | None = None
        self._lock = Lock()

    @abstractmethod
    def read(self, starts: Array, stops: Array) -> Array:
        """The values from each start up to its stop, one stretch after another."""

    @abstractmethod
    def pick(self, places: Array) -> Array: ...

    def as_array(self) -> Array:
        return cast(Array, self)

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, key: Any) -> Any:
        if self.held is not None:
            return self.held[key]
        if isinstance(key, slice) and key.step is None and len(self.shape) == 1:
            start, stop, _ = key.indices(self.size)
            return self.read(np.array([start]), np.array([max(start, stop)]))
        if isinstance(key, slice | tuple) or np.asarray(key).dtype.kind not in "iu" or len(self.shape) > 1:
            return self.whole()[key]
        return self.take(key)

    def take(self, places: Any, mode: Any = "raise") -> Any:
        places = np.asarray(places)
        if self.held is not None or (self.nbytes <= KEPT and 1000 * places.size > self.size):
            return self.whole().take(places, mode=mode)
        if mode != "clip" and places.size and not -self.size <= places.min() <= places.max() < self.size:
            raise IndexError(places)
        inside = places.clip(0, self.size - 1) if mode == "clip" else places.astype(np.int64) % self.size
        return self.pick(inside.ravel()).reshape(places.shape)[()]

    def whole(self) -> Array:
        if self.held is None:
            limits.need_memory(_WORKING_COPIES * self.nbytes)
            with self._lock:
                if self.held is None:
                    self.held = self._all()
        return self.held

    def _all(self) -> Array:
        values = np.empty(self.size, self.dtype)

        def fill(start: int) -> None:
            values[start : start + STEP] = self.read(np.array([start]), np.array([min(start + STEP, self.size)]))

        for done, _ in enumerate(THREADS.map(fill, range(0, self.size, STEP))):
            progress.report(tr("reading"), done * STEP, self.size)
        values.flags.writeable = False
        return values.reshape(self.shape)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.whole(), dtype, copy=copy)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        return getattr(ufunc, method)(
            *(each.whole() if isinstance(each, LongArray) else each for each in inputs), **options
        )

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(np.ndarray, name):
            raise AttributeError(name)
        return getattr(self.whole(), name)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.whole())

    def __reduce__(self) -> tuple[Any, ...]:
        """An open file cannot be sent to another process, so the values go."""
        return operator.getitem, (self.whole(), ...)


class Masked(LongArray):
    """Some stretches of another array, one after another, without a copy."""

    def __init__(self, base: Array, starts: Array, stops: Array) -> None:
        self.base = base
        self.starts, self.stops = starts, stops
        self.edges = np.r_[0, np.cumsum(stops - starts)]  # of the stretches, here
        self.renumber: Array | None = None  # what each value of the base is here
        super().__init__(int(self.edges[-1]), base.dtype)

    def read(self, starts: Array, stops: Array) -> Array:
        firsts = np.searchsorted(self.edges, starts, "right") - 1
        counts = np.where(stops > starts, np.searchsorted(self.edges, stops) - firsts, 0)
        stretch = spanned(firsts, counts)
        shift = self.starts[stretch] - self.edges[stretch]
        begins = np.maximum(self.edges[stretch], np.repeat(starts, counts))
        ends = np.minimum(self.edges[stretch + 1], np.repeat(stops, counts))
        return self._renumbered(gather(self.base, begins + shift, ends + shift))

    def pick(self, places: Array) -> Array:
        stretch = np.searchsorted(self.edges, places, "right") - 1
        return self._renumbered(self.base.take(places + self.starts[stretch] - self.edges[stretch]))

    def from_base(self, places: Array) -> Array:
        """Those of the base's rising places that lie in the stretches, which must be in order, as places here."""
        lows, highs = np.searchsorted(places, self.starts), np.searchsorted(places, self.stops)
        return np.asarray(gather(places, lows, highs) + np.repeat(self.edges[:-1] - self.starts, highs - lows))

    def _renumbered(self, values: Array) -> Array:
        return values if self.renumber is None else self.renumber.take(values)


def gather(values: Array, starts: Array, stops: Array) -> Array:
    """The values from each start up to its stop, one stretch after another."""
    if isinstance(values, LongArray):
        return values.read(starts, stops) if values.held is None else gather(values.held, starts, stops)
    if len(starts) == 1:
        return values[starts[0] : stops[0]]
    sizes = stops - starts
    if sizes.sum() > 100 * len(sizes):
        return np.concatenate([values[start:stop] for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)])
    return np.asarray(values).take(spanned(starts, sizes))


def spanned(starts: Array, sizes: Array) -> Array:
    """So many numbers from each start on."""
    numbers = np.repeat(starts + sizes - np.cumsum(sizes), sizes)
    numbers += np.arange(len(numbers))
    return numbers


def hold(*arrays: Array, budget: int = KEPT) -> None:
    """Read some arrays whole now if together they fit the budget, so that no key waits for their parts."""
    if sum(array.nbytes for array in arrays) <= budget:
        for array in arrays:
            np.asarray(array)
