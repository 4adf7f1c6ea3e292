"""A whole document to read, which goes from hit to hit."""

from bisect import bisect_left
from functools import lru_cache
from itertools import chain, islice

from rich.style import Style

from wordkin.corpus.base.messages import tr
from wordkin.engine.analyses.text.document import MarkedDocument
from wordkin.tui.widgets.pane import Area, Item, Pane
from wordkin.tui.widgets.style import CURSOR, PLAIN, WORD, Line, span, wrap

_HERE = WORD + CURSOR
_LEAD = 4  # lines above the chosen hit


class Reader(Pane):
    """A place in it is a paragraph and a line of that, so only what is in view is ever wrapped."""

    def __init__(self, title: str, text: MarkedDocument, position: int | None, item: Item) -> None:
        self.title, self.text, self.item = title, text, item
        self.hit = min(bisect_left(text.hits, position or 0), len(text.hits) - 1)
        self._top = 0, 0
        self._seeking = self.hit >= 0
        self._width, self._page = 76, 10
        self._lines = lru_cache(256)(self._wrapped)

    def _wrapped(self, paragraph: int, width: int, chosen: int) -> list[Line]:
        def style(hit: int | None) -> Style:
            return PLAIN if hit is None else _HERE if hit == chosen else WORD

        return wrap([span(text, style(hit)) for text, hit in self.text.paragraph(paragraph)], width)

    def _of(self, paragraph: int) -> list[Line]:
        return self._lines(paragraph, self._width, self.hit)

    def scroll(self, rows: int) -> None:
        paragraph, line = self._top
        line += rows
        while line < 0 and paragraph > 0:
            paragraph -= 1
            line += len(self._of(paragraph))
        while line >= len(self._of(paragraph)) and paragraph < len(self.text) - 1:
            line -= len(self._of(paragraph))
            paragraph += 1
        self._top = paragraph, max(0, min(line, len(self._of(paragraph)) - 1))

    def _seek(self) -> None:
        paragraph = self.text.paragraph_of(self.text.hits[self.hit])
        marked = (i for i, line in enumerate(self._of(paragraph)) if any(part.style == _HERE for part in line))
        self._top = paragraph, next(marked, 0)
        self.scroll(-min(_LEAD, self._page // 2))
        self._seeking = False

    def draw(self, area: Area) -> list[Line]:
        self._width, self._page = max(2, area.width - 2), area.height
        if self._seeking:
            self._seek()
        first, skipped = self._top
        lines = chain.from_iterable(map(self._of, range(first, len(self.text))))
        return [[span(" "), *line] for line in islice(lines, skipped, skipped + area.height)]

    def key(self, key: str) -> bool:
        hops = {"enter": 1, "right": 1, "left": -1}
        steps = {"up": -1, "down": 1, "pageup": 1 - self._page, "pagedown": self._page - 1}
        if key in hops and self.text.hits:
            self.hit = (self.hit + hops[key]) % len(self.text.hits)
            self._seeking = True
        elif key in ("home", "end"):
            self._top = (0, 0) if key == "home" else (len(self.text) - 1, len(self._of(len(self.text) - 1)))
            self.scroll(0 if key == "home" else -self._page)
        else:
            self.scroll(steps.get(key, 0))
        return key in (*hops, *steps, "home", "end")

    def keys(self) -> list[tuple[str, str]]:
        return [*([("←→", tr("previous, next hit"))] if len(self.text.hits) > 1 else []), ("↑↓", tr("scroll"))]

    def status(self, width: int) -> str:
        share = f"{self._top[0] / len(self.text):.0%}"
        hit = tr("hit {hit:,} of {hits:,}", hit=self.hit + 1, hits=len(self.text.hits))
        return f"{hit} · {share}" if self.text.hits else share
