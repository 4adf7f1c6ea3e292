"""The immutable result of reading: flat arrays that live in memory, or are read from an index part by part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.lists import each_value
from wordkin.corpus.model.report import FileRead, Report
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.model.word_ids import WordIds
from wordkin.corpus.text.normalise import well_formed
from wordkin.corpus.text.own_tokens import TAGGED, cut_like, mend
from wordkin.corpus.text.segment import choose_tokenizer
from wordkin.corpus.text.tokenise import Tokenizer, locate

Array = NDArray[Any]

_NEEDS_TEXT = N_("This needs running text, and {name} is a table of counts. Open a text instead.")

# A document is a run of passages: lines, or pieces of a long line. Each `x_y` array of int64 holds
# where every x starts in the array of y, and ends with that array's length.
LAYOUT = {
    "tokens": "<i4",
    "text": "u1",
    "passage_tokens": "<i8",
    "passage_text": "<i8",
    "passage_line": "<i8",
    "document_passages": "<i8",
    "document_names": "<i8",
    "document_file": "<i4",
    "document_group": "<i4",
    "names": "u1",
}
# Only if a file gave lemmas: for each token, the number of its lemma in `lemma_words`, or NO_LEMMA.
LEMMAS = "lemmas"
NO_LEMMA = -1
# Only if a table had other columns: each document's row or NO_ROW, and the rows as lines of JSON.
ROW = "document_row"
ROW_STARTS = "row_cells"
ROW_CELLS = "cells"
NO_ROW = -1
ORIGIN = "document_origin"  # only after edits: the file that each document has its fields from
OPTIONAL = (LEMMAS, ROW, ROW_STARTS, ROW_CELLS, ORIGIN)


@dataclass(frozen=True, eq=False)
class CountTable:
    """Ready counts: a row for each word, and a column for each document or context."""

    counts: Array
    df: Array | None
    documents: int


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Documents as word ids. Words are numbered in order of first appearance, documents from 0."""

    name: str
    words: Sequence[str]
    counts: Array
    arrays: Mapping[str, Array]
    groups: Sequence[str]
    reading: Reading
    report: Report
    user_words: tuple[str, ...] = ()
    table: CountTable | None = None
    credit: str = ""
    paths: Sequence[Path] = ()  # the files behind it, which must never be written
    presets: Mapping[str, Any] = field(default_factory=dict)  # settings that come with an example or index
    stages: Mapping[str, Mapping[str, Array]] = field(default_factory=dict)  # results kept in an index
    stored: Sequence[Array] = ()  # every array of the index that it was opened from
    lemma_words: Sequence[str] = ()
    english: Mapping[str, str] = field(default_factory=dict)  # for the words of a Chinese example
    has_listed_groups: bool = False  # a group's name may list several values
    identity: object = field(default_factory=object, init=False)

    def __len__(self) -> int:
        return len(self.arrays["document_file"])

    def __repr__(self) -> str:
        return f"<Corpus {self.name}: {len(self):,} documents, {self.size:,} tokens, {len(self.words):,} words>"

    @property
    def tokens(self) -> Array:
        return self.arrays["tokens"]

    @property
    def lemmas(self) -> Array:
        """For each token, the number in `lemma_words` of the lemma that its file gave it, or NO_LEMMA."""
        return self.arrays[LEMMAS] if self.lemma_words else np.full(self.token_count, NO_LEMMA, np.int32)

    @cached_property
    def size(self) -> int:
        return int(self.counts.sum())

    @property
    def token_count(self) -> int:
        """The length of `tokens`, without reading them from an index."""
        return self.size if self.table is None else 0

    @cached_property
    def offsets(self) -> Array:
        """Where each document starts in `tokens`, and where the last one ends."""
        starts = self.arrays["passage_tokens"]
        return np.asarray(
            starts if len(starts) == len(self) + 1 else starts[np.asarray(self.arrays["document_passages"])]
        )

    @cached_property
    def ids(self) -> WordIds:
        return WordIds(self.words)

    @cached_property
    def members(self) -> dict[str, list[int]]:
        """The groups that a user can name, each with its numbers in `groups`. "crude; ship" is in two of them."""
        is_listed = self.has_listed_groups or self.reading.group_column
        listed = each_value(self.groups) if is_listed else [(name,) for name in self.groups]
        overlap = any(len(values) > 1 for values in listed)
        spelt: dict[str, str] = {}
        members: dict[str, list[int]] = {}
        for number in np.flatnonzero(np.bincount(self.arrays["document_group"])).tolist():
            names = (spelt.setdefault(value.casefold(), value) if overlap else value for value in listed[number])
            for name in dict.fromkeys(names):
                members.setdefault(name, []).append(number)
        return members

    @property
    def surface(self) -> "Corpus":
        """The corpus of the words as they were written. This and the next two methods matter only to a `Layer`."""
        return self

    def on_surface(self, positions: Any) -> Any:
        """Where tokens start among those of `surface`."""
        return positions

    def merge(self, words: Sequence[str]) -> list[str]:
        """What words of `surface` are here."""
        return list(words)

    def words_in(self, form: str) -> list[str]:
        """The words of a form, which is words of `surface` between spaces."""
        return self.merge([form] if form in self.surface.ids else form.split())

    def need_running_text(self, refusal: str = _NEEDS_TEXT) -> None:
        """Refuse a table of counts. `refusal` is a message marked with N_ that has the field {name}."""
        if self.table is not None:
            raise InputError(tr(refusal, name=self.name))

    def need_all_tokens(self) -> None:
        """Refuse at once a corpus that is too large to be worked on as a whole."""
        limits.need_memory(limits.FOR_A_TOKEN * self.token_count)

    def tokenizer(self, document: int = -1) -> Tokenizer:
        name = self.file(document).tokenizer
        return self.reading.tokenizer_named(name, self.user_words)

    def cut(self, text: str) -> list[str]:
        """The words of a typed text. What the corpus knows as one word stays one word."""
        whole = self.reading.normalise(text).strip()
        if whole in self.ids:
            return [whole]
        return list(cut_like(whole, self.ids, self._cut)) if self._has_own_tokens else self._cut(text)

    @cached_property
    def _has_own_tokens(self) -> bool:
        return any(file.tokenizer == TAGGED for file in self.report.files)

    def _cut(self, text: str) -> list[str]:
        spaced = self.reading.normalise(text).split()
        if all(word in self.ids for word in spaced) and not (self.reading.token_pattern or self.user_words):
            return spaced  # starting the tokeniser takes longer than the rest of a query
        name = "words" if self.reading.tokenizer == "auto" else self.reading.tokenizer
        tokenizer = replace(self.tokenizer(), name=name)
        words = []
        for word in tokenizer.cut(well_formed(text)):
            unknown = word not in self.ids and self.reading.tokenizer == "auto"
            segmenter = choose_tokenizer(word) if unknown else None
            words += replace(tokenizer, name=segmenter).cut(word) if segmenter else [word]
        return words

    def document_at(self, positions: Any) -> Any:
        return np.searchsorted(self.offsets, positions, side="right") - 1

    def passage_at(self, position: int) -> int:
        return int(np.searchsorted(self.arrays["passage_tokens"], position, side="right")) - 1

    def passages(self, document: int) -> range:
        start = range(len(self))[document]
        return range(*self.arrays["document_passages"][start : start + 2])

    def words_between(self, start: int, stop: int) -> list[str]:
        return [self.words[word] for word in self.tokens[start:stop].tolist()]

    def passage(self, passage: int) -> str:
        return self._string("text", "passage_text", passage)

    def passage_words(self, passage: int) -> list[str]:
        return self.words_between(*self.arrays["passage_tokens"][passage : passage + 2])

    def spans(self, passage: int) -> list[tuple[int, int]]:
        """Where each token of a passage stands in its text."""
        text = self.passage(passage)
        words = self.passage_words(passage)
        tokenizer = self.tokenizer(int(np.searchsorted(self.arrays["document_passages"], passage, side="right")) - 1)
        spans = locate(text, words, self.reading.normalise, tokenizer.starts(text) if tokenizer.pattern else ())
        if tokenizer.name == TAGGED:
            return mend(text, words, spans, self.reading.normalise)
        return spans

    def separator(self, passage: int) -> str:
        """What stands between a passage and the one before it."""
        before, line = self.arrays["passage_line"][passage - 1 : passage + 1]
        return "" if before == line else "\n"

    def text(self, document: int, limit: int | None = None) -> str:
        """A document as it was written, or its first `limit` characters."""
        parts: list[str] = []
        length = 0
        for passage in self.passages(document):
            parts.append((self.separator(passage) if parts else "") + self.passage(passage))
            length += len(parts[-1])
            if limit is not None and length > limit:
                return "".join(parts)[:limit].strip() + "…"
        return "".join(parts).strip()

    def title(self, document: int) -> str:
        """The name that a document was given, if any."""
        return self._string("names", "document_names", document)

    def file(self, document: int) -> FileRead:
        return self.report.files[int(self.arrays["document_file"][document])]

    def group(self, document: int) -> str:
        return self.groups[int(self.arrays["document_group"][document])]

    def source(self, document: int, passage: int | None = None) -> str:
        """The file and the line, page or row of a document, or of one of its passages."""
        file = self.file(document)
        if self.table is not None or (file.unit == "file" and passage is None):
            return file.name
        line = self.arrays["passage_line"][self.passages(document)[0] if passage is None else passage]
        return file.at(int(line))

    def _string(self, data: str, starts: str, index: int) -> str:
        edges = self.arrays[starts][index : index + 2]
        return self.arrays[data][edges[0] : edges[1]].tobytes().decode(errors="replace")
