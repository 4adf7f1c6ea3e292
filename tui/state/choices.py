"""--view NAME=VALUE: the choices of views and dials."""

from collections.abc import Sequence
from typing import Any

from wordkin.corpus.base.errors import InputError, brief, pick_name
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import Option
from wordkin.tui.tabs import TABS
from wordkin.tui.views.groups import AGAINST


def _allowed() -> dict[str, dict[str, Any] | None]:
    """Each name that --view takes, with its values as they are written, or None where they depend on the corpus."""
    allowed: dict[str, dict[str, Any] | None] = {}
    for tab in TABS.values():
        allowed[f"{tab.name}.main"] = {view.name: view.name for view in tab.views}
    for tab in TABS.values():
        allowed[f"{tab.name}.transposed"] = {"True": "True"}
        for dial in (dial for view in tab.views for dial in view.dials if not dial.is_setting):
            allowed[dial.name] = None if callable(dial.values) else {str(value): value for value in dial.values}
    return allowed | {"like": None, AGAINST: None}


def parse_choices(pairs: Sequence[str]) -> dict[str, Any]:
    allowed = _allowed()
    choices: dict[str, Any] = {}
    for pair in pairs:
        typed, _, value = pair.partition("=")
        if typed.strip().casefold() not in allowed:
            message = N_('There is no view "{name}". Choose from: {choices}')
            raise InputError(tr(message, name=brief(typed), choices=", ".join(allowed)))
        name = typed.strip().casefold()
        choices[name] = value if (values := allowed[name]) is None else values[_meant(name, value, values)]
    if "like" in choices:
        choices["like"] = Option("view like", 1, "", limits=(1, 10**12)).parse(choices["like"])
    return choices


def _meant(name: str, value: str, values: dict[str, Any]) -> str:
    """A view also goes by its name on screen."""
    tab, _, part = name.partition(".")
    labels = {view.name: view.label for view in TABS[tab].views} if part == "main" else {}
    missing = N_('There is no value of {view} called "{name}". Choose from: {choices}')
    return pick_name(value, values, missing, lambda each: labels.get(each, each), view=name)
