"""The rows of a matrix as vectors on two of its columns, which the query chooses."""

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.engine.analyses.text.terms import rank_frequency
from wordkin.engine.analyses.words import projection
from wordkin.engine.pipeline.matrices import MatrixKind, sheet
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.spaces import why_no_pairs
from wordkin.engine.pipeline.vocabulary import context_size, word_rows
from wordkin.tui.views.custom.dimensions import longer_svd, titled_svd
from wordkin.tui.views.custom.matrices import DOCUMENT_MATRICES, VALUES, vector_page
from wordkin.tui.views.request import Request
from wordkin.tui.widgets.pane import Pane, Paragraphs
from wordkin.tui.widgets.plots import RankFrequency, Scatter
from wordkin.tui.widgets.style import DIM, Line, fit, span, width_of


def axes_pane(request: Request, kind: MatrixKind) -> Pane:
    # In order of frequency, a word's place in the sheet is its row in the vocabulary.
    bench = request.bench.using(order="frequency")
    shown = sheet(bench, kind, request.choices.get(f"{request.tab}.transposed", False))
    if shown.values.shape[1] < 2 or not shown.values.nnz:
        raise InputError(tr("A plot needs two columns that hold something."))
    words_are_rows = shown.rows.kind == "word"
    size = shown.values.shape[0 if words_are_rows else 1]
    rows = map(word_rows(bench), dict.fromkeys([*request.words, request.pinned or ""]))
    asked = [row for row in rows if 0 <= row < size] or [0]
    if not words_are_rows:
        x, y = projection.partner_columns(shown.values, asked)
        return vector_page(shown, x, y, [])
    near = projection.nearest_rows(shown.values, asked[0], 5)
    chosen = list(dict.fromkeys([*asked, *near]))
    x, y = projection.shared_columns(shown.values, chosen)
    return vector_page(shown, x, y, chosen, others=0, pin=word_rows(bench)(request.pinned or ""))


def zipf(request: Request) -> Pane:
    curve, asked = rank_frequency(request.bench, [*request.words, *([request.pinned] if request.pinned else [])])
    if not curve:
        raise InputError(tr("Every count is 0, so there is nothing to plot."))
    return RankFrequency(curve, asked, request.pinned)


_FEW_WORDS = 300  # up to which finding them takes no time, so that the plot shows them too


def scatter(request: Request) -> Pane:
    bench = request.bench
    reduced, title = titled_svd(request)
    kept = reduced.values
    dropped = longer_svd(request, reduced).values[len(kept) :] if len(reduced.words) <= _FEW_WORDS else kept[:0]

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

    keep = word_rows(bench)(request.pinned or "")
    try:
        plane = projection.plane(bench, parse_query(bench, request.query), keep=keep)
    except InputError:
        return Paragraphs(
            title, [singular_values(40), "", [span(tr("The plot needs a query that has a vector."), DIM)]]
        )
    return Scatter(title, plane, [singular_values], request.pinned)


def document_axes(request: Request) -> Pane:
    return axes_pane(request, DOCUMENT_MATRICES[VALUES.value(request)][0])


def context_axes(request: Request) -> Pane:
    if not context_size(request.bench):
        raise InputError(why_no_pairs(request.bench))
    return axes_pane(request, "ppmi" if request.bench.settings.weighting == "ppmi" else "cooccurrence")
