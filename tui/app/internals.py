"""Every use of Textual's private names. Check this file when the bound on Textual is raised."""

import codecs
import re
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any, cast

from rich.console import Console, RenderableType
from rich.traceback import Traceback
from textual._compositor import CompositorUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.events import Event, Key, Paste
from textual.message import Message
from textual.screen import Screen

from wordkin.corpus.base.errors import InputError
from wordkin.tui.app.style_codes import shorten

PASTE_SILENCE = 2.0  # seconds after which a paste has lost its end marker
_ASKS_FOR_KITTY_KEYS = re.compile(r"\x1b\[>\d+u")
_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
_ENDS_A_PASTE = ("", "\x11", "\x03")  # the end of input, and ctrl+q or ctrl+c on its own


class _ShortUpdate(CompositorUpdate):
    def __init__(self, update: CompositorUpdate) -> None:
        self._update = update

    def render_segments(self, console: Console) -> str:
        return shorten(self._update.render_segments(console))


def without_kitty_keys(driver: Any) -> type[Driver]:
    """Textual's Windows driver asks for the kitty keyboard protocol even when its parser drops those codes."""

    def write(self: Driver, data: str) -> None:
        if not _ASKS_FOR_KITTY_KEYS.fullmatch(data):
            driver.write(self, data)

    return type(driver.__name__, (driver,), {"write": write})


class DiscreetApp(App[InputError | None]):
    """An app that sends few style codes, and whose crash report holds no local variables: those hold users' text."""

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if isinstance(renderable, CompositorUpdate):
            renderable = cast(RenderableType, _ShortUpdate(renderable))
        super()._display(screen, renderable)

    def get_driver_class(self) -> type[Driver]:
        return without_kitty_keys(super().get_driver_class())

    def crash(self, error: Exception) -> None:
        """Give the terminal back and report a fault. Call it while the error is being handled."""
        self._handle_exception(error)

    def _fatal_error(self) -> None:
        self._exit_renderables.append(Traceback(show_locals=False))
        self._close_messages_no_wait()


class WholePasteParser(XTermParser):
    """Collects pastes itself. Textual's runs an escape code in a paste as keys, and waits for ever for the end."""

    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        self._paste: list[str] | None = None
        self._tail = ""  # of what came before, since a marker may be split between two reads
        self._heard_at = 0.0

    def feed(self, data: str) -> Iterator[Message]:
        self._heard_at = time.monotonic()
        if data in _ENDS_A_PASTE:
            yield from self._end_paste()
        if not data:
            yield from super().feed(data)
        while data:
            marker = _PASTE_START if self._paste is None else _PASTE_END
            before, found, data = (self._tail + data).partition(marker)
            fresh = (before + found)[len(self._tail) :]
            self._tail = "" if found else before[1 - len(marker) :]
            if self._paste is not None:
                self._paste.append(fresh)
                if found:
                    yield from self._end_paste()
            elif found:
                # Textual's parser may have read part of the marker, so it is given an empty paste.
                yield from (each for each in super().feed(fresh + _PASTE_END) if not isinstance(each, Paste))
                self._paste = []
            else:
                yield from super().feed(fresh)

    def tick(self) -> Iterator[Message]:
        if time.monotonic() > self._heard_at + PASTE_SILENCE:
            yield from self._end_paste()
        yield from super().tick()

    def _end_paste(self) -> Iterator[Message]:
        if self._paste is not None:
            text = "".join(self._paste).removesuffix(_PASTE_END)
            self._paste = None
            self._tail = ""
            yield Paste(text)


class Keys(Event):
    """Keys that arrived together."""

    def __init__(self, keys: list[Key]) -> None:
        super().__init__()
        self.keys = keys


class PacketParser(WholePasteParser):
    """Keeps the keys of one read together. Handed over one by one, each would get a view and a paint."""

    def feed(self, data: str) -> Iterator[Message]:
        for is_key, run in groupby(super().feed(data), lambda message: isinstance(message, Key)):
            messages = list(run)
            yield from [Keys(cast(list[Key], messages))] if is_key else messages


def repair_input(encoding: str) -> None:
    """Give the driver our parser, and the terminal's encoding: it reads strict UTF-8, whatever the locale."""
    if sys.platform == "win32":
        from textual.drivers import win32 as reader
    else:
        from textual.drivers import linux_driver as reader

        vars(reader)["getincrementaldecoder"] = lambda _: partial(codecs.getincrementaldecoder(encoding), "replace")
    vars(reader)["XTermParser"] = PacketParser
