"""Dialogs that change a setting or open another corpus. Each control is made from its declaration."""

import os
import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from wordkin.corpus.base.errors import InputError, plural
from wordkin.corpus.base.options import Option, options_of
from wordkin.corpus.examples import EXAMPLES
from wordkin.corpus.files.wordlists import STOP_LISTS, read_stop_words
from wordkin.engine.pipeline.settings import PRESETS
from wordkin.tui.actions.documents import unless_unsaved
from wordkin.tui.actions.save import expand_home
from wordkin.tui.common.opening import Opening
from wordkin.tui.state.session import open_state
from wordkin.tui.state.ui import Ui
from wordkin.tui.widgets.dialogs import Entry, Picker, Prompt


def setting_entries(ui: Ui) -> list[Entry]:
    base, entries = ui.session.request.base, []
    for values, change in ((base.settings, _change_setting), (base.whole.reading, _read_again)):
        for name, option in options_of(values).items():
            now, apply = getattr(values, name), partial(change, ui, name)
            run = partial(choose_group, ui) if name == "group" else partial(_control, ui, option, now, apply)
            shown = ("on" if now else "off") if isinstance(now, bool) else str(now)
            entries.append(Entry(name.replace("_", " "), run, shown, option.help))
    stopped = plural(len(base.settings.stop_words), "word")
    return [*entries, Entry("stop words", partial(_stop_words, ui), stopped, "Words left out of every matrix")]


def _control(ui: Ui, option: Option, now: Any, apply: Callable[[Any], None]) -> None:
    name = option.name.replace("_", " ")
    if isinstance(now, bool):
        apply(not now)
    elif option.choices:
        entries = [Entry(each, partial(apply, each), "now" * (each == now), option.help) for each in option.choices]
        ui.dialog = Picker(name, entries, option.choices.index(now))
    else:
        help = f"{option.help} ({option.allowed})." if option.limits else f"{option.help}."
        ui.dialog = Prompt(name, help, lambda typed: apply(option.parse(typed)), str(now))


def _change_setting(ui: Ui, name: str, value: Any) -> None:
    """Choosing a preset gives all of its values, whatever was changed before."""
    reset = dict.fromkeys(PRESETS["tuned"]) if name == "preset" else {}
    ui.pages = []
    ui.session.change_settings(**reset, **{name: value})


def _read_again(ui: Ui, name: str, value: Any) -> None:
    state = ui.session.state
    settings = {key: each for key, each in state.request.base.chosen.items() if key != "group"}
    opening = replace(state.opening, reading={**state.opening.reading, name: value}, settings=settings, stop_lists=())
    _open(ui, opening, state.request.query)


def _open(ui: Ui, opening: Opening, query: str | None = None) -> None:
    name = ", ".join(opening.sources) or opening.example
    unless_unsaved(ui, "go on", lambda: ui.load(name, partial(open_state, opening, ui.tab, query)))


def choose_source(ui: Ui) -> None:
    def submit(typed: str) -> None:
        try:
            several = [] if os.path.lexists(expand_home(typed)) else shlex.split(typed)
        except ValueError:
            several = []
        paths = tuple(map(expand_home, several or [typed]))
        if missing := [path for path in paths if not os.path.lexists(path)]:
            raise InputError(f"{missing[0] if len(missing) < len(paths) else typed}: no such file or folder")
        _open(ui, Opening(paths))

    def ask() -> None:
        ui.dialog = Prompt("open", "The path of a file, a folder or a saved index, or several paths.", submit)

    examples = [
        Entry(name, partial(_open, ui, Opening(example=name)), "example", each.about) for name, each in EXAMPLES.items()
    ]
    ui.dialog = _Sources(
        "open", [Entry("A file or folder…", ask, help="Or just type its path here"), *examples], submit
    )


class _Sources(Picker):
    """What is typed is a path, unless it names an entry."""

    def __init__(self, title: str, entries: list[Entry], submit: Callable[[str], None]) -> None:
        super().__init__(title, entries, nothing="Enter opens this path.")
        self.submit = submit

    def accept(self) -> None:
        typed = self.editor.text.strip()
        if typed and (os.path.lexists(expand_home(typed)) or not self.matches):
            self.submit(typed)
        else:
            super().accept()


def choose_group(ui: Ui) -> None:
    base = ui.session.request.base
    if len(groups := base.whole.groups) < 2:
        raise InputError("This corpus has no groups. They come from a group column, subfolders or several files.")
    names = ["", *groups]
    entries = [Entry(name or "all groups", partial(_change_setting, ui, "group", name)) for name in names]
    ui.dialog = Picker("show one group", entries, names.index(base.settings.group))


def _stop_words(ui: Ui) -> None:
    session = ui.session
    base = session.request.base

    def add(name: str) -> None:
        words = read_stop_words(name, base.whole.reading.encoding)
        ui.sources.append(Path(name))
        session.note(stop_lists={**session.state.stop_lists, name: words})
        _change_setting(ui, "stop_words", words.union(base.settings.stop_words))

    def ask() -> None:
        ui.dialog = Prompt("stop words", "The path of a file of words.", lambda typed: add(expand_home(typed)))

    stopped = base.settings.stop_words
    entries = [
        Entry(f"Add the {name} list", partial(add, name), help="Function words, but not negations")
        for name in STOP_LISTS
    ]
    entries += [
        Entry("Add a file…", ask),
        Entry("Remove all", partial(_change_setting, ui, "stop_words", frozenset())),
    ]
    entries += [
        Entry(f"Remove {word}", partial(_change_setting, ui, "stop_words", stopped - {word}))
        for word in sorted(stopped)
    ]
    ui.dialog = Picker("stop words", entries)
