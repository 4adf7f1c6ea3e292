"""The Co-occurrence tab: the word × context matrix, neighbours and collocates."""

from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.analyses.collocates import ranked_collocates
from wordkin.engine.pipeline.matrices import MatrixKind
from wordkin.engine.pipeline.query import one_term
from wordkin.engine.pipeline.spaces import why_no_pairs
from wordkin.engine.pipeline.vocabulary import context_size
from wordkin.engine.worked import scores
from wordkin.engine.worked.measures import MEASURES
from wordkin.tui.common.columns import of_collocates
from wordkin.tui.panels import evidence
from wordkin.tui.panels.axes import axes_pane
from wordkin.tui.panels.matrices import matrix_pane
from wordkin.tui.panels.pins import change, pin_row
from wordkin.tui.panels.request import Dial, Panel, Request, Tab
from wordkin.tui.panels.windows import windows
from wordkin.tui.panels.word_lists import (
    neighbours,
    rank_cell,
    weighting_label,
    word_rows,
)
from wordkin.tui.studies.contrast import CHANGES, CONTRAST
from wordkin.tui.studies.groups import AGAINST
from wordkin.tui.studies.senses import SENSES
from wordkin.tui.studies.side_by_side import GROUP, side_by_side
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.shared_cursor import Listed
from wordkin.tui.widgets.style import bar, score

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


def matrix(request: Request, around: bool = False) -> Pane:
    bench = request.bench
    if not context_size(bench):
        raise InputError(why_no_pairs(bench))
    weighting = bench.settings.weighting
    kind: MatrixKind = "ppmi" if weighting == "ppmi" else "cooccurrence"
    side = "both" if bench.corpus.table else bench.settings.side
    name = tr(_MATRIX_NAMES[side], values=weighting_label(weighting))
    pane = matrix_pane(request, kind, name, partial(evidence.pair_item, bench, weighting), around)
    if not (request.by_rows or pane.sheet.values.nnz):
        raise InputError(why_no_pairs(bench))
    return pane


def axes(request: Request) -> Pane:
    if not context_size(request.bench):
        raise InputError(why_no_pairs(request.bench))
    return axes_pane(request, "ppmi" if request.bench.settings.weighting == "ppmi" else "cooccurrence")


def collocates(request: Request) -> Pane:
    bench = request.bench
    settings = bench.settings
    measure = _MEASURE.value(request)
    ranking, found = ranked_collocates(bench, request.query, measure, on_screen=True)
    word = one_term(bench, request.query)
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
    if pinned := request.pinned:
        why = tr(
            "{pinned} is no collocate of {word}: that takes two kept words, and a pair count of at least {least}.",
            pinned=pinned,
            word=word,
            least=settings.min_pair_count,
        )
        rank = ranking.rank_of(word_rows(bench)(pinned))
        pin_row(listing, pinned, rank - 1 if rank else None, lambda: [why])
        listing.pin_note = change(request, pinned, lambda each: ranked_collocates(each, word, measure)[0])
    request.listed["context"] = Listed(listing, ranking.items)
    listing.result = lambda: of_collocates(engine.collocates(bench, word, measure, None))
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
        Panel("around", N_("around"), partial(matrix, around=True), _DIALS, noun=N_("matrix")),
        Panel("matrix", N_("whole"), matrix, _DIALS, noun=N_("matrix")),
        Panel("windows", N_("windows"), windows, _DIALS, needs_text=True, wide=True),
        Panel("axes", N_("axes"), axes, _DIALS),
        Panel(
            "groups",
            N_("groups"),
            partial(side_by_side, measure_dial=_MEASURE),
            (GROUP, AGAINST, _MEASURE),
            needs_text=True,
            wide=True,
            reads="phrase",
        ),
        CONTRAST,
        CHANGES,
    ),
    lists=(
        Panel("neighbours", N_("neighbours"), partial(neighbours, space="context", windows=True)),
        Panel("collocates", N_("collocates"), collocates, (_MEASURE,), needs_text=True, reads="phrase"),
        SENSES,
    ),
    shows_documents=False,
    list_width=(37, 0.4),
    settings=("window", "weighting", "side", "decay", "smoothing", "min_count", "min_pair_count", "stop_words"),
    help=(
        N_(
            "Each row is a word, and each column a context: a word that falls in its window. A cell counts how often, "
            "or gives the PPMI, which is how much more often than chance. A dot · is a pair that never met; a ring ∘ "
            "is one that met no more than chance, so PPMI clipped it to 0."
        ),
        N_(
            "Neighbours are words with similar rows, measured by cosine. They need never meet: they keep the same "
            "company. On a wide terminal, columns w1, w2 … give each neighbour's rank at that window (· if it shares "
            "no context there). ▲ and ▼ say how far it just moved, and = "
            "marks a tie. Narrow windows find words that can replace each other; wide ones find words of one topic."
        ),
        N_(
            "The mark after a cosine is its stability: how often the word is in the top 10 of both halves, when the "
            "documents are split at random. ● is 16 or more of 20 splits, ◐ 8 or more, and ○ fewer: another sample "
            "of such text may well not list it. A corpus under 5,000 tokens is too small to tell, and has no marks."
        ),
        N_(
            "Around the query, its neighbours come first, with the contexts that add most to their cosines. In the "
            "whole matrix, the contexts that the chosen row shares with the query are underlined."
        ),
        N_(
            "One row stands for every meaning of a word. The list of senses groups its occurrences by the words "
            "around them, and enter shows a sense's lines and neighbours. It finds topics and misses rare senses."
        ),
        N_(
            "Collocates are the second list: the words that do stand near the query. The groups view sets those of "
            "two groups side by side."
        ),
        N_(
            "Contrast asks whether two groups use the query differently. The drop is how far the cosine of the two "
            "sides lies below that of shuffled groups, and p is how often a shuffle goes as low. Changes ranks every "
            "frequent word by its drop. For two periods, group by a field such as year@1976 (ctrl+f)."
        ),
    ),
)
