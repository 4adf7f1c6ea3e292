"""How long work says where it is. A listener may raise to stop the work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(task: str, done: float, total: float) -> None:
    listener = _listener.get()
    if listener:
        listener(task, min(1.0, done / total) if total else 1.0)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send this thread's progress, as a task and its finished share, to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def overhearing(other: Listener) -> Iterator[None]:
    """As `listening`, beside whoever listens already."""
    first = _listener.get()

    def both(task: str, share: float) -> None:
        other(task, share)
        if first:
            first(task, share)

    with listening(both):
        yield
