"""The guided tour. Lessons are data, and every number in one comes from the engine."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from importlib.resources import files
from typing import Any

import numpy as np

from wordkin import engine
from wordkin.corpus.base.messages import LANGUAGES, from_wordings, language, tr
from wordkin.engine import Workbench
from wordkin.engine.analyses.words.neighbours import overlap
from wordkin.engine.analyses.words.projection import share_saturated
from wordkin.engine.analyses.words.stability import FEWEST_TOKENS
from wordkin.engine.numeric.sparse import cell
from wordkin.engine.pipeline import reduction, stages
from wordkin.engine.pipeline.matrices import sheet_profile
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.vocabulary import row_of
from wordkin.tui.actions.documents import GO_ON, LEAVE_TOUR, unless_edited
from wordkin.tui.common.opening import Opening
from wordkin.tui.state.opened import State, open_state
from wordkin.tui.state.ui import Ui
from wordkin.tui.views.documents import comparison_page
from wordkin.tui.widgets.dialogs.asking import Entry, Picker


@dataclass(frozen=True)
class Lesson:
    id: str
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
    mute: list[int] = field(default_factory=list)
    compare: list[int] = field(default_factory=list)
    other_example: str = ""  # where the same lesson can be seen on data in the other language


def _term(bench: Workbench, word: str) -> Any:
    return next(term for term in engine.terms(bench) if term.word == word)


def _cell(bench: Workbench, word: str, doc: int, scoring: str) -> float:
    return next((hit.score for hit in engine.search(bench, word, scoring, None) if hit.doc == doc), 0)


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
    "ppmi": lambda bench, a, b: cell(stages.context_matrix(bench, "ppmi"), row_of(bench, a), row_of(bench, b)),
    "nearest": lambda bench, word, space="context": engine.neighbours(bench, word, space, 1)[0].word,
    "share of": lambda bench, a, b, contexts: (
        sum(each.contribution for each in engine.explain(bench, a, b).contributions if each.context in contexts)
        / engine.explain(bench, a, b).score
    ),
    "best document": lambda bench, query, scoring: engine.search(bench, query, scoring, 1)[0].doc,
    "best score": lambda bench, query: engine.search(bench, query, "tfidf", 1)[0].score,
    "cell": partial(_cell, scoring="count"),
    "weight": partial(_cell, scoring="tfidf"),
    "length": lambda bench, doc: int(stages.frequencies(bench).lengths[doc - 1]),
    "longest": lambda bench: int(stages.frequencies(bench).lengths.argmax()) + 1,
    "rebuilt": lambda bench, word, doc: reduction.rebuilt(
        bench, np.array([row_of(bench, word)]), np.array([doc - 1])
    ).item(),
    "latent": lambda bench, query, doc: next(
        hit.score for hit in engine.search(bench, query, None, None, "svd") if hit.doc == doc
    ),
    "energy": lambda bench: float(reduction.decomposition(bench).energies.sum()),
    "overlap": lambda bench, word: len(overlap(bench, parse_query(bench, word))),
    "saturated": lambda bench: share_saturated(reduction.vectors(bench)),
    "negative": lambda bench, dimension: int((reduction.vectors(bench)[:, dimension - 1].round(9) < 0).sum()),
    "sense": lambda bench, word, context: next(s.count for s in engine.senses(bench, word) if context in s.contexts),
    "stability needs": lambda bench: FEWEST_TOKENS,
    "cosine": lambda bench, a, b: engine.compare(a, b, bench).score,
}


@cache
def _data(name: str) -> dict[str, Any]:
    return tomllib.loads((files("wordkin.tui") / "data" / f"{name}.toml").read_text("utf-8"))


def lessons(on_pets: bool = False) -> list[Lesson]:
    """In the language of the interface. In English they run on English data, if they have any, unless `on_pets`."""
    return _lessons(language(), on_pets)


@cache
def _lessons(code: str, on_pets: bool) -> list[Lesson]:
    found = []
    for id, table in _data("lessons").items():
        words = _data(f"lessons-{code}")[id]
        title = from_wordings({each: _data(f"lessons-{each}")[id]["title"] for each in LANGUAGES})
        setup = dict(table)
        english = setup.pop("english", None)
        lesson = Lesson(id=id, title=title, text=words["text"], **setup)
        if english and code == "en":
            if on_pets:
                lesson = replace(lesson, other_example=english["example"])
            else:
                text = words.get("english", lesson.text)
                lesson = replace(lesson, text=text, other_example=lesson.example, **english)
        found.append(lesson)
    return found


def set_up(lesson: Lesson) -> State:
    state = open_state(
        Opening(example=lesson.example, settings=lesson.settings), lesson.tab, lesson.query, lesson.choices
    )
    drafts = [state.request.draft]
    for text in lesson.add:
        drafts.append(drafts[-1].write(len(drafts[-1]), text))
    for number in lesson.mute:
        drafts.append(drafts[-1].toggle_mute(number - 1))
    request = replace(state.request, draft=drafts[-1])
    return replace(state, request=request, saved=drafts[-1], undo=tuple(drafts[:-1]))


def measure(lesson: Lesson, state: State) -> dict[str, Any]:
    values = {}
    for name, (kind, *arguments) in lesson.numbers.items():
        settings = dict(arguments.pop()) if arguments and isinstance(arguments[-1], dict) else {}
        bench = state.request.base if settings.pop("unedited", False) else state.request.bench
        values[name] = FIGURES[kind](bench.using(**settings), *arguments)
    return values


def entries(ui: Ui) -> list[Entry]:
    return [
        Entry(
            f"lesson:{index}",
            tr("Lesson {number}: {title}", number=index + 1, title=lesson.title),
            partial(start, ui, index),
            value=lesson.example,
        )
        for index, lesson in enumerate(lessons(_on_pets(ui)))
    ]


def choose(ui: Ui) -> None:
    ui.open_dialog(Picker(tr("Lessons"), entries(ui), start=f"lesson:{ui.lesson}"))


def current(ui: Ui) -> Lesson:
    return lessons(_on_pets(ui))[ui.lesson]


def _on_pets(ui: Ui) -> bool:
    return bool(ui.tour and ui.tour.on_pets)


def press(ui: Ui, text: str) -> bool:
    """Act on a key of the tour, and say whether it was one. A Chinese input method types 《 and 》 for < and >."""
    if text in (">", "》"):
        start(ui, ui.lesson + 1)
    elif text in ("<", "《"):
        start(ui, ui.lesson - 1)
    elif text == "@" and current(ui).other_example:
        start(ui, ui.lesson, switch_data=True)
    else:
        return False
    return True


def start(ui: Ui, number: int, switch_data: bool = False) -> None:
    """What was open before the tour is put aside, but edits to a lesson's own corpus would be lost."""
    go = partial(_start, ui, number, _on_pets(ui) != switch_data)
    if ui.tour:
        unless_edited(ui, GO_ON, go)
    else:
        go()


def _start(ui: Ui, number: int, on_pets: bool) -> None:
    if number >= len(lessons()):
        ui.finish_tour()
        ui.say(tr("That was the last lesson. ctrl+o opens a file of your own."))
        return
    number = max(0, number)
    lesson = lessons(on_pets)[number]

    def work() -> tuple[State, str]:
        state = set_up(lesson)
        return state, lesson.text.format(**measure(lesson, state))

    def show(prepared: tuple[State, str]) -> None:
        ui.show_lesson(number, *prepared, on_pets)
        if lesson.compare:
            ui.show_page(comparison_page(ui.session.request.bench, *lesson.compare))

    ui.load(work, show)


def stop(ui: Ui) -> None:
    unless_edited(ui, LEAVE_TOUR, ui.leave_tour)
