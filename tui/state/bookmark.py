"""A view written down, so that it can be opened again: as a command, or as plain data for a file."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.files.wordlists import list_named
from wordkin.corpus.model.settings import SIDE_FILES, Reading
from wordkin.engine.pipeline.settings import Settings
from wordkin.tui.common.opening import Opening, flag_with
from wordkin.tui.state.choices import parse_choices
from wordkin.tui.state.old_views import migrated
from wordkin.tui.state.opened import State, open_state
from wordkin.tui.tabs import TABS


@dataclass(frozen=True)
class Bookmark:
    opening: Opening
    tab: str
    query: str | None = None  # None leaves it to the corpus
    views: tuple[str, ...] = ()  # as --view takes them

    @classmethod
    def of(cls, state: State) -> "Bookmark":
        request = state.request
        chosen = dict(request.base.chosen)
        corpus = request.base.source
        stopped = request.base.settings.stop_words
        listed = {name: set(map(corpus.reading.normalise, words)) for name, words in state.stop_lists.items()}
        lists = tuple(name for name, words in listed.items() if words <= stopped)
        stored = frozenset(corpus.presets.get("stop_words", ()))
        # A switch that was turned on and off again needs a flag only if the index has it on.
        chosen = {name: value for name, value in chosen.items() if not _is_off(value) or corpus.presets.get(name)}
        chosen["stop_words"] = stopped.difference(stored, *(listed[name] for name in lists))
        none_stored = bool(stored) and stored.isdisjoint(stopped)
        unstopped = () if none_stored else tuple(sorted(stored - stopped))
        return cls(
            opening=replace(
                state.opening, settings=chosen, stop_lists=lists, unstopped=unstopped, no_stop_words=none_stored
            ),
            tab=request.tab,
            query=request.text,
            views=tuple(f"{name}={value}" for name, value in request.choices.items() if value),
        )

    @property
    def command(self) -> str:
        query = [] if self.query is None else flag_with("--query", self.query)
        views = [word for view in self.views for word in ("--view", view)]
        return self.opening.command_line([], ["--tab", self.tab, *query, *views])

    @property
    def study(self) -> str:
        """The same for bookmarks that read and count the same text in the same way."""
        return self.opening.command_line([], [])

    @property
    def name(self) -> str:
        return ", ".join(os.path.basename(each) or each for each in self.opening.sources) or self.opening.example  # noqa: PTH119

    def open(self) -> State:
        choices: dict[str, Any] = {}
        for view in self.views:
            with suppress(InputError):  # written by a later release
                choices |= parse_choices([view])
        return open_state(self.opening, self.tab, self.query, choices)

    def absolute(self) -> "Bookmark":
        """The same, from whichever folder it is opened."""
        opening = self.opening
        reading = dict(opening.reading)
        reading |= {name: _absolute(reading[name]) for name in SIDE_FILES if reading.get(name)}
        sources = tuple(map(_absolute, opening.sources))
        lists = tuple(name if list_named(name) else _absolute(name) for name in opening.stop_lists)
        return replace(self, opening=replace(opening, sources=sources, reading=reading, stop_lists=lists))

    def to_data(self) -> dict[str, Any]:
        data = asdict(self)
        settings = data["opening"]["settings"]
        if "stop_words" in settings:
            settings["stop_words"] = sorted(settings["stop_words"])
        return data

    @classmethod
    def from_data(cls, data: Mapping[str, Any], version: int) -> "Bookmark":
        """Damaged data raises here, and not later when the bookmark is opened."""
        stored = data["opening"]
        reading = _with_tuples(stored["reading"])
        settings = _with_tuples(stored["settings"])
        if "stop_words" in settings:
            settings["stop_words"] = frozenset(map(str, settings["stop_words"]))
        Reading(**reading)
        Settings(**settings)
        opening = Opening(
            sources=tuple(map(str, stored["sources"])),
            example=str(stored["example"]),
            reading=reading,
            settings=settings,
            stop_lists=tuple(map(str, stored["stop_lists"])),
            unstopped=tuple(map(str, stored.get("unstopped", ()))),
            no_stop_words=bool(stored.get("no_stop_words")),
        )
        query = None if data["query"] is None else str(data["query"])
        tab, views = TABS[data["tab"]].name, tuple(map(str, data["views"]))
        if version == 1:
            tab, views = migrated(tab, views)
        return cls(opening, tab, query, views)


def _is_off(value: object) -> bool:
    return value is False or value in ("", (), [])


def _absolute(path: str) -> str:
    return path if path == "-" else os.path.abspath(path)  # noqa: PTH100


def _with_tuples(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in values.items()}
