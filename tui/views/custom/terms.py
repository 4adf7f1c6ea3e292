"""The table of words, whose heads sort it."""

from collections.abc import Sequence
from functools import partial

from wordkin.corpus.base.messages import tr
from wordkin.engine.analyses.text.terms import TERM_COLUMNS, Term, Terms, term_at
from wordkin.engine.numeric.ranking import Lazy
from wordkin.engine.pipeline import stages
from wordkin.engine.worked import scores
from wordkin.tui.common.formats import Result
from wordkin.tui.common.values import value_label
from wordkin.tui.views.custom.matrices import words_around
from wordkin.tui.views.request import Request
from wordkin.tui.views.table import answering, item_of, pane_of
from wordkin.tui.widgets.buttons import Choose
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.style import ACCENT, BOLD, CONTEXT, DOWN, PLAIN, WORD, bar, span


def _term_column(name: str, sort: str) -> Column:
    label = tr(TERM_COLUMNS[name])
    header = f"{label}▼" if name == sort else label
    return Column(
        header,
        right=name != "word",
        cursor=name == "word",
        most=14,
        marked=name == sort,
        choice=Choose("terms", name) if sort else None,
    )


@pane_of.register
def _sorted(asked: Terms, request: Request) -> Pane:
    start = next(map(asked.place_of, request.own_words), None)
    listing = _term_listing(request, asked.entries, asked.sort, start)
    if request.pinned and (place := asked.place_of(request.pinned)) is not None:
        listing.pin(listing.row(place), chosen=False)
    return answering(listing, asked)


def terms_around(request: Request) -> Pane:
    order, term = words_around(request), term_at(request.bench)
    return _term_listing(request, Lazy(order.size, lambda i: term(order.index(i))), "", None)


def _term_listing(request: Request, terms: Sequence[Term], sort: str, start: int | None) -> Listing:
    bench = request.bench
    styles = {request.pinned: CONTEXT} | dict.fromkeys(request.words, WORD)
    peak = float(abs(stages.idf(bench)).max(initial=0)) or 1

    def row(i: int) -> Row:
        term = terms[i]
        item = item_of(Terms(bench), term, request)
        drawn = partial(bar, abs(term.idf) / peak, style=ACCENT if term.idf > 0 else DOWN)
        word = [span(term.word, styles.get(term.word, PLAIN))]
        return Row([word, str(term.count), str(term.df), f"{term.idf:z.4f}", drawn], item)

    columns = [*(_term_column(name, sort) for name in Terms.columns), Column(flex=1, least=2, optional=1)]
    formula = [span(f"idf = {scores.idf_formula(bench)}", BOLD)]
    title = tr(
        "{formula} IDF · N = {documents:,}",
        formula=value_label(bench.settings.idf),
        documents=stages.frequencies(bench).documents,
    )
    listing = Listing(title, columns, len(terms), row, above=[formula], start=start, order=sort)
    listing.result = lambda: Result(Terms.columns, Terms.rows_of(terms))
    return listing
