"""The help page and the command palette."""

from functools import partial

from wordkin.tui import lessons
from wordkin.tui.actions import ACTIONS, dials, key_name, scope_of, show_panel, turn
from wordkin.tui.desk import Desk
from wordkin.tui.editing import quit_workbench
from wordkin.tui.setting_dialogs import setting_entries
from wordkin.tui.style import BOLD, DIM, TITLE, Line, span
from wordkin.tui.tabs import TABS
from wordkin.tui.widgets.dialogs import Entry, Picker
from wordkin.tui.widgets.pane import Note

_BASICS = (
    ("typing", "A word, a phrase, or arithmetic: king - man + woman"),
    ("← →", "Step the window; in a matrix, move"),
    ("↑ ↓ enter", "Choose in the list; follow the word or document"),
    ("tab, esc", "Into the main pane; back"),
    ("F2–F6", "Tabs; ctrl+t is the next one"),
    ("ctrl+p", "Every action and setting"),
    ("ctrl+q", "Quit"),
)
_SCOPES = {"": "Everywhere", "matrix": "In a matrix (tab)", "documents": "In the documents (F2, tab)"}


class Help(Note):
    pass


def show_help(desk: Desk) -> None:
    if desk.pages and isinstance(desk.pages[-1], Help):
        desk.pages.pop()
        return
    tab = TABS[desk.tab]

    def keyed(key: str, name: str, help: str = "") -> Line:
        return [span(f"{key:12}", TITLE), span(name), span(f"  {help}", DIM)]

    lines: list[Line | str] = [part for paragraph in tab.help for part in (paragraph, "")]
    lines += [[span("Keys", BOLD)], *(keyed(*each) for each in _BASICS)]
    lines += [keyed(key_name(dial.key), f"On this tab: {dial.label}") for dial in dials(desk)]
    for scope, heading in _SCOPES.items():
        chosen = [each for each in ACTIONS if each.scope == scope and (each.help or scope)]
        lines += ["", [span(heading, BOLD)], *(keyed(key_name(each.key), each.name, each.help) for each in chosen)]
    desk.pages.append(Help(f"help · {tab.title}", lines))


def show_palette(desk: Desk) -> None:
    entries = setting_entries(desk)
    scopes = ("", "documents", "plot" if scope_of(desk) == "plot" else "matrix")
    entries += [
        Entry(each.name, partial(each.run, desk), key_name(each.key), each.help)
        for each in ACTIONS
        if each.scope in scopes
    ]
    entries += [Entry(f"Step: {dial.label}", partial(turn, dial, desk), key_name(dial.key)) for dial in dials(desk)]
    entries += [
        Entry(f"Show {panel.name}", partial(show_panel, tab.name, side, panel.name, desk), tab.title)
        for tab in TABS.values()
        for side, panels in (("main", tab.mains), ("list", tab.lists))
        for panel in panels
    ]
    entries += [
        Entry(f"Lesson {i + 1}: {each.title}", partial(lessons.start, desk, i))
        for i, each in enumerate(lessons.lessons())
    ]
    entries += [Entry("Help", partial(show_help, desk), "?"), Entry("Quit", partial(quit_workbench, desk), "ctrl+q")]
    desk.dialog = Picker("settings and actions", entries)
