"""What clicks and the wheel do, once their turn in the key queue has come."""

from wordkin.corpus.base.options import options_of
from wordkin.engine.pipeline.settings import Settings
from wordkin.tui.state.ui import Ui
from wordkin.tui.widgets.buttons import Choose, Press

DOUBLE_CLICK = 0.4  # seconds
WHEEL = 3  # rows
_KEYS = {"esc": "escape", "←": "left", "→": "right", "↑": "up", "↓": "down"}


def key_of(press: Press) -> tuple[str, str]:
    """The name of the key that a hint spells, and what it types."""
    held, plus, key = press.key.replace("^", "ctrl+").rpartition("+")
    name = held + plus + _KEYS.get(key, key)
    return (name, name) if len(name) == 1 else (name.lower(), "")


def choose(choice: Choose, ui: Ui) -> None:
    if not ui.session.is_open or ui.dialog:
        return
    ui.clear_notice()
    ui.close_pages()
    if choice.name.endswith(".main"):
        ui.show_view(choice.name.removesuffix(".main"), choice.value)
    elif choice.name == "trail":
        ui.go_back(choice.value)
    elif choice.name in options_of(Settings):
        ui.session.change_settings(**{choice.name: choice.value})
    else:
        ui.session.choose(choice.name, choice.value)


def click_query(ui: Ui) -> None:
    if not ui.dialog:
        ui.close_pages()
        ui.editor.select_all()


def click_dialog(y: int, ui: Ui) -> None:
    if ui.dialog and ui.dialog.click(y):
        ui.clear_notice()
        ui.accept_dialog()


def click_pane(cell: tuple[int, int], on_page: bool, ui: Ui) -> None:
    if ui.pane and not ui.dialog and on_page == bool(ui.pages):
        ui.pane.click(*cell)
        ui.mark_moved()


def scroll(step: int, ui: Ui) -> None:
    if ui.dialog:
        ui.dialog.key("down" if step > 0 else "up")
    elif ui.pane:
        ui.pane.scroll(step * WHEEL)
        ui.mark_moved()
