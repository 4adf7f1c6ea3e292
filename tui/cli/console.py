"""Standard error: warnings, errors and progress."""

import os
import sys
import time
from contextlib import suppress

from wordkin.corpus.base.escaping import inert

_QUIET_SECONDS = 1.0


class Progress:
    """One line that rewrites itself on a terminal. Elsewhere, a line every ten seconds if `logged`."""

    def __init__(self) -> None:
        self.logged = False
        self._due = time.monotonic() + _QUIET_SECONDS
        self._task = ("", 0.0, 0.0)  # its name, and the time and share at which it was first seen
        self._showing = False

    def __call__(self, task: str, share: float) -> None:
        now, terminal = time.monotonic(), sys.stderr.isatty()
        changed = task != self._task[0]
        if changed:
            self._task = task, now, share
        _, began, first = self._task
        if not (terminal or self.logged) or (now < self._due and not (changed and self.logged)):
            return
        left = f", about {duration((now - began) * (1 - share) / (share - first))} left" if share > first else ""
        line = f"{task} {share:.0%}{left}"
        _write(f"\r{line}\x1b[K" if terminal else f"{line}\n")
        self._due, self._showing = now + (0.2 if terminal else 2 if changed else 10), terminal

    def clear(self) -> None:
        if self._showing:
            _write("\r\x1b[K")
            self._showing = False


PROGRESS = Progress()


def duration(seconds: float) -> str:
    return f"{max(1, seconds):.0f} s" if seconds < 100 else f"{seconds / 60:.0f} min"


def say(message: object) -> None:
    PROGRESS.clear()
    _write(f"wordkin: {inert(str(message))}\n")


def _write(text: str) -> None:
    """Work goes on when nobody is reading."""
    with suppress(OSError):
        sys.stderr.write(text)
        sys.stderr.flush()


def terminal_width() -> int | None:
    return (os.get_terminal_size(sys.stdout.fileno()).columns or None) if sys.stdout.isatty() else None
