"""The Bag-of-Words tab: the document × word matrix, and documents to compare."""

from functools import partial, reduce

from wordkin import engine
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.engine.analyses.search import search_terms
from wordkin.engine.numeric.ranking import items_of
from wordkin.engine.pipeline.matrices import MatrixKind
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.worked import scores
from wordkin.tui.common.columns import of_hits, of_matches
from wordkin.tui.panels.axes import axes_pane
from wordkin.tui.panels.documents import (
    cell_in_document,
    describe,
    fitting_name,
    name_cell,
    name_column,
    shares_page,
    short_source,
    tokenised,
)
from wordkin.tui.panels.matrices import matrix_pane
from wordkin.tui.panels.pins import pinned_column, pinned_count
from wordkin.tui.panels.request import Dial, Panel, Request, Tab, has_query
from wordkin.tui.panels.word_lists import neighbours
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.shared_cursor import Listed
from wordkin.tui.widgets.style import DIM, DOWN, score, span

# By their ids in --view: the matrix, and its label.
_MATRICES: dict[str, tuple[MatrixKind, str]] = {
    "counts": ("bow", N_("counts")),
    "TF": ("tf", N_("TF")),
    "TF-IDF": ("tfidf", N_("TF-IDF")),
}
_VALUES = Dial("f7", N_("values"), "values", tuple(_MATRICES), names={id: each[1] for id, each in _MATRICES.items()})
_DIALS = _VALUES, Dial("f8", N_("TF"), "tf")


def matrix(request: Request, around: bool = False) -> Pane:
    bench = request.bench
    kind, label = _MATRICES[_VALUES.value(request)]
    words = vocabulary(bench).words
    if not words:
        raise InputError(tr("Every word is a stop word, so the matrix has no columns."))

    def item(document: int, column: int) -> Item:
        cell = bench, kind, document, words[column]
        return Item(
            partial(scores.document_steps, *cell),
            partial(cell_in_document, *cell),
            word=words[column],
            doc=document + 1,
        )

    return matrix_pane(request, kind, tr(label), item, around)


def axes(request: Request) -> Pane:
    return axes_pane(request, _MATRICES[_VALUES.value(request)][0])


def _any_of(words: list[str]) -> str:
    if not words:
        return ""
    return reduce(lambda some, other: tr("{words} or {word}", words=some, word=other), words)


def holders(request: Request) -> Pane:
    bench = request.bench
    hits = engine.search(bench, request.query, "count", None)
    corpus = bench.corpus

    def row(i: int) -> Row:
        hit = hits[i]
        document = hit.doc - 1
        lead = ngettext(
            "{count} occurrence of the query's words", "{count} occurrences of the query's words", round(hit.score)
        )
        item = Item(
            partial(describe, bench, document),
            partial(shares_page, bench, lead, document, hit.shares, "count"),
            doc=hit.doc,
        )
        return Row(
            [
                fitting_name(corpus, document),
                f"{hit.score:.0f}",
                *pinned_count(request, document),
                partial(tokenised, corpus, document, request.marked(document), request.pinned),
            ],
            item,
        )

    columns = [
        name_column(corpus),
        Column(tr("count"), right=True),
        *pinned_column(request),
        Column(flex=1, least=8),
    ]
    words = brief(_any_of(search_terms(bench, request.query)[0]))
    title = ngettext("{count:,} document with {words}", "{count:,} documents with {words}", len(hits), words=words)
    listing = Listing(title, columns, len(hits), row)
    request.listed["document"] = Listed(listing, items_of(hits))
    listing.result = lambda: of_hits(hits)
    listing.command = ["search", request.query], ["--scoring", "count"]
    return listing


def similar(request: Request) -> Pane:
    bench = request.bench
    doc = request.choices.get("like")
    corpus = bench.corpus
    matches = engine.similar(bench, doc or request.query, None)

    def row(i: int) -> Row:
        match = matches[i]
        document = match.doc - 1
        step = scores.sum_step(tr("cosine"), match.shared)
        shared = [span(" ".join(list(match.shared)[:20]))]
        if match.duplicate:
            shared = [span(tr("duplicate"), DOWN), span(" "), *shared]
        lead = tr("TF-IDF cosine {cosine:.4f}, by shared word", cosine=match.score)
        page = partial(shares_page, bench, lead, document, match.shared, "tfidf")
        item = Item(lambda: [step, f"{short_source(match.source)}: {match.text[:300]}"], page, doc=match.doc)
        return Row([fitting_name(corpus, document), score(match.score), *pinned_count(request, document), shared], item)

    columns = [
        name_column(corpus),
        Column(tr("cosine"), right=True),
        *pinned_column(request),
        Column(tr("shared words"), flex=1, least=8),
    ]
    if doc:
        title = tr("documents like {document}", document=name_cell(corpus, doc - 1, 24))
    else:
        title = tr("documents like the typed text")
    listing = Listing(title, columns, len(matches), row)
    if doc and corpus.table is None:
        listing.above.append([span(corpus.text(doc - 1, 70), DIM)])
    if not doc and request.patterns:
        listing.above.append(tr("This list reads the query as plain text, without its * | and quotes."))
    if not matches:
        listing.above.append(tr("No other document shares a word with it."))
    request.listed["document"] = Listed(listing, items_of(matches))
    listing.result = lambda: of_matches(matches)
    listing.command = ["similar", f"#{doc}" if doc else request.query], []
    return listing


def _has_document_or_query(request: Request) -> bool:
    return bool(request.choices.get("like")) or has_query(request)


TAB = Tab(
    name="bow",
    title=N_("Bag-of-Words"),
    key="f3",
    mains=(
        Panel("around", N_("around"), partial(matrix, around=True), _DIALS, noun=N_("matrix")),
        Panel("matrix", N_("whole"), matrix, _DIALS, noun=N_("matrix")),
        Panel("axes", N_("axes"), axes, _DIALS),
    ),
    lists=(
        Panel("documents", N_("documents"), holders),
        Panel("similar", N_("similar"), similar, is_asked=_has_document_or_query, reads=None),
        Panel("neighbours", N_("neighbours"), partial(neighbours, space="document")),
    ),
    list_width=(37, 0.4),
    settings=("tf", "idf", "min_count", "stop_words"),
    help=(
        N_(
            "Each row is a document and each column a word. A cell holds the word's count in the document, its TF, or "
            "its TF-IDF. A dim dot is a zero, and nearly all cells are: a document uses few of the words there are. "
            "Word order is gone."
        ),
        N_(
            "Read a row as the document's vector. Enter on a document lists the documents most like it, with the "
            "shared words that made each match; the same list works for any text you type."
        ),
        N_(
            "Around the query, the documents of the list come first, with the query and then their top words: those "
            "with the highest TF × classic IDF. It is the whole matrix in another order."
        ),
        N_("Read a column as the word's vector. Its neighbours here are the words used in the same documents."),
    ),
)
