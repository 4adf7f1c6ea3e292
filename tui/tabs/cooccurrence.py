"""The Co-occurrence tab: the word × context matrix, neighbours and collocates."""

from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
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
from wordkin.tui.panels.word_lists import neighbours, rank_cell, weighting_label, window_label, window_rankings
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import DIM, PLAIN, Line, bar, fit, score, span, spread

_MATRIX_NAMES = {"both": "{values}", "left": N_("{values} left"), "right": N_("{values} right")}
_COLLOCATE_TITLES = {
    "both": N_("collocates of {word}"),
    "left": N_("collocates of {word} · left"),
    "right": N_("collocates of {word} · right"),
}
_MEASURE = Dial(
    "f9",
    N_("measure"),
    "measure",
    tuple(MEASURES),
    default="logdice",
    names={id: each.label for id, each in MEASURES.items()},
)


def matrix(request: Request) -> Pane:
    bench = request.bench
    if not context_size(bench):
        raise InputError(why_no_pairs(bench))
    weighting = bench.settings.weighting
    kind: MatrixKind = "ppmi" if weighting == "ppmi" else "cooccurrence"
    side = "both" if bench.corpus.table else bench.settings.side
    name = tr(_MATRIX_NAMES[side], values=weighting_label(weighting))
    pane = matrix_pane(request, kind, name, partial(evidence.pair_item, bench, weighting))
    if not pane.sheet.values.nnz:
        raise InputError(why_no_pairs(bench))
    return pane


def windows(request: Request) -> Pane:
    bench = request.bench
    query = parse_query(bench, request.query)
    words = vocabulary(bench).words
    engine.neighbours(bench, request.query, top=0)  # raises if the query has no vector
    rankings = window_rankings(request, query)
    now = rankings[bench.settings.window]
    familiar = set(now.items[:10].tolist()) if now else set()

    def cell(ranking: Ranking | None, i: int, width: int) -> Line:
        if ranking is None:
            return [span("…", DIM)]
        if i >= len(ranking) or not ranking.scores[i]:
            return []
        line = [span(words[ranking.items[i]], PLAIN if ranking.items[i] in familiar else DIM)]
        if width >= 14:
            line = spread(line, [span(f" {score(ranking.scores[i])} ", DIM)], min(width, 20))
        return fit(line, width)

    def row(i: int) -> Row:
        found = {
            window: (words[each.items[i]], each.scores[i])
            for window, each in rankings.items()
            if each and i < len(each)
        }
        steps = ["   ".join(f"{window_label(window)} {word} {score(value)}" for window, (word, value) in found.items())]
        word = found[bench.settings.window][0] if bench.settings.window in found else None
        page = None if word is None else partial(evidence.score_page, bench, request.query, word, "context")
        return Row(
            [[span(i + 1, DIM)], *(partial(cell, each, i) for each in rankings.values())],
            Item(lambda: steps, page, word),
        )

    columns = [
        Column(window_label(window), flex=1, least=4, marked=window == bench.settings.window) for window in rankings
    ]
    count = min(100, max(int((each.scores != 0).sum()) if each else 0 for each in rankings.values()))
    title = tr("nearest to {query} at each window", query=query)
    return Listing(title, [Column(right=True, cursor=True), *columns], count, row)


def collocates(request: Request) -> Pane:
    bench = request.bench
    settings = bench.settings
    measure = _MEASURE.value(request)
    found = engine.collocates(bench, request.query, measure, None)
    word = request.words[0]
    flat = bench.using(decay="flat")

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
        Column(tr("word"), cursor=True, most=16),
        Column(tr("count"), right=True),
        Column(tr(MEASURES[measure].label), right=True),
        Column(flex=1, least=3, optional=1),
    ]
    listing = Listing(tr(_COLLOCATE_TITLES[settings.side], word=word), columns, len(found), row)
    if not found:
        advice = tr(
            "No word meets it {least} or more times. Lower min pair count (ctrl+p).", least=settings.min_pair_count
        )
        listing.above.append(advice)
    listing.result = lambda: of_collocates(found)
    listing.command = ["collocates", word], ["--measure", measure]
    return listing


_DIALS = (
    Dial("f7", N_("weighting"), "weighting", names={"count": N_("counts"), "ppmi": N_("PPMI")}),
    Dial(
        "f8", N_("side"), "side", names={"both": N_("both sides"), "left": N_("left side"), "right": N_("right side")}
    ),
)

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
    settings=("window", "weighting", "side", "decay", "smoothing", "min_count", "min_pair_count", "stop_words"),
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
