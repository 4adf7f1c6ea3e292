"""Changing the state of the workbench, and keeping the view up to date with it.

A key changes the state at once. The view follows from a background thread, and is marked as stale
until it has. Anyone may read the fields of `Session`. Only its methods change them.
"""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import tr
from wordkin.corpus.edits import Draft
from wordkin.engine import Workbench
from wordkin.tui.state.opened import State, Step, asking
from wordkin.tui.state.queries import Stop
from wordkin.tui.state.view import Answer
from wordkin.tui.state.viewer import Viewer, windows
from wordkin.tui.state.workers import Later, Post, T, Worker, expected
from wordkin.tui.tabs import TABS
from wordkin.tui.views.request import Request
from wordkin.tui.widgets.beside import listing_of
from wordkin.tui.widgets.pane import Pane


class Session:
    def __init__(self, post: Post, changed: Callable[[], None]) -> None:
        self.views: dict[str, Answer] = {}  # the last one of each tab
        self.failure: InputError | None = None  # why the present request has no view
        self.asked_at = 0.0
        self.writing = 0  # files being written
        self._post = post
        self._changed = changed
        self._viewer = Viewer(post, changed, lambda: self.request, self._show)
        self._workers = {name: Worker(post, changed) for name in ("open", "page")} | self._viewer.workers
        self._state: State | None = None
        self._returning: Stop | None = None  # its rows are chosen in the view that is on its way
        self._together = False
        self.detail = Later(post, changed)
        self.drawing = Later(post, changed)

    @property
    def is_open(self) -> bool:
        return self._state is not None

    @property
    def state(self) -> State:
        assert self._state is not None
        return self._state

    @property
    def request(self) -> Request:
        return self.state.request

    @property
    def view(self) -> Answer | None:
        return self.views.get(self.request.tab) if self.is_open else None

    @property
    def loading(self) -> bool:
        return self._workers["open"].awaited

    @property
    def making_page(self) -> bool:
        return self._workers["page"].awaited

    @property
    def stale(self) -> bool:
        return self.loading or self.view is None or self.view.request is not self.request

    @property
    def settled(self) -> bool:
        workers = [*self._workers.values(), self.detail.worker, self.drawing.worker]
        return not (self.writing or any(worker.jobs for worker in workers))

    @property
    def progress(self) -> tuple[str, float] | None:
        """The task that the user is waiting for, and the share of it that is done."""
        workers = (self._workers[name] for name in ("open", "page", "view", "exact"))
        return next((each.progress for each in workers if each.awaited and each.progress), None)

    # Background work

    def load(self, work: Callable[[], T], done: Callable[[T | InputError], None]) -> None:
        self.asked_at = time.monotonic()
        self.cancel_page()
        self._workers["open"].submit(work, done)

    def cancel_load(self) -> None:
        self._workers["open"].cancel()

    def make_page(self, work: Callable[[], Pane], done: Callable[[Pane | InputError], None]) -> None:
        self.asked_at = time.monotonic()
        self._workers["page"].submit(work, done)

    def cancel_page(self) -> None:
        self._workers["page"].cancel()

    def write_file(self, write: Callable[[], None], done: Callable[[InputError | None], None]) -> None:
        """Each file has a thread of its own, since no save supersedes another."""

        def finish(error: Exception | None) -> None:
            self.writing -= 1
            done(expected(error) if error else None)
            self._changed()

        def work() -> None:
            failure = None
            try:
                write()
            except Exception as error:
                failure = error
            self._post(partial(finish, failure))

        self.writing += 1
        self.asked_at = time.monotonic()
        threading.Thread(target=work, daemon=True).start()

    # What is shown

    def replace_state(self, state: State) -> None:
        """Whatever was on its way belongs to the state that is left."""
        self.cancel_load()
        self.cancel_page()
        if not self.is_open or state.request.base.source is not self.request.base.source:
            self.views.clear()
        self._state = state
        self._ask()

    def reword(self) -> None:
        """Compute the views again, in a new language."""
        self.views = {tab: view for tab, view in self.views.items() if tab == self.request.tab}
        self._ask()

    def show_tab(self, tab: str) -> None:
        self._ask(tab=tab)

    def show_view(self, tab: str, name: str) -> None:
        self._ask(tab=tab, choices=self._choices_with({f"{tab}.main": name}))

    def show_similar(self, document: int) -> None:
        self._ask(tab="bow", choices=self._choices_with({"bow.main": "similar", "like": document}))

    def choose(self, name: str, value: Any) -> None:
        self._ask(choices=self._choices_with({name: value}))

    def set_query(self, text: str, typed: bool) -> None:
        fields = asking(self.request.base, text, typed)
        before = self.request.before if fields["query"] == self.request.query else None
        self._ask(**fields, before=before, choices=self._choices_with({"like": None}))

    def stop(self, text: str) -> Stop:
        """The present place, for the trail."""
        request = self.request
        view = self.view
        listing = listing_of(view.pane) if view and view.request.query == request.query else None
        return Stop(text, request.tab, request.choices, listing.cursor if listing else 0)

    def return_to(self, stop: Stop) -> None:
        self._ask(**asking(self.request.base, stop.text), tab=stop.tab, choices=stop.choices, before=None)
        self._returning = stop

    def change_settings(self, **settings: Any) -> None:
        """Raises an InputError, and changes nothing, if a value is not allowed."""
        base = self.request.base.using(**settings)
        stopped = self.request.base.settings.stop_words
        if base.settings.stop_words != stopped:
            self._state = replace(self.state, undo=(*self.state.undo, stopped))
        choices = self._choices_with({"like": None} if settings.keys() & {"group", "where"} else {})
        gone = set(self.request.base.whole.groups).difference(base.whole.groups, [""])
        choices = {name: value for name, value in choices.items() if value not in gone}
        self._ask(base=base, before=self._shown_bench(), choices=choices)

    def step_window(self, step: int) -> None:
        window = self.request.base.settings.window + step
        if window in windows():
            self.change_settings(window=window)

    def remember_stop_list(self, name: str, words: frozenset[str]) -> None:
        self._state = replace(self.state, stop_lists={**self.state.stop_lists, name: words})

    # Edits

    def check_not_loading(self) -> None:
        if self.loading:
            raise InputError(tr("Nothing was edited, since another corpus was loading. esc stops a load."))

    def edit(self, draft: Draft) -> None:
        self._set_draft(draft, undo=(*self.state.undo, self.request.draft))

    def undo(self) -> str:
        """Take back the last edit or change of stop words, and say which."""
        if not self.state.undo:
            raise InputError(tr("There is no edit or stop word to undo."))
        earlier = self.state.undo[-1]
        rest = self.state.undo[:-1]
        if isinstance(earlier, Draft):
            self._set_draft(earlier, undo=rest)
            return tr("The last edit is undone.")
        changed = ", ".join(sorted(earlier ^ self.request.base.settings.stop_words))
        self.change_settings(stop_words=earlier)
        self._state = replace(self.state, undo=rest)
        return tr("The last change of stop words is undone: {words}", words=brief(changed))

    def mark_saved(self, draft: Draft) -> None:
        if draft.original is self.request.draft.original:
            self._state = replace(self.state, saved=draft)

    def _set_draft(self, draft: Draft, undo: tuple[Step, ...]) -> None:
        self.check_not_loading()
        self._state = replace(self.state, undo=undo)
        before = self._shown_bench() if self.request.pin else None
        self._ask(draft=draft, before=before, choices=self._choices_with({"like": None}))

    # From a request to its view

    @contextmanager
    def together(self) -> Iterator[None]:
        """Of the requests that are made inside, only the last gets a view."""
        before = self.request if self.is_open else None
        self._together = True
        try:
            yield
        finally:
            self._together = False
        if self.is_open and self.request is not before:
            self._viewer.compute(self.request)

    def _shown_bench(self) -> Workbench | None:
        return self.view.request.bench if self.view else None

    def _choices_with(self, changes: Mapping[str, Any]) -> Mapping[str, Any]:
        return {**self.request.choices, **changes}

    def _ask(self, **changes: Any) -> None:
        """The one way in which the request changes."""
        self._state = replace(self.state, request=replace(self.request, **changes))
        self.asked_at = time.monotonic()
        self.failure = None
        self._returning = None
        if not self._together:
            self._viewer.compute(self.request)

    def _show(self, view: Answer | InputError) -> None:
        if isinstance(view, InputError):
            self.failure = view
            return
        tab = view.request.tab
        old = self.views.get(tab)
        before, now = old.request.choices if old else {}, view.request.choices
        if old and TABS[tab].view(before) is TABS[tab].view(now):
            view.pane.resume(
                old.pane, old.request.query == view.request.query and before.get("like") == now.get("like")
            )
        if self._returning and (listing := listing_of(view.pane)):
            listing.move_to(self._returning.row)
        self._returning = None
        self.views[tab] = view
