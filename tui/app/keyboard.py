"""Every key goes through one queue, so keys that arrive together act in order."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial

from wordkin.corpus.base.errors import InputError
from wordkin.tui.actions import documents, help, lessons, registry
from wordkin.tui.state.ui import Ui
from wordkin.tui.tabs import TABS

PATIENCE = 0.5  # seconds for which a key waits for the view that it will act on
QUIT = ("ctrl+q", "ctrl+c")
_TAB_KEYS = {"ctrl+t", *(tab.key for tab in TABS.values())}
_MOVES = {"up", "down", "pageup", "pagedown", "enter"}
_ALIASES = {"ctrl+j": "enter", "ctrl+h": "backspace", "shift+tab": "tab"}


class Keyboard:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.queue: deque[tuple[str, str]] = deque()  # a key's name, and the text that it types

    def press(self, key: str, text: str = "") -> None:
        self.queue.append((_ALIASES.get(key, key), text))
        self.drain()

    def drain(self) -> None:
        while self.queue and not self._must_wait(*self.queue[0]):
            self.attempt(partial(self._act, *self.queue.popleft()))

    def attempt(self, action: Callable[[], None]) -> None:
        self.ui.notice = None
        try:
            action()
        except InputError as error:
            self.ui.say(error)

    def _must_wait(self, key: str, text: str) -> bool:
        ui, session = self.ui, self.ui.session
        patient = time.monotonic() < session.asked_at + PATIENCE
        quitting = any(each in QUIT for each, _ in self.queue)
        if ui.writing and quitting and patient:
            return True
        if key in QUIT:
            return False
        if not session.is_open:
            return not quitting and not (text or key in {"backspace", "escape", "f1", *_TAB_KEYS} or ui.pages)
        if session.workers["open"].jobs or session.workers["page"].jobs:
            return patient
        in_pane = ui.in_main and key not in _TAB_KEYS and not key.startswith(("shift+", "escape"))
        on_view = in_pane or key in _MOVES or any(each.key == key and each.on_view for each in registry.ACTIONS)
        return patient and on_view and session.stale and not (ui.dialog or ui.pages or session.failure)

    def _act(self, key: str, text: str) -> None:
        ui = self.ui
        if key in QUIT:
            documents.quit_workbench(ui)
        elif ui.dialog:
            self._in_dialog(key, text)
        elif key == "f1" or text in ("?", "？"):
            help.show_help(ui)
        elif key == "escape":
            self._back()
        elif ui.tour and text in ("<", ">"):
            lessons.start(ui, ui.lesson + (1 if text == ">" else -1))
        elif not self._in_pane(key, text) and not self._anywhere(key):
            self._in_query(key, text)

    def _in_dialog(self, key: str, text: str) -> None:
        ui, dialog = self.ui, self.ui.dialog
        assert dialog
        dialog.error = ""
        if key in ("escape", "enter"):
            ui.dialog = None
        if key == "enter":
            try:
                dialog.accept()
            except InputError as error:
                ui.dialog, dialog.error = dialog, str(error)
        elif text:
            dialog.editor.insert(text)
        else:
            dialog.key(key)

    def _back(self) -> None:
        ui, session = self.ui, self.ui.session
        if session.is_open and (session.workers["open"].jobs or session.workers["page"].jobs):
            session.cancel()
        elif ui.pages:
            ui.pages.pop()
        elif ui.in_main or not ui.tour:
            ui.in_main, ui.editor.selected = False, bool(ui.editor.text)
        else:
            lessons.stop(ui)

    def _in_pane(self, key: str, text: str) -> bool:
        ui, pane = self.ui, self.ui.pane
        if ui.in_main and not ui.pages:
            scope, typed = registry.scope_of(ui), text.replace("=", "+")
            if action := next((each for each in registry.ACTIONS if (each.key, each.scope) == (typed, scope)), None):
                action.run(ui)
                return True
        if pane and pane.key(key):
            return True
        # A plot has no cursor of its own, so the arrows go on choosing in the list.
        view = ui.session.view
        return bool(view and ui.in_main and not ui.pages and view.side.key(key))

    def _anywhere(self, key: str) -> bool:
        ui = self.ui
        if not ui.session.is_open and key not in _TAB_KEYS:
            return False
        bound: dict[str, Callable[[Ui], None]] = {
            **{each.key: each.run for each in registry.ACTIONS if not each.scope},
            **{dial.key: partial(registry.turn, dial) for dial in registry.dials(ui)},
            "left": partial(registry.step_window, -1),
            "right": partial(registry.step_window, 1),
            "enter": registry.follow,
            "ctrl+p": help.show_palette,
        }
        if key == "tab":
            ui.in_main, ui.pages = not ui.in_main, []
            ui.editor.selected = bool(ui.editor.text)
        elif key in bound and not (ui.pages and key in ("left", "right")):
            bound[key](ui)
        return key == "tab" or key in bound

    def _in_query(self, key: str, text: str) -> None:
        """Typing goes to the query, except where letters are commands and a slip would lose it."""
        ui, before = self.ui, self.ui.editor.text
        if ui.in_main and not ui.pages and text.isascii() and registry.scope_of(ui) in ("matrix", "documents"):
            if text:
                ui.say("Press esc to type a query.")
            return
        if text:
            ui.editor.insert(text)
        elif not ui.editor.key(key):
            return
        ui.in_main, ui.pages = False, []
        if ui.session.is_open and (ui.editor.text != before or text):
            ui.session.set_query(ui.editor.text, typed=True)
