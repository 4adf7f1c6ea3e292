"""What the screen should show, as one immutable value."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from rich.style import Style

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import language
from wordkin.corpus.edits import Draft
from wordkin.engine import Workbench
from wordkin.engine.analyses.words.guess import Guess, guess
from wordkin.engine.analyses.words.neighbours import first_answer, nearest, nearest_or_none
from wordkin.engine.numeric.ranking import Ranking
from wordkin.engine.pipeline import reduction
from wordkin.engine.pipeline.patterns import is_pattern, listed
from wordkin.engine.pipeline.places import Places, places
from wordkin.engine.pipeline.query import Query, query_terms
from wordkin.engine.pipeline.rows import uses_rows
from wordkin.engine.pipeline.spaces import SpaceName
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Stage
from wordkin.tui.widgets.style import DIM, PLAIN, Line, span

INSTANT = 100_000  # tokens up to which nothing is worth filling in later
GUESS_FROM = 300_000  # tokens; with fewer, an SVD is as quick as a second paint
FIRST_ANSWER_FROM = 10_000_000  # tokens; with fewer, the exact answer is as quick as a second paint
_LEADING_FORMS = 4  # of a pattern, which stand for it in a matrix
_MARKED = 500  # places in a document whose words are marked

T = TypeVar("T")


_VARIED: WeakKeyDictionary[Workbench, dict[tuple[str, object], Workbench]] = WeakKeyDictionary()


def varied(bench: Workbench, setting: str, value: Any) -> Workbench:
    """As `bench.using`, but made once, since every key would check the same settings again."""
    if getattr(bench.settings, setting) == value:
        return bench
    known = _VARIED.setdefault(bench, {})
    if (setting, value) not in known:
        known[setting, value] = bench.using(**{setting: value})
    return known[setting, value]


@dataclass(frozen=True, eq=False)
class Request:
    base: Workbench  # the settings, on the unedited corpus
    draft: Draft
    query: str
    tab: str
    choices: Mapping[str, Any] = field(default_factory=dict)  # of views and their dials, by name
    before: Workbench | None = None  # what was on screen before a setting changed or, with a pin, before an edit
    typed: bool = False  # the query may be the start of a longer word
    pin: str = ""  # what was typed after the query's first comma
    wanted: list[tuple[Workbench, Callable[[], object]]] = field(default_factory=list, init=False)
    wanted_last: list[Callable[[], object]] = field(default_factory=list, init=False)
    owed: list[Callable[[], object]] = field(default_factory=list, init=False)  # what makes a first answer exact

    @cached_property
    def bench(self) -> Workbench:
        """Applying edits takes a moment on a large corpus, so this is first read in the background."""
        if not self.draft.edited:
            return self.base
        return self.base.using(self.draft.corpus)

    @property
    def text(self) -> str:
        """The query with its pin, as it is typed."""
        return f"{self.query}, {self.pin}" if self.pin else self.query

    @property
    def work(self) -> object:
        """Requests that agree in this need the same slow stages."""
        return self.draft, self.base.settings, self.tab

    @cached_property
    def by_rows(self) -> bool:
        """The same throughout one view, though the cache may change."""
        return self.can_go_by_rows()

    def can_go_by_rows(self) -> bool:
        """Whether it shows the neighbours or the matrix around them, and can do without the whole matrix."""
        chosen = self.choices.get
        view = chosen("cooccurrence.main", "neighbours")
        order = chosen("contexts", "whole" if self.base.settings.preset == "textbook" else "around")
        is_table = view == "neighbours" and chosen("neighbours", "table") == "table"
        is_around = view == "matrix" and order == "around" and not chosen("cooccurrence.transposed")
        return self.tab == "cooccurrence" and (is_table or is_around) and uses_rows(self.bench)

    def english(self, word: str) -> str:
        """For a word of a Chinese example, in the English interface."""
        return self.base.source.english.get(word, "") if language() == "en" else ""

    def named(self, word: str, style: Style = PLAIN) -> Line:
        english = self.english(word)
        return [span(word, style), *([span(f" {english}", DIM)] if english else [])]

    @cached_property
    def terms(self) -> list[str]:
        """The query's words and patterns. If it is refused there are none, and the list says why."""
        try:
            return query_terms(self.bench, self.query)
        except InputError:
            return []

    @cached_property
    def patterns(self) -> dict[str, Places]:
        """Those of the query's patterns that match something."""
        found = {}
        for term in self.terms:
            if is_pattern(self.bench.lexicon, term):
                with suppress(InputError):
                    found[term] = places(self.bench, term)
        return found

    @cached_property
    def words(self) -> list[str]:
        """The query's words that are in the corpus, with those of each pattern's most frequent forms."""
        ids = self.bench.corpus.ids
        words: list[str] = []
        for term in self.terms:
            forms = [form for form, _ in self.patterns[term].forms[:_LEADING_FORMS]] if term in self.patterns else []
            words += dict.fromkeys(word for form in forms for word in self.bench.corpus.words_in(form))
            words.append(term)
        return [word for word in words if word in ids]

    @cached_property
    def own_words(self) -> list[str]:
        """Without the parts of phrases, whose rows say little about the phrase."""
        forms = {form for found in self.patterns.values() for form, _ in found.forms[:_LEADING_FORMS]}
        return [word for word in self.words if word in self.terms or word in forms]

    def marked(self, document: int) -> set[str]:
        """The words to mark in a document: the query's, and whatever its patterns match there."""
        corpus = self.bench.corpus
        words = set(self.terms).difference(self.patterns)
        for found in self.patterns.values():
            inside = found.within(corpus, document)
            for start, length in zip(found.starts[inside][:_MARKED], found.lengths[inside], strict=False):
                words.update(corpus.words_between(start, start + length))
        return words

    def rows_of(self, *words: str | None) -> list[int]:
        """In every matrix. A stop word has none."""
        rows = (int(vocabulary(self.bench).rows[self.bench.corpus.ids[word]]) for word in dict.fromkeys(words) if word)
        return [row for row in rows if row >= 0]

    @property
    def row(self) -> int | None:
        """Of the query's first word."""
        return next(iter(self.rows_of(*self.own_words)), None)

    @property
    def pin_texts(self) -> list[str]:
        return listed(self.base.whole, self.pin)

    def word_in(self, text: str) -> str | None:
        """If it is one word of the corpus."""
        corpus = self.bench.lexicon
        words = [] if is_pattern(corpus, text) else corpus.cut(text)
        return words[0] if len(words) == 1 and words[0] in self.bench.corpus.ids else None

    @cached_property
    def pins(self) -> list[str]:
        """The words that every list, matrix and plot keeps in view."""
        return list(dict.fromkeys(filter(None, map(self.word_in, self.pin_texts))))

    @property
    def pinned(self) -> str | None:
        """The first of them, which a list follows through changes."""
        return next(iter(self.pins), None)

    def when_idle(self, stage: Stage[..., T], bench: Workbench, *args: Any) -> T | None:
        """A result that the view can do without. If it is not at hand, it is computed when idle."""
        if bench.whole.token_count <= INSTANT or stage.ready(bench, *args):
            return stage(bench, *args)
        self.wanted.append((bench, partial(stage, bench, *args)))
        return None

    def afterwards(self, stage: Stage[..., T], bench: Workbench, *args: Any) -> T | None:
        """As `when_idle`, but never at once, however small the corpus, and dropped as soon as the request changes."""
        if stage.ready(bench, *args):
            return stage(bench, *args)
        self.wanted_last.append(partial(stage, bench, *args))
        return None

    def eventually(self, bench: Workbench, space: SpaceName, query: Query) -> Ranking | None:
        """The nearest words, once they are at hand."""
        stage = nearest if nearest.ready(bench, space, query) else nearest_or_none
        return self.when_idle(stage, bench, space, query)

    def first_answer(self, query: Query) -> Ranking | None:
        """Neighbours that may lack a word, where the exact ones would keep the user waiting. It is given once."""
        if self.owed or self.pin or self.bench.whole.token_count < FIRST_ANSWER_FROM or not self.by_rows:
            return None
        ranking = first_answer(self.bench, query)
        if ranking is not None:
            self.owed.append(partial(nearest_or_none, self.bench, "context", query))
        return ranking

    def guess(self, query: Query) -> Guess | None:
        """The same for the SVD's neighbours."""
        if self.owed or self.bench.whole.token_count <= GUESS_FROM:
            return None
        guessed = guess(self.bench, query, self.rows_of(*self.pins))
        if guessed:
            self.owed.append(partial(reduction.decomposition, self.bench))
        return guessed
