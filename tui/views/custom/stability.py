"""The mark beside a neighbour that says whether it would hold, and the same in words."""

from dataclasses import replace

from wordkin.corpus.base.messages import tr
from wordkin.engine.analyses.words.halves import SPLITS
from wordkin.engine.analyses.words.stability import CANDIDATES, PASSAGES, TOP, held, why_no_stability
from wordkin.engine.pipeline.query import Query
from wordkin.engine.pipeline.spaces import SpaceName
from wordkin.tui.views.request import Request
from wordkin.tui.widgets.listing import Column
from wordkin.tui.widgets.pane import Item
from wordkin.tui.widgets.style import DIM, PLAIN, UP, Line, span

_MARKS = ((0.8, "●", UP), (0.4, "◐", PLAIN), (0.0, "○", DIM))  # from which stability on


class Marks:
    """The stability of a list's words. Its column is there from the start, so nothing moves when it fills in."""

    def __init__(self, request: Request, space: SpaceName, query: Query, exact: bool) -> None:
        exact = exact and space != "svd"
        self._why_not = why_no_stability(request.bench, space, query) if exact else ""
        self._held = request.afterwards(held, request.bench, space, query) if exact and not self._why_not else None
        self.columns = [] if self._why_not or space == "svd" else [Column(least=1)]

    def legend(self) -> list[str]:
        return [tr("● holds in other samples"), tr("◐ at times"), tr("○ seldom")] if self.columns else []

    def cells(self, word: str) -> list[Line]:
        if not self._held or word not in self._held.splits:
            return [[] for _ in self.columns]
        share = self._held.splits[word] / SPLITS
        return [next([span(mark, style)] for least, mark, style in _MARKS if share >= least)]

    def explained(self, item: Item) -> Item:
        return replace(item, detail=lambda: self._added_to(item.detail(), item.word or ""))

    def _added_to(self, steps: list[str], word: str) -> list[str]:
        if not self._held:
            return [*steps, self._why_not] if self._why_not else steps
        if word not in self._held.splits:
            return [*steps, tr("Only the nearest {count} words get a stability.", count=CANDIDATES)]
        count = self._held.splits[word]
        said = tr(
            "stability {share:.2f}: in the top {top} of both halves in {count} of {splits} splits",
            share=count / SPLITS,
            top=TOP,
            count=count,
            splits=SPLITS,
        )
        return [*steps[:1], said, *steps[1:], *([tr(PASSAGES)] if self._held.passages else [])]
