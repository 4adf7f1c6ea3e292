"""Matrices as panes, and two of a matrix's columns as a plot."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.documents.search import postings
from wordkin.engine.analyses.documents.weights import document_steps
from wordkin.engine.analyses.words import projection
from wordkin.engine.analyses.words.around import telling_contexts, telling_words_of
from wordkin.engine.analyses.words.neighbours import nearest_or_none
from wordkin.engine.blocks.ppmi_rows import StoredRows
from wordkin.engine.formulas.notation import number
from wordkin.engine.numeric.viewport import Order, Profile, Rows, block, profile_of
from wordkin.engine.pipeline.matrices import KINDS, Axis, MatrixKind, Sheet, sheet, sheet_by_rows, sheet_profile
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.rows import context_rows, stored_zeros
from wordkin.engine.pipeline.spaces import why_no_pairs
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.worked import cells
from wordkin.tui.views import evidence
from wordkin.tui.views.custom.dimensions import titled_svd
from wordkin.tui.views.custom.neighbours import weighting_label
from wordkin.tui.views.documents import cell_in_document, short_source
from wordkin.tui.views.request import Dial, Request, varied
from wordkin.tui.widgets.matrix import MatrixPane
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.plots import Arrows
from wordkin.tui.widgets.shared_cursor import SharedCursor
from wordkin.tui.widgets.style import SHADES, cut_names

FIRST_SCREEN = 12  # rows of the list that decide which columns come first
TALL_SCREEN = 32  # rows that decide the shades, when the whole matrix is not at hand
WIDE_SCREEN = 64  # and the columns
LEADING = 2  # rows whose own strongest context comes before those

First = list[Sequence[int] | Array]  # what an axis starts with


def matrix_pane(
    request: Request, kind: MatrixKind, name: str, item: Callable[[int, int], Item], around: bool
) -> MatrixPane:
    # In order of frequency, a word's place in the sheet is its row in the vocabulary.
    bench = varied(request.bench, "order", "frequency") if around else request.bench
    transposed = request.choices.get(f"{request.tab}.transposed", False)
    shown = sheet_by_rows(bench) if request.by_rows else sheet(bench, kind, transposed)
    down, across = (1, 0) if shown.transposed else (0, 1)
    by_document = KINDS[kind].rows == "document"
    orders = None
    if around:
        first = _around_documents(request) if by_document else _around_words(request, kind)
        orders = Order(shown.cells.shape[0], *first[down]), Order(shown.cells.shape[1], *first[across])
    axes = {"document": down, "word": across} if by_document else {"word": down, "context": across}
    pin = next(iter(request.rows_of(request.pinned)), None)
    shared = None
    for by, listed in request.listed.items():
        shared = SharedCursor(listed, shown.axes[axes[by]], axes[by], pin)
    if isinstance(shown.cells, Rows) and orders:
        zeros = request.when_idle(stored_zeros, bench) if isinstance(context_rows(bench), StoredRows) else None
        profile = replace(_profile_of_first(shown.cells, *orders), zeros=zeros)
    else:
        profile = sheet_profile(bench, kind, len(SHADES))
    return MatrixPane(name, shown, profile, item, request.row, pin, orders, shared)


def _profile_of_first(cells: Rows, down: Order, across: Order) -> Profile:
    """This also computes those cells in the background, before they are drawn."""
    first = block(cells, down.first(TALL_SCREEN), across.first(WIDE_SCREEN))
    return profile_of(first[~np.isnan(first)], first.size, len(SHADES))


def _asked(request: Request) -> list[int]:
    return request.rows_of(*request.words, request.pinned)


def _around_words(request: Request, kind: MatrixKind) -> tuple[First, First]:
    """The query and its neighbours, by the contexts that make them near."""
    bench = request.bench
    if not request.words:
        return [], []
    query = parse_query(bench, request.query)
    listed = request.listed
    near = listed["word"].items if "word" in listed else nearest_or_none(bench, "context", query).items
    rows: First = [request.rows_of(*request.own_words, request.pinned), near]
    if kind == "vectors":
        return rows, []
    if "context" in listed:
        return rows, [listed["context"].items]
    pinned = [row for row in request.rows_of(request.pinned) if row < context_size(bench)]
    try:
        compared = [*pinned, *near[:FIRST_SCREEN].tolist()]
        # Few columns fit on a narrow screen, and the top rows should not be blank in all of them.
        return rows, [*telling_contexts(bench, query, compared, LEADING)]
    except InputError:  # the query has no vector, as the list says
        return rows, []


def _around_documents(request: Request) -> tuple[First, First]:
    """The documents of the list, by the query and their top words."""
    like = request.choices.get("like")
    documents: First = []
    if "document" in request.listed:
        documents = [[like - 1] if like and request.tab == "bow" else [], request.listed["document"].items]
    elif request.row is not None:
        holders, counts = postings(request.bench, request.row)
        documents = [holders[(-counts).argsort(kind="stable")]]
    if "word" in request.listed:
        return documents, [_asked(request), request.listed["word"].items]
    top = [int(document) for part in documents for document in part[:FIRST_SCREEN]]
    return documents, [_asked(request), telling_words_of(request.bench, top, _asked(request))]


def words_around(request: Request) -> Order:
    """The vocabulary, with the query and the top words of the list's documents first."""
    return Order(len(vocabulary(request.bench).words), *_around_documents(request)[1])


def vector_page(shown: Sheet, x: int, y: int, chosen: list[int], others: int = 6, pin: int | None = None) -> Pane:
    found = projection.arrows(shown.values, x, y, chosen, others)
    if not found:
        raise InputError(tr("Both columns are all zeros, so there is nothing to plot."))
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

    def labels(axis: Axis, places: Sequence[int]) -> list[str]:
        names = [axis.labels[place] for place in places]
        return cut_names(list(map(short_source, names)), 14) if axis.kind == "document" else list(map(brief, names))

    arrows = [(label, *found[row]) for label, row in zip(labels(shown.rows, rows), rows, strict=True)]
    across, up = labels(shown.columns, [x, y])
    return Arrows(
        (across, up), arrows, lambda a, b: Item(lambda: steps(a, b)), rows.index(pin) if pin in rows else None
    )


# By their ids in --view: the matrix, and its label.
DOCUMENT_MATRICES: dict[str, tuple[MatrixKind, str]] = {
    "counts": ("bow", N_("counts")),
    "TF": ("tf", N_("TF")),
    "TF-IDF": ("tfidf", N_("TF-IDF")),
}


VALUES = Dial(
    "f7",
    N_("values"),
    "values",
    tuple(DOCUMENT_MATRICES),
    names={id: each[1] for id, each in DOCUMENT_MATRICES.items()},
)


def document_matrix(request: Request, around: bool = False) -> Pane:
    bench = request.bench
    kind, label = DOCUMENT_MATRICES[VALUES.value(request)]
    words = vocabulary(bench).words
    if not words:
        raise InputError(tr("Every word is a stop word, so the matrix has no columns."))

    def item(document: int, column: int) -> Item:
        cell = bench, kind, document, words[column]
        return Item(
            partial(document_steps, *cell),
            partial(cell_in_document, *cell),
            word=words[column],
            doc=document + 1,
        )

    return matrix_pane(request, kind, tr(label), item, around)


_MATRIX_NAMES = {"both": "{values}", "left": N_("{values} left"), "right": N_("{values} right")}


def context_matrix_pane(request: Request, around: bool = False) -> Pane:
    bench = request.bench
    if not context_size(bench):
        raise InputError(why_no_pairs(bench))
    weighting = bench.settings.weighting
    kind: MatrixKind = "ppmi" if weighting == "ppmi" else "cooccurrence"
    side = "both" if bench.corpus.table else bench.settings.side
    name = tr(_MATRIX_NAMES[side], values=weighting_label(weighting))
    pane = matrix_pane(request, kind, name, partial(evidence.pair_item, bench, weighting), around)
    if not (request.by_rows or pane.sheet.values.nnz):
        raise InputError(why_no_pairs(bench))
    return pane


def vector_matrix(request: Request, around: bool = False) -> Pane:
    bench = request.bench
    titled_svd(request)

    def item(row: int, dimension: int) -> Item:
        cell = bench, row, dimension
        return Item(
            partial(cells.vector_steps, *cell), partial(evidence.coordinate_page, *cell), vocabulary(bench).words[row]
        )

    return matrix_pane(request, "vectors", "U·Sᵖ/R" if bench.settings.reliable_count else "U·Sᵖ", item, around)
