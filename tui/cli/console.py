"""Standard error: warnings, errors and progress."""

import os
import sys
import time
from contextlib import suppress

from rich.cells import cell_len, set_cell_size

from wordkin.corpus.base.escaping import inert
from wordkin.corpus.base.messages import tr

_QUIET_SECONDS = 1.0


class _StatusLine:
    """The last line of the terminal, which rewrites itself until something else is printed.

    It erases with spaces, because the older Windows console prints escape codes as they are.
    """

    def __init__(self) -> None:
        self._width = 0

    def show(self, text: str) -> None:
        self._width = max(self._width, cell_len(text))
        _write("\r" + set_cell_size(text, self._width))

    def clear(self) -> None:
        if self._width:
            _write("\r" + " " * self._width + "\r")
            self._width = 0


STATUS_LINE = _StatusLine()


class Progress:
    """Of one command: on the status line of a terminal, and elsewhere a line every ten seconds if `logged`."""

    def __init__(self, logged: bool) -> None:
        self._logged = logged
        self._due = time.monotonic() + _QUIET_SECONDS
        self._task = ""
        self._began = 0.0
        self._first_share = 0.0

    def __call__(self, task: str, share: float) -> None:
        now = time.monotonic()
        is_new = task != self._task
        if is_new:
            self._task = task
            self._began = now
            self._first_share = share
        if now < self._due and not (is_new and self._logged):
            return
        if sys.stderr.isatty():
            STATUS_LINE.show(self._line(share, now))
            self._due = now + 0.2
        elif self._logged:
            _write(self._line(share, now) + "\n")
            self._due = now + (2 if is_new else 10)

    def _line(self, share: float, now: float) -> str:
        if share <= self._first_share:
            return f"{self._task} {share:.0%}"
        left = (now - self._began) * (1 - share) / (share - self._first_share)
        if left < 100:
            return tr(
                "{task} {share:.0%}, about {seconds:.0f} s left", task=self._task, share=share, seconds=max(1, left)
            )
        return tr("{task} {share:.0%}, about {minutes:.0f} min left", task=self._task, share=share, minutes=left / 60)


def say(message: object) -> None:
    STATUS_LINE.clear()
    _write(f"wordkin: {inert(str(message))}\n")


def _write(text: str) -> None:
    """Work goes on when nobody is reading."""
    with suppress(OSError):
        sys.stderr.write(text)
        sys.stderr.flush()


def terminal_width() -> int | None:
    if not sys.stdout.isatty():
        return None
    return os.get_terminal_size(sys.stdout.fileno()).columns or None
