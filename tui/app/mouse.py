"""What clicks and the wheel do, once their turn in the key queue has come."""

from collections.abc import Callable
from dataclasses import dataclass

from wordkin.tui.panels.request import Side
from wordkin.tui.state.ui import Ui


@dataclass(frozen=True)
class Button:
    """Cells that do something when clicked. A part of the screen lists its buttons as it draws them."""

    y: int
    columns: range
    run: Callable[[Ui], None]


def press(button: Button, ui: Ui) -> None:
    if ui.session.is_open and not ui.dialog:
        ui.clear_notice()
        button.run(ui)


def point_at(side: Side, ui: Ui) -> None:
    if not (ui.pages or ui.dialog):
        ui.focus(side)


def click_dialog(y: int, ui: Ui) -> None:
    if ui.dialog and ui.dialog.click(y):
        ui.clear_notice()
        ui.accept_dialog()


def click_pane(side: Side | None, cell: tuple[int, int] | None, ui: Ui) -> None:
    """A side of None is the page, and a cell of None is the lower edge."""
    on_page = side is None
    if ui.dialog or ui.session.view is None or on_page != bool(ui.pages):
        return
    if side:
        ui.focus(side)
    if ui.pane and cell:
        ui.pane.click(*cell)
        ui.mark_moved()
