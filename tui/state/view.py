"""From a request to everything that the screen shows of it. This runs in the background."""

from dataclasses import dataclass

from wordkin.corpus.base.errors import InputError, plural
from wordkin.engine.analyses.neighbours import nearest_or_none
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.spaces import lengths
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.tui.panels.request import Request
from wordkin.tui.panels.word_lists import frequent_words, instead, longer_words
from wordkin.tui.tabs import TABS
from wordkin.tui.widgets.listing import Listing
from wordkin.tui.widgets.pane import Note, Pane
from wordkin.tui.widgets.style import DIM, fit, span


@dataclass(frozen=True)
class View:
    request: Request
    main: Pane
    side: Pane
    nearest: list[tuple[str, float]] | None  # None until it is known
    sizes: str


def compute(request: Request) -> View:
    tab, panel = TABS[request.tab], TABS[request.tab].panel("main", request.choices)
    corpus = request.bench.corpus
    sizes = " · ".join(map(plural, (len(corpus), corpus.size, len(corpus.words)), ("document", "token", "word")))
    try:
        main = panel.compute(request)
    except InputError as error:
        main = Note(panel.name, ["", str(error)])
    panel = tab.panel("list", request.choices)
    try:
        asks = request.query.strip() or (panel.name == "similar" and request.choices.get("like"))
        side = panel.compute(request) if asks else frequent_words(request)
        if isinstance(side, Listing) and (longer := longer_words(request)):
            side.above.insert(0, lambda width: fit([span("longer: " + " ".join(longer), DIM)], width))
    except InputError as error:
        side = instead(request, error)
    return View(request, main, side, _nearest(request), sizes)


def _nearest(request: Request) -> list[tuple[str, float]] | None:
    bench = request.bench
    if not request.words:
        return []
    query = parse_query(bench, request.query)
    find = nearest_or_none if lengths.ready(bench, "context") else request.eventually
    if (ranking := find(bench, "context", query)) is None:
        return None
    words = vocabulary(bench).words
    return [(words[row], float(score)) for row, score in zip(ranking.items[:12], ranking.scores, strict=False)]
