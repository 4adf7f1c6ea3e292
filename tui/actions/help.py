"""The help page and the menu."""

from dataclasses import replace
from functools import partial
from itertools import zip_longest

from wordkin.corpus.base.messages import N_, join, tr
from wordkin.tui.actions import lessons
from wordkin.tui.actions.documents import quit_workbench
from wordkin.tui.actions.registry import ACTIONS, entry_of, here, key_name, turn
from wordkin.tui.actions.settings import language_entry, setting_entries
from wordkin.tui.state.ui import Ui
from wordkin.tui.tabs import TABS
from wordkin.tui.views.declaring import View
from wordkin.tui.widgets.dialogs.asking import Entry, Picker
from wordkin.tui.widgets.pane import Area, Paragraphs
from wordkin.tui.widgets.style import BOLD, TITLE, Line, fit, span

_FIRST_KEYS = (
    ("a b c", N_("Type a word, whale* or a phrase")),
    (",", N_("Pin a second word: cat, dog")),
    ("↑ ↓ enter", N_("Choose; follow or open")),
    ("← →", N_("Step the window")),
    ("ctrl+n ctrl+l", N_("Next and previous view")),
    ("tab", N_("Into the cells, or next view")),
    ("F2-F6 ctrl+t", N_("Tabs")),
    ("F7 F8 F9", N_("The dials beside the query")),
    ("F12", N_("More in this view")),
    ("esc", N_("Back, also to earlier words")),
    ("ctrl+p", N_("Menu: questions, settings")),
    ("ctrl+q", N_("Quit")),
)
_KEY_CELLS = 14
# The questions that the menu opens on, by their tab and view.
_FIRST_QUESTIONS = (
    "cooccurrence.neighbours",
    "corpus.concordance",
    "cooccurrence.collocates",
    "corpus.frequency",
    "bow.similar",
    "idf.keywords",
)


class HelpPage(Paragraphs):
    """The keys in two columns, and then how to read the view."""

    def __init__(self, view: View) -> None:
        super().__init__(tr("help"), [])
        self._view = view

    def draw(self, area: Area) -> list[Line]:
        def keyed(key: str, meaning: str, cells: int) -> Line:
            return [span(key.ljust(cells), TITLE), span(meaning)]

        first = [keyed(key, tr(meaning), _KEY_CELLS) for key, meaning in _FIRST_KEYS]
        others = [keyed(key_name(each.key), each.label, 8) for each in ACTIONS if each.help and not each.scope]
        half = min(50, (area.width - 2) * 62 // 100)
        keys = [
            fit([*fit(left or [], half), *(right or [])], area.width - 2) for left, right in zip_longest(first, others)
        ]
        about = [span(f"{tr(self._view.label)}: ", BOLD), span(tr(self._view.help))]
        self.paragraphs = [*keys, "", about]
        return super().draw(area)


def show_help(ui: Ui) -> None:
    if ui.pages and isinstance(ui.pages[-1], HelpPage):
        ui.close_page()
    else:
        ui.show_page(HelpPage(ui.view()))


def show_palette(ui: Ui) -> None:
    """Some questions, the actions, and the settings of this tab. The rest is folded, but typing finds it."""
    questions = {entry.id: entry for entry in _questions(ui)}
    settings = {entry.id: entry for entry in setting_entries(ui)}
    in_reach = [*here(ui), *(action for action in ACTIONS if action.help and not action.scope)]
    first = [questions.pop(id) for id in _FIRST_QUESTIONS] + [entry_of(action, ui) for action in in_reach]
    first += [settings.pop(f"setting:{name}") for name in ("preset", *TABS[ui.tab].settings)] + [language_entry(ui)]
    rest = [*questions.values(), *settings.values(), *(entry_of(each, ui) for each in ACTIONS if each not in in_reach)]
    rest += _other_entries(ui)
    title = tr("questions, actions and settings")

    def unfold() -> None:
        ui.open_dialog(Picker(title, first + rest, start=rest[0].id))

    more = Entry("more", tr("More…"), unfold, str(len(rest)), tr("Typing finds these too"))
    ui.open_dialog(Picker(title, [*first, more, *(replace(entry, folded=True) for entry in rest)]))


def _questions(ui: Ui) -> list[Entry]:
    return [
        Entry(
            f"{tab.name}.{view.name}",
            tr(view.question),
            partial(ui.show_view, tab.name, view.name),
            value=f"{tab.key.upper()} {tr(view.label)}",
            help=tr(view.words),
            words=join(", ", [tr(view.label), tr(view.words)]),
        )
        for tab in TABS.values()
        for view in tab.views
    ]


def _other_entries(ui: Ui) -> list[Entry]:
    entries = [
        Entry(f"dial:{dial.key}", tr("Step: {dial}", dial=tr(dial.label)), partial(turn, dial, ui), key_name(dial.key))
        for dial in ui.dials
        if dial.key
    ]
    entries += lessons.entries(ui)
    entries.append(Entry("help", tr("Help"), partial(show_help, ui), value="?"))
    entries.append(Entry("quit", tr("Quit"), partial(quit_workbench, ui), value="ctrl+q"))
    return entries
