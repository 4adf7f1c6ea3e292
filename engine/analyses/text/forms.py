"""The forms that a query matches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.engine.formulas.notation import unquoted
from wordkin.engine.numeric.ranking import Lazy
from wordkin.engine.pipeline.places import Places, places
from wordkin.engine.pipeline.query import one_term
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import pattern, switch
from wordkin.engine.tables.matches import inside_notes
from wordkin.engine.tables.parts import Lines, Note, Plot, Shown


@dataclass(frozen=True)
class Form:
    form: str
    count: int


@dataclass(frozen=True)
class Forms(Analysis[Form]):
    query: str = pattern()
    forms: bool = switch(N_("List the matched forms with their counts, in place of lines"))

    name = "concordance"
    chosen_by = ("forms",)
    columns = "form", "count"
    top = 100
    returns = Places
    plot = Plot(("form",), "count", N_("count"))

    def compute(self) -> Sequence[Form]:
        found = places(self.bench, self.query).forms
        return Lazy(len(found), lambda i: Form(*found[i]))

    def result(self, top: int | None) -> Places:
        found = places(self.bench, self.query)
        return replace(found, forms=found.forms[:top])

    @classmethod
    def rows_of(cls, result: Any) -> Iterator[Sequence[Any]]:
        yield from result.forms

    def title(self) -> str:
        return tr("Forms of “{query}”", query=unquoted(self.query))

    def procedure(self) -> str:
        return tr("The written forms that match “{query}” were counted.", query=unquoted(self.query))

    def query_notes(self) -> list[Note]:
        """Without the list of forms, which the rows are."""
        return [note for note in super().query_notes() if not note.is_list]

    def caveats(self) -> list[Note]:
        return inside_notes(self.bench, self.query)

    def why_empty(self) -> Note:
        return Note(tr("the words occur, but never as this phrase"))

    def shown(self) -> list[Shown]:
        return [Shown("form", tr("form"), "name"), Shown("count", tr("count"), "count"), Shown("count", "", "bar")]

    def steps(self, each: Form) -> list[str]:
        total = len(places(self.bench, self.query))
        step = ngettext(
            "{form} is {times:,} of the {count:,} match of {query}, or {share:.1%}",
            "{form} is {times:,} of the {count:,} matches of {query}, or {share:.1%}",
            total,
            form=brief(each.form),
            times=each.count,
            query=brief(one_term(self.bench, self.query)),
            share=each.count / total,
        )
        return [step]

    def evidence(self, each: Form) -> Lines:
        is_word = self.bench.corpus.words_in(each.form) == [each.form]
        return Lines(self.bench, each.form if is_word else f'"{each.form}"', self.steps(each))
