"""What if: add, edit, mute and restore documents, and never lose those edits silently."""

from collections.abc import Callable
from functools import partial

from wordkin.corpus.errors import InputError
from wordkin.tui.desk import Desk
from wordkin.tui.saving import ask_for_file
from wordkin.tui.widgets.dialogs import Entry, Picker, Prompt
from wordkin.tui.widgets.editor import LONGEST
from wordkin.tui.widgets.listing import Listing


def _row(desk: Desk) -> int:
    _check_editable(desk)
    view = desk.session.views.get("corpus")
    item = view.main.current() if view and desk.tab == "corpus" else None
    if item is None or item.row is None:
        raise InputError("First choose a document: F2, then tab.")
    return item.row


def _check_editable(desk: Desk) -> None:
    desk.session.request.base.whole.need_text("Editing")
    if desk.session.request.base.settings.group:
        raise InputError("Documents cannot be edited while one group is shown. Choose all groups with ctrl+f.")


def _write(desk: Desk, title: str, row: int, text: str) -> None:
    def submit(typed: str) -> None:
        desk.session.edit(desk.session.request.draft.write(row, typed))
        if (view := desk.session.views.get("corpus")) and isinstance(view.main, Listing):
            view.main.aim = row

    corpus = desk.session.request.base.whole
    spaced = " Put spaces between words." if corpus.tokenizer().name == "words" else ""
    desk.dialog = Prompt(title, f"Your files are not changed.{spaced}", submit, text, selected=False)


def add(desk: Desk) -> None:
    _check_editable(desk)
    _write(desk, "add a document", len(desk.session.request.draft), "")


def edit(desk: Desk) -> None:
    row = _row(desk)
    corpus, document = desk.session.request.draft.locate(row)
    if len(text := corpus.text(document, LONGEST)) > LONGEST:
        raise InputError(f"This document has over {LONGEST:,} characters. Mute it, or choose a smaller unit.")
    _write(desk, "edit the document", row, text.replace("\n", " "))


def mute(desk: Desk) -> None:
    desk.session.edit(desk.session.request.draft.toggle_mute(_row(desk)))


def restore(desk: Desk) -> None:
    draft, row = desk.session.request.draft, _row(desk)
    if draft.state(row) not in ("muted", "edited"):
        raise InputError("This document is neither muted nor edited.")
    desk.session.edit(draft.restore(row))


def undo(desk: Desk) -> None:
    if not (earlier := desk.session.state.undo):
        raise InputError("There is no edit to undo.")
    desk.session.edit(earlier[-1], earlier[:-1])


def save_as(desk: Desk, then: Callable[[], None] = lambda: None) -> None:
    draft = desk.session.request.draft
    draft.original.need_text("Saving documents")

    def saved() -> None:
        desk.session.note(saved=draft)
        then()

    help = "One document a line; .jsonl also keeps groups, ids and line breaks. Sources are never replaced."
    ask_for_file(desk, "save the documents as", help, "edited.txt", draft.save, saved)


def unless_unsaved(desk: Desk, verb: str, go: Callable[[], None]) -> None:
    """Leave all that is open, unless that would lose edits: those on screen, or those put aside for a lesson."""

    def then_the_parked() -> None:
        if desk.tour and desk.tour.parked.unsaved:
            desk.show_state(desk.tour.parked)
            desk.tour = None
            unless_edited(desk, verb, go)
        else:
            go()

    unless_edited(desk, verb, then_the_parked)


def unless_edited(desk: Desk, verb: str, go: Callable[[], None]) -> None:
    """Leave the corpus on screen, but ask first if it has unsaved edits."""
    if not desk.session.is_open or not desk.session.state.unsaved:
        go()
        return
    entries = [
        Entry("Save as…", lambda: save_as(desk, go), help=f"Write the edited documents to a new file, then {verb}"),
        Entry(f"Discard the edits and {verb}", go, "ctrl+q" * (verb == "quit"), "Your files were never changed"),
        Entry("Go back", lambda: None, "esc"),
    ]
    about = f"The edits to {desk.session.request.base.whole.name} are not saved."
    desk.dialog = Picker("unsaved edits", entries, about=about)


def quit_workbench(desk: Desk) -> None:
    """Asking to quit a second time answers the question about what would be lost."""
    entries = desk.dialog.entries if isinstance(desk.dialog, Picker) else ()
    if discard := next((each for each in entries if each.value == "ctrl+q" and each.name.startswith("Discard")), None):
        desk.dialog = None
        discard.run()
    elif desk.writing:
        go_on = partial(unless_unsaved, desk, "quit", desk.leave)
        entries = [Entry("Wait for it", lambda: None, "esc"), Entry("Discard the file and quit", go_on, "ctrl+q")]
        desk.dialog = Picker("still saving", entries, about="A file is still being written.")
    else:
        unless_unsaved(desk, "quit", desk.leave)
