"""The view of an analysis. Unless it has one of its own, that is a list of the columns that it declares."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial, singledispatch
from typing import Any

from wordkin.corpus import Corpus
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.options import options_of
from wordkin.engine import Workbench
from wordkin.engine.pipeline.settings import Settings
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import arguments_of
from wordkin.engine.tables.parts import InText, Lines, Note, Sentences, Shares, Shown
from wordkin.tui.common.formats import result_of
from wordkin.tui.views.declaring import Dial
from wordkin.tui.views.documents import document_page, fitting_name, name_column, shares_page, word_lines_page
from wordkin.tui.views.pins import change, pin_row, pinned_column, pinned_count
from wordkin.tui.views.request import Request
from wordkin.tui.views.sentences import sentences_page
from wordkin.tui.views.word_lists import rank_cell
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import DIM, PLAIN, bar, fit, score, span

_MEASURED = 50  # rows that decide the scale of the bars


@singledispatch
def pane_of(asked: Analysis[Any], request: Request) -> Pane:
    return plain_list(asked, request)


def answering(pane: Listing, asked: Analysis[Any], notes: Iterable[Note] | None = None) -> Listing:
    """Give a pane the notes, the rows to save, the figure and the command of its analysis."""
    pane.asked, pane.result = asked if asked.name else None, partial(result_of, asked)
    for note in reversed(list(asked.notes() if notes is None else notes)):
        text = note.text
        if note.setting:
            text = tr("{note} (ctrl+p, {setting})", note=text, setting=options_of(Settings)[note.setting].label)
        line = [span(text, DIM if pane.count else PLAIN)]
        pane.above.insert(0, partial(fit, line) if note.is_list else line)
    return pane


def item_of(asked: Analysis[Any], each: Any, request: Request) -> Item:
    word, doc = getattr(each, "word", None), getattr(each, "doc", None)
    return Item(partial(asked.steps, each), lambda: _page(asked.evidence(each), request), word, doc)


def _page(evidence: Lines | Sentences | Shares | InText | Analysis[Any], request: Request) -> Pane:
    if isinstance(evidence, InText):
        return document_page(evidence.bench, evidence.doc - 1, [], evidence.position)
    if isinstance(evidence, Lines):
        return word_lines_page(evidence.bench, evidence.query, evidence.steps)
    if isinstance(evidence, Sentences):
        return sentences_page(evidence.bench, evidence.query, evidence.context)
    if isinstance(evidence, Shares):
        return shares_page(evidence)
    return pane_of(evidence, request)


def plain_list(asked: Analysis[Any], request: Request) -> Listing:
    entries, shown = asked.entries, asked.shown()
    bars = (column for column in shown if column.kind == "bar")
    peaks = {column: max(map(column.of, entries[:_MEASURED]), default=0) for column in bars}
    of_documents = any(column.kind == "document" for column in shown)

    def cell(column: Shown, each: Any) -> Cell:
        value = column.of(each)
        if column.kind == "rank":
            return rank_cell(value, getattr(each, "tied", False))
        if column.kind == "document":
            return fitting_name(asked.bench.corpus, value - 1)
        if column.kind == "bar":
            return partial(bar, value / (abs(peaks[column]) or 1))
        if column.kind == "name" and not asked.is_doubtful(each):
            return request.named(str(value))
        text = f"{value:,.15g}" if column.kind == "count" else score(value) if column.kind == "score" else value
        return [span(text, DIM if asked.is_doubtful(each) else PLAIN)]

    def row(i: int) -> Row:
        each = entries[i]
        cells = [cell(column, each) for column in shown]
        cells[2:2] = pinned_count(request, each.doc - 1) if of_documents else []
        return Row(cells, item_of(asked, each, request))

    columns = [_column(column, asked.bench.corpus) for column in shown]
    columns[2:2] = pinned_column(request) if of_documents else []
    listing = Listing(asked.title(), columns, len(entries), row, order=asked.command())
    if request.pinned and asked.why_missing(request.pinned):
        for word in request.pins:
            pin_row(listing, word, asked.place_of(word), partial(list, [asked.why_missing(word)]))
        listing.pin_note = change(request, partial(_score_in, asked, request))
    listing.legend = asked.legend()
    return answering(listing, asked)


def _column(column: Shown, corpus: Corpus) -> Column:
    if column.kind == "document":
        return name_column(corpus)
    if column.kind == "name":
        return Column(column.label, cursor=True, most=40)
    if column.kind == "text":
        return Column(column.label, flex=1, least=8)
    if column.kind == "bar":
        return Column(flex=1, least=3, optional=column.optional or 1)
    return Column(column.label, right=True, optional=column.optional)


def _score_in(asked: Analysis[Any], request: Request, bench: Workbench) -> str:
    then = asked if bench is request.bench else replace(asked, bench=bench)
    place = then.place_of(request.pinned or "")
    return tr("none") if place is None else score(getattr(then.entries[place], asked.plot.values if asked.plot else ""))


def asking_for(kind: type[Analysis[Any]], *dials: Dial, **fixed: Any) -> Callable[[Request], Pane]:
    """Its query is the one that is typed, and its other arguments are on these dials, or else fixed."""

    def compute(request: Request) -> Pane:
        given = dict(fixed)
        turned = {dial.name: dial.value(request) for dial in dials}
        for name, argument in arguments_of(kind).items():
            if argument.kind == "typed":
                given[name] = request.query
            elif (argument.dial or name) in turned:
                given[name] = turned[argument.dial or name]
        return pane_of(kind(request.bench, **given), request)

    return compute
