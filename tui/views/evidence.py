"""Evidence: from a score to its terms, from a term to its cells, and from a cell to its sentences."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from wordkin import engine
from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.engine import Workbench
from wordkin.engine.analyses.documents.weights import document_steps
from wordkin.engine.analyses.words.explain import (
    Contribution,
    Explain,
    Explanation,
    coordinate,
    score_steps,
    term_step,
    with_document_names,
)
from wordkin.engine.formulas.notation import number
from wordkin.engine.pipeline import reduction
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.settings import Weighting
from wordkin.engine.pipeline.spaces import SpaceName, pattern_vector, query_step
from wordkin.engine.pipeline.vocabulary import row_of
from wordkin.engine.pipeline.word_order import block_of, for_people
from wordkin.engine.worked import cells
from wordkin.tui.common.formats import result_of
from wordkin.tui.views.documents import cell_in_document, word_lines_page
from wordkin.tui.views.sentences import sentences_page
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import (
    ACCENT,
    BOLD,
    DIM,
    DOWN,
    Line,
    bar,
    score,
    span,
)

SHOWN = 12  # terms before the remainder row, so that all fit on a small screen
Part = tuple[str, list[str], Callable[[], Pane]]  # a cell's name, its arithmetic, and the page behind it

_SCORE_TITLES = {
    "context": N_("why {first} and {second} score {score} · context space"),
    "document": N_("why {first} and {second} score {score} · document space"),
    "svd": N_("why {first} and {second} score {score} · svd space"),
}


@dataclass(frozen=True)
class _SummedOver:
    """What a score is summed over."""

    label: str
    rest: str  # about the terms that are not shown
    are_words: bool = False


_CONTEXTS = _SummedOver(N_("context"), N_("The rest add up to {sum:z.4f}. Enter lists every context."), are_words=True)
_DOCUMENTS = _SummedOver(N_("document"), N_("The rest add up to {sum:z.4f}. Enter lists every document."))
_DIMENSIONS = _SummedOver(N_("dimension"), N_("The rest add up to {sum:z.4f}. Enter lists every dimension."))


def score_item(bench: Workbench, query: str, word: str, space: SpaceName) -> Item:
    return Item(
        lambda: score_steps(with_document_names(bench, engine.explain(bench, query, word, space, 6))),
        partial(score_page, bench, query, word, space),
        word,
    )


def score_page(bench: Workbench, a: str, b: str, space: SpaceName, top: int | None = SHOWN) -> Pane:
    explained = with_document_names(bench, engine.explain(bench, a, b, space, top))
    queries = [parse_query(bench, text) for text in (a, b)]
    first, second = brief(explained.first, 12), brief(explained.second, 12)
    words = [word for query in queries for word in query.words]
    deeper: Callable[[Contribution, str], Pane]
    if explained.metric == "euclidean":
        terms = _DIMENSIONS
        deeper = partial(_dimension_page, bench, words)
    elif space == "document":
        terms = _DOCUMENTS
        deeper = partial(_document_page, bench, "tfidf", words)
    elif space == "context":
        terms = _CONTEXTS
        deeper = partial(_context_page, bench, bench.settings.weighting, words)
    else:  # the second factor comes from the other word's whole vector, not from a cell
        terms, deeper = _before_svd(bench, queries[0].words)
        second = f"P·E({second})"

    page = _terms_page(bench, explained, terms, (first, second), deeper, partial(score_page, bench, a, b, space, None))
    page.title = tr(_SCORE_TITLES[space], first=explained.first, second=explained.second, score=score(explained.score))
    page.above = [[span(score_steps(explained)[0], BOLD)]]
    page.above += [query_step(bench, space, query) for query in queries if len(query.terms) > 1]
    if not explained.contributions:
        page.above.append(
            tr("They have nothing in common.") if explained.metric == "cosine" else tr("They lie on one point.")
        )
    page.asked = Explain(bench, a, b, space)
    page.result = partial(result_of, page.asked)
    return page


def coordinate_page(bench: Workbench, row: int, dimension: int, top: int | None = SHOWN) -> Pane:
    explained = with_document_names(bench, coordinate(bench, row, dimension, top))
    terms, deeper = _before_svd(bench, [explained.first])
    everything = partial(coordinate_page, bench, row, dimension, None)
    page = _terms_page(bench, explained, terms, (cells.reduced_name(bench), "P"), deeper, everything)
    page.title = tr("{word} in {dimension}", word=explained.first, dimension=explained.second)
    page.above = [[span(_coordinate_step(bench, explained.score), BOLD)]]
    return page


def _coordinate_step(bench: Workbench, value: float) -> str:
    return tr(
        "{value:z.4f} = Σ {cell} × P over its row, where P = V·S^(p−1)", value=value, cell=cells.reduced_name(bench)
    )


def _before_svd(bench: Workbench, words: list[str]) -> tuple[_SummedOver, Callable[[Contribution, str], Pane]]:
    """The columns of the matrix that the SVD reduces, and the page of some words' cells in one."""
    if reduction.is_of_documents(bench):
        return _DOCUMENTS, partial(_document_page, bench, bench.settings.svd_of, words)
    weighting: Weighting = "ppmi" if bench.settings.svd_of == "ppmi" else "count"
    return _CONTEXTS, partial(_context_page, reduction.undiscounted(bench), weighting, words)


def _context_page(bench: Workbench, weighting: Weighting, words: list[str], term: Contribution, lead: str) -> Pane:
    if not any(is_pattern(bench.lexicon, word) for word in words):
        return cells_page(bench, weighting, [row_of(bench, word) for word in words], term.column, lead)
    counting, context = block_of(bench, term.column)[0].bench, cells.context_word(bench, term.column)

    def part(word: str) -> Part:
        if is_pattern(bench.lexicon, word):
            steps = cells.pattern_steps(bench, weighting, word, term.column)
        else:
            steps = cells.pair_steps(bench, weighting, row_of(bench, word), term.column)
        return f"{word}, {term.context}", steps, partial(sentences_page, counting, word, context)

    return _steps_page(tr("context {context}", context=term.context), lead, list(map(part, words)))


def _document_page(bench: Workbench, kind: str, words: list[str], term: Contribution, lead: str) -> Pane:
    def part(word: str) -> Part:
        cell = bench, kind, term.column, word
        return word, document_steps(*cell), partial(cell_in_document, *cell)

    return _steps_page(term.context, lead, list(map(part, words)))


def _dimension_page(bench: Workbench, words: list[str], term: Contribution, lead: str) -> Pane:
    def part(word: str) -> Part:
        if is_pattern(bench.lexicon, word):
            value = pattern_vector(bench, "svd", word)[term.column]
            steps = [_coordinate_step(bench, value)]
            return word, steps, partial(word_lines_page, bench, word, steps)
        cell = bench, row_of(bench, word), term.column
        return word, cells.vector_steps(*cell), partial(coordinate_page, *cell)

    return _steps_page(term.context, lead, list(map(part, words)))


def _terms_page(
    bench: Workbench,
    explained: Explanation,
    terms: _SummedOver,
    factors: tuple[str, str],
    deeper: Callable[[Contribution, str], Pane],
    everything: Callable[[], Pane],
) -> Listing:
    parts = explained.contributions
    peak = max(abs(part.contribution) for part in (parts[0], parts[-1])) if parts else 1.0

    def row(i: int) -> Row:
        if i == len(parts):
            about = [tr(terms.rest, sum=explained.remainder)]
            label = [span(ngettext("{count:,} more", "{count:,} more", explained.omitted), DIM)]
            return Row([label, "", "", score(explained.remainder), ""], Item(lambda: about, everything))
        each = parts[i]
        step = term_step(explained, each)
        drawn = partial(bar, abs(each.contribution) / peak, style=ACCENT if each.contribution > 0 else DOWN)
        word = cells.context_word(bench, each.column) if terms.are_words and bench.corpus.table is None else None
        item = Item(lambda: [step], partial(deeper, each, step), word)
        return Row(
            [for_people(each.context), number(each.first), number(each.second), score(each.contribution), drawn], item
        )

    columns = [
        Column(tr(terms.label), cursor=True, least=10, most=36),
        *(Column(header, right=True, least=9) for header in (*factors, tr("adds"))),
        Column(flex=1, least=4),
    ]
    count = len(parts) + 1 if explained.omitted else len(parts)
    return Listing("", columns, count, row)


def pair_item(bench: Workbench, weighting: Weighting, row: int, column: int) -> Item:
    word, context = cells.pair_names(bench, row, column)
    return Item(
        partial(cells.pair_steps, bench, weighting, row, column),
        partial(cells_page, bench, weighting, [row], column),
        word=context if bench.corpus.table is None else word,  # a table's columns are not words
    )


def cells_page(bench: Workbench, weighting: Weighting, rows: Sequence[int], column: int, lead: str = "") -> Pane:
    """The arithmetic of some cells. Where it is short, their sentences follow on the same page."""
    rows = list(dict.fromkeys(rows))
    names = [cells.pair_names(bench, row, column) for row in rows]
    block, context = block_of(bench, column)[0], names[0][1]
    label = for_people(block.label(context))

    def part(row: int, word: str) -> Part:
        steps = cells.pair_steps(bench, weighting, row, column)
        legend = cells.pair_legend(bench, row, column) if weighting == "ppmi" and len(steps) > 1 else []
        return f"{word}, {label}", steps + legend, partial(sentences_page, block.bench, word, context)

    parts = [part(row, word) for row, (word, _) in zip(rows, names, strict=True)]
    if bench.corpus.table is not None or weighting == "ppmi":
        return _steps_page(tr("context {context}", context=label), lead, parts)
    pages = [sentences_page(block.bench, word, context) for word, _ in names]
    ends = list(accumulate(page.count for page in pages))

    def row(i: int) -> Row:
        which = bisect_right(ends, i)
        return pages[which].row(i - ends[which] + pages[which].count)

    above: list[Line | str] = [[span(lead, BOLD)]] if lead else []
    above += [step for _, steps, _ in parts for step in steps]
    title = tr("{context} in the window of {word}", context=context, word=", ".join(word for word, _ in names))
    return Listing(title, pages[0].columns, ends[-1], row, above=[*above, *(pages[0].above if len(pages) == 1 else [])])


def _steps_page(title: str, lead: str, parts: Sequence[Part]) -> Pane:
    """A row for each cell, with the whole arithmetic of the chosen one below."""

    def row(i: int) -> Row:
        label, _, deeper = parts[i]
        return Row([label], Item(lambda: [tr("Enter shows what is behind this cell.")], deeper))

    above: list[Line | str] = [[span(lead, BOLD)], ""] if lead else []
    return Listing(title, [Column(cursor=True, most=48)], len(parts), row, above=above, below=lambda i: parts[i][1])
