"""The documents as tokenised, and the report of how they were read."""

from collections.abc import Callable
from functools import partial

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import N_, ngettext, tr, worded
from wordkin.corpus.base.options import options_of
from wordkin.corpus.edits import Draft
from wordkin.corpus.model.settings import Reading
from wordkin.engine.analyses.text.stats import Stats
from wordkin.engine.pipeline.occurrences import positions
from wordkin.engine.pipeline.settings import Settings
from wordkin.tui.common.values import value_label
from wordkin.tui.views.documents import (
    NAMES,
    describe,
    document_page,
    fitting_name,
    short_source,
    tokenised,
)
from wordkin.tui.views.request import Request
from wordkin.tui.views.table import answering
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import DIM, DOWN, UP, Line, fit, restyle, span

_MARKS = {"added": (N_("added"), UP), "edited": (N_("edited"), UP), "muted": (N_("muted"), DOWN)}


def _mark(state: str) -> Line:
    if not state:
        return []
    label, style = _MARKS[state]
    return [span(tr(label), style)]


def _with_english(request: Request, document: int, text: Callable[[int], Line], width: int) -> Line:
    corpus = request.bench.corpus
    start, stop = corpus.offsets[document : document + 2].tolist()
    english = list(map(request.english, corpus.words_between(start, min(stop, start + 40))))
    return [*fit(text(width // 2), width // 2), span(" ".join(english), DIM)] if any(english) else text(width)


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
        text = partial(tokenised, holder, within, words, request.pins)
        editable = None if filtered else i
        if state == "muted":
            note = tr("Muted: it counts nowhere until it is restored.")
            item = Item(lambda: [note, holder.text(within, 300)], row=editable)
            return Row(["·", _mark(state), "", lambda width: restyle(text(width), DIM)], item)
        document = draft.number(i)
        page = partial(document_page, bench, document, request.terms)
        item = Item(partial(describe, bench, document), page, doc=document + 1, row=editable)
        name = fitting_name(corpus, document) if corpus.title(document) or corpus.file(document).unit == "file" else ""
        return Row(
            [[span(document + 1, DIM)], _mark(state), name, partial(_with_english, request, document, text)], item
        )

    start = None
    if request.words:
        hits = next(filter(len, (each.starts for each in request.patterns.values())), None)
        first = positions(bench, request.words[0])[0] if hits is None else hits[0]
        start = draft.row(int(corpus.document_at(first)))
    columns = [Column(right=True, cursor=True), Column(), NAMES, Column(flex=1, least=10)]
    title = ngettext("{count:,} document, as tokenised", "{count:,} documents, as tokenised", len(corpus))
    return Listing(title, columns, len(draft), row, start=start)


_OPTIONS = [each for kind in (Settings, Reading) for each in options_of(kind).values()]
_CHOSEN = {each.flag[2:] for each in _OPTIONS if each.choices}
_SWITCHES = {each.flag[2:] for each in _OPTIONS if isinstance(each.default, bool)}


_REPORT_LABELS = (  # the keys of `stats` that are no settings
    N_("documents"), N_("tokens"), N_("words"), N_("words seen once"), N_("stop words"), N_("words not trimmed"),
    N_("groups"), N_("group names"), N_("credit"), N_("files"), N_("source"), N_("column"), N_("format"), N_("note"),
    N_("version"), N_("collection size"), N_("stop word list"), N_("user word list"), N_("skipped"),
    N_("exact copies"),
)  # fmt: skip


def _report_label(key: str, cite: Callable[[str], str]) -> str:
    if key.startswith("skipped "):
        return tr("skipped {place}", place=cite(key.removeprefix("skipped ")))
    if key == "counts":  # alone, the word names a weighting
        return tr("table of counts")
    return tr(key if key in _REPORT_LABELS else key.replace("-", " "))


def report(request: Request) -> Pane:
    asked = Stats(request.bench)
    rows = asked.entries

    def row(i: int) -> Row:
        name, value = rows[i]
        text = f"{value:,}" if isinstance(value, int) else brief(worded(value), 1000)
        shown = ", ".join(map(short_source, text.split(", "))) if name == "source" else text
        if name in _CHOSEN:
            shown = value_label(text)
        if name in _SWITCHES:
            shown = value_label("on" if text == "true" else "off")
        if name == "note":
            shown = request.bench.whole.report.text_first(text)
        label = _report_label(name, short_source)
        return Row([[span(label, DIM)], shown], Item(lambda: [f"{_report_label(name, str)}: {text}"]))

    listing = Listing(tr("load report"), [Column(cursor=True, most=22), Column(flex=1, least=14)], len(rows), row)
    return answering(listing, asked)
