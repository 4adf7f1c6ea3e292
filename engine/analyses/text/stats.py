"""The corpus in figures, and how it was read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import each_name, options_of
from wordkin.corpus.files.members import verify
from wordkin.corpus.model.settings import Reading
from wordkin.engine.layers.copies import first_equal
from wordkin.engine.pipeline.settings import Settings
from wordkin.engine.pipeline.vocabulary import context_size, vocabulary
from wordkin.engine.pipeline.workbench import Workbench, stage
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import switch
from wordkin.engine.tables.method import paragraph
from wordkin.engine.tables.parts import Note
from wordkin.engine.tables.used import settings_used

_COPIES_UP_TO = 100_000_000  # tokens, every one of which is read


@stage()
def _exact_copies(bench: Workbench) -> int:
    return int(np.count_nonzero(first_equal(bench.documents) != np.arange(len(bench.documents))))


def stats(bench: Workbench) -> list[tuple[str, str | int]]:
    """Sizes, how the sources were read, the version and the settings in force, and last what was skipped."""
    corpus, settings = bench.documents, bench.settings
    rows: list[tuple[str, str | int]] = [
        ("documents", len(corpus)),
        ("tokens", corpus.size),
        ("words", len(corpus.words)),
        ("words seen once", int(np.count_nonzero(corpus.counts == 1))),
        ("stop words", len(corpus.words) - len(vocabulary(bench).ids)),
        ("words not trimmed", context_size(bench)),
        ("preset", settings.preset),
    ]
    if len(corpus.groups) > 1:
        rows += [("groups", len(corpus.groups)), ("group names", ", ".join(corpus.groups))]
    rows += [
        (name, value) for name, value in (("group", ", ".join(settings.groups)), ("credit", corpus.credit)) if value
    ]
    if 0 < corpus.token_count <= _COPIES_UP_TO and (copies := _exact_copies(bench)):
        rows.append(("exact copies", copies))
    rows += corpus.report.rows()
    given = [name for name, _ in rows]  # such as the unit, which the report gives as it was resolved
    method = [(name, value) for name, value in _method(bench) if name not in given and value != ""]
    skips = given.index("skipped")
    return rows[:skips] + method + rows[skips:]


def _method(bench: Workbench) -> Iterator[tuple[str, str | int]]:
    """Each setting is named as its flag, and has a value that the flag takes."""
    from importlib.metadata import version

    corpus = bench.whole
    yield "version", version("wordkin")
    for declared, values in ((Settings, bench.settings), (Reading, corpus.reading)):
        for name, option in options_of(declared).items():
            value = getattr(values, name)
            if isinstance(value, tuple):
                value = ", ".join(each_name(value))
            elif isinstance(value, bool | float):
                value = str(value).lower()
            if name == "documents":  # that name is taken by their count
                yield "collection size", value or ""
            else:
                yield option.flag.removeprefix("--"), value
    yield "stop word list", ", ".join(sorted(bench.settings.stop_words))
    yield "user word list", ", ".join(corpus.user_words)


@dataclass(frozen=True)
class Stats(Analysis[tuple[str, str | int]]):
    verify: bool = switch(N_("Compare every checksum of a saved index"))

    name = "stats"
    help = N_("Count documents, tokens and words, and say how they were read.")
    examples = "stats corpus.txt", "stats tickets.csv --format json"
    columns = "name", "value"
    top = None
    returns = tuple, str

    def compute(self) -> Sequence[tuple[str, str | int]]:
        if self.verify and not self.bench.source.report.from_index:
            raise InputError(tr("--verify checks a saved index. Name one as the only source"))
        if self.verify:
            verify(self.bench.source)
        return stats(self.bench)

    @classmethod
    def rows_of(cls, result: Any) -> Iterator[Sequence[Any]]:
        yield from result

    def title(self) -> str:
        return tr("Load report")

    def reads(self) -> list[object]:
        return [each.name for each in fields(Settings)]

    def method(self) -> str:
        return paragraph(self.bench, settings_used(self.bench, ["by"]), "")

    def caveats(self) -> Iterator[Note]:
        if self.verify:
            yield Note(tr("every checksum of {index} is right", index=self.bench.whole.name))
