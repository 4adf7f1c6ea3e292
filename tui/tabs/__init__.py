"""The five tabs. Each panel is a pure function from a request to a pane."""

from collections.abc import Sequence
from typing import Any

from wordkin.corpus.base.errors import pick_name
from wordkin.corpus.base.messages import N_
from wordkin.corpus.base.options import Option
from wordkin.tui.panels.request import SIDES, Tab
from wordkin.tui.tabs import bow, cooccurrence, corpus, idf, svd

TABS: dict[str, Tab] = {module.TAB.name: module.TAB for module in (corpus, bow, idf, cooccurrence, svd)}


def _allowed_choices() -> dict[str, Sequence[Any] | None]:
    """Each name that --view takes, with its values, or None where they depend on the corpus."""
    allowed: dict[str, Sequence[Any] | None] = {"like": None}
    for tab in TABS.values():
        allowed[f"{tab.name}.transposed"] = ["True"]
        for side in SIDES:
            panels = tab.panels(side)
            allowed[f"{tab.name}.{side}"] = [panel.name for panel in panels]
            own = (dial for panel in panels for dial in panel.dials if not dial.is_setting)
            allowed |= {dial.name: None if callable(dial.values) else dial.values for dial in own}
    return allowed


def parse_choices(pairs: Sequence[str]) -> dict[str, Any]:
    """The choices of views and dials that --view NAME=VALUE stands for."""
    allowed = _allowed_choices()
    choices: dict[str, Any] = {}
    for pair in pairs:
        typed, _, value = pair.partition("=")
        name = pick_name(typed, allowed, N_('There is no view "{name}". Choose from: {choices}'))
        values = allowed[name]
        if values is not None:
            missing = N_('There is no value of {view} called "{name}". Choose from: {choices}')
            value = pick_name(value, values, missing, view=name)
        choices[name] = value
    if "like" in choices:
        choices["like"] = Option("view like", 1, "", limits=(1, 10**12)).parse(choices["like"])
    return choices
