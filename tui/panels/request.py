"""What the screen should show, as one immutable value, and how a tab declares its panes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from wordkin.corpus.edits import Draft
from wordkin.engine import Workbench
from wordkin.engine.analyses.neighbours import nearest_or_none
from wordkin.engine.numeric.ranking import Ranking
from wordkin.engine.pipeline.query import Query
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.tui.widgets.pane import Pane

INSTANT = 100_000  # tokens up to which nothing is worth filling in later


@dataclass(frozen=True, eq=False)
class Request:
    base: Workbench  # the settings, on the unedited corpus
    draft: Draft
    query: str
    tab: str
    choices: Mapping[str, Any] = field(default_factory=dict)  # of views and their dials, by name
    before: Workbench | None = None  # what was on screen before a setting changed
    typed: bool = False  # the query may be the start of a longer word
    wanted: list[tuple[Workbench, str, Query]] = field(default_factory=list, init=False)

    @cached_property
    def bench(self) -> Workbench:
        """Applying edits takes a moment on a large corpus, so this is first read in the background."""
        if not self.draft.edited:
            return self.base
        return self.base.using(self.draft.corpus, **asdict(self.base.settings))

    @property
    def work(self) -> object:
        """Requests that agree in this need the same slow stages."""
        return self.draft, self.base.settings, self.tab

    @cached_property
    def words(self) -> list[str]:
        """The query's words that are in the corpus."""
        corpus = self.bench.corpus
        return [word for word in corpus.cut(self.query) if word in corpus.ids] if self.query.strip() else []

    @property
    def row(self) -> int | None:
        """Of the query's first word, in every matrix."""
        rows = [int(vocabulary(self.bench).rows[self.bench.corpus.ids[word]]) for word in self.words]
        return next((row for row in rows if row >= 0), None)

    def eventually(self, bench: Workbench, space: str, query: Query) -> Ranking | None:
        """A ranking that the view can do without. If it is not at hand, it is computed when idle."""
        if len(bench.whole.tokens) <= INSTANT or nearest_or_none.ready(bench, space, query):
            return nearest_or_none(bench, space, query)
        self.wanted.append((bench, space, query))
        return None


@dataclass(frozen=True)
class Dial:
    """A key that steps a setting, or a choice of the view, through its values."""

    key: str
    label: str
    name: str
    values: Sequence[Any] | Callable[[Request], Sequence[Any]] = ()  # by default, the setting's choices
    step: int = 1


@dataclass(frozen=True)
class Panel:
    name: str
    compute: Callable[[Request], Pane]
    dials: tuple[Dial, ...] = ()


@dataclass(frozen=True)
class Tab:
    name: str
    title: str
    key: str
    mains: tuple[Panel, ...]
    lists: tuple[Panel, ...]
    list_width: tuple[int, float]  # the cells that the list needs, and its share of a wide terminal
    help: tuple[str, ...]

    def panel(self, side: str, choices: Mapping[str, Any], step: int = 0) -> Panel:
        """The panel chosen for the "main" or "list" side, or the one `step` after it."""
        panels = self.mains if side == "main" else self.lists
        names = [panel.name for panel in panels]
        return panels[(names.index(choices.get(f"{self.name}.{side}", names[0])) + step) % len(names)]
