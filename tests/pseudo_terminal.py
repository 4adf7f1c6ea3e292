"""Run Wordkin under a real pseudo-terminal, and read its screen through a terminal emulator."""

import os
import queue
import select
import struct
import subprocess
import sys
import threading
import time
from contextlib import suppress

import pyte
import pytest

if sys.platform != "win32":
    import fcntl
    import pty
    import termios

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell, terminal or file system")

WORDKIN = [sys.executable, "-B", "-c", "from wordkin.tui.cli.main import main; main()"]
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
F2, F3, F4, F5, F6 = "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[15~", "\x1b[17~"
QUIT = "\x11"

# Make the terminal the controlling one of a new session, then become the command.
_LOGIN = "import fcntl, os, sys, termios; fcntl.ioctl(1, termios.TIOCSCTTY, 0); os.execvp(sys.argv[1], sys.argv[1:])"


class Terminal:
    def __init__(self, *arguments, size=(80, 24), env=None, command=WORDKIN, stdin=None):
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminal of this kind")
        self.master, self.slave = pty.openpty()
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(*size)
        self._chunks, self._closed = queue.Queue(), False
        plain = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES", "NO_COLOR")}
        self.sent_at = time.perf_counter()
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", _LOGIN, *command, *map(str, arguments)],
            stdin=self.slave if stdin is None else stdin,
            stdout=self.slave,
            stderr=self.slave,
            env={**plain, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **(env or {})},
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def _read(self):
        with suppress(OSError):
            while not self._closed:
                if select.select([self.master], [], [], 0.02)[0]:
                    self._chunks.put((time.perf_counter(), os.read(self.master, 1 << 16)))

    def hang_up(self):
        if not self._closed:
            self._closed = True
            self._reader.join()
            os.close(self.master)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        self.sent_at = time.perf_counter()
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    @property
    def text(self):
        """The screen with runs of spaces folded, so that tests do not depend on column widths."""
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join(" ".join("".join(row[x].data for x in range(self.screen.columns)).split()) for row in rows)

    def _take(self, timeout):
        at, chunk = self._chunks.get(timeout=timeout)
        self.output += chunk
        self.stream.feed(chunk)
        return at

    def wait_for(self, *texts, without="updating", timeout=30):
        """Wait until the screen holds the texts. Returns the seconds from the last key to those bytes."""
        deadline, at = time.monotonic() + timeout, self.sent_at
        while not all(text in (shown := self.text) for text in texts) or (without and without in shown):
            try:
                at = self._take(max(0.01, deadline - time.monotonic()))
            except queue.Empty:
                raise AssertionError(f"{texts} did not appear on:\n{self.text}") from None
        return at - self.sent_at

    def next_output(self, timeout=30):
        """Wait for more bytes. Returns the seconds from the last key to them."""
        return self._take(timeout) - self.sent_at

    def until_quiet(self, seconds=0.4):
        """Read until nothing has come for a while. Returns the bytes that came."""
        before = len(self.output)
        with suppress(queue.Empty):
            while True:
                self._take(seconds)
        return self.output[before:]

    def finish(self, timeout=20):
        status = self.process.wait(timeout)
        self.until_quiet(0.1)
        return status

    @property
    def restored(self):
        """Cooked input, the main screen, a visible cursor, and no mouse reports."""
        flags = termios.tcgetattr(self.slave)[3]
        modes = ((b"?1049h", b"?1049l"), (b"?25l", b"?25h"), (b"?1000h", b"?1000l"), (b"?1003h", b"?1003l"))
        undone = all(self.output.rfind(on) < self.output.rfind(off) for on, off in modes)
        return undone and bool(flags & termios.ECHO and flags & termios.ICANON)
