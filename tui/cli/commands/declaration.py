"""How a command is declared, and the arguments that several have."""

from argparse import Namespace
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordkin.corpus.base.messages import N_
from wordkin.tui.common.formats import Result


@dataclass(frozen=True)
class Flag:
    names: tuple[str, ...]
    help: str
    options: Mapping[str, Any]  # for argparse

    @property
    def is_positional(self) -> bool:
        return not self.names[0].startswith("-")


@dataclass(frozen=True)
class Command:
    run: Callable[[Namespace], Result | str]  # rows, or a paragraph
    help: str
    arguments: tuple[Flag, ...]
    examples: tuple[str, ...]
    top: int | None = None  # rows unless --top is given; None for all
    logs_progress: bool = False  # also where standard error is not a terminal


def argument(*names: str, help: str, **options: Any) -> Flag:
    return Flag(names, help, options)


OUTPUT = argument("-o", "--output", required=True, type=Path, metavar="PATH", help=N_("The file to write"))
FORCE = argument("--force", action="store_true", help=N_("Replace the file if it exists"))
