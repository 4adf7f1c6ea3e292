"""From a request to what the screen shows of it. This runs in the background."""

from dataclasses import dataclass
from functools import partial
from itertools import islice

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import tr
from wordkin.engine.pipeline.vocabulary import UnknownWordError, context_size, vocabulary, word_id
from wordkin.tui.tabs import TABS
from wordkin.tui.views.declaring import View, always, has_text
from wordkin.tui.views.groups import COLLOCATE_GROUPS, NoGroupsError
from wordkin.tui.views.offers import offer
from wordkin.tui.views.request import Request
from wordkin.tui.views.word_lists import frequent_words, instead, longer_words, refusal
from wordkin.tui.widgets.beside import listing_of
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.style import DIM, ERROR, fit, span


@dataclass(frozen=True)
class Answer:
    request: Request
    pane: Pane
    refusal: InputError | None = None  # why the pane offers a way on, in place of an answer
    exact: bool = True  # or else it is a first answer, and `compute_exact` gives its successor
    offers: bool = False  # the pane holds words for the pinyin that was typed


def compute(request: Request, offering: bool = True) -> Answer:
    """Without `offering`, pinyin is a word like any other, as it is for the commands."""
    view = TABS[request.tab].view(request.choices)
    owed = len(request.owed)
    if offering and (offered := offer(request)):
        return Answer(request, offered, offers=True)
    try:
        return Answer(request, _pane(view, request), exact=len(request.owed) == owed)
    except InputError as error:
        return Answer(request, _way_on(view, request, error), refusal=error)


def compute_exact(request: Request) -> Answer:
    for work in request.owed:
        work()
    return compute(request)


def _pane(view: View, request: Request) -> Pane:
    if view.needs_text:
        request.bench.corpus.need_running_text()
    if not view.is_asked(request):
        return frequent_words(request)
    pane = view.compute(request)
    listing = listing_of(pane)
    if listing and view.is_asked is not always and (longer := longer_words(request)):
        listing.above.insert(0, partial(fit, [span(tr("longer: {words}", words=" ".join(longer)), DIM)]))
    if listing and getattr(listing.asked, "query", "") != request.text:  # a trend takes any queries, and pins none
        unpinned = (text for text in request.pin_texts if not request.word_in(text))
        listing.above[:0] = [[span(_why_unpinned(request, text), ERROR)] for text in islice(unpinned, 2)]
    return pane


def _way_on(view: View, request: Request, error: InputError) -> Pane:
    title = tr(view.question)
    if view.needs_text and not has_text(request):
        return refusal(title, error, "open")
    if isinstance(error, NoGroupsError):
        return refusal(title, error, *(["by"] if has_text(request) else []), "open")
    if isinstance(error, UnknownWordError):
        return instead(request, error)
    if any(dial.lists == "groups" and (dial is not COLLOCATE_GROUPS or dial.value(request)) for dial in view.dials):
        return refusal(title, error, "by", "groups", "open")
    if not vocabulary(request.bench).words or not context_size(request.bench):
        return refusal(title, error, "menu", "open")
    return instead(request, error)


def _why_unpinned(request: Request, text: str) -> str:
    words = request.bench.lexicon.cut(text)
    try:
        for word in words:
            word_id(request.bench, word)
    except InputError as error:
        return str(error)
    return tr('Only words can be pinned, and "{text}" is not one word. Put commas between them.', text=brief(text))
