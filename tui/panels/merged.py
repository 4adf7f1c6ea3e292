"""The list of phrases, and the line that names those of the query."""

from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.engine import Workbench
from wordkin.engine.analyses.merged import Phrase, phrases_with
from wordkin.tui.common.columns import of_phrases, why_no_phrases
from wordkin.tui.panels.documents import concordance_listing
from wordkin.tui.panels.request import Request
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import DIM, PLAIN, WORD, bar, fit, score, span

_WORDS = 2  # of a query, whose phrases are looked for


def phrases(request: Request) -> Pane:
    """All the phrases, with those that hold the query first."""
    bench = request.bench
    every = engine.phrases(bench, None)
    own = _own(request)
    listed = [*own, *(each for each in every if each not in own)]

    def row(i: int) -> Row:
        each = listed[i]
        name = [span(each.phrase, WORD if each in own else PLAIN)]
        item = Item(partial(_worked, each), partial(_lines, bench, each), query=f'"{each.phrase}"')
        share = partial(bar, each.count / every[0].count)
        return Row([name, f"{each.count:,}", f"{each.documents:,}", score(each.score), share], item)

    columns = [
        Column(tr("phrase"), cursor=True, most=26),
        Column(tr("count"), right=True),
        Column(tr("docs"), right=True),
        Column(tr("NPMI"), right=True),
        Column(flex=1, least=3, optional=1),
    ]
    title = ngettext("{count:,} phrase", "{count:,} phrases", len(listed))
    listing = Listing(title, columns, len(listed), row)
    if not listed:
        listing.above.append(why_no_phrases(bench.settings))
    elif not bench.settings.phrases:
        hint = [span(tr("ctrl+p, phrases makes each one word."), DIM)]
        listing.above.append(lambda width: fit(hint, width))
    listing.result = lambda: of_phrases(every)
    listing.command = ["phrases"], []
    return listing


def _worked(phrase: Phrase) -> list[str]:
    found = phrase.found
    steps = [
        f"NPMI({brief(phrase.phrase)}) = ln({found.together}·{found.size} / ({found.first}·{found.last}))"
        f" / −ln({found.together}/{found.size}) = {score(found.score)}"
    ]
    if phrase.joined < phrase.count:
        steps.append(
            tr(
                "Of its {count:,} uses, {joined:,} become one word. The rest overlap a better phrase.",
                count=phrase.count,
                joined=phrase.joined,
            )
        )
    return steps


def _lines(bench: Workbench, phrase: Phrase) -> Pane:
    joined = bench.using(phrases=True)
    found = engine.concordance(joined, phrase.phrase)
    title = ngettext("{phrase} · {count:,} line", "{phrase} · {count:,} lines", len(found), phrase=brief(phrase.phrase))
    listing = concordance_listing(joined, title, found, [phrase.phrase], None)
    listing.above += _worked(phrase)
    return listing


def show_phrases(listing: Listing, request: Request) -> None:
    """Say which phrases hold the query's words, since those uses do not count for the words."""
    if not request.bench.settings.phrases:
        return
    longer = [each for each in _own(request) if each.phrase not in request.words]
    if longer:
        line = [span(tr("counted apart:"), DIM)]
        for each in longer[:20]:
            line += [span(f" {each.phrase}"), span(f" {each.joined:,} ", DIM)]
        listing.above.insert(0, partial(fit, line))


def _own(request: Request) -> dict[Phrase, None]:
    """A form of several words is looked for whole, or its "of" would bring in every phrase with one."""
    forms = [form for found in request.patterns.values() for form, _ in found.forms[:_WORDS]]
    asked = list(dict.fromkeys([*request.own_words, *forms]))[:_WORDS]
    return dict.fromkeys(each for words in asked for each in phrases_with(request.bench, words))
