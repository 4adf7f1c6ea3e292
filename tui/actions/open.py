"""Into the workbench: files, examples, one's own sentences, and the edits that an earlier run left unsaved."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.edits import Draft
from wordkin.corpus.examples import EXAMPLES
from wordkin.corpus.text.own_tokens import TAGGED
from wordkin.corpus.text.segment import choose_tokenizer
from wordkin.corpus.text.tokenise import Tokenizer
from wordkin.tui.actions.documents import GO_ON, unless_unsaved
from wordkin.tui.common import shell
from wordkin.tui.common.opening import Opening
from wordkin.tui.state import memory
from wordkin.tui.state.bookmark import Bookmark
from wordkin.tui.state.opened import State
from wordkin.tui.state.ui import Ui
from wordkin.tui.widgets.dialogs.asking import Entry, Picker
from wordkin.tui.widgets.dialogs.pad import Pad, Use
from wordkin.tui.widgets.dialogs.sources import Openable, OpenDialog

_CHANGES_FIELDS = ("fields", "text_column", "group_column", "sheet", "read_as", "counts")
_EXAMPLE_TABS = {"shakespeare": "bow", "tea": "idf", "blind-spots": "bow"}  # the others are about co-occurrence


def choose_source(ui: Ui) -> None:
    first = [Openable("", tr("Your own sentences…"), partial(show_pad, ui), tr("Type or paste them, one to a line"))]
    first += [
        Openable(tr("unsaved"), edits.bookmark.name, partial(_offer, ui, edits), _count(edits))
        for edits in memory.abandoned()
    ]
    shown = {
        Bookmark.of(ui.session.state).absolute().study,
        Bookmark(ui.session.state.opening, ui.tab).absolute().study,
    }
    recent = [
        Openable(tr("recent"), each.name, partial(open_bookmark, ui, each), _whereabouts(each))
        for each in memory.recent()
        if each.study not in shown and all(map(os.path.exists, each.opening.sources))
    ]
    examples = []
    for name, example in EXAMPLES.items():
        bookmark = Bookmark(Opening(example=name), _EXAMPLE_TABS.get(name, "cooccurrence"))
        examples.append(Openable(tr("examples"), name, partial(open_bookmark, ui, bookmark), tr(example.about)))
    ui.open_dialog(OpenDialog(first, recent, examples, partial(_open_path, ui), partial(show_pad, ui), ui.open_dialog))


def _whereabouts(bookmark: Bookmark) -> str:
    folder = Path(bookmark.opening.sources[0]).parent
    if folder == memory.folder():
        where = tr("your own sentences")
    else:
        where = str(folder)
        with suppress(ValueError, RuntimeError):
            where = str("~" / folder.relative_to(Path.home()))
    flags = replace(bookmark.opening, sources=("-",)).command_line([], []).removeprefix("wordkin -").strip()
    return " · ".join(filter(None, [brief(bookmark.query or "", 20), brief(flags, 30), where]))


def open_bookmark(ui: Ui, bookmark: Bookmark) -> None:
    unless_unsaved(ui, GO_ON, lambda: ui.load(bookmark.open, ui.show_loaded))


def read_again(ui: Ui, name: str, value: Any, **more: Any) -> None:
    """With another reading flag. The filter and groups stay only if the flag leaves the fields as they are."""
    state = ui.session.state
    lost = ("group", "by", "where") if name in _CHANGES_FIELDS else ("group",)
    settings = {key: each for key, each in state.request.base.chosen.items() if key not in lost} | more
    opening = replace(state.opening, reading={**state.opening.reading, name: value}, settings=settings, stop_lists=())
    panes = tuple(f"{name}={pane}" for name, pane in state.request.choices.items() if name.endswith(".main"))
    open_bookmark(ui, Bookmark(opening, ui.tab, state.request.text, panes))


def _open_path(ui: Ui, typed: str) -> None:
    try:
        several = [] if os.path.lexists(shell.expand_home(typed)) else shell.split(typed)
    except ValueError:
        several = []
    paths = tuple(shell.expand(several or [typed]))
    missing = [path for path in paths if not os.path.lexists(path)]
    if missing:
        named = missing[0] if len(missing) < len(paths) else typed
        raise InputError(tr("{path}: no such file or folder", path=named))
    open_bookmark(ui, Bookmark(Opening(paths), ui.tab))


# The pad


def show_pad(ui: Ui, pasted: str = "") -> None:
    request = ui.session.request
    draft = request.draft
    uses = [Use(tr("start a corpus"), _cut_alone, partial(_start, ui))]
    if draft.original.table is None:
        label = tr("add to {name}", name=brief(draft.original.name, 20))
        uses.append(Use(label, partial(_cut_as_added, draft), partial(_add, ui)))
    pad = Pad(ui.pad_lines, uses, ui.open_dialog)
    if pasted:
        pad.press("paste", f"\n{pasted}")
    ui.open_dialog(pad)


def _segmenter(lines: Sequence[str]) -> str | None:
    """One line without spaces is enough, whereas a file is judged as a whole."""
    return next((name for name in map(choose_tokenizer, lines) if name in ("chinese", "icu")), None)


def _cut_alone(lines: Sequence[str]) -> list[list[str]]:
    return list(map(Tokenizer(_segmenter(lines) or "words").cut, lines))


def _cut_as_added(draft: Draft, lines: Sequence[str]) -> list[list[str]]:
    tokenizers = [draft.tokenizer(len(draft), line) for line in lines]
    return [
        draft.original.cut(lines[row]) if tokenizer.name == TAGGED else tokenizer.cut(lines[row])
        for row, tokenizer in enumerate(tokenizers)
    ]


def _start(ui: Ui, lines: list[str]) -> None:
    def work() -> State:
        segmenter = _segmenter(lines)
        reading = {"tokenizer": segmenter} if segmenter and segmenter != choose_tokenizer("\n".join(lines)) else {}
        return Bookmark(Opening((str(memory.keep_sentences(lines)),), reading=reading), ui.tab).open()

    def show(state: State) -> None:
        ui.show_loaded(state)
        ui.clear_pad()
        ui.say(tr("Your sentences are kept, and ctrl+o lists them among the recent corpora."))

    unless_unsaved(ui, GO_ON, lambda: ui.load(work, show))


def _add(ui: Ui, lines: list[str]) -> None:
    ui.session.check_not_loading()
    if ui.session.request.base.settings.filters:
        raise InputError(tr("Documents cannot be edited under a filter. Remove it with ctrl+f."))
    before = ui.session.request.draft

    def work() -> Draft:
        draft = before
        for line in lines:
            draft = draft.write(len(draft), line)
        return draft

    def show(draft: Draft) -> None:
        ui.session.edit(draft)
        ui.clear_pad()
        ui.say(ngettext("Added {count:,} document.", "Added {count:,} documents.", len(lines)))

    ui.load(work, show)


# Edits that were left unsaved


def offer_edits(ui: Ui) -> None:
    """The latest are offered, and the open dialog lists them all."""
    left = memory.abandoned()
    if left and not ui.dialog:
        _offer(ui, left[0])


def _count(edits: memory.Edits) -> str:
    changed = len({*edits.texts, *edits.muted})
    return ngettext("{count:,} changed document", "{count:,} changed documents", changed)


def _offer(ui: Ui, edits: memory.Edits) -> None:
    restore = partial(unless_unsaved, ui, GO_ON, partial(_restore, ui, edits))
    entries = [
        Entry("restore", tr("Restore them"), restore, value=_count(edits), help=tr("Open that corpus, with the edits")),
        Entry("later", tr("Not now"), lambda: None, value="esc", help=tr("ctrl+o lists them until you decide")),
        Entry("discard", tr("Discard them"), edits.discard, help=tr("Your files were never changed")),
    ]
    about = tr("Wordkin ended before your edits to {name} were saved.", name=edits.bookmark.name)
    ui.open_dialog(Picker(tr("unsaved edits"), entries, about=about))


def _restore(ui: Ui, edits: memory.Edits) -> None:
    def work() -> State | InputError:
        if "-" in edits.bookmark.opening.sources:
            return InputError(tr("Standard input cannot be read again."))
        changed = InputError(tr("{name} has changed since, so the edits no longer fit it.", name=edits.bookmark.name))
        return edits.applied_to(edits.bookmark.open()) or changed

    def done(outcome: State | InputError) -> None:
        if isinstance(outcome, State):
            ui.show_loaded(outcome)
            ui.say(tr("Your edits are back, and still unsaved."))
            if ui.keep_journal():
                edits.discard()
        elif edits.texts:
            ui.clear_pad()
            show_pad(ui, "\n".join(text.replace("\n", " ") for text in edits.texts.values()))
            ui.say(InputError(tr("{cause} What you wrote is in the pad.", cause=str(outcome).rstrip(".") + ".")))
        else:
            ui.say(outcome)

    ui.session.load(work, done)
