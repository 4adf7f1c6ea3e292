"""The words at both ends of a dimension of the SVD."""

from collections.abc import Sequence
from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import some
from wordkin.corpus.base.messages import tr
from wordkin.engine import Workbench
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import row_of, vocabulary
from wordkin.engine.worked import cells
from wordkin.tui.common.formats import Result
from wordkin.tui.panels.evidence import coordinate_page
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import ACCENT, BOLD, DIM, DOWN, PLAIN, WORD, Line, bar, score, span

_AT_EACH_END = 6  # so that both ends fit on a small screen


def dimension_item(bench: Workbench, dimension: int, asked: Sequence[int]) -> Item:
    def detail() -> list[str]:
        found = engine.dimensions(bench)[dimension]
        ends = [f"{sign} {some(end)}" for sign, end in (("+", found.positive), ("−", found.negative)) if end]
        energy, *more = cells.energy_steps(bench, dimension)
        return [energy, "   ".join(ends), *more]

    return Item(detail, partial(dimension_page, bench, dimension, asked))


def dimension_page(bench: Workbench, dimension: int, asked: Sequence[int]) -> Pane:
    """The words of the rows `asked` stand in their place between the ends."""
    found = engine.dimensions(bench, words=_AT_EACH_END)[dimension]
    values, words = stages.vectors(bench)[:, dimension], vocabulary(bench).words
    ends = [row_of(bench, word) for word in (*found.positive, *reversed(found.negative))]
    rows = sorted(dict.fromkeys([*ends, *asked]), key=lambda row: -round(float(values[row]), 9))
    peak = float(abs(values[rows]).max())

    def row(i: int) -> Row:
        cell = bench, rows[i], dimension
        word, value = words[rows[i]], float(values[rows[i]])
        item = Item(partial(cells.vector_steps, *cell), partial(coordinate_page, *cell), word)
        drawn = partial(bar, abs(value) / peak, style=ACCENT if value > 0 else DOWN)
        return Row([[span(word, WORD if rows[i] in asked else PLAIN)], score(value), drawn], item)

    columns = [
        Column(tr("word"), cursor=True, least=10),
        Column(tr("coordinate"), right=True),
        Column(flex=1, least=4),
    ]
    above: list[Line | str] = [[span(cells.energy_steps(bench, dimension)[0], BOLD)]]
    if not found.negative:
        above.append([span(tr("No word is below 0, so this dimension has only one end."), DIM)])
    page = Listing(tr("the ends of dimension {number}", number=dimension + 1), columns, len(rows), row, above=above)
    page.result = lambda: Result(("word", "score"), [(words[row], float(values[row])) for row in rows])
    return page
