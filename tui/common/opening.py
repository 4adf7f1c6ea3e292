"""What the user asked to open. The workbench and the commands start from the same value."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wordkin.corpus import Corpus, example, load
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.options import options_of
from wordkin.corpus.examples import EXAMPLES
from wordkin.corpus.files.wordlists import read_stop_words
from wordkin.corpus.model.settings import SIDE_FILES, Reading
from wordkin.engine import Workbench
from wordkin.engine.layers.stopping import brought_back
from wordkin.engine.pipeline.settings import Settings
from wordkin.tui.common import shell


@dataclass(frozen=True)
class Opening:
    sources: tuple[str, ...] = ()
    example: str = "pets"
    reading: Mapping[str, Any] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    stop_lists: tuple[str, ...] = ()
    unstopped: tuple[str, ...] = ()  # words that are brought back from the lists and from an index
    no_stop_words: bool = False  # of those that an index stores

    def corpus(self) -> Corpus:
        return load(*self.sources, **self.reading) if self.sources else example(self.example, **self.reading)

    @property
    def side_files(self) -> list[Path]:
        return [Path(name) for name in (*self.stop_lists, *(self.reading.get(each, "") for each in SIDE_FILES)) if name]

    def listed_stop_words(self) -> dict[str, frozenset[str]]:
        return {name: read_stop_words(name, self.reading.get("encoding", "")) for name in self.stop_lists}

    def all_settings(self, lists: Mapping[str, frozenset[str]] | None = None) -> dict[str, Any]:
        lists = self.listed_stop_words() if lists is None else lists
        stopped = frozenset(self.settings.get("stop_words", ())).union(*lists.values())
        return {**self.settings, "stop_words": stopped} if stopped or lists else dict(self.settings)

    def workbench(self, lists: Mapping[str, frozenset[str]] | None = None) -> Workbench:
        settings = self.all_settings(lists)
        return self.with_words_back(Workbench(self.corpus(), **settings), settings)

    def with_words_back(self, bench: Workbench, settings: Mapping[str, Any]) -> Workbench:
        if self.no_stop_words:
            bench = bench.using(stop_words=settings.get("stop_words", ()))
        back = set(map(bench.source.reading.normalise, self.unstopped))
        return bench.using(stop_words=brought_back(bench.layered, bench.settings.stop_words, back)) if back else bench

    def command_line(self, before: list[str], after: list[str]) -> str:
        """The command that opens the same thing."""
        words = ["wordkin", *before, *(self.sources or ("--example", self.example)), *after]
        for declared, values in ((options_of(Reading), self.reading), (options_of(Settings), self.settings)):
            for name, option in declared.items():
                value = values.get(name)
                if isinstance(value, bool):
                    words.append(option.flag if value else option.flag.replace("--", "--no-"))
                elif isinstance(value, list | tuple):
                    words += [word for each in value or [""] for word in flag_with(option.flag, each)]
                elif value is not None:
                    words += flag_with(option.flag, str(value))
        words += [word for name in self.stop_lists for word in flag_with("--stop-words", name)]
        words += [word for each in sorted(self.settings.get("stop_words", ())) for word in flag_with("--stop", each)]
        words += ["--no-stop-words"] if self.no_stop_words else []
        words += [word for each in self.unstopped for word in flag_with("--no-stop", each)]
        return shell.join(words)


def flag_with(flag: str, value: str) -> list[str]:
    return [f"{flag}={value}"] if value.startswith("-") else [flag, value]


def check_not_examples(sources: Iterable[str]) -> None:
    for source in sources:
        if source.lower() in EXAMPLES and not os.path.lexists(source):
            raise InputError(
                tr("{path}: no such file or folder. Did you mean: --example {name}?", path=source, name=source.lower())
            )
