"""The original text around tokens: lines, sentences and whole documents."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.text.rejoin import gap_between
from wordkin.engine.numeric.ranking import Lazy
from wordkin.engine.pipeline.occurrences import Meetings, window_offsets
from wordkin.engine.pipeline.places import places
from wordkin.engine.pipeline.workbench import Workbench

_MARGIN = 12  # tokens shown to each side


_FURTHEST = 200  # tokens that an excerpt stretches to reach a context


_WHITESPACE = re.compile(r"\s+")


@dataclass(frozen=True)
class ConcordanceLine:
    source: str
    left: str
    word: str
    right: str
    doc: int  # from 1
    position: int  # of the hit among all tokens
    group: str = ""
    length: int = 1  # in tokens


@dataclass(frozen=True)
class Sentence:
    """Text in parts, each with its role: word, context, window, or nothing."""

    source: str
    doc: int
    parts: list[tuple[str, str]]
    offset: int
    weight: float


def line_at(corpus: Corpus, position: int, length: int = 1, margin: int = _MARGIN) -> ConcordanceLine:
    excerpt = _Excerpt(corpus, position, -margin, length - 1 + margin)
    start, stop = excerpt.spans[0][0], excerpt.spans[length - 1][1]
    left = excerpt.between(0, start)
    word = excerpt.between(start, stop)
    right = excerpt.between(stop, None)
    return ConcordanceLine(
        source=excerpt.source,
        left=left.lstrip(),
        word=word,
        right=right.rstrip(),
        doc=excerpt.document + 1,
        position=position,
        group=corpus.group(excerpt.document),
        length=length,
    )


def lines_in(bench: Workbench, document: int, word: str) -> Sequence[ConcordanceLine]:
    corpus, found = bench.corpus, places(bench, word)
    inside = found.within(corpus, document)
    hits, lengths = found.starts[inside], found.lengths[inside]
    return Lazy(len(hits), lambda i: line_at(corpus, int(hits[i]), int(lengths[i])))


def sentences(bench: Workbench, met: Meetings) -> Sequence[Sentence]:
    window = [0, *window_offsets(bench.settings.window, bench.settings.side)]

    def make(i: int) -> Sentence:
        last = 0 if met.lengths is None else int(met.lengths[i]) - 1
        distance = int(met.offsets[i])
        offset = distance + last if distance > 0 else distance
        reach = [last, *(each + last if each > 0 else each for each in window)]
        before = min(*reach, max(offset, -_FURTHEST)) - _MARGIN
        after = max(*reach, min(offset, _FURTHEST)) + _MARGIN
        excerpt = _Excerpt(bench.corpus, int(met.positions[i]), before, after)
        inside = [excerpt.spans[each] for each in reach if each in excerpt.spans]
        roles = {"word": (excerpt.spans[0][0], excerpt.spans[last][1]), "context": excerpt.spans.get(offset, (0, 0))}
        roles["window"] = min(inside)[0], max(inside)[1]
        edges = sorted({0, len(excerpt.text), *(edge for span in roles.values() for edge in span)})
        parts = [
            (excerpt.between(a, b), next((role for role, span in roles.items() if span[0] <= a < span[1]), ""))
            for a, b in pairwise(edges)
        ]
        return Sentence(
            source=excerpt.source, doc=excerpt.document + 1, parts=parts, offset=distance, weight=float(met.weights[i])
        )

    return Lazy(len(met.positions), make)


class _Excerpt:
    """The original text around a token, with the span of each token by its offset from that one."""

    def __init__(self, corpus: Corpus, position: int, before: int, after: int) -> None:
        self.document = int(corpus.document_at(position))
        self.source = corpus.source(self.document, corpus.passage_at(position))
        start, stop = corpus.offsets[self.document : self.document + 2].tolist()
        low, high = max(start, position + before), min(stop - 1, position + after)
        file = corpus.file(self.document)
        runs_on = file.unit == "paragraph" and file.tokenizer == "chinese"  # a line end is then no space
        text = ""
        surface = corpus.surface  # a phrase is several of its tokens, and may run over the end of a line
        edges = corpus.on_surface(np.arange(low, high + 2)).tolist()
        written = {}
        for passage in range(surface.passage_at(edges[0]), surface.passage_at(edges[-1] - 1) + 1):
            if text and corpus.separator(passage):
                text += gap_between(text[-1], corpus.passage(passage)[:1]) if runs_on else "\n"
            for token, (a, b) in enumerate(surface.spans(passage), int(surface.arrays["passage_tokens"][passage])):
                written[token] = a + len(text), b + len(text)
            text += corpus.passage(passage)
        spans = {at: (written[a][0], written[b - 1][1]) for at, (a, b) in enumerate(pairwise(edges), low - position)}
        cut = spans[low - position][0] if low > start else 0
        self.text = text[cut : spans[high - position][1] if high < stop - 1 else None]
        self.spans = {offset: (a - cut, b - cut) for offset, (a, b) in spans.items()}

    def between(self, start: int, stop: int | None) -> str:
        return _WHITESPACE.sub(" ", self.text[start:stop])
