"""What if: add, edit, mute and restore documents, and never lose those edits silently."""

from collections.abc import Callable
from functools import partial

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_
from wordkin.tui.actions.save import ask_for_file
from wordkin.tui.state.ui import Ui
from wordkin.tui.widgets.dialogs import Entry, Picker, Prompt
from wordkin.tui.widgets.editor import LONGEST
from wordkin.tui.widgets.listing import Listing


def _row(ui: Ui) -> int:
    _check_editable(ui)
    view = ui.session.views.get("corpus")
    item = view.main.current() if view and ui.tab == "corpus" else None
    if item is None or item.row is None:
        raise InputError("First choose a document: F2, then tab.")
    return item.row


def _check_editable(ui: Ui) -> None:
    ui.session.request.base.whole.need_running_text(N_("Editing needs running text, and {name} is a table of counts."))
    if ui.session.request.base.settings.group:
        raise InputError("Documents cannot be edited while one group is shown. Choose all groups with ctrl+f.")


def _write(ui: Ui, title: str, row: int, text: str) -> None:
    def submit(typed: str) -> None:
        ui.session.edit(ui.session.request.draft.write(row, typed))
        if (view := ui.session.views.get("corpus")) and isinstance(view.main, Listing):
            view.main.aim = row

    corpus = ui.session.request.base.whole
    spaced = " Put spaces between words." if corpus.tokenizer().name == "words" else ""
    ui.dialog = Prompt(title, f"Your files are not changed.{spaced}", submit, text, selected=False)


def add(ui: Ui) -> None:
    _check_editable(ui)
    _write(ui, "add a document", len(ui.session.request.draft), "")


def edit(ui: Ui) -> None:
    row = _row(ui)
    corpus, document = ui.session.request.draft.locate(row)
    if len(text := corpus.text(document, LONGEST)) > LONGEST:
        raise InputError(f"This document has over {LONGEST:,} characters. Mute it, or choose a smaller unit.")
    _write(ui, "edit the document", row, text.replace("\n", " "))


def mute(ui: Ui) -> None:
    ui.session.edit(ui.session.request.draft.toggle_mute(_row(ui)))


def restore(ui: Ui) -> None:
    draft, row = ui.session.request.draft, _row(ui)
    if draft.state(row) not in ("muted", "edited"):
        raise InputError("This document is neither muted nor edited.")
    ui.session.edit(draft.restore(row))


def undo(ui: Ui) -> None:
    if not (earlier := ui.session.state.undo):
        raise InputError("There is no edit to undo.")
    ui.session.edit(earlier[-1], earlier[:-1])


def save_as(ui: Ui, then: Callable[[], None] = lambda: None) -> None:
    draft = ui.session.request.draft
    draft.original.need_running_text(N_("Saving documents needs running text, and {name} is a table of counts."))

    def saved() -> None:
        ui.session.note(saved=draft)
        then()

    help = "One document a line; .jsonl also keeps groups, ids and line breaks. Sources are never replaced."
    ask_for_file(ui, "save the documents as", help, "edited.txt", draft.save, saved)


def unless_unsaved(ui: Ui, verb: str, go: Callable[[], None]) -> None:
    """Leave all that is open, unless that would lose edits: those on screen, or those put aside for a lesson."""

    def then_the_parked() -> None:
        if ui.tour and ui.tour.parked.unsaved:
            ui.show_state(ui.tour.parked)
            ui.tour = None
            unless_edited(ui, verb, go)
        else:
            go()

    unless_edited(ui, verb, then_the_parked)


def unless_edited(ui: Ui, verb: str, go: Callable[[], None]) -> None:
    """Leave the corpus on screen, but ask first if it has unsaved edits."""
    if not ui.session.is_open or not ui.session.state.unsaved:
        go()
        return
    entries = [
        Entry("Save as…", lambda: save_as(ui, go), help=f"Write the edited documents to a new file, then {verb}"),
        Entry(f"Discard the edits and {verb}", go, "ctrl+q" * (verb == "quit"), "Your files were never changed"),
        Entry("Go back", lambda: None, "esc"),
    ]
    about = f"The edits to {ui.session.request.base.whole.name} are not saved."
    ui.dialog = Picker("unsaved edits", entries, about=about)


def quit_workbench(ui: Ui) -> None:
    """Asking to quit a second time answers the question about what would be lost."""
    entries = ui.dialog.entries if isinstance(ui.dialog, Picker) else ()
    if discard := next((each for each in entries if each.value == "ctrl+q" and each.name.startswith("Discard")), None):
        ui.dialog = None
        discard.run()
    elif ui.writing:
        go_on = partial(unless_unsaved, ui, "quit", ui.leave)
        entries = [Entry("Wait for it", lambda: None, "esc"), Entry("Discard the file and quit", go_on, "ctrl+q")]
        ui.dialog = Picker("still saving", entries, about="A file is still being written.")
    else:
        unless_unsaved(ui, "quit", ui.leave)
