"""What is computed while the user reads a view."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import N_
from wordkin.corpus.base.parallel import on_one_core
from wordkin.corpus.model.arrays import hold
from wordkin.engine.analyses.words.guess import window_to_guess_from
from wordkin.engine.pipeline import reduction, rows, stages
from wordkin.engine.pipeline.matrices import sheet_profile
from wordkin.engine.pipeline.occurrences import by_word
from wordkin.engine.pipeline.pinyin import prepare_pinyin
from wordkin.engine.pipeline.places import prepare_patterns
from wordkin.engine.pipeline.spaces import lengths
from wordkin.engine.pipeline.vocabulary import suggestions
from wordkin.tui.state.view import compute, compute_exact
from wordkin.tui.tabs import TABS
from wordkin.tui.views.declaring import WINDOW
from wordkin.tui.views.request import GUESS_FROM, INSTANT, Request
from wordkin.tui.widgets.style import SHADES

PAINTING = 0.06  # seconds for which further work waits, so that the view is painted first
_GIVING_WAY = 0.15  # seconds for which a key has the cores to itself
PREPARE_UP_TO = 20_000_000  # tokens; beyond, two more windows would take gigabytes that nobody asked for
SVD_UP_TO = 5_000_000  # tokens, whose SVD takes a few seconds


class IdleWork:
    """Fills in what a view did without, prepares other windows and tabs, and then does what is wanted last."""

    def __init__(
        self, request: Request, windows: Sequence[int], present: Callable[[], Request], refresh: Callable[[], None]
    ) -> None:
        self._request = request
        self._windows = windows  # those that the setting allows
        self._present = present
        self._refresh = refresh
        self._wanted = list(request.wanted)
        self._wanted_last = list(request.wanted_last)
        self._finishing = False
        self._for_svd = False
        self._giving_way = False  # no view waits for what is being computed
        self._seen = request
        self._for_one_query = False  # what is being computed serves no other query
        self._useful = {request.base.settings}

    def run(self) -> None:
        time.sleep(_GIVING_WAY if self._request.base.whole.token_count > INSTANT else PAINTING / 3)
        self._fill_in()
        if self._present() is self._request:
            suggestions(self._request.bench, "?")  # so that the first key does not wait for the list of spellings
            self._request.bench.corpus.ids.prepare()
            prepare_patterns(self._request.bench)
        if self._request.base.whole.token_count > INSTANT:
            prepare_pinyin(self._request.bench)
            if self._request.base.whole.token_count <= PREPARE_UP_TO and self._present() is self._request:
                by_word(self._request.bench)
            self._prepare_rows()
            self._prepare_tabs()
            is_stepped = WINDOW in TABS[self._request.tab].view(self._request.choices).active_dials(self._request)
            if is_stepped and (self._request.base.whole.token_count <= PREPARE_UP_TO or self._request.by_rows):
                self._prepare_windows()
        self._finish()
        if self._present() is self._request:
            prepare_pinyin(self._request.bench)
            self._prepare_svd()

    def _finish(self) -> None:
        self._finishing = True
        while self._wanted_last and self.is_useful():
            with on_one_core():
                self._wanted_last.pop(0)()
            self._refresh()
        self._finishing = False

    def is_useful(self) -> bool:
        """Whether the present request needs any of the stages that were begun."""
        now = self._present()
        if self._for_svd:
            return now is self._request or now.work == replace(self._request, tab="svd").work
        if self._finishing:
            return now is self._request
        if self._giving_way and now is not self._seen:
            self._seen = now
            time.sleep(_GIVING_WAY)
        if self._for_one_query and now.query != self._request.query:
            return False
        return now.draft is self._request.draft and now.tab == self._request.tab and now.base.settings in self._useful

    @contextmanager
    def _working(self, for_one_query: bool) -> Iterator[None]:
        self._for_one_query = for_one_query
        with on_one_core() if for_one_query else nullcontext():
            yield
        self._for_one_query = False

    def _fill_in(self) -> None:
        due = time.monotonic() + 0.1
        for count, (bench, work) in enumerate(self._wanted, 1):
            if self._present() is not self._request:
                return
            self._useful.add(bench.settings)
            with self._working(for_one_query=rows.uses_rows(bench)):
                work()
            if count == len(self._wanted) or time.monotonic() > due:
                self._refresh()
                due = time.monotonic() + 0.1

    def _prepare_rows(self) -> None:
        """From then on, a step to any window up to 10 needs no matrix."""
        bench = self._request.bench
        affordable = bench.whole.token_count <= PREPARE_UP_TO or rows.margins.at_hand(bench)
        if affordable and self._request.tab == "cooccurrence" and self._present() is self._request:
            if rows.can_use_rows(bench) and bench.whole.token_count <= PREPARE_UP_TO:
                self._finish()  # here it is quicker than preparing, so the screen is complete sooner
            useful = self._useful
            self._useful = {replace(bench.settings, window=window) for window in self._windows}
            self._giving_way = True
            rows.prepare(bench)
            self._giving_way, self._useful = False, useful

    def _prepare_tabs(self) -> None:
        """What the first paint of another tab needs, whatever the query."""
        bench = self._request.bench
        if self._present() is self._request and not self._request.draft.edited:
            for name, array in bench.source.arrays.items():
                if name != "text":
                    hold(array)
            stages.idf(bench)
            if bench.whole.token_count <= 5 * PREPARE_UP_TO:
                sheet_profile(bench, "bow", len(SHADES))
            if reduction.decomposition.at_hand(bench):
                lengths(bench, "svd")

    def _prepare_svd(self) -> None:
        """Last of all, and only once for windows close to each other. Any other view than the SVD's stops it."""
        request, bench = self._request, self._request.bench
        is_affordable = GUESS_FROM < bench.whole.token_count <= SVD_UP_TO and not request.draft.edited
        if is_affordable and request.tab == "cooccurrence" and not window_to_guess_from(bench):
            self._for_svd = True
            reduction.decomposition(bench)

    def _prepare_windows(self) -> None:
        request = self._request
        window = request.base.settings.window
        onward = -1 if request.before and request.before.settings.window > window else 1
        for nearby in (window + onward, window - onward):
            if nearby in self._windows and self._present() is request:
                base = request.base.using(window=nearby)
                self._useful.add(base.settings)
                progress.report(N_("preparing"), 0, 1)
                ahead = replace(request, base=base, before=None)
                with self._working(for_one_query=ahead.by_rows):
                    if not compute(ahead).exact:
                        compute_exact(ahead)
