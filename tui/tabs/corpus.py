"""The Corpus tab: the documents as tokenised, and the concordance."""

from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import plural
from wordkin.corpus.base.messages import N_
from wordkin.corpus.edits import Draft
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.concordance import SORTS, dispersion
from wordkin.engine.analyses.terms import rank_frequency
from wordkin.engine.numeric import viewport
from wordkin.engine.pipeline.occurrences import positions
from wordkin.tui.common.formats import Result
from wordkin.tui.panels.documents import concordance_listing, describe, document_page, tokenised
from wordkin.tui.panels.request import Dial, Panel, Request, Tab
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.plots import RankFrequency
from wordkin.tui.widgets.style import DIM, DOWN, UP, WORD, Line, restyle, span

_MARKS = {"": span(""), "added": span("added", UP), "edited": span("edited", UP), "muted": span("muted", DOWN)}
_SORT = Dial("f9", N_("sort"), "concordance", SORTS)


def documents(request: Request) -> Pane:
    bench, words, filtered = request.bench, set(request.words), bool(request.bench.settings.group)
    corpus = bench.corpus
    draft = Draft(corpus) if filtered else request.draft

    def row(i: int) -> Row:
        state, document, (holder, within) = draft.state(i), draft.number(i), draft.locate(i)
        text, editable = tokenised(holder, within, words), None if filtered else i
        if state == "muted":
            item = Item(
                lambda: ["Muted: it counts nowhere until it is restored.", holder.text(within, 300)], row=editable
            )
            return Row(["·", [_MARKS[state]], "", restyle(text, DIM)], item)
        page = partial(document_page, bench, document, words)
        item = Item(partial(describe, bench, document), page, doc=document + 1, row=editable)
        return Row([[span(document + 1, DIM)], [_MARKS[state]], corpus.title(document), text], item)

    start = None
    if request.words:
        start = draft.row(int(corpus.document_at(positions(bench, request.words[0])[0])))
    columns = [Column(right=True, cursor=True), Column(), Column(most=14), Column(flex=1, least=10)]
    return Listing(f"{plural(len(corpus), 'document')}, as tokenised", columns, len(draft), row, start=start)


def report(request: Request) -> Pane:
    rows = engine.stats(request.bench)

    def row(i: int) -> Row:
        name, value = rows[i]
        text = f"{value:,}" if isinstance(value, int) else value
        short = name.rpartition("/")[2]
        return Row([[span(short, DIM)], text], Item(lambda: [f"{name}: {text}"]))

    listing = Listing("load report", [Column(cursor=True, most=22), Column(flex=1, least=14)], len(rows), row)
    listing.result, listing.command = lambda: Result(("name", "value"), rows), (["stats"], [])
    return listing


def zipf(request: Request) -> Pane:
    return RankFrequency(*rank_frequency(request.bench, request.words))


def concordance(request: Request) -> Pane:
    bench, sort = request.bench, _SORT.value(request)
    found = engine.concordance(bench, request.query, sort)
    order = "" if sort == "position" else f" · by {sort} context"
    listing = concordance_listing(bench, f"concordance · {plural(len(found), 'line')}{order}", found, request.words)
    listing.above = [
        partial(_strip, dispersion(bench, request.query)) if found else "The words never follow each other like this."
    ]
    listing.command = ["concordance", request.query], ["--sort", sort]
    return listing


def _strip(hits: Array, width: int) -> Line:
    counts = viewport.rebin(hits, max(1, width - 10))
    levels = (-(-counts * 8 // counts.max())).tolist()
    return [
        span("start ", DIM),
        *(span("·▁▂▃▄▅▆▇█"[level], WORD if level else DIM) for level in levels),
        span(" end", DIM),
    ]


TAB = Tab(
    name="corpus",
    title=N_("Corpus"),
    key="f2",
    mains=(
        Panel("documents", N_("documents"), documents, needs_text=True, editable=True),
        Panel("report", N_("report"), report),
        Panel("rank-frequency", N_("rank-frequency"), zipf),
    ),
    lists=(Panel("concordance", N_("concordance"), concordance, (_SORT,), needs_text=True),),
    list_width=(45, 0.56),
    help=(
        N_(
            "Everything is counted from the documents on the left, shown as the tokeniser cut them, with the query "
            "marked. If a later number looks wrong, look here first. The load report says how the files were read and "
            "what was skipped; the rank-frequency plot shows a few words taking most of the tokens."
        ),
        N_(
            "On the right is each occurrence of the query, word or phrase, as it was written. The strip above it "
            "shows where in the corpus the hits fall. Sort by left or right context to see patterns."
        ),
        N_(
            "To ask what if, press tab, then add, edit or mute a document. Every tab follows, and your files stay "
            "as they are."
        ),
    ),
)
