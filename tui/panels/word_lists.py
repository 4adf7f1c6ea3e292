"""Lists of words that several tabs share: neighbours, and suggestions for the query."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.engine import Workbench
from wordkin.engine.analyses.neighbours import as_neighbours, nearest
from wordkin.engine.numeric.ranking import Ranking
from wordkin.engine.pipeline.query import Query, parse_query
from wordkin.engine.pipeline.settings import Weighting
from wordkin.engine.pipeline.spaces import SpaceName
from wordkin.engine.pipeline.vocabulary import UnknownWordError, completions, for_screen, vocabulary
from wordkin.tui.common.columns import of_neighbours
from wordkin.tui.panels import evidence
from wordkin.tui.panels.documents import word_lines_page
from wordkin.tui.panels.pins import change, pin_row
from wordkin.tui.panels.request import Request, varied
from wordkin.tui.panels.stability import Marks
from wordkin.tui.widgets.buttons import Choose
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.shared_cursor import Listed
from wordkin.tui.widgets.style import DIM, DOWN, PLAIN, UP, Line, bar, score, span

SIDE_BY_SIDE = (1, 2, 3, 5)
WIDE = 44  # cells in a list that has room for the ranks at other windows


def rank_cell(rank: int, tied: bool) -> Line:
    return [span(f"{rank}{'=' if tied else ' '}", DIM)]


def weighting_label(weighting: Weighting) -> str:
    return tr("PPMI") if weighting == "ppmi" else tr("counts")


def window_label(window: int) -> str:
    return tr("w{window}", window=window)


def window_rankings(request: Request, query: Query) -> dict[int, Ranking | None]:
    bench = request.bench
    windows = sorted({*SIDE_BY_SIDE, bench.settings.window}) if bench.corpus.table is None else []
    return {window: request.eventually(varied(bench, "window", window), "context", query) for window in windows}


def neighbours(request: Request, space: SpaceName, windows: bool = False) -> Listing:
    bench = request.bench
    text = request.query
    query = parse_query(bench, text)
    first = request.first_answer(query)
    ranking = for_screen(bench, nearest(bench, space, query) if first is None else first)
    found = as_neighbours(bench, ranking)
    distance = space == "svd" and bench.settings.metric == "euclidean"
    others = window_rankings(request, query) if windows else {}
    marks = Marks(request, space, query, exact=first is None)
    rows = word_rows(bench)
    earlier = [(label, request.eventually(each, space, query), word_rows(each)) for label, each in _baselines(request)]

    def row(i: int) -> Row:
        each = found[i]
        best = found[0].score
        share = (best + 1e-12) / (each.score + 1e-12) if distance else each.score / (best or 1)
        cells: list[Cell] = [rank_cell(each.rank, each.tied), each.word, score(each.score), *marks.cells(each.word)]
        # Among the words that score 0, a rank says nothing about the query.
        unrelated = not distance and not each.score
        cells += [[] if unrelated else _moved(then, at(each.word), each.rank) for _, then, at in earlier]
        cells += [partial(bar, share), *(_rank_in(ranking, rows(each.word)) for ranking in others.values())]
        return Row(cells, marks.explained(evidence.score_item(bench, text, each.word, space)))

    columns = [
        Column(right=True),
        Column(tr("word"), cursor=True, most=16),
        Column(tr("dist") if distance else tr("cos"), right=True),
        *marks.columns,
        *(Column(label) for label, _, _ in earlier),
        Column(flex=1, least=3, optional=3),
    ]
    for window in others:
        current = window == bench.settings.window
        choice = Choose("window", window)
        columns.append(Column(window_label(window), right=True, optional=1, marked=current, needs=WIDE, choice=choice))
    listing = Listing(tr("neighbours of {query}", query=query), columns, len(found), row)
    if not found:
        listing.above.append(tr("No other word has a vector."))
    if pinned := request.pinned:
        rank = ranking.rank_of(rows(pinned))
        pin_row(listing, pinned, rank - 1 if rank else None, evidence.score_item(bench, text, pinned, space).detail)
        listing.pin_note = change(request, pinned, lambda each: request.eventually(each, space, query))
    request.listed["word"] = Listed(listing, ranking.items)
    listing.result = lambda: of_neighbours(engine.neighbours(bench, text, space, None))
    listing.command = ["neighbours", text], ["--space", space]
    return listing


def _moved(before: Ranking | None, row: int, rank: int) -> Line:
    if before is None:
        return []
    was = before.rank_of(row)
    if was == rank:
        return []
    if was is None:
        return [span(tr("new"), UP)]
    return [span(f"▲{_short(was - rank)}", UP) if was > rank else span(f"▼{_short(rank - was)}", DOWN)]


def _rank_in(ranking: Ranking | None, row: int) -> Line:
    if ranking is None:
        return [span("…", DIM)]
    rank = ranking.rank_of(row)
    if not rank or not ranking.scores[rank - 1]:
        return [span("·", DIM)]
    return [span(_short(rank), PLAIN if rank <= 5 else DIM)]


def word_rows(bench: Workbench) -> Callable[[str], int]:
    ids = bench.corpus.ids
    rows = vocabulary(bench).rows
    return lambda word: int(rows[ids[word]]) if word in ids else -1


def _short(number: int) -> str:
    return str(number) if number < 1000 else f"{number // 1000}k"


def _baselines(request: Request) -> Iterator[tuple[str, Workbench]]:
    """What ranks are compared with: the last settings shown, and the unedited corpus."""
    now = request.bench.settings
    before = request.before
    if before is not None and before.settings != now:
        only_window = replace(before.settings, window=now.window) == now
        yield tr("±w{window}", window=before.settings.window) if only_window else "±", before
    if request.draft.edited:
        yield tr("±edit"), request.base


def word_choices(request: Request, title: str, words: Sequence[str], replacing: str = "", note: str = "") -> Listing:
    bench = request.bench
    corpus = bench.corpus
    peak = max((int(corpus.counts[corpus.ids[word]]) for word in words[:50]), default=1) or 1

    def row(i: int) -> Row:
        word = words[i]
        count = int(corpus.counts[corpus.ids[word]])
        query, found = re.subn(rf"(?is)(.*){re.escape(replacing)}", lambda head: head[1] + word, request.query, count=1)
        share = ngettext(
            "{word} is {times:,} of the {count:,} token",
            "{word} is {times:,} of the {count:,} tokens",
            corpus.size,
            word=brief(word),
            times=count,
        )
        steps = [share, tr("Choose a word with ↑ ↓, and enter makes it the query.")]
        item = Item(
            lambda: steps,
            partial(word_lines_page, bench, word, [share]),
            word,
            query=query if found and replacing else word,
        )
        return Row([word, f"{count:,}", partial(bar, count / peak)], item)

    columns = [Column(tr("word"), cursor=True), Column(tr("count"), right=True), Column(flex=1, least=3, optional=1)]
    return Listing(title, columns, len(words), row, above=[note] if note else [])


def frequent_words(request: Request) -> Pane:
    words = vocabulary(request.bench).words
    return word_choices(request, tr("frequent words"), words, note="" if words else tr("Every word is a stop word."))


def instead(request: Request, error: InputError) -> Pane:
    """What a list shows when the query has no answer: why, and other words to try."""
    if isinstance(error, UnknownWordError):
        if error.group:
            note = str(error)
        elif error.suggestions:
            note = tr('"{word}" is not in the corpus.', word=brief(error.word))
        else:
            note = tr('"{word}" is not in the corpus, nor is anything like it.', word=brief(error.word))
        title = tr("completions and near spellings")
        return word_choices(request, title, error.suggestions, replacing=error.word, note=note)
    last = request.words[-1] if request.words else ""
    return word_choices(request, tr("no list"), longer_words(request), replacing=last, note=str(error))


def longer_words(request: Request) -> list[str]:
    if not (request.typed and request.words) or request.patterns:
        return []
    typed = request.words[-1]
    return [word for word in completions(request.bench, typed, 20) if word != typed]
