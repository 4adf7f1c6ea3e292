"""The open dialog: sections of things to open, and the files of whichever folder is being typed."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

from wordkin.corpus.base.messages import ngettext, tr
from wordkin.tui.common.shell import expand_home
from wordkin.tui.widgets.dialogs.asking import Dialog
from wordkin.tui.widgets.editor import Editor
from wordkin.tui.widgets.pane import follow
from wordkin.tui.widgets.style import CHOSEN, DIM, PLAIN, TITLE, Line, fit, span, spread, width_of

MOST_LISTED = 20_000  # names read from one folder
_FIRST_FILES = 4  # shown until something is typed
_FIRST_RECENT = 3


@dataclass(frozen=True)
class Openable:
    section: str
    name: str
    run: Callable[[], None]
    about: str = ""
    path: str = ""  # what tab completes to


class OpenDialog(Dialog):
    takes_lines = True

    def __init__(
        self,
        first: Sequence[Openable],
        recent: Sequence[Openable],
        examples: Sequence[Openable],
        open_path: Callable[[str], None],
        open_lines: Callable[[str], None],
        stay: Callable[[Dialog], None],
    ) -> None:
        super().__init__(tr("open"))
        self.first = first
        self.recent = recent
        self.examples = examples
        self.open_path = open_path
        self.open_lines = open_lines
        self.stay = stay
        self.rows: list[Openable] = []
        self.cursor = 0
        self.top = 0
        self._page = 0
        self._listed: dict[str, list[str]] = {}
        self._refresh()

    def keys(self) -> list[tuple[str, str]]:
        return [("enter", tr("open")), ("tab", tr("complete")), ("esc", tr("cancel"))]

    def press(self, key: str, text: str) -> None:
        if "\n" in text.strip():
            self.open_lines(text)
            return
        before = self.editor.text
        super().press(key, text.strip("\n"))
        if self.editor.text != before:
            self._refresh()

    def key(self, key: str) -> None:
        steps = {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page}
        if key in steps:
            self.cursor = max(0, min(len(self.rows) - 1, self.cursor + steps[key]))
        elif key == "tab":
            self._complete()
        else:
            super().key(key)

    def _complete(self) -> None:
        """As far as the names agree, and after that to the one under the cursor."""
        typed = self.editor.text
        paths = [row.path for row in self.rows if row.path and row.path.casefold().startswith(typed.casefold())]
        shared = os.path.commonprefix(paths)  # noqa: RUF071  (letter by letter is meant)
        if typed and self.cursor == 0 and len(shared) > len(typed):
            self.editor = Editor(shared, selected=False)
            return
        path = next((row.path for row in self.rows[self.cursor :] if row.path not in ("", typed)), typed)
        self.editor = Editor(path, selected=False)

    def _refresh(self) -> None:
        self.cursor = 0
        typed = self.editor.text.strip()
        files = self._files(typed)
        if not typed:
            rest = len(files) - _FIRST_FILES
            if rest > 1:
                more = ngettext("{count:,} more…", "{count:,} more…", rest)
                files[_FIRST_FILES:] = [Openable(files[0].section, more, self._show_folder, path=os.curdir + os.sep)]
            self.rows = [*self.first, *self.recent[:_FIRST_RECENT], *files, *self.examples]
            return
        wanted = typed.casefold()
        named = [row for row in (*self.first, *self.recent, *self.examples) if wanted in row.name.casefold()]
        exact = [row for row in named if row.name.casefold() == wanted]
        self.rows = [*exact, *files, *(row for row in named if row not in exact)]
        path = expand_home(typed)
        if os.path.lexists(path):
            is_folder = os.path.isdir(path)  # noqa: PTH112
            whole = os.path.join(typed, "") if is_folder else typed  # noqa: PTH118
            about = tr("The whole folder, as one corpus") if is_folder else ""
            itself = Openable(tr("path"), whole, partial(self.open_path, typed), about, whole)
            self.rows = [itself, *(row for row in self.rows if row.path != whole)]

    def _show_folder(self) -> None:
        self.editor = Editor(os.curdir + os.sep, selected=False)
        self._refresh()
        self.stay(self)

    def _files(self, typed: str) -> list[Openable]:
        """Names that start with the last part of the path, then those that hold it."""
        start = os.path.basename(typed)  # noqa: PTH119
        folder = typed.removesuffix(start)
        if folder not in self._listed:
            self._listed[folder] = _names(expand_home(folder) or os.curdir)
        wanted = start.casefold()
        names = [name for name in self._listed[folder] if wanted in name.casefold()]
        names = [name for name in names if start.startswith(".") or not name.startswith(".")]
        names.sort(key=lambda name: not name.casefold().startswith(wanted))
        section = tr("inside") if folder else tr("here")
        return [Openable(section, name, partial(self.open_path, folder + name), path=folder + name) for name in names]

    def click(self, y: int) -> bool:
        hit = 1 <= y <= self._page and self.top + y - 1 < len(self.rows)
        if hit:
            self.cursor = self.top + y - 1
        return hit

    def accept(self) -> None:
        if self.rows:
            self.rows[self.cursor].run()
        else:
            self.open_path(self.editor.text.strip())

    def draw(self, width: int, room: int) -> list[Line]:
        if not self.rows:
            help = tr("Enter opens this path. Several paths, * and ? work too.")
        elif self.rows[self.cursor].path.endswith(os.sep):
            help = tr("Enter opens the whole folder, and tab looks inside.")
        elif self.rows[self.cursor] in self.examples:
            help = self.rows[self.cursor].about  # whole, since its row may cut it
        else:
            help = tr("Choose, or type the path of a file, a folder or a saved index.")
        notes = self._notes(help, width)
        self._page = max(1, min(len(self.rows), 24, room - 1 - len(notes)))
        self.top = follow(self.top, self.cursor, self._page, len(self.rows))
        shown = self.rows[self.top : self.top + self._page]
        margin = max((width_of([span(row.section)]) for row in shown), default=0)
        described = (width_of([span(row.name)]) for row in shown if row.about and row.section)
        column = min(width // 3, max(described, default=0))
        lines = [self._input(width)]
        for index, row in enumerate(shown):
            chosen = self.top + index == self.cursor
            section = row.section if index == 0 or shown[index - 1].section != row.section else ""
            name = [span(row.name, CHOSEN if chosen else PLAIN)]
            line = [span(" "), *fit([span(section, DIM)], margin), span(" ▶ " if chosen else "   ", TITLE)]
            line += fit(name, max(column, width_of(name)))
            about = span(f"  {row.about}", DIM)
            size = _size(row.path)
            lines.append(spread([*line, about], [span(f" {size} " if size else "", DIM)], width))
        return [*lines, *notes][:room]


def _names(folder: str) -> list[str]:
    """A folder's name ends in a slash. What cannot be listed has no names."""
    names = []
    with suppress(OSError, ValueError), os.scandir(folder) as entries:
        for entry in islice(entries, MOST_LISTED):
            with suppress(OSError):
                names.append(entry.name + os.sep if entry.is_dir() else entry.name)
    return sorted(names, key=str.casefold)


def _size(path: str) -> str:
    from rich.filesize import decimal

    with suppress(OSError, ValueError):
        if path and not path.endswith(os.sep):
            size = os.path.getsize(expand_home(path))  # noqa: PTH202
            return ngettext("{count} byte", "{count} bytes", size) if size < 1000 else decimal(size)
    return ""
