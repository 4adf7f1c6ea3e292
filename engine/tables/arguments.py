"""What an analysis is asked with. From one declaration come a flag, its help, a dial and the check of a value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Literal

from wordkin.corpus.base.messages import N_
from wordkin.corpus.base.options import Option
from wordkin.engine.pipeline.spaces import SPACES
from wordkin.engine.pipeline.workbench import Workbench

_REQUIRED = object()
Reads = Literal["terms", "phrase"]  # what words side by side are


@dataclass(frozen=True)
class Argument:
    kind: Literal["typed", "group", "choice", "number", "switch"]
    help: str
    default: Any = _REQUIRED  # without one it is given by position, and with one by a flag
    metavar: str = "N"
    label: str = ""  # of its dial
    dial: str = ""  # its name in --view, if that is not its own
    choices: Mapping[str, str] = field(default_factory=dict)  # with their labels
    limits: tuple[float, float] | None = None
    reads: Reads | None = None  # if it is a query, whose matches are then noted
    usual: Callable[[Workbench], Any] | None = None  # the default, where that depends on the settings
    name: str = ""

    @property
    def is_positional(self) -> bool:
        return self.default is _REQUIRED

    @property
    def option(self) -> Option:
        default = "" if self.default in (_REQUIRED, None) else self.default
        return Option(self.name, default, self.help, tuple(self.choices), self.limits, self.metavar)


def _declared(argument: Argument) -> Any:
    metadata = {"argument": argument}
    return field(metadata=metadata) if argument.is_positional else field(default=argument.default, metadata=metadata)


def typed(metavar: str, help: str, reads: Reads | None = None, default: Any = _REQUIRED) -> Any:
    return _declared(Argument("typed", help, default, metavar, reads=reads))


def pattern(metavar: str = "WORD") -> Any:
    help = N_("A word, a phrase, or a pattern such as 'whale*', 'love|loved' or 'the * whale'")
    return typed(metavar, help, "phrase")


def group() -> Any:
    return _declared(Argument("group", N_("A value of --group-column, a subfolder or a file"), metavar="GROUP"))


def opponent(help: str = N_("Compare with this group, and not with all the rest")) -> Any:
    return _declared(Argument("group", help, "", "GROUP"))


def choice(
    default: str | Callable[[Workbench], str], label: str, help: str, choices: Mapping[str, str], dial: str = ""
) -> Any:
    argument = Argument("choice", help, default, label=label, dial=dial, choices=choices)
    return _declared(replace(argument, default=None, usual=default) if callable(default) else argument)


def in_space() -> Any:
    return choice("context", N_("space"), N_("Where words are compared"), {name: name for name in SPACES})


def in_range(default: float, label: str, help: str, limits: tuple[float, float]) -> Any:
    """A whole number, if the default is one."""
    return _declared(Argument("number", help, default, label=label, limits=limits))


def switch(help: str) -> Any:
    return _declared(Argument("switch", help, False))


def arguments_of(kind: Any) -> dict[str, Argument]:
    return _arguments(kind)


@cache
def _arguments(kind: Any) -> dict[str, Argument]:
    declared = (each for each in fields(kind) if "argument" in each.metadata)
    return {each.name: replace(each.metadata["argument"], name=each.name) for each in declared}
