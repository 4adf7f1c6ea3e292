"""Evidence: from a score to its terms, from a term to its cells, and from a cell to its sentences."""

from collections.abc import Callable, Sequence
from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import brief, plural
from wordkin.corpus.base.messages import N_
from wordkin.engine import Workbench
from wordkin.engine.analyses import concordance
from wordkin.engine.analyses.explain import Contribution, Explanation, coordinate
from wordkin.engine.pipeline import occurrences
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.settings import Weighting
from wordkin.engine.pipeline.spaces import SpaceName, query_step
from wordkin.engine.pipeline.vocabulary import row_of
from wordkin.engine.worked import cells, scores
from wordkin.engine.worked.scores import number
from wordkin.tui.common.columns import of_explanation
from wordkin.tui.panels.documents import cell_in_document, source_cell
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import (
    ACCENT,
    BOLD,
    CONTEXT,
    DIM,
    DOWN,
    PLAIN,
    WINDOW,
    WORD,
    Line,
    bar,
    fit,
    score,
    span,
    width_of,
)

SHOWN = 12  # terms before the remainder row, so that all fit on a small screen
Part = tuple[str, list[str], Callable[[], Pane]]  # a cell's name, its arithmetic, and the page behind it
_ROLES = {"": PLAIN, "window": WINDOW, "word": WORD + WINDOW, "context": CONTEXT + WINDOW}


def score_item(bench: Workbench, query: str, word: str, space: SpaceName) -> Item:
    return Item(
        lambda: scores.score_steps(engine.explain(bench, query, word, space, 6)),
        partial(score_page, bench, query, word, space),
        word,
    )


def score_page(bench: Workbench, a: str, b: str, space: SpaceName, top: int | None = SHOWN) -> Pane:
    explained = engine.explain(bench, a, b, space, top)
    queries = [parse_query(bench, text) for text in (a, b)]
    first, second = brief(explained.first, 12), brief(explained.second, 12)
    words = [word for query in queries for word in query.words]
    if explained.metric == "euclidean":
        headers, deeper = ("dimension", first, second), partial(_dimension_page, bench, words)
    elif space == "document":
        headers, deeper = ("document", first, second), partial(_document_page, bench, words)
    elif space == "context":
        headers, deeper = ("context", first, second), partial(_context_page, bench, bench.settings.weighting, words)
    else:  # the second factor comes from the other word's whole vector, not from a cell
        headers, deeper = ("context", first, f"P·E({second})"), partial(_context_page, bench, "ppmi", queries[0].words)

    page = _terms_page(explained, headers, deeper, partial(score_page, bench, a, b, space, None))
    page.title = f"why {explained.first} and {explained.second} score {score(explained.score)} · {space} space"
    page.above = [[span(scores.score_steps(explained)[0], BOLD)]]
    page.above += [query_step(bench, space, query) for query in queries if len(query.terms) > 1]
    if not explained.contributions:
        page.above.append("They have nothing in common." if explained.metric == "cosine" else "They lie on one point.")
    page.result = lambda: of_explanation(engine.explain(bench, a, b, space))
    page.command = ["explain", a, b], ["--space", space]
    return page


def coordinate_page(bench: Workbench, row: int, dimension: int, top: int | None = SHOWN) -> Pane:
    explained = coordinate(bench, row, dimension, top)
    deeper = partial(_context_page, bench, "ppmi", [explained.first])
    page = _terms_page(
        explained, ("context", "PPMI", "P"), deeper, partial(coordinate_page, bench, row, dimension, None)
    )
    page.title = f"{explained.first} in {explained.second}"
    page.above = [[span(f"{explained.score:z.4f} = Σ PPMI × P over the contexts, where P = V·S^(p−1)", BOLD)]]
    return page


def _context_page(bench: Workbench, weighting: Weighting, words: list[str], term: Contribution, lead: str) -> Pane:
    return cells_page(bench, weighting, [row_of(bench, word) for word in words], term.column, lead)


def _document_page(bench: Workbench, words: list[str], term: Contribution, lead: str) -> Pane:
    def part(word: str) -> Part:
        cell = bench, "tfidf", term.column, word
        return word, scores.document_steps(*cell), partial(cell_in_document, *cell)

    return _steps_page(term.context, lead, list(map(part, words)))


def _dimension_page(bench: Workbench, words: list[str], term: Contribution, lead: str) -> Pane:
    def part(word: str) -> Part:
        cell = bench, row_of(bench, word), term.column
        return word, cells.vector_steps(*cell), partial(coordinate_page, *cell)

    return _steps_page(term.context, lead, list(map(part, words)))


def _terms_page(
    explained: Explanation,
    headers: tuple[str, str, str],
    deeper: Callable[[Contribution, str], Pane],
    everything: Callable[[], Pane],
) -> Listing:
    parts = explained.contributions
    peak = max(abs(part.contribution) for part in (parts[0], parts[-1])) if parts else 1.0

    def row(i: int) -> Row:
        if i == len(parts):
            about = [f"The rest add up to {explained.remainder:z.4f}. Enter lists every {headers[0]}."]
            label = [span(f"{explained.omitted:,} more", DIM)]
            return Row([label, "", "", score(explained.remainder), ""], Item(lambda: about, everything))
        each, step = parts[i], scores.term_step(explained, parts[i])
        drawn = partial(bar, abs(each.contribution) / peak, style=ACCENT if each.contribution > 0 else DOWN)
        item = Item(lambda: [step], partial(deeper, each, step), each.context if headers[0] == "context" else None)
        return Row([each.context, number(each.first), number(each.second), score(each.contribution), drawn], item)

    columns = [
        Column(headers[0], cursor=True, least=10),
        *(Column(header, right=True, least=9) for header in (*headers[1:], "adds")),
        Column(flex=1, least=4),
    ]
    return Listing("", columns, len(parts) + bool(explained.omitted), row)


def pair_item(bench: Workbench, weighting: Weighting, row: int, column: int) -> Item:
    word = cells.pair_names(bench, row, column)[bench.corpus.table is None]
    return Item(
        partial(cells.pair_steps, bench, weighting, row, column),
        partial(cells_page, bench, weighting, [row], column),
        word,
    )


def cells_page(bench: Workbench, weighting: Weighting, rows: Sequence[int], column: int, lead: str = "") -> Pane:
    def part(row: int) -> Part:
        steps, names = cells.pair_steps(bench, weighting, row, column), cells.pair_names(bench, row, column)
        legend = cells.pair_legend(bench, row, column) if len(steps) > 1 else []
        return ", ".join(names), steps + legend, partial(sentences_page, bench, *names)

    title = f"context {cells.pair_names(bench, rows[0], column)[1]}"
    return _steps_page(title, lead, [part(row) for row in dict.fromkeys(rows)])


def _steps_page(title: str, lead: str, parts: Sequence[Part]) -> Pane:
    """A row for each cell, with the whole arithmetic of the chosen one below."""

    def row(i: int) -> Row:
        label, steps, deeper = parts[i]
        return Row(
            [label, [span(steps[0] if len(parts) > 1 else "", DIM)]],
            Item(lambda: ["Enter shows what is behind this cell."], deeper),
        )

    columns = [Column(cursor=True, most=32), Column(flex=1, least=10)]
    return Listing(title, columns, len(parts), row, [[span(lead, BOLD)], ""] if lead else [], lambda i: parts[i][1])


def sentences_page(bench: Workbench, word: str, context: str) -> Pane:
    bench.corpus.need_running_text(N_("Showing sentences needs running text, and {name} is a table of counts."))
    met = occurrences.meetings(bench, word, context)
    lead = f"{plural(len(met.positions), 'meeting')}, with a total weight of {number(float(met.weights.sum()))}"
    if not len(met.positions):
        met = occurrences.closest(bench, word, context, "both")
        lead = "They never meet in a window. " + (
            "Here they come nearest:" if len(met.positions) else "No document holds both."
        )
    found = concordance.sentences(bench, met)

    def row(i: int) -> Row:
        each = found[i]
        where = f"{abs(each.offset)} to the {'right' if each.offset > 0 else 'left'} of {brief(word)}"
        steps = [f"{each.source}: {brief(context)} is {where}, which counts {number(each.weight)}"]
        item = Item(lambda: steps, partial(cell_in_document, bench, "bow", each.doc - 1, word), doc=each.doc)
        return Row([source_cell(each.source), number(each.weight), partial(_centred, each.parts)], item)

    columns = [Column("source", cursor=True, most=20), Column("weight", right=True), Column(flex=1, least=20)]
    legend = [
        span(f"{lead}   ", BOLD),
        span("word", _ROLES["word"]),
        span(" "),
        span("context", _ROLES["context"]),
        span(" "),
        span("window", WINDOW),
    ]
    return Listing(f"{context} in the window of {word}", columns, len(found), row, [legend])


def _centred(parts: list[tuple[str, str]], width: int) -> Line:
    """Cut the start of a long sentence so that the word and its context stay in view."""
    line = [span(text, _ROLES[role]) for text, role in parts]
    marked = [i for i, (_, role) in enumerate(parts) if role in ("word", "context")] or [0]
    before, rest = line[: marked[0]], line[marked[0] :]
    room = max(width - width_of(rest), (width - width_of(line[marked[0] : marked[-1] + 1])) // 2, 1)
    return fit(before, min(room, width_of(before)), right=True) + rest
