"""Choosing the groups that a pane compares."""

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.groups.frequency import groups_in_use
from wordkin.tui.panels.request import Dial, Request


def group_names(request: Request) -> list[str]:
    """Of all groups with documents, whichever of them the workbench is restricted to."""
    corpus = request.base.whole
    return [corpus.groups[number] for number in groups_in_use(corpus)]


def chosen_group(dial: Dial, request: Request) -> str:
    """Nothing, if the dial still names a group from before the documents were regrouped or filtered."""
    name: str = dial.value(request)
    return name if name in group_names(request) else ""


def group_dial(key: str, label: str, name: str, unturned: str) -> Dial:
    """`unturned` says what is used until a group is chosen."""
    return Dial(
        key, label, name, lambda request: ["", *group_names(request)], default=lambda _: "", names={"": unturned}
    )


AGAINST = group_dial("f8", N_("against"), "against", N_("against the rest"))


def need_groups(request: Request) -> None:
    if len(group_names(request)) < 2:
        raise InputError(
            tr("This corpus has no groups to compare. Open several files (ctrl+o), or group by a field (ctrl+f).")
        )


def opponent(request: Request, group: str) -> str:
    """The only other group, or the one on the dial. Nothing means all the rest."""
    others, against = [name for name in group_names(request) if name != group], chosen_group(AGAINST, request)
    if len(others) == 1:
        return others[0]
    return against if against in others else ""
