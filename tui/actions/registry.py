"""Every action with its key, name and help. The footer, the help page and the palette are made from these."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_
from wordkin.corpus.base.options import options_of
from wordkin.corpus.text.normalise import normalise
from wordkin.engine.analyses.similar import find_document
from wordkin.engine.pipeline.query import query_words
from wordkin.engine.pipeline.settings import Settings
from wordkin.tui.actions import documents, lessons, matrix, save, settings
from wordkin.tui.panels.documents import comparison_page
from wordkin.tui.panels.request import Dial
from wordkin.tui.state.ui import Ui
from wordkin.tui.tabs import TABS
from wordkin.tui.widgets.dialogs import Prompt
from wordkin.tui.widgets.matrix import MatrixPane
from wordkin.tui.widgets.plots import Scatter


@dataclass(frozen=True)
class Action:
    key: str  # as Textual names it, or a character
    name: str
    help: str
    run: Callable[[Ui], None]
    scope: str = ""  # the kind of main pane that must have the focus: matrix, plot or documents
    hint: str = ""  # its word in the footer
    on_view: bool = False  # it acts on what is highlighted, so it lets a view on its way arrive first


def scope_of(ui: Ui) -> str:
    """The kind of the main pane, for the keys that only mean something there."""
    if (view := ui.session.view) is None:
        return ""
    if isinstance(view.main, MatrixPane | Scatter):
        return "matrix" if isinstance(view.main, MatrixPane) else "plot"
    return "documents" if TABS[ui.tab].panel("main", view.request.choices).name == "documents" else ""


def show_tab(name: str, ui: Ui) -> None:
    ui.pages, ui.in_main = [], False
    if ui.session.is_open:
        ui.session.ask(tab=name)
    else:
        ui.first_tab = name


def _next_tab(ui: Ui) -> None:
    names = list(TABS)
    show_tab(names[(names.index(ui.tab) + 1) % len(names)], ui)


def show_panel(tab: str, side: str, name: str, ui: Ui) -> None:
    ui.pages = []
    ui.session.ask(tab=tab, choices={**ui.session.request.choices, f"{tab}.{side}": name})


def _next_panel(side: str, ui: Ui) -> None:
    show_panel(ui.tab, side, TABS[ui.tab].panel(side, ui.session.request.choices, 1).name, ui)


def step_window(step: int, ui: Ui) -> None:
    ui.session.request.base.whole.need_running_text(N_("A window needs running text, and {name} is a table of counts."))
    ui.pages = []
    ui.session.step_window(step)


def dials(ui: Ui) -> list[Dial]:
    choices = ui.session.request.choices if ui.session.is_open else {}
    return [dial for side in ("main", "list") for dial in TABS[ui.tab].panel(side, choices).dials]


def turn(dial: Dial, ui: Ui) -> None:
    request, option = ui.session.request, options_of(Settings).get(dial.name)
    values: list[Any] = list(
        dial.values(request) if callable(dial.values) else dial.values or (option.choices if option else ())
    )
    now = getattr(request.base.settings, dial.name) if option else request.choices.get(dial.name, values[0])
    if isinstance(now, int):
        beyond = [value for value in values[:: dial.step] if (value - now) * dial.step > 0]
        value = beyond[0] if beyond else now
    else:
        value = values[(values.index(now) + 1) % len(values) if now in values else 0]
    ui.pages = []
    (ui.session.change_settings if option else ui.session.choose)(**{dial.name: value})


def follow(ui: Ui) -> None:
    item = ui.item
    if item is None:
        return
    if ui.pages or not (item.word or item.doc):
        evidence(ui)
    elif item.word:
        ui.ask(item.query or item.word)
    else:
        ui.in_main = False
        ui.session.ask(tab="bow", choices={**ui.session.request.choices, "bow.list": "similar", "like": item.doc})


def evidence(ui: Ui) -> None:
    if (item := ui.item) is None or item.evidence is None:
        raise InputError("There is nothing further behind this.")
    ui.open_page(item.evidence)


def _toggle_stop_word(ui: Ui) -> None:
    base, item = ui.session.request.base, ui.item
    typed = normalise(ui.editor.text, base.whole.reading.keep_case).strip()
    on_query = not ui.pages and not ui.in_main and typed in base.settings.stop_words
    if not (word := typed if on_query else (item and item.word) or (typed in base.whole.ids and typed)):
        raise InputError("Choose a word in a list first.")
    ui.pages = []
    ui.session.change_settings(stop_words=base.settings.stop_words ^ {word})
    if word in base.settings.stop_words:
        ui.say(f'"{brief(word)}" is no longer a stop word.')
    else:
        ui.say(f'"{brief(word)}" is now a stop word. To bring it back, type it and press ctrl+x.')


def _compare(ui: Ui) -> None:
    request, item = ui.session.request, ui.item
    help = "Type a text, or # and the number of a document."

    def meant(typed: str) -> int | str:
        query_words(request.bench, typed)  # raises if there is no word
        return (find_document(request.bench.corpus, typed) if typed.startswith("#") else None) or typed

    def first(a: str) -> None:
        ours = meant(a)

        def second(b: str) -> None:
            ui.open_page(partial(comparison_page, request.bench, ours, meant(b)))

        ui.dialog = Prompt("compare: the second text", help, second)

    ui.dialog = Prompt("compare: the first text", help, first, f"#{item.doc}" if item and item.doc else "")


def _lesson(step: int, ui: Ui) -> None:
    lessons.start(ui, ui.lesson + (step if ui.tour else 0))


_matrix = partial(Action, scope="matrix", on_view=True)
_documents = partial(Action, scope="documents", on_view=True)

ACTIONS = [
    *(Action(tab.key, f"{tab.title} tab", "", partial(show_tab, name)) for name, tab in TABS.items()),
    Action("ctrl+t", "Next tab", "", _next_tab),
    Action("shift+right", "Wider window", "→ does the same outside a matrix", partial(step_window, 1)),
    Action("shift+left", "Narrower window", "← does the same outside a matrix", partial(step_window, -1)),
    Action("ctrl+n", "Next view", "Change what the main pane shows", partial(_next_panel, "main")),
    Action("ctrl+l", "Next list", "Change what the list shows", partial(_next_panel, "list")),
    Action("ctrl+e", "Evidence", "Trace the highlighted number back to its sentences", evidence, on_view=True),
    Action(
        "ctrl+x", "Toggle stop word", "Leave the highlighted word out of every matrix", _toggle_stop_word, on_view=True
    ),
    Action("ctrl+k", "Compare two texts", "Or two documents, by the cosine of their counts", _compare, on_view=True),
    Action("ctrl+f", "Filter by group", "Restrict every tab to one group of documents", settings.choose_group),
    Action("ctrl+o", "Open", "A file, a folder, an index or an example", settings.choose_source),
    Action("ctrl+d", "Save list", "Write the whole list to a file", save.save_list, on_view=True),
    Action("ctrl+y", "Copy list", "To your own clipboard, also over SSH", save.copy_list, on_view=True),
    Action("ctrl+r", "Copy command", "The command that reproduces this view", save.copy_command, on_view=True),
    Action("ctrl+g", "Lessons", "Start the guided tour, or go on with it", partial(_lesson, 1)),
    _matrix(
        "n",
        "Next non-zero",
        "Jump to the next cell that is not zero",
        partial(matrix.jump, False),
        hint="non-zero",
    ),
    _matrix("N", "Previous non-zero", "", partial(matrix.jump, True)),
    _matrix("/", "Go to a word", "Or to a document, by number or id", matrix.go_to, hint="go to"),
    _matrix("m", "Map", "The whole matrix, shaded by density", matrix.toggle_map, hint="map"),
    _matrix("t", "Transpose", "Swap rows and columns", matrix.transpose, hint="transpose"),
    _matrix("v", "Plot two columns", "Press it on each column, to see rows as vectors", matrix.plot, hint="plot"),
    *(
        Action(key, name, "", partial(matrix.zoom, step), scope, hint * (scope == "plot"), True)
        for scope in ("matrix", "plot")
        for key, name, step, hint in (("+", "Zoom in", 1, "zoom in"), ("-", "Zoom out", -1, "zoom out"))
    ),
    _documents("a", "Add a document", "See what a new sentence would change", documents.add, hint="add"),
    _documents("e", "Edit the document", "", documents.edit, hint="edit"),
    _documents("m", "Mute the document", "Leave it out of every count, or let it back in", documents.mute, hint="mute"),
    _documents("r", "Restore the document", "Unmute it, with its original text", documents.restore, hint="restore"),
    _documents("u", "Undo", "Take back the last edit", documents.undo, hint="undo"),
    _documents("s", "Save as", "Write the edited documents to a new file", documents.save_as, hint="save as"),
]


def key_name(key: str) -> str:
    return key.upper() if key[0] == "f" else key.replace("right", "→").replace("left", "←")
