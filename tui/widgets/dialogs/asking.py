"""Dialogs: ask for a line of text, or for one of several entries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import LANGUAGES, tr, worded
from wordkin.tui.widgets.editor import Editor
from wordkin.tui.widgets.pane import follow
from wordkin.tui.widgets.style import BOLD, CHOSEN, DIM, ERROR, PLAIN, TITLE, Line, span, spread, width_of, wrap


class Dialog:
    takes_lines = False  # a paste keeps its line breaks

    def __init__(self, title: str, text: str = "", selected: bool = True) -> None:
        self.title = title
        self.editor = Editor(text, selected)
        self.error = ""

    def draw(self, width: int, room: int) -> list[Line]:
        raise NotImplementedError

    def accept(self) -> None:
        """An InputError keeps the dialog open, and is shown in it."""
        raise NotImplementedError

    def keys(self) -> list[tuple[str, str]]:
        return [("enter", tr("accept")), ("esc", tr("cancel"))]

    def refuse(self, error: InputError) -> None:
        self.error = str(error)

    def press(self, key: str, text: str) -> None:
        self.error = ""
        if text:
            self.editor.insert(text)
        else:
            self.key(key)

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
        self.help = help
        self.submit = submit

    def draw(self, width: int, room: int) -> list[Line]:
        return [self._input(width), *self._notes(self.help, width)][:room]

    def accept(self) -> None:
        self.submit(self.editor.text.strip())


@dataclass(frozen=True)
class Entry:
    id: str  # what code knows it by, since the name is translated
    name: str
    run: Callable[[], None]
    value: str = ""  # a key, or a setting's present value
    help: str = ""
    folded: bool = False  # it is listed only once the user types, or asks for the rest
    words: str = ""  # by which else it is found


def _closeness(entry: Entry, typed: str) -> int | None:
    """The best match in any language."""
    wordings = {(worded(entry.name, code), worded(entry.help, code), worded(entry.words, code)) for code in LANGUAGES}
    return min((rank for each in wordings if (rank := _rank(*each, typed)) is not None), default=None)


def _rank(name: str, help: str, words: str, typed: str) -> int | None:
    """The name itself, then names or other words that start with what is typed, then names and help that hold it."""
    name = name.casefold().replace("-", " ")
    others = words.casefold().replace("-", " ").split(", ")
    if typed in (name, others[0]):
        return 0
    if any(each.startswith(typed) for each in (name, *others)):
        return 1
    if all(word in name for word in typed.split()):
        return 2
    if all(word in f"{name} {help.casefold()} {' '.join(others)}" for word in typed.split()):
        return 3
    return None


class Picker(Dialog):
    def __init__(
        self, title: str, entries: Sequence[Entry], start: str | None = None, about: str = "", nothing: str = ""
    ) -> None:
        """`start` is the id of the entry under the cursor, and `nothing` is shown when no entry matches."""
        super().__init__(title)
        self.entries = entries
        self.about = about
        self.nothing = nothing or tr("Nothing matches.")
        self.cursor = next((index for index, entry in enumerate(entries) if entry.id == start), 0)
        self.top = 0
        self._first_y = 1
        self._typed = ""
        self._matches = [each for each in entries if not each.folded]

    def entry(self, id: str) -> Entry | None:
        return next((each for each in self.entries if each.id == id), None)

    @property
    def matches(self) -> list[Entry]:
        typed = self.editor.text.casefold().replace("-", " ").strip()
        if typed != self._typed:
            found = [each for each in self.entries if _closeness(each, typed) is not None]
            found = [each for each in found if typed or not each.folded]
            self._matches = sorted(found, key=lambda each: _closeness(each, typed) or 0)
            self._typed = typed
            self.cursor = 0
        return self._matches

    def key(self, key: str) -> None:
        steps = {"up": -1, "down": 1, "tab": 1, "pageup": -8, "pagedown": 8}
        if key in steps and self.matches:
            self.cursor = max(0, min(len(self.matches) - 1, self.cursor + steps[key]))
        else:
            super().key(key)

    def click(self, y: int) -> bool:
        index = self.top + y - self._first_y
        if y < self._first_y or index >= len(self.matches):
            return False
        self.cursor = index
        return True

    def draw(self, width: int, room: int) -> list[Line]:
        matches = self.matches
        about = wrap(self.about, width - 2) if self.about else []
        listed = sum(not entry.folded for entry in self.entries)
        page = max(1, min(listed, 24, room - len(about) - 3))
        place = tr("{row:,} of {rows:,}", row=self.cursor + 1, rows=len(matches))
        counter = [span(f" {place} ", DIM)] if len(matches) > page else []
        lines = [
            *([span(" "), *line] for line in about),
            spread(self._input(width - width_of(counter)), counter, width),
        ]
        self._first_y = len(lines)
        self.top = follow(self.top, self.cursor, page, len(matches))
        for index, entry in enumerate(matches[self.top : self.top + page], self.top):
            chosen = index == self.cursor
            name = [span(" ▶ " if chosen else "   ", TITLE), span(entry.name, CHOSEN if chosen else PLAIN)]
            lines.append(spread(name, [span(f" {entry.value[-30:]} ", DIM)], width))
        lines += [] if matches else [[span(f"   {self.nothing}", BOLD)]]
        lines += [[]] * (self._first_y + page - len(lines))
        notes = self._notes(matches[self.cursor].help if matches else "", width)
        return [*lines, *notes, []][: min(room, len(lines) + 2)]

    def accept(self) -> None:
        if not self.matches:
            raise InputError(tr("Type something else, or press esc."))
        self.matches[self.cursor].run()
