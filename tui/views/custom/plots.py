"""The rows of a matrix as vectors on two of its columns, which the query chooses."""

from collections.abc import Callable
from dataclasses import replace

from wordkin.corpus.base.errors import InputError, some
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.analyses.text.terms import rank_frequency
from wordkin.engine.analyses.words import projection
from wordkin.engine.analyses.words.guess import Guess
from wordkin.engine.analyses.words.plot_words import plane_of
from wordkin.engine.pipeline.matrices import MatrixKind, sheet
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.spaces import place, why_no_pairs
from wordkin.engine.pipeline.vocabulary import context_size, word_rows
from wordkin.tui.views.custom.dimensions import longer_svd, titled_svd
from wordkin.tui.views.custom.matrices import DOCUMENT_MATRICES, VALUES, vector_page
from wordkin.tui.views.declaring import Dial
from wordkin.tui.views.request import Request
from wordkin.tui.widgets.pane import Pane, Paragraphs
from wordkin.tui.widgets.plots import RankFrequency, Scatter
from wordkin.tui.widgets.style import DIM, ERROR, Line, fit, span, width_of


def axes_pane(request: Request, kind: MatrixKind) -> Pane:
    # In order of frequency, a word's place in the sheet is its row in the vocabulary.
    bench = request.bench.using(order="frequency")
    shown = sheet(bench, kind, request.choices.get(f"{request.tab}.transposed", False))
    if shown.values.shape[1] < 2 or not shown.values.nnz:
        raise InputError(tr("A plot needs two columns that hold something."))
    words_are_rows = shown.rows.kind == "word"
    size = shown.values.shape[0 if words_are_rows else 1]
    rows = map(word_rows(bench), dict.fromkeys([*request.words, *request.pins]))
    asked = [row for row in rows if 0 <= row < size] or [0]
    if not words_are_rows:
        x, y = projection.partner_columns(shown.values, asked)
        return vector_page(shown, x, y, [])
    near = projection.nearest_rows(shown.values, asked[0], 5)
    chosen = list(dict.fromkeys([*asked, *near]))
    x, y = projection.shared_columns(shown.values, chosen)
    return vector_page(shown, x, y, chosen, others=0, pin=word_rows(bench)(request.pinned or ""))


def zipf(request: Request) -> Pane:
    curve, asked = rank_frequency(request.bench, [*request.words, *request.pins])
    if not curve:
        raise InputError(tr("Every count is 0, so there is nothing to plot."))
    return RankFrequency(curve, asked, request.pinned)


_FEW_WORDS = 300  # up to which finding them takes no time, so that the plot shows them too


LENGTH = Dial("", N_("length"), "length", ("own", "unit"))  # of the vectors in a plot; F12 turns it


def scatter(request: Request, guess: Guess | None = None) -> Pane:
    if guess:
        request = replace(request, base=request.base.using(window=guess.known.settings.window))
    bench = request.bench
    reduced, title = titled_svd(request.bench)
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

    unit_length = LENGTH.value(request) == "unit"
    if len(request.pin_texts) > 1:
        return _chosen_words(request, title, singular_values, unit_length)
    keep = word_rows(bench)(request.pinned or "")
    try:
        plane = projection.plane(bench, parse_query(bench, request.query), keep, unit_length, guess)
    except InputError:
        return Paragraphs(
            title, [singular_values(40), "", [span(tr("The plot needs a query that has a vector."), DIM)]]
        )
    return Scatter(title, plane, [singular_values], request.pins)


def _chosen_words(request: Request, title: str, above: Callable[[int], Line], unit_length: bool) -> Pane:
    """Several words at once are plotted without any others."""
    texts, missing = [], []
    for text in request.pin_texts:
        try:
            place(request.bench, "svd", parse_query(request.bench, text))
            texts.append(text)
        except InputError:
            missing.append(text)
    left_out = tr("no vector, so left out: {words}", words=some(missing)) if missing else ""
    plane = plane_of(request.bench, [request.query, *texts], unit_length)
    plot = Scatter(
        title,
        plane,
        [above, lambda width: fit([span(left_out, ERROR)], width)],
        [label for label, _, _ in plane.points],
    )
    plot.in_print, plot.left_out = tr("Words in the SVD space"), left_out
    return plot


def document_axes(request: Request) -> Pane:
    return axes_pane(request, DOCUMENT_MATRICES[VALUES.value(request)][0])


def context_axes(request: Request) -> Pane:
    if not context_size(request.bench):
        raise InputError(why_no_pairs(request.bench))
    return axes_pane(request, "ppmi" if request.bench.settings.weighting == "ppmi" else "cooccurrence")
