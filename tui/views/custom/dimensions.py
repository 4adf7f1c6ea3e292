"""The words at both ends of a dimension of the SVD."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

import numpy as np

from wordkin import engine
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.engine import Workbench
from wordkin.engine.analyses.words.dimensions import Dimensions, some_dimensions
from wordkin.engine.figures.charts import of_rows
from wordkin.engine.formulas.svd import Svd
from wordkin.engine.pipeline import reduction
from wordkin.engine.pipeline.vocabulary import row_of, vocabulary
from wordkin.engine.tables.parts import Plot
from wordkin.engine.worked import cells
from wordkin.tui.common.formats import Result
from wordkin.tui.views.evidence import coordinate_page
from wordkin.tui.views.request import Request
from wordkin.tui.views.table import answering
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import ACCENT, BOLD, DIM, DOWN, PLAIN, WORD, Line, bar, percent, score, span

_AT_EACH_END = 6  # so that both ends fit on a small screen


def dimension_item(bench: Workbench, dimension: int, asked: Sequence[int]) -> Item:
    def detail() -> list[str]:
        found = engine.dimensions(bench)[dimension]
        both = (N_("highest: {words}"), found.positive), (N_("lowest: {words}"), found.negative)
        ends = [tr(label, words=" ".join(list(end)[:4])) for label, end in both if end]
        energy, *more = cells.energy_steps(bench, dimension)
        return [energy, "   ".join(ends), *more]

    return Item(detail, partial(dimension_page, bench, dimension, asked))


def dimension_page(bench: Workbench, dimension: int, asked: Sequence[int]) -> Pane:
    """The words of the rows `asked` stand in their place between the ends."""
    found = engine.dimensions(bench, words=_AT_EACH_END)[dimension]
    values, words = reduction.vectors(bench)[:, dimension], vocabulary(bench).words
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
    scored = [(words[row], float(values[row])) for row in rows]
    page.result = lambda: Result(("word", "score"), scored)
    bars = of_rows(("word", "score"), scored, Plot(("word",), "score", N_("coordinate")))
    page.drawn_as = replace(bars, title=page.title)
    return page


DIM_STEPS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 400, 500)


_BEYOND = 10  # singular values shown past the cut


_SECOND_SVD_UP_TO = 20_000_000  # tokens


def titled_svd(bench: Workbench) -> tuple[Svd, str]:
    """The decomposition, and a title for it."""
    reduced = some_dimensions(bench)
    kept = len(reduced.values)
    if kept == bench.settings.dims:
        dims = ngettext("{count:,} dimension", "{count:,} dimensions", kept)
    else:
        dims = ngettext(
            "only {count} of {asked} dimensions exists",
            "only {count} of {asked} dimensions exist",
            kept,
            asked=bench.settings.dims,
        )
    energy = tr("energy {share}", share=percent(min(1, round(reduced.energies.sum(), 9))))
    return reduced, f"{dims} · {energy}"


def longer_svd(request: Request, reduced: Svd) -> Svd:
    """A decomposition with a few more dimensions than are kept, once it is at hand."""
    bench = request.bench
    dims = bench.settings.dims
    if len(reduced.values) < dims or dims + _BEYOND > DIM_STEPS[-1] or bench.whole.token_count > _SECOND_SVD_UP_TO:
        return reduced
    return request.when_idle(reduction.decomposition, bench.using(dims=dims + _BEYOND)) or reduced


def spectrum(request: Request) -> Pane:
    reduced, title = titled_svd(request.bench)
    kept = len(reduced.values)
    longer = longer_svd(request, reduced)
    # A large SVD is approximate, so the longer one may put a value past the cut above the last one kept.
    exact = np.allclose(longer.values[:kept], reduced.values, rtol=0, atol=5e-5)
    bench, asked = request.bench, request.rows_of(*request.own_words, *request.pins)
    past_the_cut = bench if longer is reduced else bench.using(dims=kept + _BEYOND)
    running = [*accumulate([*reduced.energies, *longer.energies[kept:]])]

    def row(i: int) -> Row:
        source, style = (reduced, PLAIN) if i < kept else (longer, DIM)
        value, energy = float(source.values[i]), float(source.energies[i])
        singular = f"{value:.4f}" if exact or i < kept else f"≈{min(value, reduced.values[-1]):.1f}"
        shown = [[span(text, style)] for text in (i + 1, singular, f"{energy:.2%}", f"{running[i]:.1%}")]
        drawn: Cell = partial(bar, value / reduced.values[0]) if i < kept else [span(tr("cut"), DIM)]
        return Row([*shown, drawn], dimension_item(bench if i < kept else past_the_cut, i, asked))

    columns = [
        Column(tr("dim"), right=True, cursor=True),
        *(Column(header, right=True) for header in ("s", tr("energy"), tr("so far"))),
        Column(flex=1, least=3, optional=1),
    ]
    listing = Listing(title, columns, len(running), row)
    listing.legend = [tr("s: singular value"), tr("energy: its share of the matrix")]
    return answering(listing, Dimensions(bench))
