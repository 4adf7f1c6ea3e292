"""The Co-occurrence tab: the word × context matrix, neighbours and collocates."""

from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_
from wordkin.engine.formulas.association import MEASURES
from wordkin.engine.numeric.ranking import Ranking
from wordkin.engine.pipeline.matrices import MatrixKind
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.spaces import why_no_pairs
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.worked import scores
from wordkin.tui.common.columns import of_collocates
from wordkin.tui.panels import evidence
from wordkin.tui.panels.matrices import matrix_pane
from wordkin.tui.panels.request import Dial, Panel, Request, Tab
from wordkin.tui.panels.word_lists import neighbours, rank_cell, window_rankings
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import DIM, PLAIN, Line, bar, fit, score, span, spread

_MEASURES = {"logdice": "logDice", "pmi": "PMI", "t": "t", "g2": "G²"}
_MEASURE = Dial("f9", N_("measure"), "measure", tuple(MEASURES), default="logdice")


def matrix(request: Request) -> Pane:
    bench = request.bench
    if not context_size(bench):
        raise InputError(why_no_pairs(bench))
    weighting = bench.settings.weighting
    kind: MatrixKind = "ppmi" if weighting == "ppmi" else "cooccurrence"
    name = "PPMI" if weighting == "ppmi" else "counts"
    side = "" if bench.settings.side == "both" or bench.corpus.table else f" {bench.settings.side}"
    pane = matrix_pane(request, kind, name + side, partial(evidence.pair_item, bench, weighting))
    if not pane.sheet.values.nnz:
        raise InputError(why_no_pairs(bench))
    return pane


def windows(request: Request) -> Pane:
    bench = request.bench
    query, words = parse_query(bench, request.query), vocabulary(bench).words
    engine.neighbours(bench, request.query, top=0)  # raises if the query has no vector
    rankings = window_rankings(request, query)
    now = rankings[bench.settings.window]
    familiar = set(now.items[:10].tolist()) if now else set()

    def cell(ranking: Ranking | None, i: int, width: int) -> Line:
        if ranking is None or i >= len(ranking) or not ranking.scores[i]:
            return [span("…" if ranking is None else "", DIM)]
        word = [span(words[ranking.items[i]], PLAIN if ranking.items[i] in familiar else DIM)]
        return fit(
            spread(word, [span(f" {score(ranking.scores[i])} ", DIM)], min(width, 20)) if width >= 14 else word, width
        )

    def row(i: int) -> Row:
        found = {
            window: (words[each.items[i]], each.scores[i])
            for window, each in rankings.items()
            if each and i < len(each)
        }
        steps = ["   ".join(f"w{window} {word} {score(value)}" for window, (word, value) in found.items())]
        word = found.get(bench.settings.window, (None,))[0]
        page = None if word is None else partial(evidence.score_page, bench, request.query, word, "context")
        return Row(
            [[span(i + 1, DIM)], *(partial(cell, each, i) for each in rankings.values())],
            Item(lambda: steps, page, word),
        )

    columns = [Column(f"w{window}", flex=1, least=4, marked=window == bench.settings.window) for window in rankings]
    count = min(100, max(int((each.scores != 0).sum()) if each else 0 for each in rankings.values()))
    return Listing(f"nearest to {query} at each window", [Column(right=True, cursor=True), *columns], count, row)


def collocates(request: Request) -> Pane:
    bench, measure = request.bench, _MEASURE.value(request)
    found, word = engine.collocates(bench, request.query, measure, None), request.words[0]
    flat, settings = bench.using(decay="flat"), bench.settings

    def row(i: int) -> Row:
        each = found[i]
        item = Item(
            partial(scores.collocate_steps, each, measure),
            partial(evidence.sentences_page, flat, word, each.word),
            each.word,
        )
        drawn = partial(bar, each.score / (abs(found[0].score) or 1))
        return Row([rank_cell(each.rank, each.tied), each.word, str(each.count), score(each.score), drawn], item)

    columns = [
        Column(right=True),
        Column("word", cursor=True, most=16),
        Column("count", right=True),
        Column(_MEASURES[measure], right=True),
        Column(flex=1, least=3, optional=1),
    ]
    side = "" if settings.side == "both" else f" · {settings.side}"
    none = (
        [] if found else [f"No word meets it {settings.min_pair_count} or more times. Lower min pair count (ctrl+p)."]
    )
    listing = Listing(f"collocates of {word}{side}", columns, len(found), row, none)
    listing.result, listing.command = (
        lambda: of_collocates(found),
        (["collocates", word], ["--measure", measure]),
    )
    return listing


_DIALS = Dial("f7", N_("PPMI"), "weighting"), Dial("f8", N_("side"), "side")

TAB = Tab(
    name="cooccurrence",
    title=N_("Co-occurrence"),
    key="f5",
    mains=(
        Panel("matrix", N_("matrix"), matrix, _DIALS),
        Panel("windows", N_("windows"), windows, _DIALS, needs_text=True),
    ),
    lists=(
        Panel("neighbours", N_("neighbours"), partial(neighbours, space="context", windows=True)),
        Panel("collocates", N_("collocates"), collocates, (_MEASURE,), needs_text=True),
    ),
    list_width=(42, 0.4),
    help=(
        N_(
            "Each row is a word, and each column a context: a word that falls in its window. A cell counts how often, "
            "or gives the PPMI, which is how much more often than chance. A dot · is a pair that never met; a ring ∘ "
            "is one that met no more than chance, so PPMI clipped it to 0."
        ),
        N_(
            "Neighbours are words with similar rows, measured by cosine. They need never meet: they keep the same "
            "company. Columns w1, w2 … give each neighbour's rank at that window (· if it shares no context there), "
            "▲ and ▼ how far it just moved, and = "
            "marks a tie. Narrow windows find words that can replace each other; wide ones find words of one topic."
        ),
        N_("Collocates are the other list: the words that do stand near the query."),
    ),
)
