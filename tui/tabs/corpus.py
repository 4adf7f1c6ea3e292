"""The Corpus tab: the documents as tokenised, and the concordance."""

from collections.abc import Callable
from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, ngettext, tr, worded
from wordkin.corpus.base.options import options_of
from wordkin.corpus.edits import Draft
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.settings import Reading
from wordkin.engine.analyses.concordance import SORTS, dispersion
from wordkin.engine.analyses.terms import rank_frequency
from wordkin.engine.numeric import viewport
from wordkin.engine.pipeline.occurrences import positions
from wordkin.engine.pipeline.settings import Settings
from wordkin.tui.common.formats import Result
from wordkin.tui.common.forms import inside_note
from wordkin.tui.common.values import value_label
from wordkin.tui.panels.documents import (
    NAMES,
    concordance_listing,
    describe,
    document_page,
    fitting_name,
    short_source,
    tokenised,
)
from wordkin.tui.panels.forms import forms
from wordkin.tui.panels.merged import phrases
from wordkin.tui.panels.request import Dial, Panel, Request, Tab
from wordkin.tui.studies.frequency import FREQUENCY
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.plots import RankFrequency
from wordkin.tui.widgets.style import DIM, DOWN, UP, WORD, Line, restyle, span, width_of

_MARKS = {"added": (N_("added"), UP), "edited": (N_("edited"), UP), "muted": (N_("muted"), DOWN)}
_ORDERS = {"left": N_("by left context"), "right": N_("by right context")}
_SORT = Dial("f9", N_("sort"), "concordance", SORTS)


def _mark(state: str) -> Line:
    if not state:
        return []
    label, style = _MARKS[state]
    return [span(tr(label), style)]


def documents(request: Request) -> Pane:
    bench = request.bench
    corpus = bench.corpus
    filtered = bool(bench.settings.filters)
    draft = Draft(corpus) if filtered else request.draft

    def row(i: int) -> Row:
        state = draft.state(i)
        holder, within = draft.locate(i)
        words = set(request.words) if state == "muted" else request.marked(draft.number(i))
        if state != "muted":  # the draft's own tokens know no layers
            holder, within = corpus, draft.number(i)
        text = partial(tokenised, holder, within, words, request.pinned)
        editable = None if filtered else i
        if state == "muted":
            note = tr("Muted: it counts nowhere until it is restored.")
            item = Item(lambda: [note, holder.text(within, 300)], row=editable)
            return Row(["·", _mark(state), "", lambda width: restyle(text(width), DIM)], item)
        document = draft.number(i)
        page = partial(document_page, bench, document, words)
        item = Item(partial(describe, bench, document), page, doc=document + 1, row=editable)
        name = fitting_name(corpus, document) if corpus.title(document) or corpus.file(document).unit == "file" else ""
        return Row([[span(document + 1, DIM)], _mark(state), name, text], item)

    start = None
    if request.words:
        hits = next(filter(len, (each.starts for each in request.patterns.values())), None)
        first = positions(bench, request.words[0])[0] if hits is None else hits[0]
        start = draft.row(int(corpus.document_at(first)))
    columns = [Column(right=True, cursor=True), Column(), NAMES, Column(flex=1, least=10)]
    title = ngettext("{count:,} document, as tokenised", "{count:,} documents, as tokenised", len(corpus))
    return Listing(title, columns, len(draft), row, start=start)


_CHOSEN = {each.flag[2:] for kind in (Settings, Reading) for each in options_of(kind).values() if each.choices}
_REPORT_LABELS = (  # the keys of `stats` that are no settings
    N_("documents"), N_("tokens"), N_("words"), N_("words seen once"), N_("stop words"), N_("words not trimmed"),
    N_("groups"), N_("group names"), N_("credit"), N_("files"), N_("source"), N_("column"), N_("format"), N_("note"),
    N_("version"), N_("collection size"), N_("stop word list"), N_("user word list"), N_("skipped"),
)  # fmt: skip


def _report_label(key: str, cite: Callable[[str], str]) -> str:
    if key.startswith("skipped "):
        return tr("skipped {place}", place=cite(key.removeprefix("skipped ")))
    return tr(key if key in _REPORT_LABELS else key.replace("-", " "))


def report(request: Request) -> Pane:
    rows = engine.stats(request.bench)

    def row(i: int) -> Row:
        name, value = rows[i]
        text = f"{value:,}" if isinstance(value, int) else brief(worded(value), 1000)
        shown = ", ".join(map(short_source, text.split(", "))) if name == "source" else text
        if name in _CHOSEN:
            shown = value_label(text)
        if name == "note":
            shown = request.bench.whole.report.text_first(text)
        label = _report_label(name, short_source)
        return Row([[span(label, DIM)], shown], Item(lambda: [f"{_report_label(name, str)}: {text}"]))

    listing = Listing(tr("load report"), [Column(cursor=True, most=22), Column(flex=1, least=14)], len(rows), row)
    listing.result = lambda: Result(("name", "value"), rows)
    listing.command = ["stats"], []
    return listing


def zipf(request: Request) -> Pane:
    curve, asked = rank_frequency(request.bench, [*request.words, *([request.pinned] if request.pinned else [])])
    if not curve:
        raise InputError(tr("Every count is 0, so there is nothing to plot."))
    return RankFrequency(curve, asked, request.pinned)


def concordance(request: Request) -> Pane:
    bench = request.bench
    sort = _SORT.value(request)
    found = engine.concordance(bench, request.query, sort)
    title = [ngettext("concordance · {count:,} line", "concordance · {count:,} lines", len(found))]
    if sort in _ORDERS:
        title.append(tr(_ORDERS[sort]))
    listing = concordance_listing(bench, " · ".join(title), found, request.words, request.pinned)
    if found:
        listing.above.append(partial(_strip, dispersion(bench, request.query)))
        if note := inside_note(bench, request.query):
            listing.above.append([span(note, DIM)])
    else:
        listing.above.append(tr("The words never follow each other like this."))
    listing.command = ["concordance", request.query], ["--sort", sort]
    return listing


def _strip(hits: Array, width: int) -> Line:
    start = [span(tr("start"), DIM), span(" ")]
    end = [span(" "), span(tr("end"), DIM)]
    counts = viewport.rebin(hits, max(1, width - width_of(start + end)))
    levels = (-(-counts * 8 // counts.max())).tolist()  # rounded up, so that a single hit shows
    return [*start, *(span("·▁▂▃▄▅▆▇█"[level], WORD if level else DIM) for level in levels), *end]


TAB = Tab(
    name="corpus",
    title=N_("Corpus"),
    key="f2",
    mains=(
        Panel("documents", N_("documents"), documents, needs_text=True, editable=True),
        Panel("report", N_("report"), report, least_width=52),
        Panel("rank-frequency", N_("Zipf"), zipf),
        FREQUENCY,
    ),
    lists=(
        Panel("concordance", N_("concordance"), concordance, (_SORT,), needs_text=True, reads="phrase"),
        Panel("forms", N_("forms"), forms, needs_text=True, reads=None),
        Panel("phrases", N_("phrases"), phrases, needs_text=True, is_asked=lambda _: True, reads=None),
    ),
    list_width=(45, 0.56),
    settings=("lemmas", "phrases", "tokenizer", "unit", "keep_case", "encoding", "group", "by", "fields"),
    help=(
        N_(
            "Everything is counted from the documents on the left, shown as the tokeniser cut them, with the query "
            "marked. If a later number looks wrong, look here first. The load report says how the files were read and "
            "what was skipped; the Zipf plot shows a few words taking most of the tokens."
        ),
        N_(
            "On the right is each occurrence of the query, word or phrase, as it was written. The strip above it "
            "shows where in the corpus the hits fall. Sort by left or right context to see patterns."
        ),
        N_("The frequency view has a bar for each group, per million tokens. Enter on a bar shows its lines."),
        N_(
            'A query can be a pattern: whale* is any word that starts so, love|loved is either word, "not funny" is a '
            "phrase, and in the * whale the lone * is any one word. The list of forms counts what was matched."
        ),
        N_(
            "To ask what if, press tab, then add, edit or mute a document. Every tab follows, and your files stay "
            "as they are."
        ),
    ),
)
