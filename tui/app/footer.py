"""The last line: the keys that mean something now."""

from wordkin.corpus.base.messages import tr
from wordkin.tui.actions import registry
from wordkin.tui.app.keyboard import in_vs_code
from wordkin.tui.state.ui import Ui
from wordkin.tui.widgets.matrix import MatrixPane
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.style import Line, hints, span, spread, width_of

Hints = list[tuple[str, str]]  # each key with what it does
_WIDE = 100  # a narrower screen leaves a list's rarer keys to the menu


def draw_footer(ui: Ui, width: int, height: int) -> list[Line]:
    quit_key = "^c" if in_vs_code() else "^q"
    always = hints([(quit_key, tr("quit"))], width)
    kept = ("^e", "^k") if in_vs_code() else ()
    keys = hints([(key, label) for key, label in _hints(ui, width) if key not in kept], width - width_of(always) - 3)
    return [spread([span(" "), *keys], [*always, span(" ")], width)]


def _hints(ui: Ui, width: int) -> Hints:
    if ui.dialog:
        return []
    if ui.pages:
        return _on_page(ui, ui.pages[-1])
    if ui.side == "main" and ui.pane:
        return [("esc", tr("back")), *_undo(ui), *_in_main(ui, ui.pane), *_evidence(ui), _enlarge(ui)]
    rarer = [("^x", tr("stop word")), ("^k", tr("compare")), ("^d", tr("save")), ("^y", tr("copy"))]
    if width >= _WIDE:
        return [*_in_list(ui), _enlarge(ui), *rarer]
    return [*_in_list(ui), _enlarge(ui)] if ui.enlarged else _in_list(ui)


def _on_page(ui: Ui, page: Pane) -> Hints:
    item = ui.item
    keys = list(page.keys())
    if item and item.evidence:
        keys.append(("enter", tr("deeper")))
    keys.append(("esc", tr("back")))
    if item and item.word:
        keys.append(("^x", tr("stop word")))
    if page.result:
        keys += [("^d", tr("save")), ("^y", tr("copy"))]
    return keys


def _in_main(ui: Ui, pane: Pane) -> Hints:
    if isinstance(pane, MatrixPane) and pane.map:
        return pane.keys()
    scope = registry.scope_of(ui)
    letters = [(each.key, tr(each.hint)) for each in registry.ACTIONS if each.hint and each.scope == scope]
    return letters or pane.keys()


def _in_list(ui: Ui) -> Hints:
    item = ui.item
    main = ui.panel("main")
    if item is None or item.word:
        enter = tr("follow")
    elif item.doc:
        enter = tr("similar")
    else:
        enter = tr("open")
    window = [("←→", tr("window"))] if registry.WIDER.applies(ui) else []
    return [
        *window,
        ("↑↓", tr("choose")),
        *([("enter", enter)] if ui.enter_follows else []),
        *([("esc", tr("back"))] if ui.trail else []),
        *_undo(ui),
        ("tab", tr("edit") if main.editable and registry.EDIT.applies(ui) else tr(main.noun or main.label)),
        *_evidence(ui),
    ]


def _enlarge(ui: Ui) -> tuple[str, str]:
    return "F12", tr("split") if ui.enlarged else tr("full")


def _undo(ui: Ui) -> Hints:
    return [("^_", tr("undo"))] if ui.session.is_open and ui.session.state.undo else []


def _evidence(ui: Ui) -> Hints:
    item = ui.item
    return [("^e", tr("evidence"))] if item and item.evidence else []
