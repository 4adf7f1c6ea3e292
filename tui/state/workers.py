"""Background work. Only the newest request of a worker is ever started."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr

T = TypeVar("T")
Post = Callable[[Callable[[], None]], None]  # runs a function on the interface's thread


class SupersededError(Exception):
    """Raised inside work whose result nobody wants any more."""


@dataclass(frozen=True, eq=False)
class Job:
    work: Callable[[], Any]
    done: Callable[[Any], None]
    useful: Callable[[], bool] | None


class Worker:
    """One daemon thread with a one-slot mailbox. Textual's thread workers would hold up quitting.

    The newest job holds the worker's ticket, and only the holder's result is delivered.
    """

    def __init__(self, post: Post, changed: Callable[[], None]) -> None:
        self.progress: tuple[str, float] | None = None
        self.jobs = 0  # submitted, and neither dropped nor ended
        self._post = post
        self._changed = changed
        self._ticket: Job | None = None
        self._waiting: Job | None = None
        self._running = False
        self._lock = threading.Lock()

    @property
    def awaited(self) -> bool:
        """A result is on its way. Cancelled work may still be running when this is false."""
        return self._ticket is not None

    def submit(
        self, work: Callable[[], T], done: Callable[[T | InputError], None], useful: Callable[[], bool] | None = None
    ) -> None:
        """`done` gets the result, or the InputError that took its place.

        Work is stopped when it reports progress without the ticket. If `useful` is given, that decides instead.
        """
        with self._lock:
            if self._waiting is None:
                self.jobs += 1
            self._waiting = self._ticket = Job(work, done, useful)
            if not self._running:
                self._running = True
                threading.Thread(target=self._serve, daemon=True).start()

    def cancel(self) -> None:
        self._ticket = None

    def _serve(self) -> None:
        while True:
            with self._lock:
                job = self._waiting
                self._waiting = None
                if job is None:
                    self._running = False
                    return
            self._run(job)

    def _run(self, job: Job) -> None:
        due = time.monotonic() + 0.15

        def listen(task: str, share: float) -> None:
            nonlocal due
            wanted = job.useful() if job.useful else self._ticket is job
            if not wanted:
                raise SupersededError
            if time.monotonic() >= due:
                self.progress = task, share
                due = time.monotonic() + 0.1
                self._post(self._changed)

        outcome: Any
        try:
            with progress.listening(listen):
                outcome = job.work()
        except MemoryError:
            outcome = InputError(tr("Out of memory. Lower max words or the window, or build an index."))
        except Exception as error:
            outcome = error
        self.progress = None
        self._post(partial(self._deliver, job, outcome))

    def _deliver(self, job: Job, outcome: Any) -> None:
        with self._lock:
            self.jobs -= 1
        if self._ticket is job:
            self._ticket = None
            if not isinstance(outcome, SupersededError):
                job.done(expected(outcome) if isinstance(outcome, Exception) else outcome)
        self._changed()


class Later:
    """The newest value of something slow that drawing needs, such as the detail line."""

    PATIENCE = 0.01  # seconds; a value that is ready by then appears in the same frame

    def __init__(self, post: Post, changed: Callable[[], None]) -> None:
        self.worker = Worker(post, self._repaint)
        self._changed = changed
        self._key: object = None
        self._box: list[Any] = []
        self._missed = False  # the screen was drawn without the value

    def _repaint(self) -> None:
        if self._missed:
            self._changed()

    def get(self, key: object, work: Callable[[], Any]) -> Any:
        """The value for a key, or None while it is being computed."""
        if key != self._key:
            box: list[Any] = []
            ready = threading.Event()
            self._key = key
            self._box = box

            def fill() -> None:
                box.append(work())
                ready.set()

            def done(error: InputError | None) -> None:
                if error:
                    box.append(error)

            self.worker.submit(fill, done)
            ready.wait(self.PATIENCE)
        self._missed = not self._box
        return None if self._missed else self._box[0]


def expected(error: Exception) -> InputError:
    """An error that is the user's to mend. Any other is a fault, and must not pass for a message."""
    if isinstance(error, InputError):
        return error
    raise error
