"""Matrices as panes, and two of a matrix's columns as a plot."""

from collections.abc import Callable

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import ngettext, tr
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
        here = projection.cosine(found[a], found[b])
        if here is None:
            angle = tr("{first} and {second}: a vector of length 0 has no angle", first=names[0], second=names[1])
        else:
            angle = tr(
                "{first} and {second}: angle {degrees:.1f}°, cosine {cosine:z.4f}",
                first=names[0],
                second=names[1],
                degrees=projection.degrees(here),
                cosine=here,
            )
        everywhere = projection.row_cosine(shown.values, a, b)
        if everywhere is None:
            return [angle]
        whole = ngettext(
            "over the {count:,} column the cosine is {cosine:z.4f}",
            "over all {count:,} columns the cosine is {cosine:z.4f}",
            shown.values.shape[1],
            cosine=everywhere,
        )
        return [angle, whole]

    arrows = [(shown.rows.labels[i], *point) for i, point in found.items()]
    return Arrows((shown.columns.labels[x], shown.columns.labels[y]), arrows, lambda a, b: Item(lambda: steps(a, b)))
