"""The nearest words at several windows, side by side."""

from functools import partial

from wordkin import engine
from wordkin.corpus.base.messages import tr
from wordkin.engine.numeric.ranking import Ranking
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.vocabulary import vocabulary, word_rows
from wordkin.tui.views import evidence
from wordkin.tui.views.request import Request, varied
from wordkin.tui.widgets.buttons import Choose
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import BOLD, CONTEXT, DIM, PLAIN, Line, score, span, spread, width_of

_SIDE_BY_SIDE = (1, 2, 3, 5)


def windows(request: Request) -> Pane:
    bench = request.bench
    query = parse_query(bench, request.query)
    words = vocabulary(bench).words
    engine.neighbours(bench, request.query, top=0)  # raises if the query has no vector
    shown = sorted({*_SIDE_BY_SIDE, bench.settings.window})
    rankings = {window: request.eventually(varied(bench, "window", window), "context", query) for window in shown}
    now = rankings[bench.settings.window]
    familiar = set(now.items[:10].tolist()) if now else set()
    pins = request.pins

    def entry(label: Line, value: float, width: int) -> Line:
        shown = score(value) if width >= 15 else f"{value:z.2f}".removeprefix("0")
        return spread(label, [span(f" {shown}", DIM)], min(width, 20))

    def cell(ranking: Ranking | None, i: int, width: int) -> Line:
        if ranking is None:
            return [span("…", DIM)]
        if i >= len(ranking) or not ranking.scores[i]:
            return []
        word = words[ranking.items[i]]
        style = CONTEXT if word in pins else BOLD if ranking is now else PLAIN
        known = word in pins or ranking.items[i] in familiar
        label = request.named(word, style if known else DIM)
        return entry(label if width_of(label) + 6 <= width else label[:1], ranking.scores[i], width)

    def item(word: str) -> Item:
        return evidence.score_item(bench, request.query, word, "context")

    def row(i: int) -> Row:
        cells = [partial(cell, each, i) for each in rankings.values()]
        return Row([[span(i + 1, DIM)], *cells], item(words[now.items[i]]) if now and i < len(now) else Item())

    def pinned_cell(word: str, ranking: Ranking | None, width: int) -> Line:
        rank = ranking.rank_of(word_rows(bench)(word)) if ranking else None
        if not (ranking and rank):
            return [span("…" if ranking is None else "·", DIM)]
        value = ranking.scores[rank - 1]
        return entry([span(f"#{rank}" if value else "·", CONTEXT)], value, width)

    columns = [
        Column(
            tr("window {window}", window=window),
            flex=1,
            least=4,
            marked=window == bench.settings.window,
            gap=2,
            choice=Choose("window", window),
        )
        for window in rankings
    ]
    count = min(100, max(int((each.scores != 0).sum()) if each else 0 for each in rankings.values()))
    title = tr("nearest to {query} at each window", query=query)
    listing = Listing(title, [Column(right=True, cursor=True), *columns], count, row)
    listing.legend = [tr("dim: not in the top 10 at window {window}", window=bench.settings.window)]
    for word in pins:
        listing.pin(Row(["", *(partial(pinned_cell, word, each) for each in rankings.values())], item(word)))
        listing.pin_note = tr("↑ rank and cosine of {word}", word=", ".join(pins))
    return listing
