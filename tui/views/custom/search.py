"""Documents for a query, with every scoring side by side."""

from dataclasses import replace
from functools import partial

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.model.naming import find_document
from wordkin.engine import search
from wordkin.engine.analyses.documents.scorings import SCORINGS, Summed
from wordkin.engine.analyses.documents.search import Search, search_terms
from wordkin.engine.analyses.documents.similar import Similar
from wordkin.engine.analyses.documents.weights import scoring_steps
from wordkin.engine.worked import scores
from wordkin.tui.views.declaring import dial_of
from wordkin.tui.views.documents import (
    fitting_name,
    name_column,
    short_source,
    tokenised,
)
from wordkin.tui.views.pins import pinned_column, pinned_count
from wordkin.tui.views.request import Request
from wordkin.tui.views.table import answering, item_of, pane_of, plain_list
from wordkin.tui.widgets.buttons import Choose
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.style import BOLD, DIM, PLAIN, score, span

SPACE = dial_of(Search, "space", "f7")


@pane_of.register
def _ranked(asked: Search, request: Request) -> Pane:
    if asked.space == "svd":
        return plain_list(asked, request)
    bench = request.bench
    corpus = bench.corpus
    scoring = asked.scoring
    label = tr(SCORINGS[scoring].label)
    hits = asked.entries
    terms, _ = search_terms(bench, request.query)
    # The cosine needs the length of every document, so it is not computed only to stand beside the others.
    shown = {name: each for name, each in SCORINGS.items() if name == scoring or not each.normalised}
    scorers = {name: Summed(bench, terms, name) for name in shown}

    def total_cell(document: int, name: str) -> Cell:
        total = sum(scorers[name].shares(document).values())
        text = f"{total:.0f}" if SCORINGS[name].whole_numbers else score(total)
        return [span(text, BOLD if name == scoring else PLAIN)]

    def row(i: int) -> Row:
        hit = hits[i]
        document = hit.doc - 1
        cells = [total_cell(document, name) for name in shown]
        total = scores.sum_step(label, hit.shares)

        def detail() -> list[str]:
            word, *more = hit.shares
            steps = [total] if more or shown[scoring].normalised else scoring_steps(bench, scoring, document, word)
            return [
                "   ".join(steps[:2]),
                f"{short_source(hit.source)}: {hit.text[:300]}" if hit.text else "",
                *steps[2:3],
            ]

        item = replace(item_of(asked, hit, request), detail=detail)
        return Row(
            [
                fitting_name(corpus, document),
                *cells,
                *pinned_count(request, document),
                partial(tokenised, corpus, document, request.marked(document), request.pins),
            ],
            item,
        )

    columns = [
        name_column(corpus),
        *(
            Column(
                tr(each.label),
                right=True,
                marked=name == scoring,
                optional=0 if name == scoring else 1,
                choice=Choose("scoring", name),
            )
            for name, each in shown.items()
        ),
        *pinned_column(request),
        Column(flex=1, least=10, optional=2),
    ]
    title = ngettext("{count:,} document by {scoring}", "{count:,} documents by {scoring}", len(hits), scoring=label)
    listing = Listing(title, columns, len(hits), row, order=scoring)
    return answering(listing, asked)


def similar(request: Request) -> Pane:
    """One word is too short a text to be like anything, so it stands for the document that is most about it."""
    doc = request.choices.get("like")
    is_one_word = not doc and len(request.terms) == 1 and find_document(request.bench.corpus, request.query) is None
    if is_one_word:
        doc = search(request.bench, request.query, top=1)[0].doc
    asked = Similar(request.bench, f"#{doc}" if doc else request.query, SPACE.value(request))
    listing = plain_list(asked, request)
    if is_one_word:
        about = tr("It is the one most about “{word}”. Type a text or a name for others.", word=brief(request.query))
        listing.above.append([span(about, DIM)])
    elif doc and asked.bench.corpus.table is None:
        listing.above.append([span(asked.bench.corpus.text(doc - 1, 70), DIM)])
    return listing
