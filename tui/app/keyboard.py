"""Every key and click goes through one queue, so those that arrive together act in order."""

import os
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from wordkin.corpus.base.errors import InputError
from wordkin.tui.actions import documents, filtering, help, lessons, registry
from wordkin.tui.actions.open import choose_source
from wordkin.tui.state.ui import Ui
from wordkin.tui.tabs import TABS
from wordkin.tui.views.offers import may_be_pinyin

PATIENCE = 0.5  # seconds for which a key waits for the view that it will act on
_PINYIN_PATIENCE = 5.0  # for choosing a word, since the first pinyin may come before its lookup is built
QUIT = ("ctrl+q", "ctrl+c")
_TAB_KEYS = {"ctrl+t", *(tab.key for tab in TABS.values())}
_KEYS_BEFORE_OPENING = {"backspace", "escape", "f1", *_TAB_KEYS}
_ON_VIEW = {"up", "down", "pageup", "pagedown", "home", "end", "enter", "tab", "ctrl+p"}
_ON_VIEW |= {each.key for each in registry.ACTIONS if each.on_view}
_ALIASES = {
    "ctrl+j": "enter",
    "ctrl+h": "backspace",
    "ctrl+a": "ctrl+p",
    "ctrl+_": "ctrl+underscore",
    "f20": "shift+f8",
}


def in_vs_code() -> bool:
    """Its terminal keeps ctrl+p, ctrl+g and ctrl+q, among others, for the editor."""
    return os.environ.get("TERM_PROGRAM") == "vscode"


@dataclass(frozen=True)
class Key:
    name: str
    text: str  # what it types


@dataclass(frozen=True)
class Click:
    run: Callable[[Ui], None]


def _enter(ui: Ui) -> None:
    remedy = ui.item.remedy if ui.item else ""
    if remedy == "groups":
        registry.turn(next(dial for dial in ui.dials if dial.lists), ui)
    elif remedy:
        {"by": filtering.choose_by, "open": choose_source, "menu": help.show_palette}[remedy](ui)
    elif ui.enter_follows:
        registry.follow(ui)
    else:
        ui.keep_query()


class Keyboard:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.queue: deque[Key | Click] = deque()

    def press(self, key: str, text: str = "") -> None:
        self.queue.append(Key(_ALIASES.get(key, key), text))

    def click(self, run: Callable[[Ui], None]) -> None:
        self.queue.append(Click(run))

    def drain(self) -> None:
        with self.ui.session.together():
            while self.queue and not self._must_wait(self.queue[0]):
                self._take(self.queue.popleft())

    def _take(self, event: Key | Click) -> None:
        try:
            if isinstance(event, Click):
                event.run(self.ui)
            else:
                self._act(event.name, self._text(event))
        except InputError as error:
            self.ui.say(error)

    def _text(self, key: Key) -> str:
        """A paste is one line, except in a dialog that takes several."""
        takes_lines = self.ui.dialog and self.ui.dialog.takes_lines
        return " ".join(key.text.split()) if key.name == "paste" and not takes_lines else key.text

    def _must_wait(self, event: Key | Click) -> bool:
        if isinstance(event, Click):
            return False  # it is aimed at what is on screen, and waits only for the keys before it
        ui = self.ui
        session = ui.session
        patient = time.monotonic() < session.asked_at + PATIENCE
        quitting = any(isinstance(each, Key) and each.name in QUIT for each in self.queue)
        if session.writing and quitting and patient:
            return True
        if event.name in QUIT:
            return False
        if not session.is_open:
            return not (quitting or event.text or event.name in _KEYS_BEFORE_OPENING or ui.pages)
        if session.loading or session.making_page:
            return patient
        if ui.dialog or ui.pages or session.failure:
            return False
        if event.name in ("enter", "up", "down") and not quitting and may_be_pinyin(session.request):
            patient = time.monotonic() < session.asked_at + _PINYIN_PATIENCE
        moves_across = event.name in ("left", "right") and not (ui.steps_window and ui.pane)
        return patient and session.stale and (moves_across or event.name in _ON_VIEW)

    def _act(self, key: str, text: str) -> None:
        ui = self.ui
        ui.clear_notice()
        if key in QUIT:
            documents.quit_workbench(ui)
        elif ui.dialog and key == "escape":
            ui.close_dialog()
        elif ui.dialog and key == "enter":
            ui.accept_dialog()
        elif ui.dialog:
            ui.dialog.press(key, text)
        elif key == "paste":
            ui.type_in_query(key, text)
        elif key == "f1" or text in ("?", "？"):
            help.show_help(ui)
        elif key == "escape":
            self._back()
        elif ui.tour and lessons.press(ui, text):
            return
        elif text or not (self._in_pane(key) or self._anywhere(key)):
            ui.type_in_query(key, text)

    def _back(self) -> None:
        if self.ui.step_back():
            return
        if self.ui.tour:
            lessons.stop(self.ui)
        else:
            self.ui.editor.select_all()

    def _in_pane(self, key: str) -> bool:
        ui = self.ui
        if ui.pane and ui.pane.key(key):
            ui.mark_moved()
            return True
        return False

    def _anywhere(self, key: str) -> bool:
        ui = self.ui
        if not ui.session.is_open and key not in _TAB_KEYS:
            return False
        bound: dict[str, Callable[[Ui], None]] = {
            **{each.key: each.perform for each in registry.ACTIONS},
            **{dial.key: partial(registry.turn, dial) for dial in ui.dials},
            "enter": _enter,
            "tab": partial(registry.step_view, 1),
            "shift+tab": partial(registry.step_view, -1),
            "ctrl+p": help.show_palette,
        }
        if ui.steps_window:
            bound |= {"left": bound["shift+left"], "right": bound["shift+right"]}
        if key in bound:
            bound[key](ui)
        return key in bound
