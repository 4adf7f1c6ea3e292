"""The trends of named word lists, such as those of a sentiment dictionary."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from wordkin.corpus.base.errors import InputError, some
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.decode import read_side_file
from wordkin.engine.analyses.groups.frequency import Frequency, Trends, series
from wordkin.engine.pipeline.patterns import phrases
from wordkin.engine.tables.arguments import typed
from wordkin.engine.tables.parts import Note

_NAME_HEADS = {"name", "list", "category", "label", "sentiment", "emotion", "名称", "类别"}
_WORD_HEADS = {"word", "words", "pattern", "term", "词", "词语"}


def read_lists(text: str, path: str) -> dict[str, list[str]]:
    """A head says which column has the names, or else it is the one that repeats more. A third cell of 0 means no."""
    separator = max("\t;,", key=text.count)
    rows = ([cell.strip() for cell in row] for row in csv.reader(text.splitlines(), delimiter=separator))
    pairs = [row[:2] for row in rows if len(row) > 1 and row[0] and row[1] and row[2:3] != ["0"]]
    head = [cell.casefold() for cell in pairs[0]] if pairs else ["", ""]
    if _NAME_HEADS.intersection(head) and _WORD_HEADS.intersection(head):
        pairs, is_flipped = pairs[1:], head[0] in _WORD_HEADS
    else:
        is_flipped = len({first for first, _ in pairs}) > len({second for _, second in pairs})
    if not pairs:
        raise InputError(tr("{path} has no row with a list's name and a word.", path=path))
    lists: dict[str, list[str]] = {}
    spelt: dict[str, str] = {}
    for name, word in (pair[::-1] if is_flipped else pair for pair in pairs):
        lists.setdefault(spelt.setdefault(name.casefold(), name), []).append(word)
    return lists


@dataclass(frozen=True)
class ListTrend(Trends):
    lists: str = typed("FILE", N_("In place of QUERY, a table of list names and words or patterns"), default="")

    chosen_by = ("lists",)

    @cached_property
    def _read(self) -> tuple[dict[str, str], list[str]]:
        """Each list as one pattern, and the entries that are none."""
        corpus, patterns, unread = self.bench.lexicon, {}, []
        for name, words in read_lists(read_side_file(str(self.lists), corpus.reading.encoding), self.lists).items():
            choices = []
            for word in (each for entry in words for each in entry.replace('"', "").split("|")):
                try:
                    phrases(corpus, f'"{word}"')
                    choices.append(f'"{word}"')
                except InputError:
                    unread.append(word)
            if choices:
                patterns[name] = "|".join(choices)
        if not patterns:
            raise InputError(tr("{path} has no row with a list's name and a word.", path=self.lists))
        return patterns, unread

    def pattern_of(self, each: Frequency) -> str:
        return self._read[0][each.query]

    def compute(self) -> Sequence[Frequency]:
        return [replace(row, query=name) for name, query in self._read[0].items() for row in series(self.bench, query)]

    @property
    def subject(self) -> str:
        return PurePath(self.lists).name

    def caveats(self) -> Iterator[Note]:
        yield from super().caveats()
        if unread := self._read[1]:
            yield Note(tr("left out of the lists, as they hold no word: {words}", words=some(unread)))
