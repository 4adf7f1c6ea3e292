"""The guided tour. Lessons are data, and every number in one comes from the engine."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from typing import Any

from wordkin import engine
from wordkin.corpus.base.messages import tr
from wordkin.engine import Workbench
from wordkin.engine.analyses.neighbours import overlap
from wordkin.engine.analyses.projection import share_saturated
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.matrices import sheet_profile
from wordkin.engine.pipeline.query import parse_query
from wordkin.tui.actions.documents import GO_ON, LEAVE_TOUR, unless_edited
from wordkin.tui.common.opening import Opening
from wordkin.tui.panels.documents import comparison_page
from wordkin.tui.state.opened import State, open_state
from wordkin.tui.state.ui import Ui


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str  # with {names} of its numbers
    example: str
    tab: str
    query: str
    numbers: Mapping[str, list[Any]]  # a measure, its arguments, and optionally a table of other settings
    claims: list[list[Any]]  # what the text asserts, as [left, relation, right], for the tests to check
    settings: Mapping[str, Any] = field(default_factory=dict)
    choices: Mapping[str, Any] = field(default_factory=dict)
    add: list[str] = field(default_factory=list)
    compare: list[int] = field(default_factory=list)


def _term(bench: Workbench, word: str) -> Any:
    return next(term for term in engine.terms(bench) if term.word == word)


FIGURES: dict[str, Callable[..., Any]] = {
    "stat": lambda bench, name: dict(engine.stats(bench))[name],
    "count": lambda bench, word: _term(bench, word).count,
    "df": lambda bench, word: _term(bench, word).df,
    "idf": lambda bench, word: _term(bench, word).idf,
    "idf ratio": lambda bench, a, b: _term(bench, a).idf / _term(bench, b).idf,
    "top idf": lambda bench: engine.terms(bench, "idf", 1)[0].idf,
    "lowest idf": lambda bench: engine.terms(bench, "idf")[-1].word,
    "zeros": lambda bench, kind: sheet_profile(bench, kind, 1).zeros,
    "score": lambda bench, a, b, space="context": engine.explain(bench, a, b, space).score,
    "nearest": lambda bench, word, space="context": engine.neighbours(bench, word, space, 1)[0].word,
    "share of": lambda bench, a, b, contexts: (
        sum(each.contribution for each in engine.explain(bench, a, b).contributions if each.context in contexts)
        / engine.explain(bench, a, b).score
    ),
    "best document": lambda bench, query, scoring: engine.search(bench, query, scoring, 1)[0].doc,
    "length": lambda bench, doc: int(stages.frequencies(bench).lengths[doc - 1]),
    "longest": lambda bench: int(stages.frequencies(bench).lengths.argmax()) + 1,
    "energy": lambda bench: float(stages.decomposition(bench).energies.sum()),
    "overlap": lambda bench, word: len(overlap(bench, parse_query(bench, word))),
    "saturated": lambda bench: share_saturated(stages.vectors(bench)),
    "cosine": lambda bench, a, b: engine.compare(a, b, bench).score,
}


@cache
def lessons() -> list[Lesson]:
    data = tomllib.loads((files("wordkin.tui") / "data" / "lessons.toml").read_text("utf-8"))
    return [Lesson(**each) for each in data["lesson"]]


def set_up(lesson: Lesson) -> State:
    state = open_state(
        Opening(example=lesson.example, settings=lesson.settings), lesson.tab, lesson.query, lesson.choices
    )
    drafts = [state.request.draft]
    for text in lesson.add:
        drafts.append(drafts[-1].write(len(drafts[-1]), text))
    request = replace(state.request, draft=drafts[-1])
    return replace(state, request=request, saved=drafts[-1], undo=tuple(drafts[:-1]))


def measure(lesson: Lesson, state: State) -> dict[str, Any]:
    values = {}
    for name, (kind, *arguments) in lesson.numbers.items():
        settings = dict(arguments.pop()) if arguments and isinstance(arguments[-1], dict) else {}
        bench = state.request.base if settings.pop("unedited", False) else state.request.bench
        values[name] = FIGURES[kind](bench.using(**settings), *arguments)
    return values


def start(ui: Ui, number: int) -> None:
    """What was open before the tour is put aside, but edits to a lesson's own corpus would be lost."""
    if ui.tour:
        unless_edited(ui, GO_ON, lambda: _start(ui, number))
    else:
        _start(ui, number)


def _start(ui: Ui, number: int) -> None:
    if number >= len(lessons()):
        ui.finish_tour()
        ui.say(tr("That was the last lesson. ctrl+o opens a file of your own."))
        return
    number = max(0, number)
    lesson = lessons()[number]

    def work() -> tuple[State, str]:
        state = set_up(lesson)
        return state, tr(" ".join(lesson.text.split()), **measure(lesson, state))

    def show(prepared: tuple[State, str]) -> None:
        ui.show_lesson(number, *prepared)
        if lesson.compare:
            ui.show_page(comparison_page(ui.session.request.bench, *lesson.compare))

    ui.load(work, show)


def stop(ui: Ui) -> None:
    unless_edited(ui, LEAVE_TOUR, ui.leave_tour)
