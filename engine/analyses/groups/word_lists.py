"""The trends of named word lists, such as those of a sentiment dictionary."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

import numpy as np

from wordkin.corpus.base.errors import InputError, some
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.decode import read_side_file
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.groups.frequency import Frequency, Trends, series
from wordkin.engine.pipeline.patterns import phrases
from wordkin.engine.pipeline.places import places
from wordkin.engine.tables.arguments import typed
from wordkin.engine.tables.parts import Note

_NAME_HEADS = {"name", "list", "category", "label", "sentiment", "emotion", "名称", "类别"}
_SCORE = re.compile(r"-?\d?\.\d+|-\d")
_POLES = {"positive", "negative", "pos", "neg", "正面", "负面"}
_WORD_HEADS = {"word", "words", "pattern", "term", "词", "词语"}


def _rows(text: str) -> list[list[str]]:
    lines = [line for line in text.splitlines() if line.strip(" \t;,")]
    if all(re.match(r"[^\t;,]+[:：]", line) for line in lines):
        return [re.split("[:：]", line, maxsplit=1) for line in lines]
    rows = ([cell.strip() for cell in row] for row in csv.reader(lines, delimiter=max("\t;,", key=text.count)))
    return [row for row in rows if sum(map(bool, row)) > 1 or any(row[1:])]  # a title has one cell


def _pairs(rows: list[list[str]], path: str) -> list[list[str]]:
    """Each name with its entry. A head says which column has the names, or else it is the one that repeats more."""
    head = [cell.casefold() for cell in rows[0]] if rows else []
    names, words = ([at for at, cell in enumerate(head) if cell in known] for known in (_NAME_HEADS, _WORD_HEADS))
    if names and words:
        return [[row[names[0]], row[words[0]]] for row in rows[1:] if len(row) > max(names[0], words[0])]
    if any(cell not in ("", "0", "1") for row in rows for cell in row[2:]) or len(_POLES.intersection(head)) > 1:
        raise InputError(
            tr("{path} may have a list in each row or in each column. Give two columns: name, word.", path=path)
        )
    pairs = [row[:2] for row in rows if row[2:3] != ["0"]]
    is_flipped = words == [0] or len({first for first, _ in pairs}) > len({second for _, second in pairs})
    return [pair[::-1] if is_flipped else pair for pair in pairs[bool(words) :]]


def read_lists(text: str, path: str) -> dict[str, list[str]]:
    """A table of names and words or patterns, of which a cell may hold several. A third cell of 0 means no."""
    lists: dict[str, list[str]] = {}
    spelt: dict[str, str] = {}
    for name, entry in filter(all, _pairs(_rows(text), path)):
        if score := next(filter(_SCORE.fullmatch, (name, entry)), None):
            raise InputError(
                tr("{path} gives its words scores, such as {score}, and no list's name.", path=path, score=score)
            )
        words = map(str.strip, re.split("[,，;、|]", entry.replace('"', "")))
        lists.setdefault(spelt.setdefault(name.casefold(), name.strip()), []).extend(filter(None, words))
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
            for word in words:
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
        return [row for name, query in self._read[0].items() for row in series(self.bench, name, self._starts(query))]

    def _starts(self, query: str) -> Array:
        self.bench.corpus.need_running_text()
        try:
            return places(self.bench, query).starts
        except InputError:  # none of its words occurs
            return np.zeros(0, int)

    @property
    def subject(self) -> str:
        return PurePath(self.lists).name

    def caveats(self) -> Iterator[Note]:
        yield from super().caveats()
        sizes = (f"{name} ({query.count('|') + 1:,})" for name, query in self._read[0].items())
        yield Note(tr("the lists, with their numbers of entries: {lists}", lists=some(sizes)))
        if unread := self._read[1]:
            yield Note(tr("left out of the lists, as they hold no word: {words}", words=some(unread)))
