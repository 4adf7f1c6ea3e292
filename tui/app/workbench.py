"""The Textual app: it lays the parts out, hands every key and click to the keyboard, and paints what changed."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.tui.actions.open import offer_edits
from wordkin.tui.app import mouse
from wordkin.tui.app.clipboard import copy_locally
from wordkin.tui.app.footer import draw_footer
from wordkin.tui.app.frame import Frame
from wordkin.tui.app.header import QUERY_LINE, Header
from wordkin.tui.app.internals import DiscreetApp, Keys
from wordkin.tui.app.keyboard import Keyboard
from wordkin.tui.common.opening import Opening
from wordkin.tui.state.choices import parse_choices
from wordkin.tui.state.opened import State, open_state
from wordkin.tui.state.ui import Ui
from wordkin.tui.widgets.buttons import Press
from wordkin.tui.widgets.canvas import Canvas
from wordkin.tui.widgets.editor import LONGEST
from wordkin.tui.widgets.style import Line, wrap

LEAST_WIDTH = 60
LEAST_HEIGHT = 16
GRACE = 0.03  # seconds; a view that arrives by then is painted once, and never as stale


class Wordkin(DiscreetApp):
    CSS_PATH = "workbench.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self,
        opening: Opening,
        tab: str = "cooccurrence",
        query: str | None = None,
        ascii: bool = False,
        views: Sequence[str] = (),
    ) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        name = ", ".join(opening.sources) or opening.example
        self.ui = Ui(self._post, self._changed, leave=self.exit, copy=self._copy, tab=tab, opening_name=name)
        self.keyboard = Keyboard(self.ui)
        self.header = Header(self.ui)
        self.frame = Frame(self.ui)
        self._open_first = partial(open_state, opening, tab, query, parse_choices(views))
        self._timer: asyncio.TimerHandle | None = None
        self._floating: dict[str, list[Line]] = {"lesson": [], "dialog": []}
        self._last_click = (0, 0), 0.0  # where and when
        frame = self.frame
        drawers: dict[str, Callable[[int, int], list[Line]]] = {
            "header": self.header.draw,
            "lesson": lambda width, height: self._floating["lesson"],
            "pane": frame.pane,
            "detail": frame.detail,
            "footer": partial(draw_footer, self.ui),
            "dialog": lambda width, height: self._floating["dialog"],
            "small": self._too_small,
        }
        self.parts = {name: Canvas(name, draw, ascii) for name, draw in drawers.items()}

    @property
    def settled(self) -> bool:
        """Nothing is queued, running or waiting to be painted."""
        return self.ui.session.settled and not (self.keyboard.queue or self._timer)

    def compose(self) -> ComposeResult:
        self._arrange()
        yield from self.parts.values()

    def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        self.app_resume_signal.subscribe(self, lambda _: self.refresh(layout=True))  # after fg, the screen is empty
        self.call_after_refresh(self.ui.session.load, self._open_first, self._opened)

    def _opened(self, outcome: State | InputError) -> None:
        if isinstance(outcome, InputError):
            self.exit(outcome)
        else:
            self.ui.show_first(outcome)
            offer_edits(self.ui)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Keys):
            for key in event.keys:
                self._key(key)
        elif isinstance(event, events.Key):
            self._key(event)
        elif isinstance(event, events.Paste):
            lines = (" ".join(line.split()) for line in event.text.replace("\0", "").splitlines())
            self.keyboard.press("paste", Text.from_ansi("\n".join(lines)[: 10 * LONGEST]).plain)
        elif isinstance(event, events.MouseDown):
            # Not left to the widget, which would hear of it only after the keys that follow it.
            self._click(event.x, event.y)
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            step = 1 if isinstance(event, events.MouseScrollDown) else -1
            self.keyboard.click(partial(mouse.scroll, step))
        else:
            await super().on_event(event)
            if not isinstance(event, events.Resize):
                return
        self.keyboard.drain()
        self._schedule(GRACE if self.ui.session.stale and self.ui.session.is_open else 0)

    def _key(self, event: events.Key) -> None:
        # Escape and the key after it look like alt+key when they arrive in one packet.
        key = event.key.replace("alt+", "")
        if key != event.key:
            self.keyboard.press("escape")
        character = event.character or (key if len(key) == 1 else "")
        self.keyboard.press(key, character if character.isprintable() or not character.isascii() else "")

    def _click(self, x: int, y: int) -> None:
        """What was hit is settled now, by what the user saw. It acts in its turn."""
        hit = next(iter(self.screen.get_widgets_at(x, y)), None)
        if hit is None or not isinstance(hit[0], Canvas):
            return
        part, region = hit[0], hit[1]
        place, moment = self._last_click
        again = place == (x, y) and time.monotonic() < moment + mouse.DOUBLE_CLICK
        self._last_click = (x, y), 0.0
        column, row = x - region.x, y - region.y
        button = part.button_at(column, row) if part.id in ("dialog", "footer") or not self.ui.dialog else None
        if isinstance(button, Press):
            self.keyboard.press(*mouse.key_of(button))
        elif button:
            self.keyboard.click(partial(mouse.choose, button))
        elif part.id == "header" and row == QUERY_LINE:
            self.keyboard.click(mouse.click_query)
        elif part.id == "dialog":
            self.keyboard.click(partial(mouse.click_dialog, row - 1))
        elif part.id == "pane" and not self.ui.dialog and self.frame.first_row <= row < region.height - 1:
            if again:
                self.keyboard.press("enter")
            else:
                self._last_click = (x, y), time.monotonic()
                self.keyboard.click(
                    partial(mouse.click_pane, (column - 1, row - self.frame.first_row), bool(self.ui.pages))
                )

    def _copy(self, text: str) -> bool:
        """Whether the text is known to have arrived. A terminal never says what it did with OSC 52."""
        if not self.is_headless and copy_locally(text):
            return True
        self.copy_to_clipboard(text)
        return False

    def _post(self, function: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._events.call_soon_threadsafe(self._guarded, function)

    def _guarded(self, function: Callable[[], None]) -> None:
        """asyncio would log a fault behind the screen and carry on."""
        try:
            if self.is_running:
                function()
        except Exception as error:
            self.crash(error)

    def _changed(self) -> None:
        self.keyboard.drain()
        self._schedule(0)

    def _schedule(self, delay: float) -> None:
        loop = asyncio.get_running_loop()
        if self._timer and self._timer.when() <= loop.time() + delay:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(delay, self._guarded, self._paint)

    def _paint(self) -> None:
        self._timer = None
        self.keyboard.drain()
        self.ui.keep_journal()
        self._arrange()
        for part in self.parts.values():
            part.redraw(covered=bool(self.ui.dialog))
        if self.keyboard.queue:
            self._schedule(0.1)

    def _arrange(self) -> None:
        width, height = self.size
        parts = self.parts
        fits = width >= LEAST_WIDTH and height >= LEAST_HEIGHT
        box = min(78, width - 4)
        if fits:
            lesson = self.frame.lesson(width)
            below = len(lesson) if height - len(lesson) >= LEAST_HEIGHT else 0  # a dialog leaves it in view
            self._floating = {"lesson": lesson, "dialog": self.frame.dialog(box, height - 4 - below)}
            parts["dialog"].styles.offset = (width - box) // 2, 3 + below
        else:
            self._floating = {"lesson": [], "dialog": []}
        shown = {name: bool(lines) for name, lines in self._floating.items()}
        for name, part in parts.items():
            part.display = not fits if name == "small" else fits and shown.get(name, True)
        for name, lines in self._floating.items():
            parts[name].styles.height = len(lines)
        said = min(len(self.frame.said(width)), height // 4) if fits else 0
        parts["detail"].styles.height = said + (2 if height < 32 else 3)
        parts["dialog"].styles.width = max(1, box)

    def _too_small(self, width: int, height: int) -> list[Line]:
        message = tr(
            "The terminal is too small: {width}×{height}. Wordkin needs {least_width}×{least_height}. ctrl+q quits.",
            width=width,
            height=height,
            least_width=LEAST_WIDTH,
            least_height=LEAST_HEIGHT,
        )
        return wrap(message, width)
