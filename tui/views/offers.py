"""The Chinese words that are offered for pinyin in the query line, or in an example for their English."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import tr
from wordkin.engine import Workbench
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.pinyin import by_pinyin, has_chinese
from wordkin.engine.pipeline.query import query_words
from wordkin.engine.pipeline.vocabulary import completions
from wordkin.tui.views.request import Request
from wordkin.tui.views.word_lists import word_choices
from wordkin.tui.widgets.listing import Listing, Row

_LETTERS = "[a-zA-ZüÜ][a-zA-ZüÜ'’]*"
_MOST_RUNS = 8  # that are looked up, so that a pasted paragraph takes no longer


def may_be_pinyin(request: Request) -> bool:
    return bool(re.search(_LETTERS, request.text)) and has_chinese(request.base.source)


def offer(request: Request) -> Listing | None:
    """Words for the first pinyin in the query, or else in its pin."""
    bench = request.bench
    for text, pins in ((request.query, False), ("".join(request.pin_texts[-1:]), True)):
        for letters in _unknown_letters(bench, text):
            if words := _in_either(request, letters[0]):
                longer = completions(bench, bench.corpus.reading.normalise(letters[0]), 20)
                return _choices(request, list(dict.fromkeys([*words, *longer])), letters, pins)
    return None


def _in_either(request: Request, letters: str) -> list[str]:
    typed = letters.lower()
    english = {word: each for word, each in request.base.source.english.items() if word in request.bench.corpus.ids}
    meant = [word for word, each in english.items() if typed in (each, f"{each}s")]
    begun = [word for word, each in english.items() if each.startswith(typed)]
    return [*meant, *by_pinyin(request.bench, letters), *begun]


def _unknown_letters(bench: Workbench, text: str) -> Iterator[re.Match[str]]:
    """Runs of Latin letters that are no word of the corpus: all together first, as in gu tou, and then each."""
    runs = list(islice(re.finditer(_LETTERS, text), _MOST_RUNS))
    if not runs or not has_chinese(bench.corpus) or is_pattern(bench.lexicon, text):
        return
    try:
        words = query_words(bench, text)
    except InputError:
        return
    known = [word for word in words if word in bench.lexicon.ids or word in bench.source.ids]
    if len(known) == len(words):
        return
    taken = {run for word in known for run in re.findall(_LETTERS, word)}
    for together in re.finditer(f"{_LETTERS}( +{_LETTERS})*", text):
        each = [run for run in runs if together.start() <= run.start() < together.end()]
        unknown = [run for run in each if bench.corpus.reading.normalise(run[0]) not in taken]
        if len(unknown) == len(each) > 1:
            yield together
        yield from unknown


def _choices(request: Request, words: list[str], letters: re.Match[str], pins: bool) -> Listing:
    listing = word_choices(request, tr("words for {letters}", letters=brief(letters[0])), words)
    plain = listing.row
    before = letters.string[: letters.start()]
    after = letters.string[letters.end() :]

    def row(i: int) -> Row:
        each = plain(i)
        item = replace(each.item, query=before + words[i] + after, pins=pins)
        if pins:
            share = each.item.detail()[0]
            item = replace(item, detail=lambda: [share, tr("Choose a word with ↑ ↓, and enter pins it.")])
        return replace(each, item=item)

    return Listing(listing.title, listing.columns, len(words), row)
