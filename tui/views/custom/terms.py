"""The table of words, whose heads sort it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.analyses.text.forms import Forms
from wordkin.engine.analyses.text.ngrams import Ngrams
from wordkin.engine.analyses.text.phrases import Phrases
from wordkin.engine.analyses.text.terms import TERM_COLUMNS, Term, Terms, term_at
from wordkin.engine.numeric.ranking import Lazy
from wordkin.engine.pipeline import stages
from wordkin.engine.worked import scores
from wordkin.tui.common.formats import Result
from wordkin.tui.common.values import value_label
from wordkin.tui.views.custom.matrices import words_around
from wordkin.tui.views.custom.plots import zipf
from wordkin.tui.views.declaring import Dial, dial_of, has_query, has_text
from wordkin.tui.views.request import Request
from wordkin.tui.views.table import answering, asking_for, item_of, pane_of, plain_list
from wordkin.tui.widgets.beside import WithPlot
from wordkin.tui.widgets.buttons import Choose
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.style import ACCENT, BOLD, CONTEXT, DIM, DOWN, PLAIN, WORD, bar, span


def _term_column(name: str, sort: str) -> Column:
    label = tr(TERM_COLUMNS[name])
    header = f"{label}▼" if name == sort else label
    return Column(
        header,
        right=name != "word",
        cursor=name == "word",
        most=20,
        marked=name == sort,
        choice=Choose("terms", name) if sort else None,
    )


@pane_of.register
def _sorted(asked: Terms, request: Request) -> Pane:
    start = next(map(asked.place_of, request.own_words), None)
    listing = _term_listing(request, asked.entries, asked.sort, start)
    for place in map(asked.place_of, request.pins):
        if place is not None:
            listing.pin(listing.row(place), chosen=False)
    return answering(listing, asked)


def _term_listing(request: Request, terms: Sequence[Term], sort: str, start: int | None) -> Listing:
    bench = request.bench
    styles = dict.fromkeys(request.pins, CONTEXT) | dict.fromkeys(request.words, WORD)
    peak = float(abs(stages.idf(bench)).max(initial=0)) or 1

    def row(i: int) -> Row:
        term = terms[i]
        item = item_of(Terms(bench), term, request)
        drawn = partial(bar, abs(term.idf) / peak, style=ACCENT if term.idf > 0 else DOWN)
        word = request.named(term.word, styles.get(term.word, PLAIN))
        return Row([word, str(term.count), str(term.df), f"{term.idf:z.4f}", drawn], item)

    columns = [*(_term_column(name, sort) for name in Terms.columns), Column(flex=1, least=2, optional=1)]
    formula = [span(f"idf = {scores.idf_formula(bench)}", BOLD)]
    title = tr(
        "{formula} IDF · N = {documents:,}",
        formula=value_label(bench.settings.idf),
        documents=stages.frequencies(bench).documents,
    )
    listing = Listing(title, columns, len(terms), row, above=[formula], start=start, order=sort)
    listing.legend = [tr("df: documents that hold the word"), tr("idf: its weight")]
    listing.result = lambda: Result(Terms.columns, Terms.rows_of(terms))
    return listing


_SORTED = dial_of(Terms, "sort", "f7")
WEIGHTS_ORDER = replace(
    _SORTED,
    values=("around", *TERM_COLUMNS),
    default=lambda request: "count" if request.base.settings.preset == "textbook" else "around",
    names={"around": N_("query first")},
)
WORD_KINDS = Dial(
    "f7",
    N_("list"),
    "words",
    ("words", "ngrams", "phrases", "forms"),
    names={"words": N_("single words"), "ngrams": N_("n-grams"), "phrases": N_("phrases"), "forms": N_("forms")},
    when=has_text,
)
RUN_SIZE = replace(dial_of(Ngrams, "size", "f8"), when=lambda request: WORD_KINDS.value(request) == "ngrams")


def weights(request: Request) -> Pane:
    if WEIGHTS_ORDER.value(request) != "around":
        return asking_for(Terms, WEIGHTS_ORDER)(request)
    order, term = words_around(request), term_at(request.bench)
    listing = _term_listing(request, Lazy(order.size, lambda i: term(order.index(i))), "", None)
    listing.above.append([span(tr("The query, then the top words of the documents that use it most"), DIM)])
    return listing


def words(request: Request) -> Pane:
    lists = {
        "ngrams": asking_for(Ngrams, RUN_SIZE),
        "phrases": asking_for(Phrases),
        "forms": asking_for(Forms, forms=True),
    }
    if has_text(request) and WORD_KINDS.value(request) in lists:
        return lists[WORD_KINDS.value(request)](request)
    asked = Terms(request.bench)
    listing = plain_list(asked, request)
    listing.cursor = listing.start = next(filter(None, map(asked.place_of, request.own_words)), 0)
    return WithPlot(listing, zipf(request), least=30)


def is_list_asked(request: Request) -> bool:
    return has_query(request) or WORD_KINDS.value(request) != "forms"
