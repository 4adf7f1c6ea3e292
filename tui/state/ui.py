"""What lies on the screen besides the view: the query and its trail, the tour, the overlays.

Anyone may read the fields of `Ui`. Only its methods change them.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.engine.pipeline.vocabulary import UnknownWordError
from wordkin.tui.state.memory import Journal
from wordkin.tui.state.opened import State, asking
from wordkin.tui.state.overlays import Overlays
from wordkin.tui.state.queries import COMMAS, Stop
from wordkin.tui.state.session import Session
from wordkin.tui.state.warnings import load_warnings
from wordkin.tui.state.workers import Post, T
from wordkin.tui.tabs import TABS
from wordkin.tui.views.declaring import Dial, View
from wordkin.tui.widgets.editor import Editor
from wordkin.tui.widgets.pane import Item, Pane

LONGEST_TRAIL = 100


@dataclass(frozen=True)
class Tour:
    parked: State  # what was open before, to come back to
    text: str
    on_pets: bool  # an English lesson is shown on the Chinese data


class Ui(Overlays):
    def __init__(
        self,
        post: Post,
        changed: Callable[[], None],
        leave: Callable[[], None],
        copy: Callable[[str], bool],
        tab: str,
        opening_name: str,
    ) -> None:
        super().__init__()
        self.session = Session(post, changed)
        self.leave = leave
        self.copy = copy
        self.editor = Editor()
        self.trail: tuple[Stop, ...] = ()  # the earlier queries, oldest first
        self.tour: Tour | None = None
        self.lesson = 0  # where the tour goes on
        self.opening_name = opening_name  # of the first corpus, until it is open
        self.sources: tuple[Path, ...] = ()  # of every corpus opened so far, since any may still be wanted
        self.pad_lines: list[str] = []  # kept while the pad is closed
        self.journal = Journal()
        self._first_tab = tab
        self._moved = False  # the user chose the list's row
        self._pages_at_load: tuple[Pane, ...] = ()

    @property
    def tab(self) -> str:
        return self.session.request.tab if self.session.is_open else self._first_tab

    def view(self, step: int = 0) -> View:
        """The chosen view, or the one `step` after it."""
        return TABS[self.tab].view(self.session.request.choices if self.session.is_open else {}, step)

    @property
    def dials(self) -> list[Dial]:
        return self.view().active_dials(self.session.request) if self.session.is_open else []

    @property
    def has_window(self) -> bool:
        return any(dial.name == "window" for dial in self.dials)

    @property
    def steps_window(self) -> bool:
        """Whether the plain arrow keys do. In cells they move the cursor."""
        in_cells = self.view().name in ("matrix", "vectors") or getattr(self.pane, "column", None) is not None
        return self.has_window and not (self.pages or in_cells)

    @property
    def _offering(self) -> bool:
        """Whether the view lists what the query may have meant."""
        view = self.session.view
        if view is None or self.session.stale:
            return False
        return view.offers or (isinstance(view.refusal, UnknownWordError) and bool(view.refusal.suggestions))

    @property
    def pane(self) -> Pane | None:
        """Where the arrow keys go."""
        if self.pages:
            return self.pages[-1]
        view = self.session.view
        return view.pane if view else None

    @property
    def item(self) -> Item | None:
        """What is highlighted."""
        try:
            return self.pane.current() if self.pane else None
        except InputError:  # its index was overwritten, as the pane says
            return None

    # The view and the query

    def show_tab(self, name: str) -> None:
        self.close_pages()
        self.editor.select_all()
        self._moved = False
        if self.session.is_open:
            self.session.show_tab(name)
        else:
            self._first_tab = name

    def show_view(self, tab: str, name: str) -> None:
        self.close_pages()
        self._moved = False
        self.editor.select_all()
        self.session.show_view(tab, name)

    def mark_moved(self) -> None:
        if not self.pages:
            self._moved = True

    @property
    def enter_follows(self) -> bool:
        """A row that is highlighted only because it comes first never takes the place of a query that was found."""
        offered = self._offering
        item = self.item
        opens = item and (item.remedy or (self.editor.selected and not item.word))
        return bool(offered or opens or self._moved or self.pages or not self.editor.text.strip())

    def keep_query(self) -> None:
        if self.editor.selected:
            self.say(tr("Type another word, or choose a row with ↑ ↓ and press enter to follow it."))
        self.editor.select_all()

    def follow_word(self, query: str) -> None:
        """Make a word the query, selected so that typing replaces it. If it was pinned, the two change places."""
        request = self.session.request
        text = ", ".join(
            [query, *(request.query if request.word_in(each) == query else each for each in request.pin_texts)]
        )
        if text != self.editor.text and not self._offering:
            self._leave_stop(self.editor.text)
        self._arrive(text)
        self.session.set_query(text, typed=False)

    def pin_word(self, word: str) -> None:
        text = ", ".join([self.session.request.query, *self.session.request.pin_texts[:-1], word])
        self._arrive(text)
        self.session.set_query(text, typed=False)

    def follow_document(self, document: int) -> None:
        self._leave_stop(self.editor.text)
        self._arrive(self.editor.text)
        self.session.show_similar(document)

    def go_back(self, steps: int) -> None:
        if 0 < steps <= len(self.trail):
            stop = self.trail[-steps]
            self.trail = self.trail[:-steps]
            self._arrive(stop.text)
            self._moved = stop.row > 0
            self.session.return_to(stop)

    def type_in_query(self, key: str, text: str) -> None:
        editor = self.editor
        before = editor.text
        starts_again = editor.selected or key == "ctrl+u"
        if editor.selected and text.startswith(COMMAS) and self.session.is_open:
            editor.insert(self.session.request.query + text)  # a comma pins a word to the query that is there
        elif text:
            editor.insert(text)
        elif not editor.key(key):
            return
        self.close_pages()
        if self.session.is_open and (text or editor.text != before):
            if starts_again:
                self._leave_stop(before)
            self._moved = False
            self.session.set_query(editor.text, typed=True)

    def _leave_stop(self, text: str) -> None:
        stop = self.session.stop(text)
        if text.strip() and stop not in self.trail[-1:]:
            self.trail = (*self.trail, stop)[-LONGEST_TRAIL:]

    def _arrive(self, text: str) -> None:
        self.editor = Editor(text)
        self._moved = False
        self.close_pages()

    # Pages

    def open_page(self, make: Callable[[], Pane]) -> None:
        """Make a page in the background, then show it."""
        self.session.make_page(make, self._or_say(self.show_page))

    def step_back(self) -> bool:
        """Cancel or close whatever was begun last, and say whether there was anything."""
        session = self.session
        page_is_newer = bool(self.pages) and self.pages[-1] not in self._pages_at_load
        if session.making_page:
            session.cancel_page()
        elif session.is_open and session.loading and not page_is_newer:
            session.cancel_load()
        elif self.pages:
            self.close_page()
        elif self.pane and self.pane.key("escape"):
            pass
        elif self.trail:
            self.go_back(1)
        else:
            return False
        return True

    # Corpora and lessons

    def protect(self, *paths: Path) -> None:
        """Never let a save replace these files."""
        self.sources = tuple(dict.fromkeys([*self.sources, *paths]))

    def clear_pad(self) -> None:
        self.pad_lines = []

    def keep_journal(self) -> bool:
        """Write down what a dropped connection would lose, and say whether that worked."""
        if not self.session.is_open:
            return True
        kept = self.journal.note([self.tour.parked, self.session.state] if self.tour else [self.session.state])
        if not kept:
            self.say(tr("No spare copy of your edits could be written, so a dropped connection would lose them."))
        return kept

    def show_first(self, state: State) -> None:
        """What was typed, chosen or opened during the first load stays."""
        editor = self.editor
        pages = self.pages
        typed = asking(state.request.base, editor.text, typed=True) if editor.text else {}
        request = replace(state.request, tab=self._first_tab, **typed)
        self.show_loaded(replace(state, request=request))
        self.pages = pages
        if editor.text:
            self.editor = editor

    def load(self, work: Callable[[], T], show: Callable[[T], None]) -> None:
        """Open another corpus. If that fails, the one on screen stays."""
        self._pages_at_load = self.pages
        self.keep_journal()  # the last keys may never be painted
        self.session.load(work, self._or_say(show))

    def show_loaded(self, state: State) -> None:
        self.tour = None
        is_again = self.session.is_open and self.session.state.opening.sources == state.opening.sources
        before = self.session.request.base.whole.report if is_again else None
        self._show_state(state)
        warnings = load_warnings(state.request.base.whole.report, before)
        if warnings:
            self.say("\n".join(warnings))

    def show_lesson(self, number: int, state: State, text: str, on_pets: bool) -> None:
        parked = self.tour.parked if self.tour else self.session.state
        self.show_loaded(state)
        self.tour = Tour(parked, text, on_pets)
        self.lesson = number

    def leave_tour(self) -> None:
        if self.tour:
            self._show_state(self.tour.parked)
            self.tour = None

    def finish_tour(self) -> None:
        self.leave_tour()
        self.lesson = 0

    def _show_state(self, state: State) -> None:
        self.editor = Editor(state.request.text)
        self.trail = ()
        self._moved = False
        self.close_pages()
        self.protect(*state.request.base.whole.paths, *state.opening.side_files)
        self.session.replace_state(state)
