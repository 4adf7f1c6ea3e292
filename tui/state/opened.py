"""What is open: a corpus, its edits, and the request made of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from wordkin.corpus.edits import Draft
from wordkin.corpus.examples import EXAMPLES
from wordkin.engine import Workbench
from wordkin.engine.analyses.text.terms import sample_word
from wordkin.tui.common.opening import Opening
from wordkin.tui.state.queries import split_pin
from wordkin.tui.views.request import Request

Step = Draft | frozenset[str]  # what undo brings back: the documents, or the stop words


@dataclass(frozen=True)
class State:
    opening: Opening
    stop_lists: Mapping[str, frozenset[str]]  # by the name that --stop-words takes
    request: Request
    saved: Draft
    undo: tuple[Step, ...] = field(default=())

    @property
    def unsaved(self) -> bool:
        return self.request.draft.edited and self.request.draft is not self.saved


def asking(bench: Workbench, text: str, typed: bool = False) -> dict[str, Any]:
    """The fields of a request that the query line sets."""
    query, pin = split_pin(bench.whole, text)
    return {"query": query, "pin": pin, "typed": typed and query == text}


def open_state(opening: Opening, tab: str, query: str | None, choices: Mapping[str, Any] | None = None) -> State:
    lists = opening.listed_stop_words()
    bench = opening.workbench(lists)
    if query is None:
        query = sample_word(bench.whole) if opening.sources else EXAMPLES[opening.example].query
    draft = Draft(bench.source)
    request = Request(base=bench, draft=draft, tab=tab, choices=choices or {}, **asking(bench, query))
    return State(opening=opening, stop_lists=lists, request=request, saved=draft)
