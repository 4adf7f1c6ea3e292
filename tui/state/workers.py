"""Background work. Only the newest request of a worker is ever started."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError

Post = Callable[[Callable[[], None]], None]  # runs a function on the interface's thread


class SupersededError(Exception):
    """Raised inside work whose result nobody wants any more."""


@dataclass(frozen=True)
class Job:
    work: Callable[[], Any]
    done: Callable[[Any], None]  # gets the result, or the error that took its place
    wanted: Callable[[], bool] = lambda: True  # asked whenever the work reports progress


class Worker:
    """One daemon thread with a one-slot mailbox. Textual's thread workers would hold up quitting."""

    def __init__(self, post: Post, changed: Callable[[], None]) -> None:
        self.progress: tuple[str, float] | None = None
        self.jobs = 0  # submitted, and neither dropped nor delivered
        self._post, self._changed = post, changed
        self._waiting: Job | None = None
        self._running = False
        self._lock = threading.Lock()

    def submit(self, job: Job) -> None:
        with self._lock:
            self.jobs += self._waiting is None
            self._waiting = job
            if not self._running:
                self._running = True
                threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self) -> None:
        while True:
            with self._lock:
                job, self._waiting = self._waiting, None
                if job is None:
                    self._running = False
                    return
            self._run(job)

    def _run(self, job: Job) -> None:
        due = time.monotonic() + 0.15

        def listen(task: str, share: float) -> None:
            nonlocal due
            if not job.wanted():
                raise SupersededError
            if time.monotonic() >= due:
                self.progress, due = (task, share), time.monotonic() + 0.1
                self._post(self._changed)

        def deliver() -> None:
            with self._lock:
                self.jobs -= 1
            if not isinstance(outcome, SupersededError):
                job.done(outcome)

        outcome: Any
        try:
            with progress.listening(listen):
                outcome = job.work()
        except MemoryError:
            outcome = InputError("Out of memory. Lower max words or the window, or build an index.")
        except Exception as error:
            outcome = error
        self.progress = None
        self._post(deliver)


class Later:
    """The newest value of something slow that drawing needs, such as the detail line."""

    PATIENCE = 0.01  # seconds; a value that is ready by then appears in the same frame

    def __init__(self, worker: Worker, changed: Callable[[], None]) -> None:
        self._worker, self._changed = worker, changed
        self._key: object = None
        self._box: list[Any] = []

    def get(self, key: object, work: Callable[[], Any]) -> Any:
        """The value for a key, or None while it is being computed."""
        if key != self._key:
            box: list[Any] = []
            self._key, self._box, ready = key, box, threading.Event()

            def fill() -> None:
                box.append(work())
                ready.set()

            def done(outcome: Any) -> None:
                if isinstance(outcome, Exception):
                    box.append(expected(outcome))
                self._changed()

            self._worker.submit(Job(fill, done, lambda: self._box is box))
            ready.wait(self.PATIENCE)
        return self._box[0] if self._box else None


def expected(error: Exception) -> InputError:
    """An error that is the user's to mend. Any other is a fault, and must not pass for a message."""
    if isinstance(error, InputError):
        return error
    raise error
