"""What if: add, edit, mute and restore documents, and never lose those edits silently."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.tui.actions.save import ask_for_file
from wordkin.tui.state.ui import Ui
from wordkin.tui.widgets.dialogs.asking import Entry, Picker, Prompt
from wordkin.tui.widgets.editor import LONGEST
from wordkin.tui.widgets.listing import Listing

_DISCARD_AND_QUIT = "discard-and-quit"  # the entry that a second ctrl+q chooses


@dataclass(frozen=True)
class Leaving:
    """A reason to leave a corpus, as the question about its edits words it."""

    save_help: str
    discard: str
    discard_id: str = "discard"
    discard_key: str = ""


GO_ON = Leaving(N_("Write the edited documents to a new file, then go on"), N_("Discard the edits and go on"))
LEAVE_TOUR = Leaving(
    N_("Write the edited documents to a new file, then leave the tour"), N_("Discard the edits and leave the tour")
)
QUIT = Leaving(
    N_("Write the edited documents to a new file, then quit"),
    N_("Discard the edits and quit"),
    discard_id=_DISCARD_AND_QUIT,
    discard_key="ctrl+q",
)


def _row(ui: Ui) -> int:
    _check_editable(ui)
    view = ui.session.views.get("corpus")
    item = view.pane.current() if view and ui.tab == "corpus" else None
    if item is None or item.row is None:
        raise InputError(tr("First choose a document in the documents view of F2."))
    return item.row


def _check_editable(ui: Ui) -> None:
    ui.session.check_not_loading()
    if ui.session.request.base.settings.filters:
        raise InputError(tr("Documents cannot be edited under a filter. Remove it with ctrl+f."))


def _write(ui: Ui, title: str, row: int, text: str) -> None:
    draft = ui.session.request.draft

    def submit(typed: str) -> None:
        if ui.session.request.draft is not draft:
            raise InputError(tr("Another corpus was opened meanwhile, so this text has no place. Press esc."))
        ui.session.edit(draft.write(row, typed))
        view = ui.session.views.get("corpus")
        if view and isinstance(view.pane, Listing):
            view.pane.aim = row

    help = tr("Your files are not changed.")
    ui.open_dialog(Prompt(title, help, submit, text, selected=False))


def add(ui: Ui) -> None:
    _check_editable(ui)
    _write(ui, tr("add a document"), len(ui.session.request.draft), "")


def edit(ui: Ui) -> None:
    row = _row(ui)
    corpus, document = ui.session.request.draft.locate(row)
    text = corpus.text(document, LONGEST)
    if len(text) > LONGEST:
        raise InputError(
            tr("This document has over {limit:,} characters. Mute it, or choose a smaller unit.", limit=LONGEST)
        )
    _write(ui, tr("edit the document"), row, text.replace("\n", " "))


def mute(ui: Ui) -> None:
    ui.session.edit(ui.session.request.draft.toggle_mute(_row(ui)))


def restore(ui: Ui) -> None:
    draft = ui.session.request.draft
    row = _row(ui)
    if draft.state(row) not in ("muted", "edited"):
        raise InputError(tr("This document is neither muted nor edited."))
    ui.session.edit(draft.restore(row))


def undo(ui: Ui) -> None:
    ui.say(ui.session.undo())
    ui.close_pages()


def save_as(ui: Ui, then: Callable[[], None] = lambda: None) -> None:
    draft = ui.session.request.draft

    def saved() -> None:
        ui.session.mark_saved(draft)
        then()

    help = tr("One document a line; .jsonl also keeps groups, ids and line breaks. Sources are never replaced.")
    ask_for_file(ui, title=tr("save the documents as"), help=help, name="edited.txt", write=draft.save, then=saved)


def unless_unsaved(ui: Ui, leaving: Leaving, go: Callable[[], None]) -> None:
    """Leave all that is open, unless that would lose edits: those on screen, or those put aside for a lesson."""

    def then_the_parked() -> None:
        if ui.tour and ui.tour.parked.unsaved:
            ui.leave_tour()
            unless_edited(ui, leaving, go)
        else:
            go()

    unless_edited(ui, leaving, then_the_parked)


def unless_edited(ui: Ui, leaving: Leaving, go: Callable[[], None]) -> None:
    """Leave the corpus on screen, but ask first if it has unsaved edits."""
    if not ui.session.is_open or not ui.session.state.unsaved:
        go()
        return
    check_again = partial(unless_edited, ui, leaving, go)  # more may be edited while the file is written
    entries = [
        Entry("save", tr("Save as…"), partial(save_as, ui, check_again), help=tr(leaving.save_help)),
        Entry(
            leaving.discard_id,
            tr(leaving.discard),
            go,
            value=leaving.discard_key,
            help=tr("Your files were never changed"),
        ),
        Entry("back", tr("Go back"), lambda: None, value="esc"),
    ]
    about = tr("The edits to {name} are not saved.", name=ui.session.request.base.whole.name)
    ui.open_dialog(Picker(tr("unsaved edits"), entries, about=about))


def quit_workbench(ui: Ui) -> None:
    """Asking to quit a second time answers the question about what would be lost."""
    discard = ui.dialog.entry(_DISCARD_AND_QUIT) if isinstance(ui.dialog, Picker) else None
    go_on = partial(unless_unsaved, ui, QUIT, ui.leave)
    if discard:
        ui.close_dialog()
        discard.run()
    elif ui.session.writing:
        entries = [
            Entry("wait", tr("Wait for it"), lambda: None, value="esc"),
            Entry(_DISCARD_AND_QUIT, tr("Discard the file and quit"), go_on, value="ctrl+q"),
        ]
        ui.open_dialog(Picker(tr("still saving"), entries, about=tr("A file is still being written.")))
    else:
        go_on()
