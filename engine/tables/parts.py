"""What an analysis says about itself, as plain data that each face draws in its own way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from wordkin.engine.pipeline.workbench import Workbench


@dataclass(frozen=True)
class Note:
    text: str
    setting: str = ""  # the one that would help. A command adds its flag, and the workbench the way to it
    is_list: bool = False  # it goes on with less and less to say, so a screen may cut it

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Shown:
    """A column on screen. `value` is an attribute of the entry, or a function of it."""

    value: str | Callable[[Any], Any]
    label: str
    kind: Literal["rank", "name", "document", "count", "score", "figure", "text", "bar"]
    optional: int = 0  # the higher, the sooner it goes on a narrow screen

    def of(self, entry: object) -> Any:
        return getattr(entry, self.value) if isinstance(self.value, str) else self.value(entry)


@dataclass(frozen=True)
class Plot:
    """A bar for each row, from its columns of these names. The other texts are messages marked with N_."""

    labels: tuple[str, ...]  # the first that is not empty
    values: str
    measure: str
    along: str = ""  # what the labels are, if their order is that of a trend and not a ranking
    against: str = ""  # the column of a second bar
    sides: tuple[str, str] | None = None  # the names of the two bars, as they are shown
    series: str = ""  # the column that names each row's series; several are drawn as lines
    as_points: bool = False  # in place of bars, with `values` across, `against` up, and `sides` naming the axes


@dataclass(frozen=True)
class Lines:
    """Evidence: some arithmetic, above each line that holds a query."""

    bench: Workbench
    query: str
    steps: Sequence[str]


@dataclass(frozen=True)
class Sentences:
    """Evidence: each time that a context falls in the window of a query."""

    bench: Workbench
    query: str
    context: str


@dataclass(frozen=True)
class Shares:
    """Evidence: the words that make up a document's score."""

    bench: Workbench
    lead: str
    doc: int  # from 1
    shares: Mapping[str, float]
    scoring: str
    more: Sequence[str] = ()  # lines under the lead
    text: str = ""  # of the passage, if the score is not that of the whole document
    step: Callable[[str], str] | None = None  # from a word's weight to its share, if they differ


@dataclass(frozen=True)
class InText:
    """Evidence: a whole document, opened at a token."""

    bench: Workbench
    doc: int  # from 1
    position: int | None
