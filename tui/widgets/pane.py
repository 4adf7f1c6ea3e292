"""What every pane has in common, and the frame around one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from rich.cells import cell_len

from wordkin.corpus.base.messages import tr
from wordkin.engine.figures.charts import Chart
from wordkin.engine.tables.analysis import Analysis
from wordkin.tui.common.formats import Result
from wordkin.tui.widgets.buttons import Press, button
from wordkin.tui.widgets.style import ACCENT, BOLD, DIM, Line, fit, span, spread, width_of, wrap_all


@dataclass(frozen=True, eq=False)
class Item:
    """Whatever is highlighted. `detail` and `evidence` may be slow, and run in the background."""

    detail: Callable[[], list[str]] = list
    evidence: "Callable[[], Pane] | None" = None
    word: str | None = None
    doc: int | None = None  # from 1
    query: str | None = None  # what enter makes the query, if that is not the word
    pins: bool = False  # enter makes it the pin instead
    row: int | None = None  # of the draft, in the list of documents
    remedy: str = ""  # the id of what enter does about a view that cannot answer


@dataclass(frozen=True)
class Area:
    width: int
    height: int
    active: bool  # the arrow keys go here
    highlight: str | None  # the word chosen in the list
    later: Callable[[object, Callable[[], Any]], Any]


class Pane:
    """Made in the background from a request, and from then on owned by the interface's thread."""

    title = ""
    aside = ""  # stands across from the title, as far as there is room
    legend: Sequence[str] = ()  # each of its marks, with what it means
    item: Item | None = None
    asked: Analysis[Any] | None = None  # what it shows, which gives its command, figure and method
    result: Callable[[], Result] | None = None  # for saving and copying
    drawn_as: Chart | None = None  # if its figure does not depend on the cursor

    def draw(self, area: Area) -> list[Line]:
        raise NotImplementedError

    def chart(self) -> Chart | None:
        """What it shows, for print. A pane with a `result` needs none of its own."""
        return self.drawn_as

    def heading(self, width: int) -> Line:
        """The last parts of the aside are the last to give way."""
        parts = self.aside.split(" · ")
        while len(parts) > 1 and cell_len(self.title + " · ".join(parts)) + 2 > width:
            del parts[0]
        return spread([span(self.title, BOLD)], [span(f"  {' · '.join(parts)}".rstrip(), DIM)], width)

    def marks(self) -> Sequence[str]:
        """The part of its legend that is drawn now."""
        return self.legend

    def status(self, width: int) -> str:
        """For the lower edge: where the cursor is, or how large the whole is."""
        return ""

    def key(self, key: str) -> bool:
        """Act on a key, and say whether it meant anything here."""
        return False

    def keys(self) -> list[tuple[str, str]]:
        return []

    def click(self, x: int, y: int) -> None:
        pass

    def scroll(self, rows: int) -> None:
        """For the wheel. The cursor moves along."""
        for _ in range(abs(rows)):
            self.key("down" if rows > 0 else "up")

    def resume(self, old: "Pane", same_query: bool) -> None:
        """Take over the cursor of the pane that this one replaces."""

    def current(self) -> Item | None:
        return self.item


class Paragraphs(Pane):
    """Paragraphs of text, which scroll if there are many."""

    def __init__(self, title: str, paragraphs: Sequence[Line | str]) -> None:
        self.title, self.paragraphs = title, paragraphs
        self.top = self.page = self.last = 0
        self._wrapped: tuple[int, list[Line]] = 0, []

    def draw(self, area: Area) -> list[Line]:
        if self._wrapped[0] != area.width:
            self._wrapped = area.width, wrap_all(self.paragraphs, area.width - 2)
        lines = self._wrapped[1]
        self.page, self.last = area.height, max(0, len(lines) - area.height)
        self.top = min(self.top, self.last)
        shown = [[span(" "), *line] for line in lines[self.top : self.top + area.height]]
        more = button([span(tr("↓ more"), DIM)], Press("pagedown"))
        return shown if self.top == self.last else [*shown[:-1], [span(" "), *more]]

    def key(self, key: str) -> bool:
        half = max(1, self.page // 2)
        whole = max(1, self.page - 1)  # "more" covers the last line
        steps = {
            "up": -half,
            "down": half,
            "pageup": -whole,
            "pagedown": whole,
            "home": -self.last,
            "end": self.last,
        }
        self.scroll(steps.get(key, 0))
        return key in steps

    def scroll(self, rows: int) -> None:
        self.top = max(0, min(self.last, self.top + rows))

    def keys(self) -> list[tuple[str, str]]:
        return [("↑↓", tr("scroll"))]


def frame(
    body: list[Line], upper: Line, lower: Line, size: tuple[int, int], active: bool, corner: Line | None = None
) -> list[Line]:
    """`upper` and `lower` stand in the edges, and `corner` at the end of the lower one."""
    width, height = size
    edge = ACCENT if active else DIM
    inner = width - 2

    def rule(left: str, label: Line, right: str, last: Line | None = None) -> Line:
        last = [span(" "), *last, span(" ")] if last else []
        room = inner - width_of(last)
        label = [span(" "), *fit(label, min(width_of(label), room - 2)), span(" ")] if label else []
        return [span(left, edge), *label, span("─" * (room - width_of(label)), edge), *last, span(right, edge)]

    side = span("│", edge)
    rows = [[side, *fit(line, inner), side] for line in (body + [[]] * height)[: height - 2]]
    return [rule("╭", upper, "╮"), *rows, rule("╰", lower, "╯", corner)]


def follow(top: int, cursor: int, page: int, count: int) -> int:
    """The first row in view. At an edge it jumps half a page, since each scroll repaints the whole pane."""
    if not top <= cursor < top + page:
        top = cursor - page // 2
    return max(0, min(top, count - page))


def rows_in_view(kept: set[int], first: int, room: int, count: int) -> list[int]:
    """The kept rows, and as many from `first` on as there is room for. At the end, earlier ones fill the gap."""
    others = (
        row for row in chain(range(min(first, count), count), reversed(range(min(first, count)))) if row not in kept
    )
    return sorted([*kept, *islice(others, room - len(kept))])


def columns_in_view(
    kept: dict[int, int], first: int, cursor: int, room: int, count: int, width: Callable[[int], int], least: int
) -> tuple[int, dict[int, int]]:
    """The first column, moved if the cursor needs it, and the widths. The last may be cut, if over `least` is left."""

    def widths_from(first: int) -> dict[int, int]:
        widths = kept.copy()
        for column in range(first, count):
            spare = room - sum(widths.values())
            if column not in kept and widths and width(column) > spare:
                if spare > least and column != cursor:  # room for the numbers and most of the name
                    widths[column] = spare
                break
            widths[column] = width(column)
        return dict(sorted(widths.items()))

    first = min(first, count - 1)
    if cursor not in widths_from(first):
        first = max(0, cursor - len(widths_from(first)) // 2)
        while cursor not in widths_from(first):
            first += 1
    return first, widths_from(first)
