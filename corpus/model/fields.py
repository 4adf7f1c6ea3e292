"""What is known about each document: the other cells of its row, the parts of its file's path, its file and group."""

import json
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from wordkin.corpus.base.errors import InputError, pick_name, some
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import NO_ROW, ORIGIN, ROW, ROW_CELLS, ROW_STARTS, Array, Corpus
from wordkin.corpus.model.file_names import shape_of

NONE = "(none)"  # the value of a document that has none
FILE = "file"
GROUP = "group"
SPEAKER = "speaker"


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    values: Sequence[str]  # each once, and each held by some document
    codes: Array  # of each document, the position of its value


def spelling(value: str) -> str:
    """The same for all ways to type a value: in either case, in wide letters, with any spaces or a full stop."""
    plain = " ".join(unicodedata.normalize("NFKC", value).casefold().split())
    return re.sub(r"(?<=\w)\.$", "", plain)


class Spellings(dict[str, str]):
    """Gives each value as the first of its spellings that was met."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def __missing__(self, value: str) -> str:
        narrow = unicodedata.normalize("NFKC", value)
        self[value] = self._first.setdefault(spelling(value), narrow if narrow.isascii() else value)
        return self[value]


def field_names(corpus: Corpus) -> list[str]:
    """Of two fields with one name, the first here is meant."""
    return list(dict.fromkeys([*path_pattern(corpus).groupindex, *corpus.report.columns, FILE, GROUP]))


def path_pattern(corpus: Corpus) -> re.Pattern[str]:
    """That of --fields, or else the one that the names share."""
    return re.compile(corpus.reading.fields or shape_of(tuple(_paths(corpus))))


def find_field(corpus: Corpus, name: str) -> str:
    missing = N_(
        'There is no field "{name}". Choose from: {choices}. More come from the columns of a table, or from --fields'
    )
    return pick_name(name, field_names(corpus), missing)


def read_field(corpus: Corpus, name: str, documents: slice = slice(None)) -> Field:
    pattern = path_pattern(corpus)
    files = corpus.arrays[ORIGIN if ORIGIN in corpus.arrays else "document_file"][documents]
    if name in pattern.groupindex and (corpus.reading.fields or name not in corpus.report.columns):
        found = map(pattern.search, _paths(corpus))
        return field_of(name, [(each[name] or "").strip() if each else "" for each in found], files)
    if name in corpus.report.columns:
        return _column(corpus, name, documents)
    if name == FILE:
        return field_of(name, _paths(corpus), files)
    return field_of(name, corpus.groups, corpus.arrays["document_group"][documents])


def field_of(name: str, values: Sequence[str], codes: Array) -> Field:
    """From values that may be empty, repeated or unused."""
    used = np.flatnonzero(np.bincount(codes))
    numbers: dict[str, int] = {}
    renumber = np.zeros(len(values), np.int32)
    renumber[used] = [numbers.setdefault(values[each] or NONE, len(numbers)) for each in used.tolist()]
    return Field(name, list(numbers), renumber[codes])


def with_fields_of(edited: Corpus, original: Corpus, documents: Array) -> Corpus:
    """Give each document of an edited corpus the fields of one of the original's."""
    old = original.arrays
    new = {ORIGIN: old[ORIGIN if ORIGIN in old else "document_file"][documents]}
    if ROW in old:
        new |= {ROW: old[ROW][documents], ROW_STARTS: old[ROW_STARTS], ROW_CELLS: old[ROW_CELLS]}
    return replace(edited, arrays={**edited.arrays, **new})


def unmatched_paths(corpus: Corpus, pattern: str) -> list[str]:
    """The files that a --fields pattern says nothing about. It is refused if that is all of them."""
    paths = _paths(corpus)
    unmatched = [path for path in paths if not re.search(pattern, path)]
    if len(unmatched) == len(paths):
        raise InputError(tr("--fields matches no file. The paths are: {paths}", paths=some(paths, 3)))
    return unmatched


def unmatched_notes(corpus: Corpus, files: Iterable[int] | None = None) -> list[str]:
    """The note about those of some files, or of all, that --fields says nothing about."""
    paths = _paths(corpus)
    chosen = paths if files is None else [paths[each] for each in files]
    unmatched = [path for path in chosen if not re.search(corpus.reading.fields, path)]
    if not unmatched:
        return []
    return [tr("--fields does not match {files}, so the values there are (none)", files=some(unmatched, 3))]


def _paths(corpus: Corpus) -> list[str]:
    return [file.name.replace(os.sep, "/") for file in corpus.report.files]


def _column(corpus: Corpus, name: str, documents: slice) -> Field:
    rows = corpus.arrays[ROW][documents] if ROW in corpus.arrays else np.full(len(corpus), NO_ROW)[documents]
    if rows.max() == NO_ROW:
        return Field(name, [NONE], np.zeros(len(rows), np.int32))
    lines = corpus.arrays[ROW_CELLS][: corpus.arrays[ROW_STARTS][rows.max() + 1]].tobytes()
    # Within a cell every quotation mark is escaped, so a key is found without parsing the other cells.
    cell = re.compile(rb'(?:[^\n]*?[{,]"%d":("(?:[^"\\]++|\\.)*+"))?[^\n]*+\n' % corpus.report.columns.index(name))
    written = cell.findall(lines)
    numbers: dict[bytes, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(numbers.__getitem__, written), np.int32, len(written))
    values = json.loads(b"[%b]" % b",".join(each or b'""' for each in numbers))
    return field_of(name, [*map(Spellings().__getitem__, values), ""], np.append(codes, len(values))[rows])
