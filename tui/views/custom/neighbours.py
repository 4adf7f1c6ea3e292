"""A word's neighbours, with how they moved and how far they can be trusted."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from wordkin.corpus.base.messages import tr
from wordkin.engine import Workbench
from wordkin.engine.analyses.words.neighbours import Neighbours, as_neighbours, mean_overlap, nearest, overlap
from wordkin.engine.numeric.ranking import Ranking
from wordkin.engine.pipeline.query import Query, parse_query
from wordkin.engine.pipeline.settings import Weighting
from wordkin.engine.pipeline.spaces import SpaceName
from wordkin.engine.pipeline.vocabulary import word_rows
from wordkin.tui.common.values import value_label
from wordkin.tui.views import evidence
from wordkin.tui.views.custom.stability import Marks
from wordkin.tui.views.pins import change, pin_row
from wordkin.tui.views.request import Request, varied
from wordkin.tui.views.table import answering, pane_of
from wordkin.tui.views.word_lists import rank_cell
from wordkin.tui.widgets.buttons import Choose
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.shared_cursor import Listed
from wordkin.tui.widgets.style import BOLD, DIM, DOWN, PLAIN, UP, Line, bar, fit, score, span, width_of

SIDE_BY_SIDE = (1, 2, 3, 5)
WIDE = 44  # cells in a list that has room for the ranks at other windows


def weighting_label(weighting: Weighting) -> str:
    return tr("PPMI") if weighting == "ppmi" else tr("counts")


def window_label(window: int) -> str:
    return tr("w{window}", window=window)


def window_rankings(request: Request, query: Query) -> dict[int, Ranking | None]:
    bench = request.bench
    windows = sorted({*SIDE_BY_SIDE, bench.settings.window}) if bench.corpus.table is None else []
    return {window: request.eventually(varied(bench, "window", window), "context", query) for window in windows}


@pane_of.register
def _nearest(asked: Neighbours, request: Request) -> Listing:
    bench, text, space = asked.bench, asked.query, asked.space
    query = parse_query(bench, text)
    first = request.first_answer(query)
    ranking = nearest(bench, space, query) if first is None else first
    found = as_neighbours(bench, ranking)
    distance = space == "svd" and bench.settings.metric == "euclidean"
    others = window_rankings(request, query) if space == "context" else {}
    marks = Marks(request, space, query, exact=first is None)
    rows = word_rows(bench)
    earlier = [(label, request.eventually(each, space, query), word_rows(each)) for label, each in _baselines(request)]

    def row(i: int) -> Row:
        each = found[i]
        best = found[0].score
        share = (best + 1e-12) / (each.score + 1e-12) if distance else each.score / (best or 1)
        cells: list[Cell] = [rank_cell(each.rank, each.tied), each.word, score(each.score), *marks.cells(each.word)]
        # Among the words that score 0, a rank says nothing about the query.
        unrelated = not distance and not each.score
        cells += [[] if unrelated else _moved(then, at(each.word), each.rank) for _, then, at in earlier]
        cells += [partial(bar, share), *(_rank_in(ranking, rows(each.word)) for ranking in others.values())]
        return Row(cells, marks.explained(evidence.score_item(bench, text, each.word, space)))

    columns = [
        Column(right=True),
        Column(tr("word"), cursor=True, most=16),
        Column(tr("dist") if distance else tr("cos"), right=True),
        *marks.columns,
        *(Column(label) for label, _, _ in earlier),
        Column(flex=1, least=3, optional=3),
    ]
    for window in others:
        current = window == bench.settings.window
        choice = Choose("window", window)
        columns.append(Column(window_label(window), right=True, optional=1, marked=current, needs=WIDE, choice=choice))
    listing = Listing(tr("neighbours of {query}", query=query), columns, len(found), row)
    if pinned := request.pinned:
        rank = ranking.rank_of(rows(pinned))
        pin_row(listing, pinned, rank - 1 if rank else None, evidence.score_item(bench, text, pinned, space).detail)
        listing.pin_note = change(request, partial(_score_in, request, space, query))
    request.listed["word"] = Listed(listing, ranking.items)
    return answering(listing, asked, None if first is None else asked.query_notes())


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


def _rank_in(ranking: Ranking | None, row: int) -> Line:
    if ranking is None:
        return [span("…", DIM)]
    rank = ranking.rank_of(row)
    if not rank or not ranking.scores[rank - 1]:
        return [span("·", DIM)]
    return [span(_short(rank), PLAIN if rank <= 5 else DIM)]


def _short(number: int) -> str:
    return str(number) if number < 1000 else f"{number // 1000}k"


def _baselines(request: Request) -> Iterator[tuple[str, Workbench]]:
    """What ranks are compared with: the last settings shown, and the unedited corpus."""
    now = request.bench.settings
    before = request.before
    if before is not None and before.settings != now:
        only_window = replace(before.settings, window=now.window) == now
        yield tr("±w{window}", window=before.settings.window) if only_window else "±", before
    if request.draft.edited:
        yield tr("±edit"), request.base


def svd_neighbours(request: Request) -> Pane:
    bench = request.bench
    listing = _nearest(Neighbours(bench, request.query, "svd"), request)
    shared = overlap(bench, parse_query(bench, request.query))
    matrix = weighting_label(bench.settings.weighting)
    line = [span(tr("top-5 overlap with {matrix}:", matrix=matrix)), span(f" {len(shared)}", BOLD)]
    which = [span("  " + " ".join(shared), DIM)]
    overall = request.when_idle(mean_overlap, bench)
    if overall is None:
        mean = "…"
    elif overall.sampled:
        mean = tr("mean {mean:.2f} in a sample of {count}", count=overall.words, mean=overall.mean)
    else:
        mean = tr("mean {mean:.2f} over all {count} words", count=overall.words, mean=overall.mean)
    listing.above[:0] = [
        lambda width: line + which if width_of(line + which) <= width else fit(line, width),
        lambda width: fit([span(mean, DIM)], width),
    ]
    listing.aside = value_label(bench.settings.metric)
    return listing
