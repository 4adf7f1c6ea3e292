"""Dialogs: ask for a line of text, or for one of several entries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wordkin.tui.widgets.editor import Editor
from wordkin.tui.widgets.pane import follow
from wordkin.tui.widgets.style import CHOSEN, DIM, ERROR, PLAIN, TITLE, Line, span, spread, wrap, wrap_all


class Dialog:
    def __init__(self, title: str, text: str = "", selected: bool = True) -> None:
        self.title, self.editor, self.error = title, Editor(text, selected), ""

    def draw(self, width: int, room: int) -> list[Line]:
        raise NotImplementedError

    def accept(self) -> None:
        """An InputError keeps the dialog open, and is shown in it."""
        raise NotImplementedError

    def key(self, key: str) -> None:
        self.editor.key(key)

    def click(self, y: int) -> bool:
        """Whether the click chose something."""
        return False

    def _input(self, width: int) -> Line:
        return [span(" › ", TITLE), *self.editor.draw(width - 4, True)]

    def _notes(self, help: str, width: int) -> list[Line]:
        note = [span(self.error, ERROR) if self.error else span(help, DIM)]
        return [[span(" "), *line] for line in wrap(note, width - 2)]


class Prompt(Dialog):
    def __init__(
        self, title: str, help: str, submit: Callable[[str], None], text: str = "", selected: bool = True
    ) -> None:
        super().__init__(title, text, selected)
        self.help, self.submit = help, submit

    def draw(self, width: int, room: int) -> list[Line]:
        return [self._input(width), *self._notes(self.help, width)][:room]

    def accept(self) -> None:
        self.submit(self.editor.text.strip())


@dataclass(frozen=True)
class Entry:
    name: str
    run: Callable[[], None]
    value: str = ""  # a key, or a setting's present value
    help: str = ""


class Picker(Dialog):
    def __init__(
        self, title: str, entries: Sequence[Entry], start: int = 0, about: str = "", nothing: str = "Nothing matches."
    ) -> None:
        super().__init__(title)
        self.entries, self.about, self.nothing = entries, about, nothing
        self.cursor, self.top, self._first_y = start, 0, 1
        self._matches = "", list(entries)

    @property
    def matches(self) -> list[Entry]:
        """Names that start with what is typed, then names that hold it, then help that does."""
        if (typed := self.editor.text.casefold().replace("-", " ").strip()) != self._matches[0]:

            def closeness(entry: Entry) -> int:
                name = entry.name.casefold().replace("-", " ")
                texts = name, f"{name} {entry.help.casefold()}"
                tests = (
                    name == typed,
                    name.startswith(typed),
                    *(all(word in text for word in typed.split()) for text in texts),
                )
                return tests.index(True) if True in tests else -1

            self._matches = (typed, sorted((each for each in self.entries if closeness(each) >= 0), key=closeness))
            self.cursor = 0
        return self._matches[1]

    def key(self, key: str) -> None:
        steps = {"up": -1, "down": 1, "tab": 1, "pageup": -8, "pagedown": 8}
        if key in steps and (count := len(self.matches)):
            self.cursor = max(0, min(count - 1, self.cursor + steps[key]))
        else:
            super().key(key)

    def click(self, y: int) -> bool:
        if hit := y >= self._first_y and self.top + y - self._first_y < len(self.matches):
            self.cursor = self.top + y - self._first_y
        return hit

    def draw(self, width: int, room: int) -> list[Line]:
        matches = self.matches
        lines = [
            *([span(" "), *line] for line in wrap_all([self.about] * bool(self.about), width - 2)),
            self._input(width),
        ]
        page, self._first_y = max(1, min(len(self.entries), 14, room - len(lines) - 2)), len(lines)
        self.top = follow(self.top, self.cursor, page, len(matches))
        for index, entry in enumerate(matches[self.top : self.top + page], self.top):
            chosen = index == self.cursor
            name = [span(" ▶ " if chosen else "   ", TITLE), span(entry.name, CHOSEN if chosen else PLAIN)]
            lines.append(spread(name, [span(f" {entry.value[-30:]} ", DIM)], width))
        lines += [[]] * (self._first_y + page - len(lines))
        notes = self._notes(matches[self.cursor].help if matches else self.nothing, width)
        return [*lines, *notes, []][: min(room, len(lines) + 2)]

    def accept(self) -> None:
        if matches := self.matches:
            matches[self.cursor].run()
