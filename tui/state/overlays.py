"""What lies over the view until it is dismissed: pages, a dialog, a notice."""

from collections.abc import Callable
from dataclasses import dataclass

from wordkin.corpus.base.errors import InputError
from wordkin.tui.state.workers import T
from wordkin.tui.widgets.dialogs.asking import Dialog
from wordkin.tui.widgets.pane import Pane


@dataclass(frozen=True)
class Notice:
    text: str
    is_error: bool


class Overlays:
    def __init__(self) -> None:
        self.pages: tuple[Pane, ...] = ()
        self.dialog: Dialog | None = None
        self.notice: Notice | None = None

    def say(self, message: str | InputError) -> None:
        self.notice = Notice(str(message), is_error=isinstance(message, InputError))
        if self.dialog and isinstance(message, InputError):  # it may cover the notice
            self.dialog.refuse(message)

    def clear_notice(self) -> None:
        self.notice = None

    def open_dialog(self, dialog: Dialog) -> None:
        self.dialog = dialog

    def close_dialog(self) -> None:
        self.dialog = None

    def accept_dialog(self) -> None:
        """The dialog closes first, since its answer may open another. A refusal brings it back."""
        dialog = self.dialog
        assert dialog
        self.close_dialog()
        try:
            dialog.accept()
        except InputError as error:
            dialog.refuse(error)
            self.open_dialog(dialog)

    def show_page(self, page: Pane) -> None:
        self.pages = (*self.pages, page)

    def close_page(self) -> None:
        self.pages = self.pages[:-1]

    def close_pages(self) -> None:
        self.pages = ()

    def _or_say(self, show: Callable[[T], None]) -> Callable[[T | InputError], None]:
        def done(outcome: T | InputError) -> None:
            if isinstance(outcome, InputError):
                self.say(outcome)
            else:
                show(outcome)

        return done
