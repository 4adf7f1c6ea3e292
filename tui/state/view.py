"""From a request to everything that the screen shows of it. This runs in the background."""

from dataclasses import dataclass

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.members import read_ahead
from wordkin.engine.analyses.words.neighbours import nearest, nearest_or_none
from wordkin.engine.numeric.ranking import Ranking
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.spaces import lengths
from wordkin.engine.pipeline.vocabulary import vocabulary, word_id
from wordkin.tui.tabs import TABS
from wordkin.tui.views.pinyin import offer
from wordkin.tui.views.request import Panel, Request
from wordkin.tui.views.word_lists import frequent_words, instead, longer_words
from wordkin.tui.widgets.listing import Listing
from wordkin.tui.widgets.pane import Pane, Paragraphs
from wordkin.tui.widgets.style import DIM, ERROR, fit, span


@dataclass(frozen=True)
class View:
    request: Request
    main: Pane
    side: Pane
    nearest: list[tuple[str, float]] | None  # None until it is known
    refusal: InputError | None = None  # why the list offers other words in place of an answer
    exact: bool = True  # or else the list is a first answer, and `compute_exact` gives its successor
    offers: bool = False  # the list holds words for the pinyin that was typed


def compute(request: Request, offering: bool = True) -> View:
    """Without `offering`, pinyin is a word like any other, as it is for the commands."""
    tab = TABS[request.tab]
    refusal = None
    owed = len(request.owed)
    offered = offer(request) if offering else None
    try:
        side = offered or _list(tab.panel("list", request.views), request)
    except InputError as error:
        refusal = error
        side = instead(request, error)
    return View(
        request=request,
        main=_main(tab.panel("main", request.views), request),
        side=side,
        nearest=_nearest(request),
        refusal=refusal,
        exact=len(request.owed) == owed,
        offers=offered is not None,
    )


def compute_exact(request: Request) -> View:
    for work in request.owed:
        work()
    return compute(request)


def _pane(panel: Panel, request: Request) -> Pane:
    if panel.needs_text:
        request.bench.corpus.need_running_text()
    if panel.needs_text or TABS[request.tab].shows_documents:
        read_ahead(request.base.source)
    return panel.compute(request)


def _main(panel: Panel, request: Request) -> Pane:
    try:
        return _pane(panel, request)
    except InputError as error:
        return Paragraphs(tr(panel.label), ["", str(error)])


def _list(panel: Panel, request: Request) -> Pane:
    pane = _pane(panel, request) if panel.is_asked(request) else frequent_words(request)
    longer = longer_words(request)
    if longer and isinstance(pane, Listing):
        line = [span(tr("longer: {words}", words=" ".join(longer)), DIM)]
        pane.above.insert(0, lambda width: fit(line, width))
    if request.pin and not request.pinned and isinstance(pane, Listing):
        pane.above.insert(0, [span(_why_unpinned(request), ERROR)])
    return pane


def _why_unpinned(request: Request) -> str:
    words = request.bench.lexicon.cut(request.pin)
    try:
        for word in words:
            word_id(request.bench, word)
    except InputError as error:
        return str(error)
    return tr('Only one word can be pinned, and "{text}" is not one word.', text=brief(request.pin))


def _nearest(request: Request) -> list[tuple[str, float]] | None:
    bench = request.bench
    tab = TABS[request.tab]
    # Beside a list of words, the strip would either repeat it or seem to contradict it.
    if not request.words or "neighbours" in (tab.lists[0].name, tab.panel("list", request.choices).name):
        return []
    query = parse_query(bench, request.query)
    ranking: Ranking | None
    if lengths.ready(bench, "context") or nearest.ready(bench, "context", query):
        ranking = nearest_or_none(bench, "context", query)
    else:
        ranking = request.eventually(bench, "context", query)
    if ranking is None:
        return None
    words = vocabulary(bench).words
    return [(words[row], float(score)) for row, score in zip(ranking.items[:12], ranking.scores, strict=False)]
