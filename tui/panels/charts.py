"""The figure of a pane: its own if it has one, and else that of its list."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from wordkin.engine import Workbench
from wordkin.engine.figures.charts import Chart, of_rows
from wordkin.tui.common.figures import list_chart
from wordkin.tui.widgets.pane import Pane

DRAWN_ROWS = 25


def chart_maker(pane: Pane, bench: Workbench) -> Callable[[], Chart] | None:
    """A whole list may be slow to make, so that is left to the caller's thread."""
    own = pane.chart()
    result, command, title = pane.result, pane.command, pane.title
    if own:
        return lambda: own
    if result is None:
        return None

    def make() -> Chart:
        listed = result()
        if command:
            return list_chart(listed, bench, command[0], dict(pairwise(command[1])), DRAWN_ROWS)
        return replace(of_rows(listed.columns, listed.rows, most=DRAWN_ROWS), title=title)

    return make
