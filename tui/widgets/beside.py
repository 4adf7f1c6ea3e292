"""A list with a plot of the same words beside it. The list has the cursor."""

from dataclasses import replace
from itertools import zip_longest

from wordkin.engine.figures.charts import Chart
from wordkin.tui.widgets.listing import Listing
from wordkin.tui.widgets.pane import Area, Item, Pane
from wordkin.tui.widgets.style import Line, fit, span


class WithPlot(Pane):
    def __init__(self, listing: Listing, plot: Pane, least: int) -> None:
        """`least` is the cells that the list needs."""
        self.listing, self.plot, self._least = listing, plot, least
        self.title, self.aside = listing.title, plot.title
        self.asked, self.result = listing.asked, listing.result
        self.legend = [*plot.legend, *listing.legend]
        self._split = least

    def draw(self, area: Area) -> list[Line]:
        self._split = min(area.width // 2 + 4, max(self._least, area.width // 3))
        chosen, room = self.listing.current(), area.width - self._split - 1
        left = self.listing.draw(replace(area, width=self._split))
        right = self.plot.draw(replace(area, width=room, highlight=chosen.word or f"#{chosen.doc}" if chosen else None))
        pairs = zip_longest(left, right)
        return [[*fit(ours or [], self._split), span(" "), *(theirs or [])] for ours, theirs in pairs]

    def chart(self) -> Chart | None:
        return self.plot.chart()

    def status(self, width: int) -> str:
        return self.listing.status(width)

    def key(self, key: str) -> bool:
        return self.listing.key(key)

    def keys(self) -> list[tuple[str, str]]:
        return self.listing.keys()

    def click(self, x: int, y: int) -> None:
        if x < self._split:
            self.listing.click(x, y)

    def scroll(self, rows: int) -> None:
        self.listing.scroll(rows)

    def current(self) -> Item | None:
        return self.listing.current()

    def resume(self, old: Pane, same_query: bool) -> None:
        if isinstance(old, WithPlot):
            self.listing.resume(old.listing, same_query)
            self.plot.resume(old.plot, same_query)


def listing_of(pane: Pane) -> Listing | None:
    return pane.listing if isinstance(pane, WithPlot) else pane if isinstance(pane, Listing) else None
