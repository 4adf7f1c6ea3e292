"""Choosing from a list the two groups that a view compares."""

from collections.abc import Iterator
from functools import partial

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.fields import read_field
from wordkin.tui.actions.filtering import choose_by
from wordkin.tui.state.ui import Ui
from wordkin.tui.views.declaring import has_text
from wordkin.tui.views.groups import AGAINST, compared_field, group_names, name_fields, sides
from wordkin.tui.widgets.dialogs.asking import Entry, Picker


def choose_groups(ui: Ui, choice: str) -> None:
    """The groups that there are, and the values of the fields from file names, any of which then makes the groups."""
    request = ui.session.request
    names = group_names(request)
    entries = [Entry(name, name, partial(_first, ui, choice, name)) for name in names] if len(names) > 1 else []
    others = list(_of_other_fields(ui, choice))
    entries = entries + others if compared_field(request.base) else others + entries
    now = sides(request, choice)[0] if len(names) > 1 and choice != "collocates" else request.choices.get(choice)
    if choice == "collocates":
        entries.insert(0, Entry("", tr("all documents together"), partial(ui.session.choose, choice, "")))
    if has_text(request):
        entries.append(Entry("by:", tr("Group by…"), partial(choose_by, ui), request.base.settings.by))
    ui.open_dialog(Picker(tr("which group?"), entries, now, tr("Type to narrow the list.")))


def _of_other_fields(ui: Ui, choice: str) -> Iterator[Entry]:
    base = ui.session.request.base
    for name in name_fields(base):
        if name != compared_field(base):
            values = read_field(base.whole, name).values
            yield from (
                Entry(f"{name}={each}", each, partial(_regroup, ui, choice, name, each), name) for each in values
            )


def _regroup(ui: Ui, choice: str, field: str, value: str) -> None:
    ui.session.change_settings(by=field, group="")
    _first(ui, choice, value)


def _first(ui: Ui, choice: str, ours: str) -> None:
    def finish(theirs: str) -> None:
        ui.close_pages()
        for name in [choice] if choice == "collocates" else ["keywords", "contrast"]:
            ui.session.choose(name, ours)
        ui.session.choose(AGAINST, theirs)

    finish("")
    others = [name for name in group_names(ui.session.request) if name != ours]
    if len(others) > 1:
        entries = [Entry(name, name or tr("the rest"), partial(finish, name)) for name in ("", *others)]
        ui.open_dialog(Picker(tr("{group} against which?", group=brief(ours)), entries))
