"""One line of typed text.

Textual's Input inserts characters at once but runs editing keys later, so keys that arrive in one
packet act out of order. This one acts on each key as it comes.
"""

from rich.cells import cell_len
from rich.style import Style

from wordkin.corpus.base.escaping import inert
from wordkin.tui.widgets.style import CURSOR, PLAIN, Line, fit, span

LONGEST = 20_000  # characters


class Editor:
    def __init__(self, text: str = "", selected: bool = True) -> None:
        self.text = text
        self.caret = len(text)
        self.selected = selected and bool(text)

    def select_all(self) -> None:
        self.selected = bool(self.text)

    def insert(self, typed: str) -> None:
        self._replace(self.caret, self.caret, inert(typed)[: max(0, LONGEST - len(self.text))])

    def key(self, key: str) -> bool:
        caret = self.caret
        end = len(self.text)
        word = self.text[:caret].rstrip().rfind(" ") + 1
        removals = {
            "backspace": (caret - 1, caret),
            "delete": (caret, caret + 1),
            "ctrl+w": (word, caret),
            "ctrl+u": (0, end),
        }
        moves = {"left": caret - 1, "right": caret + 1, "home": 0, "end": end}
        if key in removals:
            start, stop = removals[key]
            self._replace(max(0, start), stop, "")
        elif key in moves:
            self.caret = max(0, min(end, moves[key]))
            self.selected = False
        return key in removals or key in moves

    def draw(self, width: int, active: bool, style: Style = PLAIN) -> Line:
        if self.selected or not active:
            return fit([span(self.text, style + CURSOR if active else style)], width)
        before = self.text[: self.caret]
        under = self.text[self.caret : self.caret + 1]
        after = self.text[self.caret + 1 :]
        head = [span(before[-2 * width :], style), span(under or " ", CURSOR)]
        if cell_len(head[0].text + head[1].text) >= width:
            return fit(head, width, right=True)
        return fit([*head, span(after[: 2 * width], style)], width)

    def _replace(self, start: int, stop: int, text: str) -> None:
        if self.selected:
            start, stop = 0, len(self.text)
        self.text = self.text[:start] + text + self.text[stop:]
        self.caret = start + len(text)
        self.selected = False
