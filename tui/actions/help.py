"""The help page and the command palette."""

from dataclasses import replace
from functools import partial

from wordkin.corpus.base.messages import N_, tr
from wordkin.tui.actions import lessons
from wordkin.tui.actions.documents import quit_workbench
from wordkin.tui.actions.registry import ACTIONS, dials, key_name, scope_of, show_panel, turn
from wordkin.tui.actions.settings import language_entry, setting_entries
from wordkin.tui.state.ui import Ui
from wordkin.tui.tabs import TABS
from wordkin.tui.views.request import SIDES
from wordkin.tui.widgets.dialogs import Entry, Picker
from wordkin.tui.widgets.pane import Paragraphs
from wordkin.tui.widgets.style import BOLD, DIM, TITLE, Line, span

_BASICS = (
    (",", N_("Pin a second word, to keep it in view: cat, dog")),
    ("← →", N_("Step the window; in a matrix, move")),
    ("↑ ↓ enter", N_("Choose in the list; follow the word or document")),
    ("tab, esc", N_("Into the main pane; back, and on through the earlier queries")),
    ("F2–F6", N_("Tabs; ctrl+t is the next one")),
    ("ctrl+p", N_("Every action and setting; ctrl+a does the same")),
    ("ctrl+q", N_("Quit; ctrl+c does the same")),
)
_ON_SCREEN = ("shift+left", "shift+right", "ctrl+n", "ctrl+l")  # each has a control of its own
_SCOPES = {
    "": N_("Everywhere"),
    "matrix": N_("In a matrix (tab)"),
    "documents": N_("In the documents (F2, tab): the letter, then enter"),
}


class HelpPage(Paragraphs):
    pass


def show_help(ui: Ui) -> None:
    if ui.pages and isinstance(ui.pages[-1], HelpPage):
        ui.close_page()
        return
    tab = TABS[ui.tab]

    def keyed(key: str, name: str, help: str = "") -> Line:
        return [span(f"{key:12}", TITLE), span(name), span(f"  {help}", DIM)]

    lines: list[Line | str] = [part for paragraph in tab.help for part in (tr(paragraph), "")]
    lines.append([span(tr("Keys"), BOLD)])
    lines.append(keyed(tr("typing"), tr("A word, a phrase, or arithmetic: king - man + woman")))
    lines.append(keyed(tr("mouse"), tr("Click a key, view, dial or row; a double click follows")))
    lines += [keyed(key, tr(meaning)) for key, meaning in _BASICS]
    lines += [keyed(key_name(dial.key), tr("On this tab: {dial}", dial=tr(dial.label))) for dial in dials(ui)]
    for scope, heading in _SCOPES.items():
        chosen = [each for each in ACTIONS if each.scope == scope and (each.help or scope)]
        lines += ["", [span(tr(heading), BOLD)]]
        lines += [keyed(key_name(each.key), each.label, each.explanation) for each in chosen]
    ui.show_page(HelpPage(tr("help · {tab}", tab=tr(tab.title)), lines))


def show_palette(ui: Ui) -> None:
    """The actions, then the settings of this tab. The rest is folded, but typing finds it."""
    actions: list[Entry] = []
    rest: list[Entry] = []
    scopes = ("", "documents", "plot" if scope_of(ui) == "plot" else "matrix")
    for action in ACTIONS:
        if action.scope in scopes:
            id = f"action:{action.scope}:{action.key}"
            entry = Entry(id, action.label, partial(action.perform, ui), key_name(action.key), action.explanation)
            if action.scope:
                in_reach = ui.in_main and action.scope == scope_of(ui)
            else:
                in_reach = bool(action.help) and action.key not in _ON_SCREEN
            (actions if in_reach else rest).append(entry)
    own = [f"setting:{name}" for name in ("preset", *TABS[ui.tab].settings)]
    settings = {entry.id: entry for entry in setting_entries(ui)}
    first = actions + [settings.pop(id) for id in own] + [language_entry(ui)]
    rest = [*settings.values(), *rest, *_other_entries(ui)]
    title = tr("actions and settings")

    def unfold() -> None:
        ui.open_dialog(Picker(title, first + rest, start=rest[0].id))

    more = Entry("more", tr("More…"), unfold, str(len(rest)), tr("Typing finds these too"))
    ui.open_dialog(Picker(title, [*first, more, *(replace(entry, folded=True) for entry in rest)]))


def _other_entries(ui: Ui) -> list[Entry]:
    entries = _panel_entries(ui)
    for dial in dials(ui):
        name = tr("Step: {dial}", dial=tr(dial.label))
        entries.append(Entry(f"dial:{dial.key}", name, partial(turn, dial, ui), value=key_name(dial.key)))
    entries += lessons.entries(ui)
    entries.append(Entry("help", tr("Help"), partial(show_help, ui), value="?"))
    entries.append(Entry("quit", tr("Quit"), partial(quit_workbench, ui), value="ctrl+q"))
    return entries


def _panel_entries(ui: Ui) -> list[Entry]:
    return [
        Entry(
            f"panel:{tab.name}.{side}={panel.name}",
            tr("Show {panel}", panel=tr(panel.label)),
            partial(show_panel, tab.name, side, panel.name, ui),
            value=tr(tab.title),
        )
        for tab in TABS.values()
        for side in SIDES
        for panel in tab.panels(side)
    ]
