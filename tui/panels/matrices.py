"""Matrices as panes, and two of a matrix's columns as a plot."""

from collections.abc import Callable

from wordkin.corpus.base.errors import brief
from wordkin.engine.analyses import projection
from wordkin.engine.pipeline.matrices import MatrixKind, Sheet, sheet, sheet_profile
from wordkin.engine.worked.scores import number
from wordkin.tui.panels.request import Request
from wordkin.tui.widgets.matrix import MatrixPane
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.plots import Arrows
from wordkin.tui.widgets.style import SHADES


def matrix_pane(request: Request, kind: MatrixKind, name: str, item: Callable[[int, int], Item]) -> MatrixPane:
    bench = request.bench
    shown = sheet(bench, kind, request.choices.get(f"{request.tab}.transposed", False))
    return MatrixPane(name, shown, sheet_profile(bench, kind, len(SHADES)), item, request.row)


def vector_page(shown: Sheet, x: int, y: int, chosen: list[int]) -> Pane:
    found = projection.arrows(shown.values, x, y, chosen)
    rows = list(found)

    def steps(first: int, second: int) -> list[str]:
        a, b = rows[first], rows[second]
        names = [f"{brief(shown.rows.labels[i], 20)} ({', '.join(map(number, found[i]))})" for i in (a, b)]
        here, everywhere = projection.cosine(found[a], found[b]), projection.row_cosine(shown.values, a, b)
        angle = (
            "a vector of length 0 has no angle"
            if here is None
            else f"angle {projection.degrees(here):.1f}°, cosine {here:z.4f}"
        )
        whole = (
            []
            if everywhere is None
            else [f"over all {shown.values.shape[1]:,} columns the cosine is {everywhere:z.4f}"]
        )
        return [f"{names[0]} and {names[1]}: {angle}", *whole]

    arrows = [(shown.rows.labels[i], *point) for i, point in found.items()]
    return Arrows((shown.columns.labels[x], shown.columns.labels[y]), arrows, lambda a, b: Item(lambda: steps(a, b)))
