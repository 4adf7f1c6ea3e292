"""The IDF tab: how rare each word is, what that does to a search, and the keywords of a group."""

from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import InputError, plural, some
from wordkin.corpus.base.messages import N_
from wordkin.engine.analyses.search import scorer, searchable
from wordkin.engine.analyses.terms import TERM_SORTS, term_order
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.matrices import document_label
from wordkin.engine.worked import scores
from wordkin.tui.common.columns import of_hits, of_keywords, of_terms
from wordkin.tui.panels.documents import shares_page, tokenised, word_lines_page
from wordkin.tui.panels.request import Dial, Panel, Request, Tab
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import ACCENT, BOLD, DIM, DOWN, PLAIN, WORD, bar, score, span

_SCORINGS = {"count": "count", "tf": "TF", "tfidf": "TF-IDF", "bm25": "BM25"}


def _groups(request: Request) -> list[str]:
    return list(request.base.whole.groups)


def _group_in_view(request: Request) -> str:
    return request.base.settings.group or _groups(request)[0]


_SORT = Dial("f7", N_("sort"), "terms", TERM_SORTS)
_GROUP = Dial("f7", N_("group"), "keywords", _groups, default=_group_in_view)
_SCORING = Dial("f9", N_("rank by"), "scoring", tuple(_SCORINGS), default="tfidf")


def table(request: Request) -> Pane:
    bench, sort = request.bench, _SORT.value(request)
    terms = engine.terms(bench, sort)
    peak = float(abs(stages.idf(bench)).max(initial=0)) or 1

    def row(i: int) -> Row:
        term = terms[i]
        steps = partial(scores.idf_steps, bench, term.word)
        item = Item(steps, lambda: word_lines_page(bench, term.word, steps()), term.word)
        drawn = partial(bar, abs(term.idf) / peak, style=ACCENT if term.idf > 0 else DOWN)
        word = [span(term.word, WORD if term.word in request.words else PLAIN)]
        return Row([word, str(term.count), str(term.df), f"{term.idf:z.4f}", drawn], item)

    columns = [
        Column(name + "▼" * (name == sort), right=name != "word", cursor=name == "word", most=14, marked=name == sort)
        for name in ("word", "count", "df", "idf")
    ]
    formula = [span(f"idf = {scores.idf_formula(bench)}", BOLD)]
    start = None if request.row is None else int((term_order(bench, sort) == request.row).argmax())
    title = f"{bench.settings.idf} IDF · N = {stages.frequencies(bench).documents:,}"
    listing = Listing(
        title, [*columns, Column(flex=1, least=2, optional=1)], len(terms), row, [formula], start=start, order=sort
    )
    listing.result, listing.command = lambda: of_terms(terms), (["terms"], ["--sort", sort])
    return listing


def keywords(request: Request) -> Pane:
    bench, groups = request.bench, _groups(request)
    if len(groups) < 2:
        raise InputError(
            "Keywords compare one group of documents with the rest, and this corpus has no groups. "
            "Open several files or folders, or set the group column of a table (ctrl+p)."
        )
    group = _GROUP.value(request)
    found = engine.keywords(bench, group, None)

    def row(i: int) -> Row:
        each, steps = found[i], scores.keyword_steps(found[i])
        item = Item(lambda: steps, lambda: word_lines_page(bench.using(group=group), each.word, steps), each.word)
        return Row([each.word, str(each.count), str(each.elsewhere), score(each.score), f"{each.log_ratio:z.2f}"], item)

    columns = [
        Column("word", cursor=True, most=16),
        *(Column(name, right=True) for name in ("here", "rest", "G²")),
        Column("log ratio", right=True, optional=1),
    ]
    listing = Listing(f"keywords of {group}", columns, len(found), row, order=group)
    listing.result, listing.command = lambda: of_keywords(found), (["keywords", group], [])
    return listing


def search(request: Request) -> Pane:
    bench, scoring = request.bench, _SCORING.value(request)
    corpus, hits = bench.corpus, engine.search(bench, request.query, scoring, None)
    rows, missing = searchable(bench, request.query)
    shares, kind = scorer(bench, rows), "share" if scoring == "tf" else scoring

    def row(i: int) -> Row:
        hit, document = hits[i], hits[i].doc - 1
        totals = {name: sum(shares(document, name).values()) for name in _SCORINGS}
        cells: list[Cell] = [
            [span(f"{total:.0f}" if name == "count" else score(total), BOLD if name == scoring else PLAIN)]
            for name, total in totals.items()
        ]
        total = scores.sum_step(_SCORINGS[scoring], hit.shares)

        def detail() -> list[str]:
            word, *more = hit.shares
            steps = [total] if more else scores.document_steps(bench, kind, document, word)
            return ["   ".join(steps[:2]), f"{hit.source}: {hit.text[:300]}" if hit.text else "", *steps[2:3]]

        item = Item(detail, partial(shares_page, bench, total, document, hit.shares, kind), doc=hit.doc)
        return Row([document_label(corpus, document), *cells, tokenised(corpus, document, hit.shares)], item)

    columns = [
        Column("doc", right=True, cursor=True, most=16),
        *(Column(label, right=True, marked=name == scoring) for name, label in _SCORINGS.items()),
        Column(flex=1, least=6, optional=1),
    ]
    above = [[span(f"left out: {some(missing)}", DIM)]] if missing else []
    listing = Listing(
        f"{plural(len(hits), 'document')} by {_SCORINGS[scoring]}", columns, len(hits), row, above, order=scoring
    )
    listing.result, listing.command = (
        lambda: of_hits(hits),
        (["search", request.query], ["--scoring", scoring]),
    )
    return listing


TAB = Tab(
    name="idf",
    title=N_("IDF"),
    key="f4",
    mains=(
        Panel("words", N_("words"), table, (_SORT, Dial("f8", N_("IDF"), "idf"))),
        Panel("keywords", N_("keywords"), keywords, (_GROUP,)),
    ),
    lists=(Panel("search", N_("search"), search, (_SCORING,)),),
    list_width=(46, 0.55),
    help=(
        N_(
            "df is the number of documents that hold a word, out of N. IDF turns that into a weight: the fewer the "
            "documents, the higher. The formula in use stands above the table."
        ),
        N_(
            "The list scores each document for the query, which may be several words. Count favours long documents. TF "
            "divides by the length. TF-IDF also weighs each word by its IDF, so rare words decide. BM25 does the "
            "same, but each repeat of a word adds less than the one before."
        ),
        N_(
            "The keywords view compares one group of documents with the rest. G² says how sure the difference is, and "
            "the log ratio how large: 1 is twice as frequent."
        ),
    ),
)
