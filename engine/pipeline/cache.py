"""A cache bounded by bytes, which several threads can share."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from threading import Event, Lock
from typing import Any, TypeVar

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr

T = TypeVar("T")


class _Running:
    """Work that other threads may wait for, and how far it is."""

    def __init__(self) -> None:
        self.finished = Event()
        self.progress: tuple[str, float] | None = None

    def hear(self, task: str, share: float) -> None:
        self.progress = task, share

    def wait(self) -> None:
        while not self.finished.wait(0.05):
            task, share = self.progress or (tr("finishing work already begun"), 0)
            progress.report(task, share, 1)


class Cache:
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.size = 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._running: dict[Hashable, _Running] = {}
        self._lock = Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The value for a key. If another thread is computing it, wait for that instead."""
        while True:
            with self._lock:
                if key in self._entries:
                    self._entries.move_to_end(key)
                    found: T = self._entries[key][0]
                    return found
                running = self._running.get(key)
                if running is None:
                    running = self._running[key] = _Running()
                    break
            running.wait()
        try:
            with progress.overhearing(running.hear):
                value = compute()
            self._keep(key, value)
            return value
        finally:
            with self._lock:
                del self._running[key]
            running.finished.set()

    def _keep(self, key: Hashable, value: Any) -> None:
        size = 200 + size_of(value)
        with self._lock:
            self._entries[key] = (value, size)
            self.size += size
            # Small entries stay until they add up, since they free nothing.
            limit = max(self.budget, size * 3 // 2)
            self._evict(limit, smallest=self.budget // 100, spare=key)
            self._evict(limit, smallest=0, spare=key)

    def _evict(self, limit: int, smallest: int, spare: Hashable) -> None:
        """Drop entries of at least `smallest` bytes, the least recently used first, to get within the limit."""
        if self.size <= limit:
            return
        for key, (_, size) in list(self._entries.items()):
            if self.size > limit and size >= smallest and key != spare:
                del self._entries[key]
                self.size -= size


def size_of(value: Any) -> int:
    """The bytes that a value holds in memory. The read-only arrays of an index belong to the corpus."""
    if isinstance(value, np.ndarray):
        return value.nbytes if value.flags.writeable else 0
    if hasattr(value, "indptr"):  # a sparse matrix
        return sum(map(size_of, (value.data, value.indices, value.indptr)))
    if is_dataclass(value):
        return sum(size_of(getattr(value, each.name)) for each in fields(value) if not each.metadata.get("shared"))
    if isinstance(value, tuple | dict):
        return sum(map(size_of, value.values() if isinstance(value, dict) else value))
    return 8 * len(value) if isinstance(value, list) else 0


@dataclass(frozen=True)
class By:
    """What is read for each value of a setting."""

    setting: str
    reads: Mapping[str, tuple[Any, ...]]


class Dependencies:
    """What a result is cached under: settings by name, stages, a `By`, or a mapping by the first argument."""

    def __init__(self, *reads: Any) -> None:
        self._reads = [each if isinstance(each, By) else getattr(each, "reads", each) for each in reads]
        self._branches: bool = any(
            isinstance(each, Mapping) or getattr(each, "_branches", False) for each in self._reads
        )
        self._known: dict[Hashable, list[tuple[dict[str, Any], tuple[str, ...]]]] = {}

    def names(self, settings: object, args: tuple[Any, ...] = ()) -> tuple[str, ...]:
        """Every key asks for them, so they are kept with the values that decided them."""
        known = self._known.setdefault(args[0] if self._branches else None, [])
        for deciding, names in known:
            if all(getattr(settings, name) == value for name, value in deciding.items()):
                return names
        deciding = {}
        names = tuple(sorted(set(self._walk(settings, args, deciding))))
        known.append((deciding, names))
        return names

    def _walk(self, settings: object, args: tuple[Any, ...], deciding: dict[str, Any]) -> Iterator[str]:
        for read in self._reads:
            if isinstance(read, By):
                deciding[read.setting] = getattr(settings, read.setting)
                read = Dependencies(read.setting, *read.reads[deciding[read.setting]])
            elif isinstance(read, Mapping):
                read = Dependencies(*read[args[0]])
            yield from read._walk(settings, args, deciding) if isinstance(read, Dependencies) else [read]
