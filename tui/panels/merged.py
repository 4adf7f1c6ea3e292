"""The list of phrases, and the lines that say what a layer merged."""

from collections.abc import Iterator
from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.engine import Workbench
from wordkin.engine.analyses.merged import Phrase, forms, phrases_with
from wordkin.tui.common.columns import of_phrases, why_no_phrases
from wordkin.tui.panels.documents import concordance_listing
from wordkin.tui.panels.request import Request
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import DIM, PLAIN, WORD, Line, bar, fit, score, span

_WORDS = 2  # of a query, whose forms are shown


def phrases(request: Request) -> Pane:
    """All the phrases, with those that hold the query first."""
    bench = request.bench
    every = engine.phrases(bench, None)
    own = dict.fromkeys(each for word in request.words[:_WORDS] for each in phrases_with(bench, word))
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


def merged_lines(request: Request) -> Iterator[Line]:
    """What counts as the query's words under the layers, and what does not."""
    bench = request.bench
    for word in request.words[:_WORDS]:
        if bench.settings.lemmas and [form for form, _ in forms(bench, word)] != [word]:
            yield _counted(tr("forms of {word}:", word=brief(word)), forms(bench, word))
        if bench.settings.phrases:
            longer = [(each.phrase, each.joined) for each in phrases_with(bench, word) if each.phrase != word]
            if longer:
                yield _counted(tr("counted apart:"), longer)


def _counted(label: str, counts: list[tuple[str, int]]) -> Line:
    parts = ([span(f" {word}"), span(f" {count:,}", DIM)] for word, count in counts[:20])
    return [span(label, DIM), *(each for part in parts for each in part)]
