"""The figure of a pane: its own if it has one, and else that of its list."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from wordkin.engine.figures.charts import Chart, of_analysis, of_rows
from wordkin.tui.widgets.pane import Pane

DRAWN_ROWS = 25


def chart_maker(pane: Pane) -> Callable[[], Chart] | None:
    """A whole list may be slow to make, so that is left to the caller's thread."""
    own = pane.chart()
    return (lambda: own) if own else list_chart_maker(pane)


def list_chart_maker(pane: Pane) -> Callable[[], Chart] | None:
    result, asked, title, drawn = pane.result, pane.asked, pane.title, pane.drawn_as
    if drawn:
        return lambda: drawn
    if asked:
        return partial(of_analysis, asked, most=DRAWN_ROWS)
    if result is None:
        return None

    def make() -> Chart:
        listed = result()
        return replace(of_rows(listed.columns, listed.rows, None, listed.spare, DRAWN_ROWS), title=title)

    return make
