"""What lies on the screen besides the view: the focus, pages, a dialog, a notice."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from wordkin.corpus.base.errors import InputError
from wordkin.tui.state.session import Session, State
from wordkin.tui.state.workers import Post
from wordkin.tui.widgets.dialogs import Dialog
from wordkin.tui.widgets.editor import Editor
from wordkin.tui.widgets.pane import Item, Pane


@dataclass(frozen=True)
class Tour:
    parked: State  # what was open before, to come back to
    text: str


class Ui:
    def __init__(
        self, post: Post, changed: Callable[[], None], leave: Callable[[], None], copy: Callable[[str], None]
    ) -> None:
        self.session = Session(post, changed)
        self.post, self.leave, self.copy = post, leave, copy
        self.editor = Editor()
        self.in_main = False
        self.pages: list[Pane] = []
        self.dialog: Dialog | None = None
        self.tour: Tour | None = None
        self.lesson = 0  # where the tour goes on
        self.notice: tuple[str, bool] | None = None  # a message, and whether it is an error
        self.opening_name = ""
        self.first_tab = ""
        self.sources: list[Path] = []  # of every corpus opened so far, since any may still be wanted
        self.writing = 0  # files being written

    @property
    def tab(self) -> str:
        return self.session.request.tab if self.session.is_open else self.first_tab

    @property
    def pane(self) -> Pane | None:
        """Where the arrow keys go."""
        if self.pages:
            return self.pages[-1]
        view = self.session.view
        return None if view is None else view.main if self.in_main else view.side

    @property
    def item(self) -> Item | None:
        """What is highlighted. A main pane without a cursor, such as a plot, leaves that to the list."""
        pane, view = self.pane, self.session.view
        return (pane and pane.current()) or (view.side.current() if view and not self.pages else None)

    def say(self, message: object) -> None:
        self.notice = str(message), isinstance(message, InputError)

    def show_state(self, state: State) -> None:
        self.editor, self.pages, self.in_main = Editor(state.request.query), [], False
        self.sources = list(dict.fromkeys([*self.sources, *state.request.base.whole.paths, *state.opening.side_files]))
        self.session.replace_state(state)

    def load(self, name: str, work: Callable[[], State], then: Callable[[], None] = lambda: None) -> None:
        """Open another corpus. If that fails, the one on screen stays."""

        def done(outcome: State | InputError) -> None:
            if isinstance(outcome, InputError):
                self.say(outcome)
                return
            self.tour = None
            self.show_state(outcome)
            self.mention_report()
            then()

        self.opening_name = name
        self.session.run("open", work, done)

    def mention_report(self) -> None:
        report = self.session.request.base.whole.report
        if report.notes or report.skipped:
            skipped = [f"{report.skipped:,} skipped while reading"]
            self.say("; ".join(skipped * bool(report.skipped) + report.notes) + ". F2, ctrl+n shows the load report.")

    def open_page(self, make: Callable[[], Pane]) -> None:
        def done(outcome: Pane | InputError) -> None:
            if isinstance(outcome, InputError):
                self.say(outcome)
            else:
                self.pages.append(outcome)

        self.session.run("page", make, done)

    def ask(self, query: str) -> None:
        """Make a word the query, selected so that typing replaces it."""
        self.editor, self.pages = Editor(query), []
        self.session.set_query(query, typed=False)
