"""Run the shard functions on a Dask cluster. Dask schedules them, and repeats what a lost worker held."""

import logging
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar

from numpy.typing import NDArray

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.parallel import submit_ahead
from wordkin.corpus.base.process import quiet
from wordkin.corpus.base.scratch import Scratch, forget_maps

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 3
WORKER_SECONDS = 30


class Cluster:
    def __init__(self, client: Any, scratch: Scratch) -> None:
        self.client = client
        self.scratch = scratch

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        return (future.result() for future in self._finished(function, items))

    def share(self, array: NDArray[Any]) -> NDArray[Any]:
        return self.scratch.holding(array)

    def _finished(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[Any]:
        ahead = 2 * max(1, sum(self.client.nthreads().values()))
        # The shard travels inside its task: scattered data would be lost with a worker.
        futures = submit_ahead(lambda item: self.client.submit(function, item, pure=False), items, ahead)
        return map(self._wait, futures)

    def _wait(self, future: Any) -> Any:
        from distributed import wait

        seen = time.monotonic()
        while True:
            try:
                wait(future, timeout=1)
                return future
            except TimeoutError:
                if self.client.nthreads():
                    seen = time.monotonic()
                elif time.monotonic() - seen > WORKER_SECONDS:
                    message = N_("The cluster has had no worker for {seconds} s. Start one with: dask worker ADDRESS")
                    raise InputError(tr(message, seconds=WORKER_SECONDS)) from None


@contextmanager
def connect(address: str, scratch: Scratch) -> Iterator[Cluster]:
    if find_spec("distributed") is None:
        raise InputError(tr("--scheduler needs the cluster extra: pip install '.[cluster]' in Wordkin's folder"))
    import_module("distributed")  # which sets the level of its logger
    with quiet("distributed", logging.CRITICAL):  # a lost scheduler is reported in one line
        yield from _connected(address, scratch)


def _connected(address: str, scratch: Scratch) -> Iterator[Cluster]:
    from concurrent.futures import CancelledError

    from distributed import Client, KilledWorker
    from distributed.comm.core import CommClosedError

    try:
        client = Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError, TimeoutError):
        raise InputError(
            tr("No Dask scheduler answers at {address}. Start one with: dask scheduler", address=address)
        ) from None
    try:
        with client, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            if not all(client.run(_has_wordkin()).values()):
                raise InputError(tr("A worker cannot import Wordkin. Install the same version on every worker"))
            yield Cluster(client, scratch)
            client.run(forget_maps)
    except KilledWorker:
        raise InputError(tr("Workers keep dying on one shard. Give them more memory with --memory-limit")) from None
    except (CancelledError, CommClosedError):
        raise InputError(tr("The connection to the scheduler at {address} was lost", address=address)) from None


def _has_wordkin() -> Callable[[], bool]:
    """A lambda is sent by value, so it runs even on a worker that lacks this module."""
    return lambda: find_spec("wordkin") is not None
