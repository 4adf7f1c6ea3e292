"""The filter dialog: which documents are in use, and what their groups are."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import InputError, some
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.ingest.side_tables import read_side_table, with_side_table
from wordkin.corpus.model.fields import (
    FILE,
    GROUP,
    SPEAKER,
    Field,
    field_names,
    path_pattern,
    read_field,
    unmatched_paths,
)
from wordkin.corpus.model.filtering import CONDITION, narrow
from wordkin.corpus.model.grouping import PERIODS
from wordkin.corpus.model.points import as_dates, natural_order, points
from wordkin.tui.actions.open import read_again
from wordkin.tui.common import shell
from wordkin.tui.state.ui import Ui
from wordkin.tui.widgets.dialogs.asking import Entry, Picker, Prompt

NEEDS_TEXT = N_("Filters and fields need running text, and {name} is a table of counts.")

_SAMPLE = 1000  # documents from which a field's values are shown
_SHOWN_FIELDS = 40


class _OpenPicker(Picker):
    """A picker in which what is typed can be an answer too. `answer` gives its entry, if it is one."""

    def __init__(
        self, title: str, entries: Sequence[Entry], answer: Callable[[str], Entry | None], start: str, about: str
    ) -> None:
        super().__init__(title, entries, start, about)
        self.answer = answer

    @property
    def matches(self) -> list[Entry]:
        listed = super().matches
        typed = self.editor.text.strip()
        own = None if any(each.name == typed for each in listed) else self.answer(typed)
        return [own, *listed] if own else listed


def _change(ui: Ui, **settings: Any) -> None:
    ui.session.change_settings(**settings)
    ui.close_pages()


def choose_filter(ui: Ui) -> None:
    base = ui.session.request.base
    base.source.need_running_text(NEEDS_TEXT)
    settings = base.settings
    everything = tr("all documents") if settings.where else tr("all groups")
    entries = [Entry("", everything, partial(_change, ui, group="", where=""), help=tr("Remove every filter"))]
    entries += [
        Entry("by", tr("Group by…"), partial(choose_by, ui), settings.by, tr("A field's values, or bins of them")),
        Entry(
            "fields",
            tr("Fields from paths…"),
            partial(ask_fields, ui),
            some(path_pattern(base.source).groupindex),
            tr("Take a year or an author from each file's name"),
        ),
        Entry(
            "fields-from",
            tr("Fields from a table…"),
            partial(ask_side_table, ui),
            PurePath(base.source.reading.fields_from).name,
            tr("Take authors or years from a table that names the files"),
        ),
    ]
    entries += [
        Entry(f"remove:{each}", tr("Remove {condition}", condition=each), partial(_remove, ui, each))
        for each in settings.conditions
    ]
    entries += [
        Entry(f"without:{name}", tr("Leave out {speaker}", speaker=name), partial(_add, ui, f"{SPEAKER}!={name}"))
        for name in _speakers(base.whole)
    ]
    groups = list(base.whole.members) if len(base.whole.members) > 1 else []
    help = tr("Use only this group")
    entries += [Entry(f"group:{name}", name, partial(_change, ui, group=name), help=help) for name in groups]
    shown = settings.groups
    if shown:
        entries += [
            Entry(f"add:{name}", tr("Add {group}", group=name), partial(_change, ui, group=(*shown, name)))
            for name in groups
            if name not in shown
        ]

    def condition(typed: str) -> Entry | None:
        if not CONDITION.fullmatch(typed):
            return None
        help = tr("Also != < > a range 1980..1989, a glob a*, or a|b")
        return Entry("where", tr("Keep {condition}", condition=typed), partial(_add, ui, typed), help=help)

    about = tr(
        "Choose a group, or type a condition such as year=1980..1989 or file!=README. The fields are: {fields}",
        fields=some(field_names(base.source)),
    )
    ui.open_dialog(_OpenPicker(tr("filter"), entries, condition, f"group:{shown[0]}" if shown else "", about))


def _speakers(corpus: Corpus) -> list[str]:
    """The three with the most turns, among whom an interviewer will be."""
    if SPEAKER not in corpus.report.columns:
        return []
    field = _sample(corpus, SPEAKER)
    most = [field.values[code] for code, _ in Counter(field.codes.tolist()).most_common(3)]
    return most if len(most) > 1 else []


def _add(ui: Ui, condition: str) -> None:
    base = ui.session.request.base
    if "!=" in condition and len(narrow(base.source, [condition])) == len(base.source):
        raise InputError(tr("{condition} leaves no document out.", condition=condition))
    _change(ui, where=(*base.settings.conditions, condition))


def _remove(ui: Ui, condition: str) -> None:
    _change(ui, where=[each for each in ui.session.request.base.settings.conditions if each != condition])


def choose_by(ui: Ui, shown: str = "") -> None:
    """`shown` is the field that the view groups by, if that is not the setting."""
    base = ui.session.request.base
    shown = shown or base.settings.by
    corpus = base.source
    corpus.need_running_text(NEEDS_TEXT)

    def entry(by: str, name: str, help: str) -> Entry:
        now = tr("now") if by == shown else ""
        return Entry(by, name, partial(_group_by, ui, by), value=now, help=help)

    has_own = len(corpus.groups) > 1 and shown == base.settings.by
    entries = [entry("", tr("the groups as read"), some(corpus.groups))] if has_own else []
    for number, name in enumerate(field_names(corpus)):
        if name == GROUP and name not in (*corpus.report.columns, *path_pattern(corpus).groupindex):
            continue
        if number >= _SHOWN_FIELDS:
            entries.append(entry(name, name, ""))
            continue
        field = _sample(corpus, name)
        if name == FILE and len(field.values) < 2:
            continue
        entries.append(entry(name, name, some(field.values[at] for at in natural_order(field.values))))
        entries += [entry(f"{name}:{each}", f"{name}:{each}", tr("One group for each bin")) for each in _periods(field)]

    entries.append(entry("parts:10", tr("ten equal parts"), tr("In the order of the text. Type parts:20 for more")))

    def bins(typed: str) -> Entry | None:
        return entry(typed, typed, tr("One group for each bin")) if re.search("[:@].", typed) else None

    about = tr("Choose a field, or type bins: year:5 for a width, year@1976,1990 to cut at values.")
    ui.open_dialog(_OpenPicker(tr("group by"), entries, bins, shown, about))


def _sample(corpus: Corpus, name: str) -> Field:
    """A column is read only at its start. The other fields cost little."""
    return read_field(corpus, name, slice(_SAMPLE if name in corpus.report.columns else None))


def _periods(field: Field) -> Sequence[str]:
    found = list(filter(None, as_dates(points(field.values), field.name)))
    if 2 * len(found) < len(field.values) or not all(1000 <= point[0] < 2200 for point in found):
        return ()
    return PERIODS if any(len(point) > 1 for point in found) else ("decade",)


def _group_by(ui: Ui, by: str) -> None:
    _change(ui, by=by, group="")
    ui.say(tr("The groups are: {groups}", groups=some(ui.session.request.base.whole.members)))


def ask_side_table(ui: Ui) -> None:
    corpus = ui.session.request.base.source

    def submit(typed: str) -> None:
        path = shell.expand_home(typed)
        if path:  # a wrong table is refused while its name can still be mended
            with_side_table(corpus, read_side_table(replace(corpus.reading, fields_from=path)))
        read_again(ui, "fields_from", path)

    help = tr("The path of a table with a column that names the files, the documents or the speakers.")
    ui.open_dialog(Prompt(tr("fields from a table"), help, submit, corpus.reading.fields_from))


def ask_fields(ui: Ui) -> None:
    corpus = ui.session.request.base.source
    corpus.need_running_text(NEEDS_TEXT)

    def submit(pattern: str) -> None:
        replace(corpus.reading, fields=pattern)  # a wrong pattern is refused while it can still be mended
        unmatched_paths(corpus, pattern)
        read_again(ui, "fields", pattern)

    help = tr(
        r"A regular expression with a named group for each field, such as (?P<year>\d+)-(?P<author>\w+). "
        "ctrl+f then filters and groups by them. The paths are: {paths}",
        paths=some((file.name for file in corpus.report.files[:4]), 3),
    )
    ui.open_dialog(Prompt(tr("fields from paths"), help, submit, corpus.reading.fields))
