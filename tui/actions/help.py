"""The help page and the command palette."""

from functools import partial

from wordkin.tui.actions import lessons
from wordkin.tui.actions.documents import quit_workbench
from wordkin.tui.actions.registry import ACTIONS, dials, key_name, scope_of, show_panel, turn
from wordkin.tui.actions.settings import setting_entries
from wordkin.tui.state.ui import Ui
from wordkin.tui.tabs import TABS
from wordkin.tui.widgets.dialogs import Entry, Picker
from wordkin.tui.widgets.pane import Note
from wordkin.tui.widgets.style import BOLD, DIM, TITLE, Line, span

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


def show_help(ui: Ui) -> None:
    if ui.pages and isinstance(ui.pages[-1], Help):
        ui.pages.pop()
        return
    tab = TABS[ui.tab]

    def keyed(key: str, name: str, help: str = "") -> Line:
        return [span(f"{key:12}", TITLE), span(name), span(f"  {help}", DIM)]

    lines: list[Line | str] = [part for paragraph in tab.help for part in (paragraph, "")]
    lines += [[span("Keys", BOLD)], *(keyed(*each) for each in _BASICS)]
    lines += [keyed(key_name(dial.key), f"On this tab: {dial.label}") for dial in dials(ui)]
    for scope, heading in _SCOPES.items():
        chosen = [each for each in ACTIONS if each.scope == scope and (each.help or scope)]
        lines += ["", [span(heading, BOLD)], *(keyed(key_name(each.key), each.name, each.help) for each in chosen)]
    ui.pages.append(Help(f"help · {tab.title}", lines))


def show_palette(ui: Ui) -> None:
    entries = setting_entries(ui)
    scopes = ("", "documents", "plot" if scope_of(ui) == "plot" else "matrix")
    entries += [
        Entry(each.name, partial(each.run, ui), key_name(each.key), each.help)
        for each in ACTIONS
        if each.scope in scopes
    ]
    entries += [Entry(f"Step: {dial.label}", partial(turn, dial, ui), key_name(dial.key)) for dial in dials(ui)]
    entries += [
        Entry(f"Show {panel.name}", partial(show_panel, tab.name, side, panel.name, ui), tab.title)
        for tab in TABS.values()
        for side, panels in (("main", tab.mains), ("list", tab.lists))
        for panel in panels
    ]
    entries += [
        Entry(f"Lesson {i + 1}: {each.title}", partial(lessons.start, ui, i))
        for i, each in enumerate(lessons.lessons())
    ]
    entries += [Entry("Help", partial(show_help, ui), "?"), Entry("Quit", partial(quit_workbench, ui), "ctrl+q")]
    ui.dialog = Picker("settings and actions", entries)
