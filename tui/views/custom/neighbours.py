"""A word's neighbours, with how they moved and how far they can be trusted."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine import Workbench
from wordkin.engine.analyses.words.guess import Guess
from wordkin.engine.analyses.words.neighbours import Neighbours, as_neighbours, mean_overlap, nearest, overlap
from wordkin.engine.numeric.ranking import Ranking
from wordkin.engine.pipeline import reduction
from wordkin.engine.pipeline.query import Query, parse_query
from wordkin.engine.pipeline.spaces import SpaceName
from wordkin.engine.pipeline.vocabulary import vocabulary, word_rows
from wordkin.tui.views import evidence
from wordkin.tui.views.custom.matrices import TALL_SCREEN, context_matrix_pane, weighting_label
from wordkin.tui.views.custom.plots import context_axes, scatter
from wordkin.tui.views.custom.stability import Marks
from wordkin.tui.views.declaring import Dial
from wordkin.tui.views.pins import change, pin_row
from wordkin.tui.views.request import Request
from wordkin.tui.views.table import answering, pane_of
from wordkin.tui.views.word_lists import rank_cell
from wordkin.tui.widgets.beside import WithPlot
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.row_cells import ListWithCells
from wordkin.tui.widgets.style import BOLD, DIM, DOWN, UP, WORD, Line, bar, fit, score, span, width_of


@pane_of.register
def _nearest(asked: Neighbours, request: Request, guess: Guess | None = None) -> Listing:
    bench, text, space = asked.bench, asked.query, asked.space
    query = parse_query(bench, text)
    first = guess.ranking if guess else request.first_answer(query)
    ranking = nearest(bench, space, query) if first is None else first
    found = as_neighbours(bench, ranking)
    distance = space == "svd" and bench.settings.metric == "euclidean"
    marks = Marks(request, space, query, exact=first is None)
    rows = word_rows(bench)
    baselines = list(_baselines(request))
    earlier = [(label, request.eventually(each, space, query), word_rows(each)) for label, _, each in baselines]

    def item(word: str) -> Item:
        exact = evidence.score_item(bench, text, word, space)
        return replace(exact, detail=lambda: [_within(guess)]) if guess else exact

    def row(i: int) -> Row:
        each = found[i]
        best = found[0].score
        share = (best + 1e-12) / (each.score + 1e-12) if distance else each.score / (best or 1)
        cells: list[Cell] = [rank_cell(each.rank, each.tied), request.named(each.word), score(each.score)]
        cells += [partial(bar, share), *marks.cells(each.word)]
        # Among the words that score 0, a rank says nothing about the query.
        unrelated = not distance and not each.score
        cells += [[] if unrelated else _moved(then, at(each.word), each.rank) for _, then, at in earlier]
        return Row(cells, marks.explained(item(each.word)))

    columns = [
        Column(right=True),
        Column(tr("word"), cursor=True, most=16),
        Column(tr("distance") if distance else tr("cosine"), right=True),
        Column(least=8, optional=1) if space == "context" else Column(flex=1, least=3, optional=1),
        *marks.columns,
        *(Column(label) for label, _, _ in earlier),
    ]
    listing = Listing(asked.title(), columns, len(found), row)
    if space == "context":
        listing = _with_cells(listing, request, ranking.items)
    ties = asked.legend() if any(each.tied for each in found[:TALL_SCREEN]) else []
    listing.legend = [*marks.legend(), *listing.legend, *ties, *(since for _, since, _ in baselines)]
    for word in request.pins:
        rank = ranking.rank_of(rows(word))
        pin_row(listing, word, rank - 1 if rank else None, item(word).detail)
    if request.pins:
        listing.pin_note = change(request, partial(_score_in, request, space, query))
    return answering(listing, asked, None if first is None else asked.query_notes())


def _with_cells(plain: Listing, request: Request, rows: Array) -> Listing:
    matrix = context_matrix_pane(request, rows)
    listing = ListWithCells(plain.title, plain.columns, rows, plain.row, matrix)
    if request.row is not None and request.row < matrix.shape[0]:
        name = request.named(vocabulary(request.bench).words[request.row], WORD)
        listing.lead = ["", name, *[""] * (len(plain.columns) - 2), partial(listing.cells, request.row)]
    return listing


def _score_in(request: Request, space: SpaceName, query: Query, bench: Workbench) -> str:
    ranking = request.eventually(bench, space, query)
    if ranking is None:
        return "…"
    rank = ranking.rank_of(word_rows(bench)(request.pinned or ""))
    return score(ranking.scores[rank - 1]) if rank else tr("none")


def _moved(before: Ranking | None, row: int, rank: int) -> Line:
    if before is None:
        return []
    was = before.rank_of(row)
    if was == rank:
        return []
    if was is None:
        return [span(tr("new"), UP)]
    return [span(f"▲{_short(was - rank)}", UP) if was > rank else span(f"▼{_short(rank - was)}", DOWN)]


def _short(number: int) -> str:
    return str(number) if number < 1000 else f"{number // 1000}k"


def _baselines(request: Request) -> Iterator[tuple[str, str, Workbench]]:
    """What ranks are compared with, each with its head and legend: the last settings, and the unedited corpus."""
    now = request.bench.settings
    before = request.before
    if before is not None and before.settings != now:
        window = before.settings.window
        if replace(before.settings, window=now.window) == now:
            yield tr("±w{window}", window=window), tr("▲▼ moved since window {window}", window=window), before
        else:
            yield "±", tr("▲▼ places moved by the last change"), before
    if request.draft.edited:
        yield tr("±edit"), tr("±edit: places moved by your edits"), request.base


def svd_neighbours(request: Request) -> Pane:
    bench = request.bench
    guess = request.guess(parse_query(bench, request.query))
    listing = _nearest(Neighbours(bench, request.query, "svd"), request, guess)
    if guess:
        guessed = tr("within the dimensions of window {window}", window=guess.known.settings.window)
        listing.above[:0] = [partial(fit, [span(guessed, DIM)]), []]
    elif not reduction.is_of_documents(bench):
        listing.above[:0] = _overlap_lines(request)
    return WithPlot(listing, scatter(request, guess), least=36)


def _within(guess: Guess) -> str:
    message = N_("A guess from the SVD of window {window}. The exact score and its steps are on their way.")
    return tr(message, window=guess.known.settings.window)


def _overlap_lines(request: Request) -> list[Callable[[int], Line]]:
    bench = request.bench
    shared = overlap(bench, parse_query(bench, request.query))
    matrix = weighting_label(bench.settings.weighting)
    line = [span(tr("top-5 overlap with {matrix}:", matrix=matrix)), span(f" {len(shared)}", BOLD)]
    which = [span("  " + " ".join(shared), DIM)]
    overall = request.when_idle(mean_overlap, bench)
    if overall is None:
        mean = tr("mean …")
    elif overall.sampled:
        mean = tr("mean {mean:.2f} in a sample of {count}", count=overall.words, mean=overall.mean)
    else:
        mean = tr("mean {mean:.2f} over all {count} words", count=overall.words, mean=overall.mean)
    return [
        lambda width: line + which if width_of(line + which) <= width else fit(line, width),
        lambda width: fit([span(mean, DIM)], width),
    ]


LAYOUT = Dial(
    "f9",
    N_("neighbours"),
    "neighbours",
    ("table", "axes", "documents"),
    names={"table": N_("table"), "axes": N_("two axes"), "documents": N_("by document")},
)


def is_by_context(request: Request) -> bool:
    return bool(LAYOUT.value(request) != "documents")


def neighbours_view(request: Request) -> Pane:
    if LAYOUT.value(request) == "axes":
        nearest(request.bench, "context", parse_query(request.bench, request.query))  # raises if it has no vector
        return context_axes(request)
    return _nearest(
        Neighbours(request.bench, request.query, "context" if is_by_context(request) else "document"), request
    )
