"""The forms that a query matched: a line above any list, and a list of their own."""

from functools import partial

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.engine.pipeline.places import Places, occurring
from wordkin.engine.pipeline.query import one_term
from wordkin.tui.common.forms import Reads, inside_note, matched, missed_notes, of_forms, unmatched_note
from wordkin.tui.panels.documents import word_lines_page
from wordkin.tui.panels.request import Request
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import DIM, ERROR, WORD, Line, bar, fit, span, width_of


def show_forms(listing: Listing, request: Request, reads: Reads) -> None:
    for term, found in reversed(matched(request.bench, request.query, reads).items()):
        if term in request.patterns:  # for a word, another line names the phrases that hold it
            listing.above[:0] = [[span(note, DIM)] for note in missed_notes(request.bench, term)]
        if found.unmatched:
            listing.above.insert(0, [span(unmatched_note(found), ERROR)])
        listing.above.insert(0, partial(_forms_line, found))


def _forms_line(found: Places, width: int) -> Line:
    """As many of the most frequent as fit, and how many are left."""

    def rest(shown: int) -> Line:
        left = len(found.forms) - shown
        return [span(ngettext("+{count:,} form", "+{count:,} forms", left), DIM)] if left else []

    line: Line = []
    for i, (form, count) in enumerate(found.forms):
        entry = [span(brief(form, 24), WORD), span(f" {count:,}  ", DIM)]
        if i and width_of(line + entry + rest(i + 1)) > width:
            return fit(line + rest(i), width)
        line += entry
    return fit(line, width)


def forms(request: Request) -> Pane:
    bench = request.bench
    found = occurring(bench, request.query)
    query = one_term(bench, request.query)

    def row(i: int) -> Row:
        form, count = found.forms[i]
        term = form if bench.corpus.words_in(form) == [form] else f'"{form}"'
        step = ngettext(
            "{form} is {times:,} of the {count:,} match of {query}, or {share:.1%}",
            "{form} is {times:,} of the {count:,} matches of {query}, or {share:.1%}",
            len(found),
            form=brief(form),
            times=count,
            query=brief(query),
            share=count / len(found),
        )
        item = Item(lambda: [step], partial(word_lines_page, bench, term, [step]))
        return Row([form, f"{count:,}", partial(bar, count / found.forms[0][1])], item)

    columns = [
        Column(tr("form"), cursor=True, most=28),
        Column(tr("count"), right=True),
        Column(flex=1, least=3, optional=1),
    ]
    title = ngettext("{count:,} form of {query}", "{count:,} forms of {query}", len(found.forms), query=query)
    listing = Listing(title, columns, len(found.forms), row)
    notes = unmatched_note(found), inside_note(bench, request.query), *missed_notes(bench, query)
    listing.above += [[span(note, DIM)] for note in notes if note]
    listing.result = lambda: of_forms(found)
    listing.command = ["concordance", request.query], ["--forms"]
    return listing
