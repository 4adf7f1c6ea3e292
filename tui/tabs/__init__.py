"""The five tabs. Each panel is a pure function from a request to a pane."""

from collections.abc import Sequence
from typing import Any

from wordkin.corpus.base.errors import pick_name
from wordkin.corpus.base.messages import N_
from wordkin.corpus.base.options import Option, options_of
from wordkin.engine.pipeline.settings import Settings
from wordkin.tui.tabs import bow, cooccurrence, corpus, idf, svd

TABS = {module.TAB.name: module.TAB for module in (corpus, bow, idf, cooccurrence, svd)}


def parse_choices(pairs: Sequence[str]) -> dict[str, Any]:
    """The choices of views and dials that --view NAME=VALUE stands for."""
    allowed: dict[str, Sequence[Any] | None] = {"like": None}
    for tab in TABS.values():
        allowed[f"{tab.name}.transposed"] = ["True"]
        for side, panels in (("main", tab.mains), ("list", tab.lists)):
            allowed[f"{tab.name}.{side}"] = [panel.name for panel in panels]
            own = (dial for panel in panels for dial in panel.dials if dial.name not in options_of(Settings))
            allowed |= {dial.name: None if callable(dial.values) else dial.values for dial in own}
    choices: dict[str, Any] = {}
    for name, _, value in (pair.partition("=") for pair in pairs):
        name = pick_name(name, allowed, N_('There is no view "{name}". Choose from: {choices}'))
        values = allowed[name]
        missing = N_('There is no value of {view} called "{name}". Choose from: {choices}')
        choices[name] = value if values is None else pick_name(value, values, missing, view=name)
    if "like" in choices:
        choices["like"] = Option("view like", 1, "", limits=(1, 10**12)).parse(choices["like"])
    return choices
