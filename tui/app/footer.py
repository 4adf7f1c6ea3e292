"""The last line: the keys that mean something now."""

from wordkin.corpus.base.messages import N_, tr
from wordkin.tui.actions import registry
from wordkin.tui.app.keyboard import in_vs_code
from wordkin.tui.state.ui import Ui
from wordkin.tui.widgets.pane import Item
from wordkin.tui.widgets.style import Line, hints, span, spread, width_of

Hints = list[tuple[str, str]]  # each key with what it does


def draw_footer(ui: Ui, width: int, height: int) -> list[Line]:
    quit_key = "^c" if in_vs_code() else "^q"
    always = hints([(quit_key, tr("quit"))], width)
    kept = ("^e", "^k") if in_vs_code() else ()
    keys = hints([(key, label) for key, label in _hints(ui) if key not in kept], width - width_of(always) - 3)
    return [spread([span(" "), *keys], [*always, span(" ")], width)]


_MORE = {
    "documents": N_("add, edit…"),
    "matrix": N_("map…"),
    "zoom": N_("zoom…"),
    "document": N_("similar…"),
}


def _hints(ui: Ui) -> Hints:
    """The most useful first, since a narrow screen shows only those."""
    pane, item = ui.pane, ui.item
    if ui.dialog or pane is None or not ui.session.is_open:
        return []
    scopes, own = registry.scopes(ui), pane.keys()
    possible: list[tuple[object, str, str]] = [
        (ui.steps_window, "←→", tr("window")),
        *((True, key, label) for key, label in own),
        (item and item.remedy, "enter", tr("do it")),
        (not ui.pages, "^n", tr("next view")),
        (item and item.evidence and ui.pages, "enter", tr("deeper")),
        (item and item.evidence and not ui.pages, "^e", tr("why")),
        (
            item and (item.word or item.doc or item.evidence) and ui.enter_follows and not ui.pages,
            "enter",
            _follows(item),
        ),
        (ui.pages or ui.trail, "esc", tr("back")),
        (ui.session.state.undo, "^_", tr("undo")),
        (scopes, "F12", tr(next((label for scope, label in _MORE.items() if scope in scopes), ""))),
        (pane.result, "^d", tr("save")),
        (pane.result, "F10", tr("figure")),
        (item and item.word, "^x", tr("stop word")),
        (pane.result, "^y", tr("copy")),
    ]
    shown: dict[str, str] = {}
    for applies, key, label in possible:
        if applies:
            shown.setdefault(key, label)
    return list(shown.items())


def _follows(item: Item | None) -> str:
    if item and item.doc:
        return tr("read")
    return tr("follow") if item and item.word else tr("open")
