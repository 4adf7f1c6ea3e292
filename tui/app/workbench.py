"""The Textual app: it lays the parts out, hands every key to the keyboard, and paints what changed."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rich.traceback import Traceback
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal

from wordkin.corpus.base.errors import InputError
from wordkin.tui.app.frame import Frame
from wordkin.tui.app.keyboard import Keyboard
from wordkin.tui.common.opening import Opening
from wordkin.tui.state.session import State, open_state
from wordkin.tui.state.ui import Ui
from wordkin.tui.tabs import TABS, parse_choices
from wordkin.tui.widgets.canvas import Canvas
from wordkin.tui.widgets.style import Line, wrap

SMALLEST = 60, 16
GRACE = 0.03  # seconds; a view that arrives by then is painted once, and never as stale


class Wordkin(App[InputError | None]):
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
        self.ui = Ui(self._post, self._changed, self.exit, self.copy_to_clipboard)
        self.ui.first_tab, self.ui.opening_name = tab, ", ".join(opening.sources) or opening.example
        self.keyboard, self.frame = Keyboard(self.ui), Frame(self.ui)
        self._open_first = partial(open_state, opening, tab, query, parse_choices(views))
        self._timer: asyncio.TimerHandle | None = None
        self._floating: dict[str, list[Line]] = {"lesson": [], "dialog": []}
        frame = self.frame
        drawers: dict[str, Callable[[int, int], list[Line]]] = {
            "header": frame.header,
            "lesson": lambda width, height: self._floating["lesson"],
            "main": partial(frame.panel, "main"),
            "list": partial(frame.panel, "list"),
            "page": frame.page,
            "detail": frame.detail,
            "footer": frame.footer,
            "dialog": lambda width, height: self._floating["dialog"],
            "small": self._too_small,
        }
        self.parts = {name: Canvas(name, draw, partial(self._click, name), ascii) for name, draw in drawers.items()}
        self.split = Horizontal(self.parts["main"], self.parts["list"])

    @property
    def settled(self) -> bool:
        """Nothing is queued, running or waiting to be painted."""
        return self.ui.session.settled and not (self.keyboard.queue or self.ui.writing or self._timer)

    def compose(self) -> ComposeResult:
        self._arrange()
        for name, part in self.parts.items():
            if name != "list":
                yield self.split if name == "main" else part

    def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        self.call_after_refresh(self.ui.session.run, "open", self._open_first, self._opened)

    def _opened(self, outcome: State | InputError) -> None:
        if isinstance(outcome, InputError):
            self.exit(outcome)
            return
        ui = self.ui
        # What was typed, chosen or opened during the load stays.
        typed, pages = ui.editor, ui.pages
        query = typed.text or outcome.request.query
        request = replace(outcome.request, tab=ui.first_tab, query=query, typed=bool(typed.text))
        ui.show_state(replace(outcome, request=request))
        ui.editor, ui.pages = typed if typed.text else ui.editor, pages
        ui.mention_report()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._key(event)
        elif isinstance(event, events.Paste):
            self.keyboard.press("paste", " ".join(event.text.split()))
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            if not (self.ui.pages or self.ui.dialog):
                self.ui.in_main = event.x < self.parts["main"].size.width
            self.keyboard.press("down" if isinstance(event, events.MouseScrollDown) else "up")
        else:
            await super().on_event(event)
            if not isinstance(event, events.Resize):
                return
        self._schedule(GRACE if self.ui.session.stale and self.ui.session.is_open else 0)

    def _key(self, event: events.Key) -> None:
        # Escape and the key after it look like alt+key when they arrive in one packet.
        if (key := event.key.replace("alt+", "")) != event.key:
            self.keyboard.press("escape")
        character = event.character or (key if len(key) == 1 else "")
        self.keyboard.press(key, character if character.isprintable() or not character.isascii() else "")

    def _click(self, part: str, x: int, y: int) -> None:
        ui, view = self.ui, self.ui.session.view
        if ui.dialog:
            if part == "dialog" and ui.dialog.click(y - 1):
                self.keyboard.press("enter")
        elif part == "header" and ui.session.is_open:
            ui.in_main = ui.in_main and y != 1
            for action in [action for row, columns, action in self.frame.targets if row == y and x in columns]:
                self.keyboard.attempt(partial(action, ui))
        elif part in ("main", "list", "page") and view:
            ui.in_main = part == "main" if part != "page" else ui.in_main
            if (pane := ui.pane) and y < self.parts[part].size.height - 1:
                pane.click(x - 1, y - 1)
        self._schedule(0)

    def _post(self, function: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._events.call_soon_threadsafe(self._guarded, function)

    def _guarded(self, function: Callable[[], None]) -> None:
        """asyncio would log a fault behind the screen and carry on."""
        try:
            if self.is_running:
                function()
        except Exception as error:
            self._handle_exception(error)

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
        self._arrange()
        for name, part in self.parts.items():
            if self.split.display or name not in ("main", "list"):
                part.redraw()
        if self.keyboard.queue:
            self._schedule(0.1)

    def _arrange(self) -> None:
        (width, height), ui, parts = self.size, self.ui, self.parts
        fits, box = width >= SMALLEST[0] and height >= SMALLEST[1], min(78, width - 4)
        if fits:
            self._floating = {"lesson": self.frame.lesson(width), "dialog": self.frame.dialog(box, height - 4)}
        shown = {"page": bool(ui.pages), **{name: bool(lines) for name, lines in self._floating.items()}}
        for name, part in parts.items():
            part.display = not fits if name == "small" else fits and shown.get(name, True)
        self.split.display = fits and not ui.pages
        for name, lines in self._floating.items():
            parts[name].styles.height = len(lines)
        needed, share = TABS[ui.tab].list_width
        parts["main"].styles.width = max(round(0.4 * width), width - max(needed, round(share * width)))
        parts["detail"].styles.height = 2 if height < 32 else 3
        parts["dialog"].styles.width, parts["dialog"].styles.offset = max(1, box), ((width - box) // 2, 3)

    def _too_small(self, width: int, height: int) -> list[Line]:
        return wrap(
            "The terminal is too small: {}×{}. Wordkin needs {}×{}. ctrl+q quits.".format(width, height, *SMALLEST),
            width,
        )

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, which hold users' text."""
        self._exit_renderables.append(Traceback(show_locals=False))
        self._close_messages_no_wait()
