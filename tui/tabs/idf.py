"""The IDF tab: how rare each word is, what that does to a search, and the keywords of a group."""

from collections.abc import Sequence
from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import some
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.engine.analyses.search import SCORINGS, scorer, search_terms, usual_scoring
from wordkin.engine.analyses.terms import TERM_SORTS, Term, term_at, term_order
from wordkin.engine.numeric.ranking import Lazy, items_of
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import frequent_first
from wordkin.engine.worked import scores
from wordkin.tui.common.columns import of_hits, of_terms
from wordkin.tui.common.values import value_label
from wordkin.tui.panels.documents import (
    fitting_name,
    name_column,
    shares_page,
    short_source,
    tokenised,
    word_lines_page,
)
from wordkin.tui.panels.matrices import words_around
from wordkin.tui.panels.pins import pinned_column, pinned_count
from wordkin.tui.panels.request import Dial, Panel, Request, Tab
from wordkin.tui.studies.keywords import KEY_PHRASES, KEYWORDS
from wordkin.tui.widgets.buttons import Choose
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.shared_cursor import Listed
from wordkin.tui.widgets.style import ACCENT, BOLD, CONTEXT, DIM, DOWN, PLAIN, WORD, bar, score, span

_TERM_COLUMNS = {"word": N_("word"), "count": N_("count"), "df": N_("df"), "idf": N_("idf")}  # by the sort


_SORT = Dial("f7", N_("sort"), "terms", TERM_SORTS)
_IDF = Dial("f8", N_("IDF"), "idf")
_SCORING = Dial(
    "f9",
    N_("rank by"),
    "scoring",
    tuple(SCORINGS),
    default=lambda request: usual_scoring(request.base),
    names={id: each.label for id, each in SCORINGS.items()},
)


def _term_column(name: str, sort: str) -> Column:
    label = tr(_TERM_COLUMNS[name])
    header = f"{label}▼" if name == sort else label
    return Column(
        header,
        right=name != "word",
        cursor=name == "word",
        most=14,
        marked=name == sort,
        choice=Choose(_SORT.name, name) if sort else None,
    )


def table(request: Request) -> Pane:
    sort = _SORT.value(request)
    bench = request.bench
    order, term = term_order(bench, sort, frequent_first(bench)), term_at(bench)
    start = None if request.row is None else int((order == request.row).argmax())
    listing = _term_listing(request, Lazy(len(order), lambda i: term(order[i])), sort, start)
    if pinned := request.rows_of(request.pinned):
        listing.pin(listing.row(int((order == pinned[0]).argmax())), chosen=False)
    listing.result = lambda: of_terms(engine.terms(bench, sort))
    listing.command = ["terms"], ["--sort", sort]
    return listing


def around(request: Request) -> Pane:
    order, term = words_around(request), term_at(request.bench)
    return _term_listing(request, Lazy(order.size, lambda i: term(order.index(i))), "", None)


def _term_listing(request: Request, terms: Sequence[Term], sort: str, start: int | None) -> Listing:
    bench = request.bench
    styles = {request.pinned: CONTEXT} | dict.fromkeys(request.words, WORD)
    peak = float(abs(stages.idf(bench)).max(initial=0)) or 1

    def row(i: int) -> Row:
        term = terms[i]
        steps = partial(scores.idf_steps, bench, term.word)
        item = Item(steps, lambda: word_lines_page(bench, term.word, steps()), term.word)
        drawn = partial(bar, abs(term.idf) / peak, style=ACCENT if term.idf > 0 else DOWN)
        word = [span(term.word, styles.get(term.word, PLAIN))]
        return Row([word, str(term.count), str(term.df), f"{term.idf:z.4f}", drawn], item)

    columns = [*(_term_column(name, sort) for name in _TERM_COLUMNS), Column(flex=1, least=2, optional=1)]
    formula = [span(f"idf = {scores.idf_formula(bench)}", BOLD)]
    title = tr(
        "{formula} IDF · N = {documents:,}",
        formula=value_label(bench.settings.idf),
        documents=stages.frequencies(bench).documents,
    )
    listing = Listing(title, columns, len(terms), row, above=[formula], start=start, order=sort)
    listing.result = lambda: of_terms(terms)
    return listing


def search(request: Request) -> Pane:
    bench = request.bench
    corpus = bench.corpus
    scoring = _SCORING.value(request)
    label = tr(SCORINGS[scoring].label)
    hits = engine.search(bench, request.query, scoring, None)
    terms, missing = search_terms(bench, request.query)
    shares = scorer(bench, terms)

    def total_cell(document: int, name: str) -> Cell:
        total = sum(shares(document, name).values())
        text = f"{total:.0f}" if SCORINGS[name].whole_numbers else score(total)
        return [span(text, BOLD if name == scoring else PLAIN)]

    def row(i: int) -> Row:
        hit = hits[i]
        document = hit.doc - 1
        cells = [total_cell(document, name) for name in SCORINGS]
        total = scores.sum_step(label, hit.shares)

        def detail() -> list[str]:
            word, *more = hit.shares
            steps = [total] if more else scores.scoring_steps(bench, scoring, document, word)
            return [
                "   ".join(steps[:2]),
                f"{short_source(hit.source)}: {hit.text[:300]}" if hit.text else "",
                *steps[2:3],
            ]

        item = Item(detail, partial(shares_page, bench, total, document, hit.shares, scoring), doc=hit.doc)
        return Row(
            [
                fitting_name(corpus, document),
                *cells,
                *pinned_count(request, document),
                partial(tokenised, corpus, document, request.marked(document), request.pinned),
            ],
            item,
        )

    columns = [
        name_column(corpus),
        *(
            Column(
                tr(each.label),
                right=True,
                marked=name == scoring,
                optional=0 if name == scoring else 1,
                choice=Choose(_SCORING.name, name),
            )
            for name, each in SCORINGS.items()
        ),
        *pinned_column(request),
        Column(flex=1, least=10, optional=2),
    ]
    title = ngettext("{count:,} document by {scoring}", "{count:,} documents by {scoring}", len(hits), scoring=label)
    listing = Listing(title, columns, len(hits), row, order=scoring)
    if missing:
        listing.above.append([span(tr("left out: {words}", words=some(missing)), DIM)])
    request.listed["document"] = Listed(listing, items_of(hits))
    listing.result = lambda: of_hits(hits)
    listing.command = ["search", request.query], ["--scoring", scoring]
    return listing


TAB = Tab(
    name="idf",
    title=N_("IDF"),
    key="f4",
    mains=(
        Panel("around", N_("around"), around, (_IDF,), noun=N_("words")),
        Panel("words", N_("whole"), table, (_SORT, _IDF), noun=N_("words")),
        KEYWORDS,
        KEY_PHRASES,
    ),
    lists=(Panel("search", N_("search"), search, (_SCORING,)),),
    list_width=(46, 0.55),
    settings=("idf", "tf", "group", "stop_words"),
    help=(
        N_(
            "df is the number of documents that hold a word, out of N. IDF turns that into a weight: the fewer the "
            "documents, the higher. The formula in use stands above the table. Around the query, the table starts with "
            "the top words of the listed documents."
        ),
        N_(
            "The list scores each document for the query, which may be several words. Count favours long documents. TF "
            "follows the tf setting, and by default divides by the length. TF-IDF also weighs each word by its IDF, "
            "so rare words decide. BM25 does the same, but each repeat of a word adds less than the one before."
        ),
        N_(
            "The keywords view compares one group of documents with the rest, or with one other group. G² ranks the "
            "words, and the log ratio says how large a difference is: 1 is twice as frequent. docs counts the "
            "documents with the word on each side. p is how often shuffled groups differ as much; words with p over "
            ".05 are dimmed and moved down, as are those of a single document. The phrases view lists only the "
            "phrases among them."
        ),
    ),
)
