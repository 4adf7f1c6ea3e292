"""An analysis is declared once. Its command, list, dials, evidence, notes, figure and data frame derive from that."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import tr, worded
from wordkin.corpus.model.filtering import condition_notes
from wordkin.engine.pipeline.vocabulary import idle_stop_patterns
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.arguments import arguments_of
from wordkin.engine.tables.matches import query_notes
from wordkin.engine.tables.method import paragraph
from wordkin.engine.tables.parts import InText, Lines, Note, Plot, Sentences, Shares, Shown
from wordkin.engine.tables.used import settings_used

T = TypeVar("T")


@stage()
def _about_conditions(bench: Workbench) -> list[str]:
    return condition_notes(bench.source, bench.settings.conditions)


@dataclass(frozen=True, eq=False)
class Analysis(Generic[T]):
    """One question put to one workbench. A subclass adds its arguments as fields, from `tables.arguments`."""

    bench: Workbench

    name: ClassVar[str]  # of its command; nothing if it is only the evidence of another
    help: ClassVar[str] = ""
    examples: ClassVar[tuple[str, ...]] = ()
    columns: ClassVar[tuple[str, ...]]  # programs read them, so they only ever grow at the end
    spare: ClassVar[tuple[str, ...]] = ()  # columns that a narrow table leaves out
    top: ClassVar[int | None] = 10  # rows that its command prints; None for all
    chosen_by: ClassVar[tuple[str, ...]] = ()  # the arguments that choose it in place of another of the same name
    returns: ClassVar[object] = None  # what its public function gives, or gives a list of
    plot: ClassVar[Plot | None] = None  # without one, its figure is a table

    def __post_init__(self) -> None:
        for name, argument in arguments_of(type(self)).items():
            if argument.usual and getattr(self, name) is None:
                object.__setattr__(self, name, argument.usual(self.bench))
            if argument.kind in ("typed", "group") and isinstance(getattr(self, name), int):
                object.__setattr__(self, name, str(getattr(self, name)))
            argument.option.check(getattr(self, name))

    # What a subclass says

    def compute(self) -> Sequence[T]:
        """All entries, best first. A long result makes each one when it is read."""
        raise NotImplementedError

    def title(self) -> str:
        raise NotImplementedError

    def reads(self) -> Iterable[object]:
        """The stages and settings that the result depends on."""
        return ()

    def procedure(self) -> str:
        """Its own sentences of a method section. Those about the settings follow from `reads`."""
        raise NotImplementedError

    def caption(self) -> str:
        return ""

    def caveats(self) -> Iterable[Note]:
        return ()

    def why_empty(self) -> Note | None:
        return None

    def plotted(self) -> Plot | None:
        """`plot`, with what the arguments change in it."""
        return self.plot

    def shown(self) -> list[Shown]:
        """Its columns on screen, unless it has a view of its own."""
        raise NotImplementedError

    def legend(self) -> list[str]:
        """What the marks and short heads of those columns mean."""
        return [tr("= a tie")] if "tied" in self.columns and "rank" in self.columns else []

    def steps(self, each: T) -> list[str]:
        """The arithmetic of an entry."""
        return []

    def evidence(self, each: T) -> "Lines | Sentences | Shares | InText | Analysis[Any]":
        raise NotImplementedError

    def each_query(self, text: str) -> list[str]:
        """Several, if it takes a list of them."""
        return [text]

    def is_doubtful(self, each: T) -> bool:
        return False

    def place_of(self, word: str) -> int | None:
        """Where a word's entry is, in a list of words."""
        return None

    def why_missing(self, word: str) -> str:
        """Why a word has no entry. Only a list that says so can have a word pinned."""
        return ""

    @classmethod
    def rows_of(cls, result: Any) -> Iterator[Sequence[Any]]:
        """The rows of what its public function returns."""
        return ([getattr(each, name) for name in cls.columns] for each in result)

    def result(self, top: int | None) -> Any:
        """What its public function returns."""
        return self.entries[:top]

    # What follows from that

    @cached_property
    def entries(self) -> Sequence[T]:
        return self.compute()

    def rows(self, top: int | None = None) -> Iterator[Sequence[Any]]:
        """The values of `columns` for each entry."""
        return self.rows_of(self.result(top))

    def notes(self) -> list[Note]:
        """What a reader of the rows should know."""
        empty = None if len(self.entries) else self.why_empty()
        dropped = _about_conditions(self.bench) if self.bench.settings.where else []
        return [
            *(Note(worded(each)) for each in dropped),
            *(
                Note(tr("The stop entry {entry} matches no word", entry=each))
                for each in idle_stop_patterns(self.bench)
            ),
            *self.query_notes(),
            *self.caveats(),
            *([empty] if empty else []),
        ]

    def query_notes(self) -> list[Note]:
        queries = ((getattr(self, name), each.reads) for name, each in arguments_of(type(self)).items())
        asked = ((each, reads) for query, reads in queries if query and reads for each in self.each_query(query))
        return [note for query, reads in asked for note in query_notes(self.bench, query, reads)]

    def settings_used(self) -> set[str]:
        return settings_used(self.counted(), self.reads())

    def idle_settings(self) -> list[str]:
        """Those that were chosen for the workbench, and that this result does not depend on."""
        chosen = (name for name, value in self.bench.chosen.items() if name != "group" or value)
        return sorted(set(chosen) - self.settings_used())

    def counted(self) -> Workbench:
        """The workbench on all the documents that it counts, and under the settings that it counts with."""
        return self.bench

    def method(self) -> str:
        """A paragraph for a paper: the corpus, the version, and the settings and formulas that this result used."""
        return paragraph(self.counted(), self.settings_used(), self.procedure())

    def command(self) -> tuple[list[str], list[str]]:
        """What stands before and after the source in the command that gives it."""
        before, after = [self.name], []
        for name, argument in arguments_of(type(self)).items():
            value = getattr(self, name)
            if argument.is_positional:
                before.append(f" {value}" if value.startswith("-") else value)  # or it would be read as a flag
            elif value is True:
                after.append(argument.option.flag)
            elif value:
                flag = argument.option.flag
                after += [f"{flag}={value}"] if str(value).startswith("-") else [flag, str(value)]
        return before, after
