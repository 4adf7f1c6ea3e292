"""The state of the workbench, and keeping the view up to date with it.

A key changes the state at once. The view follows from a background thread, and is marked as stale
until it has.
"""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.options import options_of
from wordkin.corpus.edits import Draft
from wordkin.corpus.examples import EXAMPLES
from wordkin.engine.analyses.neighbours import nearest_or_none
from wordkin.engine.analyses.terms import sample_word
from wordkin.engine.pipeline.settings import Settings
from wordkin.engine.pipeline.vocabulary import suggestions
from wordkin.tui.common.opening import Opening
from wordkin.tui.panels.request import INSTANT, Request
from wordkin.tui.state.view import View, compute
from wordkin.tui.state.workers import Job, Later, Post, Worker, expected

PREPARE_UP_TO = 20_000_000  # tokens; beyond, two more windows would take gigabytes that nobody asked for


@dataclass(frozen=True)
class State:
    opening: Opening
    stop_lists: Mapping[str, frozenset[str]]  # by the name that --stop-words takes
    request: Request
    saved: Draft
    undo: tuple[Draft, ...] = field(default=())

    @property
    def unsaved(self) -> bool:
        return self.request.draft.edited and self.request.draft is not self.saved


def open_state(opening: Opening, tab: str, query: str | None, choices: Mapping[str, Any] | None = None) -> State:
    lists = opening.listed_stop_words()
    bench = opening.workbench(lists)
    if query is None:
        query = sample_word(bench.whole) if opening.sources else EXAMPLES[opening.example].query
    draft = Draft(bench.whole)
    return State(opening, lists, Request(bench, draft, query, tab, choices or {}), draft)


class Session:
    def __init__(self, post: Post, changed: Callable[[], None]) -> None:
        self.changed = changed
        self.workers = {name: Worker(post, changed) for name in ("open", "page", "view", "idle", "detail", "drawing")}
        self.detail, self.drawing = (Later(self.workers[name], changed) for name in ("detail", "drawing"))
        self.views: dict[str, View] = {}  # the last one of each tab
        self.failure: InputError | None = None  # why the present request has no view
        self.asked_at = 0.0
        self._post = post
        self._state: State | None = None
        self._ticket = object()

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
    def view(self) -> View | None:
        return self.views.get(self.request.tab) if self.is_open else None

    @property
    def stale(self) -> bool:
        return bool(self.workers["open"].jobs) or self.view is None or self.view.request is not self.request

    @property
    def settled(self) -> bool:
        return not any(worker.jobs for worker in self.workers.values())

    def run(self, worker: str, work: Callable[[], Any], done: Callable[[Any], None]) -> None:
        """Work whose result or InputError goes to `done`, unless it is cancelled or overtaken first."""
        ticket = self._ticket = object()
        self.asked_at = time.monotonic()

        def deliver(outcome: Any) -> None:
            if self._ticket is ticket:
                done(expected(outcome) if isinstance(outcome, Exception) else outcome)
            self.changed()

        self.workers[worker].submit(Job(work, deliver, lambda: self._ticket is ticket))

    def cancel(self) -> None:
        self._ticket = object()

    def replace_state(self, state: State) -> None:
        if not self.is_open or state.request.base.whole is not self.request.base.whole:
            self.views.clear()
        self._state = state
        self.ask()

    def ask(self, **changes: Any) -> None:
        """Change the request."""
        request = replace(self.request, **changes)
        self._state, self.asked_at, self.failure = (replace(self.state, request=request), time.monotonic(), None)
        self._compute(request, first=True)

    def choose(self, **choices: Any) -> None:
        self.ask(choices={**self.request.choices, **choices})

    def set_query(self, query: str, typed: bool) -> None:
        self.ask(query=query, typed=typed, before=None, choices={**self.request.choices, "like": None})

    def change_settings(self, **settings: Any) -> None:
        """Raises an InputError, and changes nothing, if a value is not allowed."""
        base, shown = self.request.base.using(**settings), self.view
        choices = {**self.request.choices, **({"like": None} if "group" in settings else {})}
        self.ask(base=base, before=shown.request.bench if shown else None, choices=choices)

    def step_window(self, step: int) -> None:
        if (window := self.request.base.settings.window + step) in _windows():
            self.change_settings(window=window)

    def edit(self, draft: Draft, undo: tuple[Draft, ...] | None = None) -> None:
        self._state = replace(self.state, undo=(*self.state.undo, self.request.draft) if undo is None else undo)
        self.ask(draft=draft, before=None, choices={**self.request.choices, "like": None})

    def note(self, **facts: Any) -> None:
        """Change the state in a way that no view shows."""
        self._state = replace(self.state, **facts)

    def _compute(self, request: Request, first: bool) -> None:
        def done(outcome: View | Exception) -> None:
            if request is self.request:
                if isinstance(outcome, Exception):
                    self.failure = expected(outcome)
                else:
                    self._show(outcome)
                    if first:
                        self._use_idle_time(request)
            self.changed()

        # Work for an older query goes on, since the new one needs the same stages.
        self.workers["view"].submit(Job(lambda: compute(request), done, lambda: request.work == self.request.work))

    def _show(self, view: View) -> None:
        if old := self.views.get(view.request.tab):
            tab, same_query = view.request.tab, old.request.query == view.request.query
            before, now = old.request.choices, view.request.choices
            for name, pane, previous in (("main", view.main, old.main), ("list", view.side, old.side)):
                if before.get(f"{tab}.{name}") == now.get(f"{tab}.{name}"):
                    pane.resume(previous, same_query and before.get("like") == now.get("like"))
        self.views[view.request.tab] = view

    def _use_idle_time(self, request: Request) -> None:
        """Fill in what the view did without, then prepare the next window and the one before."""
        size, window = len(request.base.whole.tokens), request.base.settings.window
        if size <= INSTANT:
            return
        wanted = list(request.wanted)
        onward = -1 if request.before and request.before.settings.window > window else 1
        nearby = [each for each in (window + onward, window - onward) if each in _windows() and size <= PREPARE_UP_TO]
        useful = {request.base.settings}

        def refresh() -> None:
            if request is self.request:
                self._compute(request, first=False)

        def work() -> None:
            time.sleep(0.02)  # the view is painted first
            due = time.monotonic() + 0.1
            for count, (bench, space, query) in enumerate(wanted, 1):
                if request is not self.request:
                    return
                useful.add(bench.settings)
                nearest_or_none(bench, space, query)
                if count == len(wanted) or time.monotonic() > due:
                    self._post(refresh)
                    due = time.monotonic() + 0.1
            suggestions(request.bench, "?")  # so that the first key does not wait for the list of spellings
            for each in nearby:
                if request is not self.request:
                    return
                useful.add((base := request.base.using(window=each)).settings)
                progress.report("preparing", 0, 1)
                compute(replace(request, base=base, before=None))

        def done(outcome: Any) -> None:
            if isinstance(outcome, Exception):
                expected(outcome)

        def still_useful() -> bool:
            now = self.request
            return now.draft is request.draft and now.tab == request.tab and now.base.settings in useful

        self.workers["idle"].submit(Job(work, done, still_useful))


def _windows() -> range:
    low, high = options_of(Settings)["window"].limits or (0, 0)
    return range(int(low), int(high) + 1)
