"""How a command is declared, and the arguments that several have."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordkin.corpus.base.messages import N_
from wordkin.engine.pipeline.spaces import SPACES
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.tui.common.formats import Result

Run = Callable[[Namespace], Result]
Reads = Callable[[Namespace, Workbench], Iterable[object]]


@dataclass(frozen=True)
class Argument:
    names: tuple[str, ...]
    help: str
    options: Mapping[str, Any]  # for argparse

    @property
    def is_positional(self) -> bool:
        return not self.names[0].startswith("-")


@dataclass(frozen=True)
class Command:
    run: Run
    help: str
    arguments: tuple[Argument, ...]
    examples: tuple[str, ...]
    top: int | None  # rows unless --top is given; None for all
    logs_progress: bool  # also where standard error is not a terminal
    reads: Reads | None  # the stages and settings that its result depends on; None for all


DECLARED: dict[str, Command] = {}


def command(
    help: str,
    *arguments: Argument,
    examples: tuple[str, ...],
    top: int | None = 10,
    logs_progress: bool = False,
    reads: Reads | None = None,
) -> Callable[[Run], Run]:
    def declare(run: Run) -> Run:
        DECLARED[run.__name__] = Command(
            run=run,
            help=help,
            arguments=arguments,
            examples=examples,
            top=top,
            logs_progress=logs_progress,
            reads=reads,
        )
        return run

    return declare


def argument(*names: str, help: str, **options: Any) -> Argument:
    return Argument(names, help, options)


def choice(flag: str, choices: Iterable[str], default: str, help: str) -> Argument:
    return argument(flag, choices=list(choices), default=default, type=str.lower, help=help)


SPACE = choice("--space", SPACES, "context", N_("Where words are compared"))
OUTPUT = argument("-o", "--output", required=True, type=Path, metavar="PATH", help=N_("The file to write"))
FORCE = argument("--force", action="store_true", help=N_("Replace the file if it exists"))
GROUP = argument("of", metavar="GROUP", help=N_("A value of --group-column, a subfolder or a file"))
AGAINST = argument(
    "--against", default="", metavar="GROUP", help=N_("Compare with this group, and not with all the rest")
)
