"""Reading many stretches of a file that somebody may overwrite meanwhile.

A mapping is several times as quick as a read for each, but kills the process if the file is cut short under it.
So it is used only while the system keeps writers waiting.
"""

import mmap
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Lock


class Ranges:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._mapped = memoryview(b"")
        self._lock = Lock()

    def read(self, starts: Sequence[int], stops: Sequence[int]) -> bytes:
        """One after another. It is shorter if the file ends too soon."""
        if len(starts) == 1:
            return self.read_one(starts[0], stops[0])
        with self._lock, _without_writers(self._descriptor) as is_safe:
            size = os.fstat(self._descriptor).st_size
            if is_safe and size:
                if size != len(self._mapped):
                    self._mapped = memoryview(mmap.mmap(self._descriptor, size, access=mmap.ACCESS_READ))
                return b"".join(map(self._mapped.__getitem__, map(slice, starts, stops)))
        return b"".join(self.read_one(start, stop) for start, stop in zip(starts, stops, strict=True))

    def read_one(self, start: int, stop: int) -> bytes:
        if sys.platform == "win32":
            with self._lock:
                os.lseek(self._descriptor, start, os.SEEK_SET)
                return os.read(self._descriptor, stop - start)
        else:
            return os.pread(self._descriptor, stop - start, start)


@contextmanager
def _without_writers(descriptor: int) -> Iterator[bool]:
    """Whether a lease was granted, as Linux does for the owner of a local file that nobody is writing."""
    if sys.platform != "linux":
        yield False
    else:
        import fcntl

        try:
            # The holder is told of a waiting writer by a signal. The usual one would end it, and this one is ignored.
            fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except OSError:
            yield False
            return
        try:
            yield True
        finally:
            with suppress(OSError):  # it lapses if the process was stopped for long
                fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_UNLCK)
