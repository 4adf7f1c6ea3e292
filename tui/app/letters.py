"""In the main pane a letter may be a command, or the start of a word. The word always wins.

A letter that could change documents waits for enter. One that only changes the view acts at once,
and is taken back if the letters after it spell something else.
"""

import copy
import time
from dataclasses import replace

from rich.cells import cell_len

from wordkin.corpus.base.messages import tr
from wordkin.tui.actions import registry
from wordkin.tui.state.ui import Ui
from wordkin.tui.state.view import View

PAUSE = 2.0  # seconds; a letter that comes later than this after a command begins a new word


class Letters:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self._typed = ""  # the command letters since the last other key
        self._typed_at = 0.0
        self._waiting: registry.Action | None = None
        self._before: View | None = None  # as it was before those letters

    def forget(self) -> None:
        self._typed = ""
        self._waiting = None
        self._before = None

    def press(self, key: str, text: str) -> bool:
        """Act on a key, and say whether it meant anything here."""
        if self._waiting:
            return self._answer(self._waiting, key, text)
        is_letter = text.isalpha() and cell_len(text) == 1
        if not is_letter or time.monotonic() > self._typed_at + PAUSE:
            self.forget()
        action = self._action(text)
        if action and is_letter:
            self._command(action, text)
        elif action:
            action.perform(self.ui)
        elif self._before:
            self.ui.take_back(self._before)
            self._spell(text)
        else:
            return False
        return True

    def _action(self, text: str) -> registry.Action | None:
        ui = self.ui
        scope = registry.scope_of(ui) if ui.in_main and not ui.pages else ""
        key = text.replace("=", "+")
        return next((each for each in registry.ACTIONS if scope and each.scope == scope and each.key == key), None)

    def _command(self, action: registry.Action, letter: str) -> None:
        view = self.ui.session.view
        self._typed += letter
        self._typed_at = time.monotonic()
        if action.scope == "documents":
            self._waiting = action
            self.ui.say(tr("{letter}, enter: {action}. Or go on typing a word.", letter=letter, action=action.label))
            return
        if view and not self._before:
            self._before = replace(view, main=copy.copy(view.main))
        action.perform(self.ui)

    def _answer(self, action: registry.Action, key: str, text: str) -> bool:
        if text:
            self._spell(text)
            return True
        self.forget()
        if key == "enter":
            action.perform(self.ui)
        return key in ("enter", "escape", "backspace")

    def _spell(self, text: str) -> None:
        word = self._typed + text
        self.forget()
        self.ui.type_in_query("paste", word)
