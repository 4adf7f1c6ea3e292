"""What a file format declares. A reader gets a `Source`, and yields lines, paragraphs or the rows of a table."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from wordkin.corpus.files.decode import Source
from wordkin.corpus.model.report import Cause, Place
from wordkin.corpus.model.settings import Reading

# A line number with the row's cells by column name, or with the reason why it cannot be read.
Record = tuple[int, Mapping[str, str] | Cause]


class Continued(str):
    """The value of a merged cell, in the rows after its first. It labels them too, but as text it counts once."""


@dataclass(frozen=True)
class Paragraph:
    place: int  # its line, page, row or number, from 1
    text: str
    group: str = ""  # such as a speaker
    tokens: tuple[str, ...] | None = None  # if the file has its own
    lemmas: tuple[str, ...] | None = None  # one for each of `tokens`
    places: tuple[int, ...] = ()  # one for each line of `text`, if they differ; no line is then blank
    name: str = ""  # of the document that it is part of, if the file divides itself into documents
    fields: Mapping[str, str] = field(default_factory=dict)
    part: int = 0  # the number of its article or turn, where --split-at or speakers divide the file
    runs_on: bool = False  # it is only a line, and the next one is of the same paragraph

    def lines(self) -> Iterator["Paragraph"]:
        if "\n" not in self.text or self.tokens is not None:
            yield self
            return
        lines = self.text.strip().split("\n")
        places = self.places if len(self.places) == len(lines) else [self.place] * len(lines)
        for number, (place, line) in enumerate(zip(places, lines, strict=True), 1):
            yield replace(self, place=place, text=line, places=(), runs_on=number < len(lines) and bool(line.strip()))


@dataclass(frozen=True, kw_only=True)
class _Format:
    name: str
    suffixes: tuple[str, ...] = ()  # in lower case, with the dot
    magic: tuple[bytes, ...] = ()  # what a file may start with, after decompression
    binary: bool = False  # read as bytes: it has no encoding, and is never decoded
    sniff: Callable[[Source, Reading], bool] | None = None  # asked about a file that no suffix claims
    text_size: Callable[[Source], int] | None = None  # bytes of text, if the file's own size is no guide

    def measure(self, source: Source) -> int:
        """The bytes that a file counts for, against the limit and in progress reports."""
        size = source.count_bytes() if self.binary else source.survey.size
        return max(size, self.text_size(source)) if self.text_size else size


@dataclass(frozen=True, kw_only=True)
class TextFormat(_Format):
    """Its reader yields blocks of whole lines, which are numbered from 1."""

    read: Callable[[Source, Reading], Iterator[str]]
    place: Place = "line"


@dataclass(frozen=True, kw_only=True)
class TableFormat(_Format):
    read: Callable[[Source, Reading], Iterator[Record]]
    place: Place = "line"
    id_column: str = ""  # if the format itself names its rows
    is_unmistakable: bool = False  # what `sniff` finds counts for more than a suffix


@dataclass(frozen=True, kw_only=True)
class DocumentFormat(_Format):
    """Alone, each paragraph is a document. Among several files the file is one, until the group changes."""

    read: Callable[[Source, Reading], Iterator[Paragraph]]
    place: Place


Format = TextFormat | TableFormat | DocumentFormat

PLAIN_TEXT = TextFormat(name="text", read=lambda source, reading: source.blocks())
WRAPPED_TEXT = TextFormat(name="wrapped", read=PLAIN_TEXT.read)
