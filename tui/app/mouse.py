"""What clicks and the wheel do, once their turn in the key queue has come."""

from wordkin.corpus.base.options import options_of
from wordkin.engine.pipeline.settings import Settings
from wordkin.tui.actions import registry
from wordkin.tui.state.ui import Ui
from wordkin.tui.views.request import SIDES, Side
from wordkin.tui.widgets.buttons import Choose, Press

DOUBLE_CLICK = 0.4  # seconds
WHEEL = 3  # rows
_KEYS = {"esc": "escape", "←": "left", "→": "right", "↑": "up", "↓": "down"}


def key_of(press: Press) -> tuple[str, str]:
    """The name of the key that a hint spells, and what it types."""
    held, plus, key = press.key.replace("^", "ctrl+").rpartition("+")
    name = held + plus + _KEYS.get(key, key)
    return (name, name) if len(name) == 1 else (name.lower(), "")


def command(press: Press, ui: Ui) -> registry.Action | None:
    """The letter command that a hint stands for. Clicked, it cannot be the start of a word."""
    scope = registry.scope_of(ui)
    return next((each for each in registry.ACTIONS if scope and (each.scope, each.key) == (scope, press.key)), None)


def choose(choice: Choose, ui: Ui) -> None:
    if not ui.session.is_open or ui.dialog:
        return
    ui.clear_notice()
    ui.close_pages()
    tab, _, rest = choice.name.partition(".")
    side = side_named(rest)
    if side:
        ui.show_panel(tab, side, choice.value)
    elif choice.name == "query":
        ui.follow_word(choice.value)
    elif choice.name == "trail":
        ui.go_back(choice.value)
    elif choice.name in options_of(Settings):
        ui.session.change_settings(**{choice.name: choice.value})
    else:
        ui.session.choose(choice.name, choice.value)


def click_query(ui: Ui) -> None:
    if not ui.dialog:
        ui.close_pages()
        ui.focus_query()


def click_dialog(y: int, ui: Ui) -> None:
    if ui.dialog and ui.dialog.click(y):
        ui.clear_notice()
        ui.accept_dialog()


def side_named(name: str | None) -> Side | None:
    return next((side for side in SIDES if side == name), None)


def click_pane(side: Side | None, cell: tuple[int, int] | None, ui: Ui) -> None:
    """A side of None is the page, and a cell of None is an edge."""
    on_page = side is None
    if ui.dialog or ui.session.view is None or on_page != bool(ui.pages):
        return
    if side:
        ui.focus(side)
    if ui.pane and cell:
        ui.pane.click(*cell)
        ui.mark_moved()


def scroll(side: Side | None, step: int, ui: Ui) -> None:
    if ui.dialog:
        ui.dialog.key("down" if step > 0 else "up")
        return
    if side and not ui.pages:
        ui.focus(side)
    if ui.pane:
        ui.pane.scroll(step * WHEEL)
        ui.mark_moved()
