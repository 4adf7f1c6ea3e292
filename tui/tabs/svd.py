"""The SVD tab: the PPMI matrix squeezed into a few dimensions."""

from functools import partial
from itertools import accumulate

import numpy as np

from wordkin import engine
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.engine.analyses import projection
from wordkin.engine.analyses.dimensions import some_dimensions
from wordkin.engine.analyses.neighbours import mean_overlap, overlap
from wordkin.engine.figures.charts import Bars
from wordkin.engine.formulas.svd import Svd
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.worked import cells
from wordkin.tui.common.columns import of_dimensions
from wordkin.tui.common.values import value_label
from wordkin.tui.panels import evidence, word_lists
from wordkin.tui.panels.dimensions import dimension_item
from wordkin.tui.panels.matrices import matrix_pane
from wordkin.tui.panels.request import Dial, Panel, Request, Tab
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Note, Pane
from wordkin.tui.widgets.plots import Scatter
from wordkin.tui.widgets.style import BOLD, DIM, PLAIN, Line, bar, fit, percent, span, width_of

_DIMS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 400, 500)
_BEYOND = 10  # singular values shown past the cut
_FEW_WORDS = 300  # up to which finding them takes no time, so that the plot shows them too
_SECOND_SVD_UP_TO = 20_000_000  # tokens


def _reduced(request: Request) -> tuple[Svd, str]:
    """The decomposition, and a title for it."""
    bench = request.bench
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


def _past_the_cut(request: Request, reduced: Svd) -> Svd:
    """A decomposition with a few more dimensions than are kept, once it is at hand."""
    bench = request.bench
    dims = bench.settings.dims
    if len(reduced.values) < dims or dims + _BEYOND > _DIMS[-1] or bench.whole.token_count > _SECOND_SVD_UP_TO:
        return reduced
    return request.when_idle(stages.decomposition, bench.using(dims=dims + _BEYOND)) or reduced


def plot(request: Request) -> Pane:
    bench = request.bench
    reduced, title = _reduced(request)
    kept = reduced.values
    dropped = _past_the_cut(request, reduced).values[len(kept) :] if len(reduced.words) <= _FEW_WORDS else kept[:0]

    def singular_values(width: int) -> Line:
        line = [span(tr("singular values"), DIM)]
        digits = 4 if kept[0] < 100 else 1
        shown = [f"{value:.{digits}f}" for value in kept]
        after = [span(" │", DIM), *(span(f" {value:.{digits}f}", DIM) for value in dropped)] if len(dropped) else []
        while len(shown) > 2 and len(" ".join(shown)) >= width - width_of(line + after[:2]):
            shown[-3:-1] = ["…"]
        line.append(span(" " + " ".join(shown)))
        while after and width_of(line + after) > width:
            after.pop()
        return fit(line + after, width)

    keep = word_lists.word_rows(bench)(request.pinned or "")
    try:
        plane = projection.plane(bench, parse_query(bench, request.query), keep=keep)
    except InputError:
        return Note(title, [singular_values(40), "", [span(tr("The plot needs a query that has a vector."), DIM)]])
    return Scatter(title, plane, [singular_values], request.pinned)


def spectrum(request: Request) -> Pane:
    reduced, title = _reduced(request)
    kept = len(reduced.values)
    longer = _past_the_cut(request, reduced)
    # A large SVD is approximate, so the longer one may put a value past the cut above the last one kept.
    exact = np.allclose(longer.values[:kept], reduced.values, rtol=0, atol=5e-5)
    bench, asked = request.bench, request.rows_of(*request.own_words, request.pinned)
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
    listing.result = lambda: of_dimensions(engine.dimensions(bench))
    listing.command = ["dimensions"], []
    dimensions = [str(i + 1) for i in range(kept)]
    listing.drawn_as = Bars(
        title=title,
        labels=dimensions,
        values=reduced.values.tolist(),
        measure=tr("singular value"),
        along=tr("dimension"),
    )
    return listing


def vectors(request: Request, around: bool = False) -> Pane:
    bench = request.bench
    _reduced(request)

    def item(row: int, dimension: int) -> Item:
        cell = bench, row, dimension
        return Item(
            partial(cells.vector_steps, *cell), partial(evidence.coordinate_page, *cell), vocabulary(bench).words[row]
        )

    return matrix_pane(request, "vectors", "U·Sᵖ/R" if bench.settings.reliable_count else "U·Sᵖ", item, around)


def neighbours(request: Request) -> Pane:
    bench = request.bench
    listing = word_lists.neighbours(request, "svd")
    shared = overlap(bench, parse_query(bench, request.query))
    matrix = word_lists.weighting_label(bench.settings.weighting)
    line = [span(tr("top-5 overlap with {matrix}:", matrix=matrix)), span(f" {len(shared)}", BOLD)]
    which = [span("  " + " ".join(shared), DIM)]
    overall = request.when_idle(mean_overlap, bench)
    if overall is None:
        mean = "…"
    elif overall.sampled:
        mean = tr("mean {mean:.2f} in a sample of {count}", count=overall.words, mean=overall.mean)
    else:
        mean = tr("mean {mean:.2f} over all {count} words", count=overall.words, mean=overall.mean)
    listing.above[:0] = [
        lambda width: line + which if width_of(line + which) <= width else fit(line, width),
        lambda width: fit([span(mean, DIM)], width),
    ]
    listing.aside = value_label(bench.settings.metric)
    return listing


_DIALS = Dial("f7", N_("fewer dims"), "dims", _DIMS, step=-1), Dial("f8", N_("dims"), "dims", _DIMS)

TAB = Tab(
    name="svd",
    title=N_("SVD"),
    key="f6",
    mains=(
        Panel("plot", N_("plot"), plot, _DIALS),
        Panel("energy", N_("energy"), spectrum, _DIALS),
        Panel("around", N_("around"), partial(vectors, around=True), _DIALS, noun=N_("matrix")),
        Panel("vectors", N_("vectors"), vectors, _DIALS),
    ),
    lists=(Panel("neighbours", N_("neighbours"), neighbours, (Dial("f9", N_("metric"), "metric"),)),),
    shows_documents=False,
    list_width=(34, 0.33),
    settings=("dims", "metric", "power", "window", "weighting"),
    help=(
        N_(
            "The SVD replaces each word's long, sparse PPMI row with a short, dense vector. Singular values give each "
            "dimension's strength, and energy the share of the matrix that the kept dimensions hold. There cannot be "
            "more dimensions than the matrix has independent rows. Values past the cut │ are dimmed. In the "
            "energy view, enter on a dimension shows the words at its two ends."
        ),
        N_(
            "The plot shows the query ◆ and its five nearest ●. With two dimensions these are the vectors themselves. "
            "With more, the points are projected onto the plane that separates them best, so trust the list over the "
            "picture."
        ),
        N_(
            "The overlap counts how many of the five nearest are also among the five nearest before the reduction. In "
            "two dimensions only one angle is left and many cosines are nearly 1, so the textbook preset uses distance."
        ),
    ),
)
