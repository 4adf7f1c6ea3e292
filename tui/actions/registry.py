"""Every action with its key, name and help. The footer, the help page and the palette are made from these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.naming import find_document
from wordkin.engine.pipeline.query import query_words
from wordkin.tui.actions import documents, filtering, lessons, matrix, save
from wordkin.tui.actions.figures import save_figure
from wordkin.tui.actions.open import choose_source
from wordkin.tui.state.ui import Ui
from wordkin.tui.tabs import TABS
from wordkin.tui.views.documents import comparison_page
from wordkin.tui.views.request import SIDES, Dial, Side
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
    needs_text: str = ""  # if it needs running text, how it refuses a table of counts called {name}
    fields: Mapping[str, str] = field(default_factory=dict)  # the labels that fill in its name

    @property
    def label(self) -> str:
        return tr(self.name, **{name: tr(label) for name, label in self.fields.items()})

    @property
    def explanation(self) -> str:
        return tr(self.help) if self.help else ""

    def applies(self, ui: Ui) -> bool:
        """Whether the corpus has what it needs."""
        if not self.needs_text or not ui.session.is_open:
            return True
        return ui.session.request.base.whole.table is None

    def perform(self, ui: Ui) -> None:
        if self.needs_text:
            ui.session.request.base.whole.need_running_text(self.needs_text)
        self.run(ui)


def scope_of(ui: Ui) -> str:
    """The kind of the main pane, for the keys that only mean something there."""
    view = ui.session.view
    if view is None:
        return ""
    if isinstance(view.main, MatrixPane):
        return "matrix"
    if isinstance(view.main, Scatter):
        return "plot"
    return "documents" if TABS[ui.tab].panel("main", view.request.views).editable else ""


def _next_tab(ui: Ui) -> None:
    names = list(TABS)
    ui.show_tab(names[(names.index(ui.tab) + 1) % len(names)])


def show_panel(tab: str, side: Side, name: str, ui: Ui) -> None:
    ui.show_panel(tab, side, name)


def _next_panel(side: Side, ui: Ui) -> None:
    show_panel(ui.tab, side, ui.panel(side, 1).name, ui)


def _step_window(step: int, ui: Ui) -> None:
    ui.close_pages()
    ui.session.step_window(step)


def dials(ui: Ui) -> list[Dial]:
    sides = SIDES[:1] if ui.panel("main").wide else SIDES
    return [dial for side in sides for dial in ui.panel(side).dials]


def turn(dial: Dial, ui: Ui) -> None:
    value = dial.next_value(ui.session.request)
    ui.close_pages()
    if dial.is_setting:
        ui.session.change_settings(**{dial.name: value})
    else:
        ui.session.choose(dial.name, value)


def follow(ui: Ui) -> None:
    item = ui.item
    if item is None:
        return
    if item.pins and item.query:
        ui.pin_word(item.query)
    elif item.word and not ui.pages:
        ui.follow_word(item.query or item.word)
    elif item.doc and not ui.pages:
        ui.follow_document(item.doc)
    else:
        evidence(ui)


def evidence(ui: Ui) -> None:
    item = ui.item
    if item is None or item.evidence is None:
        raise InputError(tr("There is nothing further behind this."))
    ui.open_page(item.evidence)


def _toggle_stop_word(ui: Ui) -> None:
    base = ui.session.request.base
    item = ui.item
    typed = base.whole.reading.normalise(ui.session.request.query).strip()
    on_query = not ui.pages and not ui.in_main and typed in base.settings.stop_words
    if item and item.word and not on_query:
        word = item.word
    elif on_query or typed in base.whole.ids:
        word = typed
    else:
        raise InputError(tr("Choose a word in a list first."))
    ui.close_pages()
    ui.session.change_settings(stop_words=base.settings.stop_words ^ {word})
    if word in base.settings.stop_words:
        ui.say(tr('"{word}" is no longer a stop word.', word=brief(word)))
    else:
        ui.say(tr('"{word}" is now a stop word. ctrl+_ undoes that.', word=brief(word)))


def _compare(ui: Ui) -> None:
    request = ui.session.request
    item = ui.item
    help = tr("Type a text, or a document's id, its file's name or #N.")

    def meant(typed: str) -> int | str:
        query_words(request.bench, typed)  # raises if there is no word
        return find_document(request.bench.corpus, typed) or typed

    def first(a: str) -> None:
        ours = meant(a)

        def second(b: str) -> None:
            ui.open_page(partial(comparison_page, request.bench, ours, meant(b)))

        ui.open_dialog(Prompt(tr("compare: the second text"), help, second))

    ui.open_dialog(Prompt(tr("compare: the first text"), help, first, f"#{item.doc}" if item and item.doc else ""))


_matrix = partial(Action, scope="matrix", on_view=True)
_documents = partial(Action, scope="documents", on_view=True)
_plot = partial(Action, scope="plot", on_view=True)
_editing = partial(_documents, needs_text=N_("Editing needs running text, and {name} is a table of counts."))
_window = partial(Action, needs_text=N_("A window needs running text, and {name} is a table of counts."))

WIDER = _window("shift+right", N_("Wider window"), N_("→ does the same outside a matrix"), partial(_step_window, 1))
NARROWER = _window(
    "shift+left", N_("Narrower window"), N_("← does the same outside a matrix"), partial(_step_window, -1)
)
EDIT = _editing("e", N_("Edit the document"), "", documents.edit, hint=N_("edit"))

ACTIONS = [
    *(
        Action(tab.key, N_("{tab} tab"), "", partial(Ui.show_tab, name=name), fields={"tab": tab.title})
        for name, tab in TABS.items()
    ),
    Action("ctrl+t", N_("Next tab"), "", _next_tab),
    WIDER,
    NARROWER,
    Action("ctrl+n", N_("Next view"), N_("Change what the main pane shows"), partial(_next_panel, "main")),
    Action("ctrl+l", N_("Next list"), N_("Change what the list shows"), partial(_next_panel, "list")),
    Action("f12", N_("Full screen"), N_("Give the focused pane the whole screen, or take it back"), Ui.toggle_enlarged),
    Action("ctrl+e", N_("Evidence"), N_("Trace the highlighted number back to its sentences"), evidence, on_view=True),
    Action(
        "ctrl+x",
        N_("Toggle stop word"),
        N_("Leave the highlighted word out of every matrix"),
        _toggle_stop_word,
        on_view=True,
    ),
    Action("ctrl+underscore", N_("Undo"), N_("Take back the last edit or stop word"), documents.undo),
    Action(
        "ctrl+k", N_("Compare two texts"), N_("Or two documents, by the cosine of their counts"), _compare, on_view=True
    ),
    Action(
        "ctrl+f",
        N_("Filter and group"),
        N_("Restrict every tab to some documents, or group them by a field"),
        filtering.choose_filter,
    ),
    Action("ctrl+o", N_("Open"), N_("A file, a folder, an example, or your own sentences"), choose_source),
    Action("ctrl+d", N_("Save list"), N_("Write the whole list to a file"), save.save_list, on_view=True),
    Action("f10", N_("Save figure"), N_("Draw the plot, list or matrix as SVG, PDF or PNG"), save_figure, on_view=True),
    Action(
        "ctrl+y",
        N_("Copy list"),
        N_("To your clipboard; over SSH, if the terminal allows it"),
        save.copy_list,
        on_view=True,
    ),
    Action("ctrl+r", N_("Copy command"), N_("The command that reproduces this view"), save.copy_command, on_view=True),
    Action(
        "f11",
        N_("Copy method"),
        N_("A paragraph for a paper, on how this list was made"),
        save.show_method,
        on_view=True,
    ),
    Action("ctrl+g", N_("Lessons"), N_("Choose a lesson of the guided tour"), lessons.choose),
    _matrix(
        "n",
        N_("Next non-zero"),
        N_("Jump to the next cell that is not zero"),
        partial(matrix.jump, False),
        hint=N_("non-zero"),
    ),
    _matrix("N", N_("Previous non-zero"), "", partial(matrix.jump, True)),
    _matrix("/", N_("Go to a word"), N_("Or to a document, by number or id"), matrix.go_to, hint=N_("go to")),
    _matrix("m", N_("Map"), N_("The whole matrix, shaded by density"), matrix.toggle_map, hint=N_("map")),
    _matrix("t", N_("Transpose"), N_("Swap rows and columns"), matrix.transpose, hint=N_("transpose")),
    _matrix(
        "v", N_("Plot two columns"), N_("Press it on each column, to see rows as vectors"), matrix.plot, hint=N_("plot")
    ),
    _matrix("+", N_("Zoom in"), "", partial(matrix.zoom, 1)),
    _matrix("-", N_("Zoom out"), "", partial(matrix.zoom, -1)),
    _plot("+", N_("Zoom in"), "", partial(matrix.zoom, 1), hint=N_("zoom in")),
    _plot("-", N_("Zoom out"), "", partial(matrix.zoom, -1), hint=N_("zoom out")),
    _editing("a", N_("Add a document"), N_("See what a new sentence would change"), documents.add, hint=N_("add")),
    EDIT,
    _editing(
        "m",
        N_("Mute the document"),
        N_("Leave it out of every count, or let it back in"),
        documents.mute,
        hint=N_("mute"),
    ),
    _editing(
        "r", N_("Restore the document"), N_("Unmute it, with its original text"), documents.restore, hint=N_("restore")
    ),
    _documents(
        "s",
        N_("Save as"),
        N_("Write the edited documents to a new file"),
        documents.save_as,
        hint=N_("save as"),
        needs_text=N_("Saving documents needs running text, and {name} is a table of counts."),
    ),
]


def key_name(key: str) -> str:
    return key.upper() if key[0] == "f" else key.replace("right", "→").replace("left", "←").replace("underscore", "_")
