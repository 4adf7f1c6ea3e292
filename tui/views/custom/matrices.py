"""Matrices as panes, and two of a matrix's columns as a plot."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from wordkin import engine
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, language, ngettext, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.documents.weights import document_steps
from wordkin.engine.analyses.words import projection
from wordkin.engine.analyses.words.around import telling_contexts, telling_words_of
from wordkin.engine.analyses.words.neighbours import nearest_or_none
from wordkin.engine.formulas.notation import number
from wordkin.engine.numeric.ranking import items_of
from wordkin.engine.numeric.viewport import Order, Profile, Rows, block, profile_of
from wordkin.engine.pipeline.matrices import KINDS, Axis, MatrixKind, Sheet, sheet, sheet_by_rows, sheet_profile
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.rows import knows_its_zeros, share_of_zeros
from wordkin.engine.pipeline.settings import Weighting
from wordkin.engine.pipeline.spaces import SpaceName, why_no_pairs
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.word_order import has_word_order
from wordkin.engine.worked import cells
from wordkin.tui.views import evidence
from wordkin.tui.views.custom.dimensions import titled_svd
from wordkin.tui.views.custom.rebuilt import rebuilt_matrix
from wordkin.tui.views.declaring import Dial
from wordkin.tui.views.documents import cell_in_document, short_source
from wordkin.tui.views.request import Request, varied
from wordkin.tui.widgets.matrix import MatrixPane
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.plots import Arrows
from wordkin.tui.widgets.style import SHADES, cut_names

FIRST_SCREEN = 12  # rows of the list that decide which columns come first
TALL_SCREEN = 32  # rows that decide the shades, when the whole matrix is not at hand
WIDE_SCREEN = 64  # and the columns
LEADING = 2  # rows whose own strongest context comes before those

First = list[Sequence[int] | Array]  # what an axis starts with


def _usual_order(request: Request) -> str:
    """The textbook preset opens on whole matrices, as a textbook prints them."""
    return "whole" if request.base.settings.preset == "textbook" else "around"


_ORDERS = {"around": N_("query first"), "whole": N_("in order")}
DOCUMENT_ORDER, CONTEXT_ORDER, _VECTOR_ORDER = (
    Dial("f9", N_("order"), name, tuple(_ORDERS), default=_usual_order, names=_ORDERS)
    for name in ("documents", "contexts", "vectors")
)


VECTOR_ORDER = replace(_VECTOR_ORDER, values=(*_ORDERS, "rebuilt"), names=_ORDERS | {"rebuilt": N_("rebuilt")})


def _matrix_pane(
    request: Request,
    kind: MatrixKind,
    name: str,
    item: Callable[[int, int], Item],
    first: tuple[First, First] | None,
    transposed: bool,
) -> MatrixPane:
    """`first` is what each axis starts with, if the matrix is arranged around the query."""
    # In order of frequency, a word's place in the sheet is its row in the vocabulary.
    bench = varied(request.bench, "order", "frequency") if first else request.bench
    shown = sheet_by_rows(bench) if request.by_rows else sheet(bench, kind, transposed)
    orders = None
    if first:
        down, across = first[::-1] if transposed else first
        orders = Order(shown.cells.shape[0], *down), Order(shown.cells.shape[1], *across)
    if isinstance(shown.cells, Rows) and orders:
        zeros = share_of_zeros(bench) if knows_its_zeros(bench) else request.when_idle(share_of_zeros, bench)
        profile = replace(_profile_of_first(shown.cells, *orders), zeros=zeros)
    else:
        profile = sheet_profile(bench, kind, len(SHADES))
    is_sided = KINDS[kind].columns == "context" and has_word_order(bench)
    is_glossed = is_sided or (bench.source.english and language() == "en")
    gloss = partial(_glossed, request, is_sided) if is_glossed else None
    return MatrixPane(name, shown, profile, item, request.row, request.rows_of(*request.pins), orders, gloss)


def _glossed(request: Request, is_sided: bool, label: str) -> tuple[str, str]:
    side, _, word = label.partition(": ")
    sides = {"left": N_("left"), "right": N_("right")}
    return (word, tr(sides[side])) if is_sided and word and side in sides else (label, request.english(label))


def _is_transposed(request: Request) -> bool:
    return bool(request.choices.get(f"{request.tab}.transposed"))


def document_matrix(request: Request) -> Pane:
    bench = request.bench
    kind, label = DOCUMENT_MATRICES[VALUES.value(request)]
    words = vocabulary(bench).words
    if not words:
        raise InputError(tr("Every word is a stop word, so the matrix has no columns."))

    def item(document: int, column: int) -> Item:
        cell = bench, kind, document, words[column]
        return Item(partial(document_steps, *cell), partial(cell_in_document, *cell), words[column], document + 1)

    first = _around_documents(request) if DOCUMENT_ORDER.value(request) == "around" else None
    pane = _matrix_pane(request, kind, tr(label), item, first, _is_transposed(request))
    pane.legend = [tr("· not in the document"), *([tr("after the query: these documents' top words")] if first else [])]
    return pane


def weighting_label(weighting: Weighting) -> str:
    return tr("PPMI") if weighting == "ppmi" else tr("counts")


def context_matrix_pane(request: Request, listed: Array | None = None) -> MatrixPane:
    """`listed` are the rows of a list of neighbours that it stands beside."""
    bench = request.bench
    if not context_size(bench):
        raise InputError(why_no_pairs(bench))
    weighting = bench.settings.weighting
    kind: MatrixKind = "ppmi" if weighting == "ppmi" else "cooccurrence"
    name = tr(_MATRIX_NAMES["both" if bench.corpus.table else bench.settings.side], values=weighting_label(weighting))
    is_around = listed is not None or CONTEXT_ORDER.value(request) == "around"
    first = _around_words(request, "context", listed) if is_around else None
    item = partial(evidence.pair_item, bench, weighting)
    pane = _matrix_pane(request, kind, name, item, first, listed is None and _is_transposed(request))
    if not (request.by_rows or pane.sheet.values.nnz):
        raise InputError(why_no_pairs(bench))
    pane.legend = [
        tr("· never met"),
        *([tr("∘ no more than chance")] if weighting == "ppmi" else []),
    ]
    return pane


def vector_matrix(request: Request) -> Pane:
    bench = request.bench
    titled_svd(request.bench)
    if VECTOR_ORDER.value(request) == "rebuilt":
        return rebuilt_matrix(request)

    def item(row: int, dimension: int) -> Item:
        cell = bench, row, dimension
        word = vocabulary(bench).words[row]
        return Item(partial(cells.vector_steps, *cell), partial(evidence.coordinate_page, *cell), word)

    first = _around_words(request, "svd", None) if VECTOR_ORDER.value(request) == "around" else None
    name = tr("word vectors of {matrix}", matrix=cells.reduced_name(bench))
    return _matrix_pane(request, "vectors", name, item, first, _is_transposed(request))


def _around_words(request: Request, space: SpaceName, near: Array | None) -> tuple[First, First]:
    """The query and its neighbours, by the contexts that make them near."""
    bench = request.bench
    if not request.words:
        return [], []
    query = parse_query(bench, request.query)
    near = nearest_or_none(bench, space, query).items if near is None else near
    rows: First = [request.rows_of(*request.own_words, *request.pins), near]
    if space == "svd" or not len(near):
        return rows, []
    pinned = [row for row in request.rows_of(*request.pins) if row < context_size(bench)]
    # Few columns fit on a narrow screen, and the top rows should not be blank in all of them.
    return rows, [*telling_contexts(bench, query, [*pinned, *near[:FIRST_SCREEN].tolist()], LEADING)]


def _around_documents(request: Request) -> tuple[First, First]:
    """The documents that hold the query most often, by the query and their top words."""
    try:
        holders = items_of(engine.search(request.bench, request.query, "count", None))
    except InputError:  # no document does
        return [], []
    top = holders[:FIRST_SCREEN].tolist()
    return [holders], [_asked(request), telling_words_of(request.bench, top, _asked(request))]


def _profile_of_first(cells: Rows, down: Order, across: Order) -> Profile:
    """This also computes those cells in the background, before they are drawn."""
    first = block(cells, down.first(TALL_SCREEN), across.first(WIDE_SCREEN))
    return profile_of(first[~np.isnan(first)], first.size, len(SHADES))


def _asked(request: Request) -> list[int]:
    return request.rows_of(*request.words, *request.pins)


def words_around(request: Request) -> Order:
    """The vocabulary, with the query and the top words of the list's documents first."""
    return Order(len(vocabulary(request.bench).ids), *_around_documents(request)[1])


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


_MATRIX_NAMES = {"both": "{values}", "left": N_("{values} left"), "right": N_("{values} right")}
