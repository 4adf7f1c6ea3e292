"""Where shard functions run: on this machine's threads, unless a cluster has taken over."""

import operator
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from typing import Any, Protocol, TypeVar

from numpy.typing import NDArray

T = TypeVar("T")
R = TypeVar("R")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

_one_core = ContextVar("one_core", default=False)
_kept_pool: ContextVar[ThreadPoolExecutor | None] = ContextVar("kept_pool", default=None)


class Runner(Protocol):
    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """The results in order, with only a few in memory at a time."""

    def share(self, array: NDArray[Any]) -> NDArray[Any]:
        """The same values, in a form that costs nothing to hand to many tasks."""


def submit_ahead(submit: Callable[[T], R], items: Iterable[T], ahead: int) -> Iterator[R]:
    """The futures in order, each handed over once `ahead` later items have been submitted."""
    running: deque[R] = deque()
    for item in items:
        running.append(submit(item))
        if len(running) > ahead:
            yield running.popleft()
    while running:
        yield running.popleft()


def sum_in_pairs(items: Iterable[T], add: Callable[[T, T], T] = operator.add) -> T:
    """Add equal-sized partial sums, so that sparse matrices are merged in n log n, not n²."""
    stack: list[T] = []
    for count, item in enumerate(items, 1):
        stack.append(item)
        while count % 2 == 0:
            count //= 2
            last = stack.pop()
            stack[-1] = add(stack[-1], last)
    while len(stack) > 1:
        last = stack.pop()
        stack[-1] = add(stack[-1], last)
    return stack[0]


@contextmanager
def on_one_core() -> Iterator[None]:
    """For work that nobody waits for: it leaves the other cores free, and has nothing under way when it is stopped."""
    token = _one_core.set(True)
    try:
        yield
    finally:
        _one_core.reset(token)


@contextmanager
def same_threads() -> Iterator[None]:
    """For many short maps in a row, since starting threads for each takes a millisecond."""
    pool = ThreadPoolExecutor(CORES)
    token = _kept_pool.set(pool)
    try:
        yield
    finally:
        _kept_pool.reset(token)
        pool.shutdown(wait=False, cancel_futures=True)


class Threads:
    """NumPy and SciPy release the GIL, so threads use all cores without copying data."""

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        rest = iter(items)
        first = list(islice(rest, 2))
        if len(first) < 2 or _one_core.get():
            yield from map(function, chain(first, rest))
            return
        # A pool for each call: quick work never queues behind slow work of another thread.
        kept = _kept_pool.get()
        pool = kept or ThreadPoolExecutor(CORES)
        try:
            futures = submit_ahead(lambda item: pool.submit(function, item), chain(first, rest), 2 * CORES)
            yield from map(Future.result, futures)
        finally:
            if not kept:
                pool.shutdown(wait=False, cancel_futures=True)

    def share(self, array: NDArray[Any]) -> NDArray[Any]:
        return array


THREADS = Threads()
