"""Every key goes through one queue, so keys that arrive together act in order."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial

from wordkin.corpus.errors import InputError
from wordkin.tui import actions, editing, guide, lessons
from wordkin.tui.desk import Desk
from wordkin.tui.tabs import TABS

PATIENCE = 0.5  # seconds for which a key waits for the view that it will act on
QUIT = ("ctrl+q", "ctrl+c")
_TAB_KEYS = {"ctrl+t", *(tab.key for tab in TABS.values())}
_MOVES = {"up", "down", "pageup", "pagedown", "enter"}
_ALIASES = {"ctrl+j": "enter", "ctrl+h": "backspace", "shift+tab": "tab"}


class Keyboard:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.queue: deque[tuple[str, str]] = deque()  # a key's name, and the text that it types

    def press(self, key: str, text: str = "") -> None:
        self.queue.append((_ALIASES.get(key, key), text))
        self.drain()

    def drain(self) -> None:
        while self.queue and not self._must_wait(*self.queue[0]):
            self.attempt(partial(self._act, *self.queue.popleft()))

    def attempt(self, action: Callable[[], None]) -> None:
        self.desk.notice = None
        try:
            action()
        except InputError as error:
            self.desk.say(error)

    def _must_wait(self, key: str, text: str) -> bool:
        desk, session = self.desk, self.desk.session
        patient = time.monotonic() < session.asked_at + PATIENCE
        quitting = any(each in QUIT for each, _ in self.queue)
        if desk.writing and quitting and patient:
            return True
        if key in QUIT:
            return False
        if not session.is_open:
            return not quitting and not (text or key in {"backspace", "escape", "f1", *_TAB_KEYS} or desk.pages)
        if session.lanes["open"].jobs or session.lanes["page"].jobs:
            return patient
        in_pane = desk.in_main and key not in _TAB_KEYS and not key.startswith(("shift+", "escape"))
        on_view = in_pane or key in _MOVES or any(each.key == key and each.on_view for each in actions.ACTIONS)
        return patient and on_view and session.stale and not (desk.dialog or desk.pages or session.failure)

    def _act(self, key: str, text: str) -> None:
        desk = self.desk
        if key in QUIT:
            editing.quit_workbench(desk)
        elif desk.dialog:
            self._in_dialog(key, text)
        elif key == "f1" or text in ("?", "？"):
            guide.show_help(desk)
        elif key == "escape":
            self._back()
        elif desk.tour and text in ("<", ">"):
            lessons.start(desk, desk.lesson + (1 if text == ">" else -1))
        elif not self._in_pane(key, text) and not self._anywhere(key):
            self._in_query(key, text)

    def _in_dialog(self, key: str, text: str) -> None:
        desk, dialog = self.desk, self.desk.dialog
        assert dialog
        dialog.error = ""
        if key in ("escape", "enter"):
            desk.dialog = None
        if key == "enter":
            try:
                dialog.accept()
            except InputError as error:
                desk.dialog, dialog.error = dialog, str(error)
        elif text:
            dialog.editor.insert(text)
        else:
            dialog.key(key)

    def _back(self) -> None:
        desk, session = self.desk, self.desk.session
        if session.is_open and (session.lanes["open"].jobs or session.lanes["page"].jobs):
            session.cancel()
        elif desk.pages:
            desk.pages.pop()
        elif desk.in_main or not desk.tour:
            desk.in_main, desk.editor.selected = False, bool(desk.editor.text)
        else:
            lessons.stop(desk)

    def _in_pane(self, key: str, text: str) -> bool:
        desk, pane = self.desk, self.desk.pane
        if desk.in_main and not desk.pages:
            scope, typed = actions.scope_of(desk), text.replace("=", "+")
            if action := next((each for each in actions.ACTIONS if (each.key, each.scope) == (typed, scope)), None):
                action.run(desk)
                return True
        if pane and pane.key(key):
            return True
        # A plot has no cursor of its own, so the arrows go on choosing in the list.
        view = desk.session.view
        return bool(view and desk.in_main and not desk.pages and view.side.key(key))

    def _anywhere(self, key: str) -> bool:
        desk = self.desk
        if not desk.session.is_open and key not in _TAB_KEYS:
            return False
        bound: dict[str, Callable[[Desk], None]] = {
            **{each.key: each.run for each in actions.ACTIONS if not each.scope},
            **{dial.key: partial(actions.turn, dial) for dial in actions.dials(desk)},
            "left": partial(actions.step_window, -1),
            "right": partial(actions.step_window, 1),
            "enter": actions.follow,
            "ctrl+p": guide.show_palette,
        }
        if key == "tab":
            desk.in_main, desk.pages = not desk.in_main, []
            desk.editor.selected = bool(desk.editor.text)
        elif key in bound and not (desk.pages and key in ("left", "right")):
            bound[key](desk)
        return key == "tab" or key in bound

    def _in_query(self, key: str, text: str) -> None:
        """Typing goes to the query, except where letters are commands and a slip would lose it."""
        desk, before = self.desk, self.desk.editor.text
        if desk.in_main and not desk.pages and text.isascii() and actions.scope_of(desk) in ("matrix", "documents"):
            if text:
                desk.say("Press esc to type a query.")
            return
        if text:
            desk.editor.insert(text)
        elif not desk.editor.key(key):
            return
        desk.in_main, desk.pages = False, []
        if desk.session.is_open and (desk.editor.text != before or text):
            desk.session.set_query(desk.editor.text, typed=True)
