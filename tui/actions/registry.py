"""Every action with its key, name and help. The footer, the help page and the palette are made from these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.naming import find_document
from wordkin.engine.analyses.documents.top_words import TopWords
from wordkin.engine.layers.stopping import brought_back, is_stopped
from wordkin.engine.pipeline.query import query_words
from wordkin.tui.actions import documents, filtering, lessons, matrix, save
from wordkin.tui.actions.figures import save_figure
from wordkin.tui.actions.groups import choose_groups
from wordkin.tui.actions.open import choose_source
from wordkin.tui.state.ui import Ui
from wordkin.tui.tabs import TABS
from wordkin.tui.views.custom.plots import LENGTH
from wordkin.tui.views.declaring import Dial, has_text
from wordkin.tui.views.documents import comparison_page, document_page
from wordkin.tui.views.table import pane_of
from wordkin.tui.widgets.beside import WithPlot
from wordkin.tui.widgets.dialogs.asking import Entry, Picker, Prompt
from wordkin.tui.widgets.matrix import MatrixPane
from wordkin.tui.widgets.plots import Scatter


@dataclass(frozen=True)
class Action:
    key: str  # as Textual names it; nothing if only F12 and the menu lead to it
    name: str
    help: str
    run: Callable[[Ui], None]
    scope: str = ""  # what must be on screen: one of `scopes`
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


def scopes(ui: Ui) -> list[str]:
    """What is on screen, for the actions that only mean something there."""
    pane, item = ui.pane, ui.item
    is_plot = isinstance(pane, WithPlot) and isinstance(pane.plot, Scatter)
    found = {
        "matrix": isinstance(pane, MatrixPane),
        "zoom": isinstance(pane, MatrixPane) or is_plot,
        "plot": is_plot,
        "documents": (ui.tab, ui.view().name) == ("corpus", "documents") and not ui.pages,
        "document": bool(item and item.doc),
    }
    return [name for name, is_there in found.items() if is_there]


def here(ui: Ui) -> list[Action]:
    in_reach = scopes(ui)
    return [action for action in ACTIONS if action.scope in in_reach and action.applies(ui)]


def entry_of(action: Action, ui: Ui) -> Entry:
    return Entry(action.name, action.label, partial(action.perform, ui), key_name(action.key), action.explanation)


def _more(ui: Ui) -> None:
    actions = here(ui)
    if not actions:
        raise InputError(tr("This view has no actions of its own. ctrl+p lists the others."))
    if len(actions) == 1:
        actions[0].perform(ui)
    else:
        ui.open_dialog(Picker(tr("in this view"), [entry_of(action, ui) for action in actions]))


def step_view(step: int, ui: Ui) -> None:
    ui.show_view(ui.tab, ui.view(step).name)


def turn(dial: Dial, ui: Ui) -> None:
    ui.close_pages()
    if dial.lists == "groups":
        choose_groups(ui, dial.name)
    elif dial.lists == "fields":
        filtering.choose_by(ui, dial.default(ui.session.request) if callable(dial.default) else "")
    elif dial.is_setting:
        ui.session.change_settings(**{dial.name: dial.next_value(ui.session.request)})
    else:
        ui.session.choose(dial.name, dial.next_value(ui.session.request))


def follow(ui: Ui) -> None:
    item = ui.item
    if item is None:
        return
    if item.pins and item.query:
        ui.pin_word(item.query)
    elif item.word and not ui.pages and not (item.doc and isinstance(ui.pane, MatrixPane)):
        ui.follow_word(item.query or item.word)
    elif item.doc and not ui.pages and has_text(ui.session.request):
        request = ui.session.request
        ui.open_page(partial(document_page, request.bench, item.doc - 1, [item.word] if item.word else request.terms))
    else:
        evidence(ui)


def _similar(ui: Ui) -> None:
    if not (ui.item and ui.item.doc):
        raise InputError(tr("First choose a document in the documents view of F2."))
    ui.follow_document(ui.item.doc)


def _top_words(ui: Ui) -> None:
    if not (ui.item and ui.item.doc):
        raise InputError(tr("First choose a document in the documents view of F2."))
    request = ui.session.request
    ui.open_page(partial(pane_of, TopWords(request.bench, f"#{ui.item.doc}"), request))


def _next_tab(ui: Ui) -> None:
    names = list(TABS)
    ui.show_tab(names[(names.index(ui.tab) + 1) % len(names)])


def _step_window(step: int, ui: Ui) -> None:
    ui.close_pages()
    ui.session.step_window(step)


def evidence(ui: Ui) -> None:
    item = ui.item
    if item is None or item.evidence is None:
        raise InputError(tr("There is nothing further behind this."))
    ui.open_page(item.evidence)


def _toggle_stop_word(ui: Ui) -> None:
    base = ui.session.request.base
    item = ui.item
    typed = base.whole.reading.normalise(ui.session.request.query).strip()
    stops = base.settings.stop_words
    on_query = not ui.pages and is_stopped(base.layered, stops, typed)
    if item and item.word and not on_query:
        word = item.word
    elif on_query or typed in base.whole.ids:
        word = typed
    else:
        raise InputError(tr("Choose a word in a list first."))
    ui.close_pages()
    if is_stopped(base.layered, stops, word):
        ui.session.change_settings(stop_words=brought_back(base.layered, stops, [word]))
        ui.say(tr('"{word}" is no longer a stop word.', word=brief(word)))
    else:
        ui.session.change_settings(stop_words=stops | {word})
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


_window = partial(Action, needs_text=N_("A window needs running text, and {name} is a table of counts."))


_matrix = partial(Action, scope="matrix", on_view=True)
_editing = partial(
    Action,
    scope="documents",
    on_view=True,
    needs_text=N_("Editing needs running text, and {name} is a table of counts."),
)

ACTIONS = [
    *(
        Action(tab.key, N_("{tab} tab"), "", partial(Ui.show_tab, name=name), fields={"tab": tab.title})
        for name, tab in TABS.items()
    ),
    Action("ctrl+t", N_("Next tab"), "", _next_tab),
    _window("shift+right", N_("Wider window"), "", partial(_step_window, 1)),
    _window("shift+left", N_("Narrower window"), "", partial(_step_window, -1)),
    Action("ctrl+n", N_("Next view"), "", partial(step_view, 1)),
    Action("ctrl+l", N_("Previous view"), "", partial(step_view, -1)),
    Action("f12", N_("More in this view"), "", _more, on_view=True),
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
    Action(
        "f10",
        N_("Save figure"),
        N_("A picture of the plot, list or matrix, as SVG, PDF or PNG"),
        save_figure,
        on_view=True,
    ),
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
    _matrix("", N_("Map"), N_("The whole matrix at a glance, as empty as it is"), matrix.toggle_map),
    _matrix("", N_("Transpose"), N_("Swap rows and columns"), matrix.transpose),
    _matrix("", N_("Go to a word"), N_("Or to a document, by number or id"), matrix.go_to),
    _matrix(
        "ctrl+right", N_("Next non-zero"), N_("Jump to the next cell that is not zero"), partial(matrix.jump, False)
    ),
    _matrix("ctrl+left", N_("Previous non-zero"), "", partial(matrix.jump, True)),
    _matrix("", N_("Plot two columns"), N_("Choose it on each column, to see rows as vectors"), matrix.plot),
    Action("shift+up", N_("Zoom in"), "", partial(matrix.zoom, 1), scope="zoom", on_view=True),
    Action("shift+down", N_("Zoom out"), "", partial(matrix.zoom, -1), scope="zoom", on_view=True),
    _editing("insert", N_("Add a document"), N_("See what a new sentence would change"), documents.add),
    _editing("", N_("Edit the document"), "", documents.edit),
    _editing("", N_("Mute the document"), N_("Leave it out of every count, or let it back in"), documents.mute),
    _editing("", N_("Restore the document"), N_("Unmute it, with its original text"), documents.restore),
    _editing("", N_("Save as"), N_("Write the edited documents to a new file"), documents.save_as),
    Action("", N_("Similar documents"), N_("Those most like the chosen one"), _similar, scope="document", on_view=True),
    Action("", N_("Top words"), N_("The chosen document's, by TF-IDF"), _top_words, scope="document", on_view=True),
    Action("", N_("Unit length"), N_("Scale the plot's vectors to 1, or back"), partial(turn, LENGTH), scope="plot"),
]
_SIGNS = {"right": "→", "left": "←", "up": "↑", "down": "↓", "underscore": "_"}


def key_name(key: str) -> str:
    held, plus, last = key.rpartition("+")
    return key.upper() if key.startswith("f") else held + plus + _SIGNS.get(last, last)
