"""From the newest request to its view, and the work that may follow while the user reads it."""

import time
from collections.abc import Callable
from functools import partial

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.options import options_of
from wordkin.engine.pipeline.settings import Settings
from wordkin.tui.state.idle import PAINTING, IdleWork
from wordkin.tui.state.view import Answer, compute, compute_exact
from wordkin.tui.state.workers import Post, Worker
from wordkin.tui.views.request import INSTANT, Request


class Viewer:
    def __init__(
        self,
        post: Post,
        changed: Callable[[], None],
        present: Callable[[], Request],
        arrived: Callable[[Answer | InputError], None],
    ) -> None:
        self.workers = {name: Worker(post, changed) for name in ("view", "exact", "idle")}
        self._post = post
        self._present = present
        self._arrived = arrived

    def compute(self, request: Request, first: bool = True) -> None:
        """It is not the `first` time if idle work has filled something in."""
        alone = False  # no other query needs what it computes
        follows_first_answer = first and bool(request.owed)

        def work() -> Answer:
            nonlocal alone
            alone = request.can_go_by_rows()
            if follows_first_answer:
                time.sleep(PAINTING)
                return compute_exact(request)
            return compute(request)

        def done(outcome: Answer | InputError) -> None:
            self._arrived(outcome)
            if isinstance(outcome, InputError):
                return
            if not outcome.exact:
                self.compute(request, first)
            elif first and (request.wanted_last or request.base.whole.token_count > INSTANT):
                self._use_idle_time(request)

        def is_useful() -> bool:
            """Work for an older query goes on if the new one needs the same matrices."""
            now = self._present()
            return request is now or (request.work == now.work and not alone)

        # What makes an answer exact has a worker of its own, so that the next query's first answer need not wait.
        self.workers["exact"].cancel()
        self.workers["exact" if follows_first_answer else "view"].submit(work, done, is_useful)

    def _use_idle_time(self, request: Request) -> None:
        def refresh() -> None:
            if request is self._present():
                self.compute(request, first=False)

        work = IdleWork(request, windows(), self._present, partial(self._post, refresh))
        self.workers["idle"].submit(work.run, lambda outcome: None, work.is_useful)


def windows() -> range:
    low, high = options_of(Settings)["window"].limits or (0, 0)
    return range(int(low), int(high) + 1)
