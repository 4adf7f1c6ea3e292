"""The load report: what was read, how, and everything that was skipped."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal

from wordkin.corpus.base.errors import some
from wordkin.corpus.base.messages import compose, join, ngettext, tr, worded

LISTED = 1000  # skips that keep their file and line; the rest are counted by cause
NAMED = 3  # files that the line of a decision names; the rest are counted

Place = Literal["line", "page", "row", "paragraph"]
_BEFORE_NUMBER = {"line": ":", "page": " p. ", "row": " row ", "paragraph": " ¶ "}


@dataclass(frozen=True)
class FileRead:
    name: str
    encoding: str = ""
    column: str = ""
    unit: str = "line"
    tokenizer: str = "words"
    format: str = ""
    place: Place = "line"  # what the numbers of its passages count

    def at(self, number: int) -> str:
        """A place in the file, as people cite it. Programs read it too, so it is never translated."""
        return f"{self.name}{_BEFORE_NUMBER[self.place]}{number}" if number else self.name


@dataclass(frozen=True)
class Cause:
    """Why something is skipped."""

    text: str
    kind: str = ""  # the text without its particulars, if it has any: skips that are not listed are counted under it
    routine: bool = False  # tidy sources have such skips too, so it never explains why nothing could be read


@dataclass(frozen=True)
class Skip:
    file: str
    line: int  # 0 for the whole file
    cause: str
    routine: bool = field(default=False, compare=False)  # matters only while reading, so no index stores it

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


@dataclass
class _Decision:
    files: dict[str, None] = field(default_factory=dict)
    count: int = 0
    note: str = ""


@dataclass
class Report:
    files: list[FileRead] = field(default_factory=list)
    skips: list[Skip] = field(default_factory=list)
    unlisted: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)  # of the tables, apart from those that hold the text
    from_index: bool = field(default=False, compare=False)  # its warnings were given when the index was built

    def __post_init__(self) -> None:
        self._decisions: dict[str, _Decision] = {}  # only their notes are stored
        self._declared: set[str] = set()

    @property
    def skipped(self) -> int:
        return len(self.skips) + sum(self.unlisted.values())

    @property
    def first_fault(self) -> Skip | None:
        return next((skip for skip in self.skips if not skip.routine), None)

    def skip(self, file: str, line: int, cause: Cause) -> None:
        if len(self.skips) < LISTED:
            self.skips.append(Skip(file, line, cause.text, cause.routine))
        else:
            kind = cause.kind or cause.text
            self.unlisted[kind] = self.unlisted.get(kind, 0) + 1

    def places(self, skips: Sequence[Skip]) -> list[str]:
        """Where each skip is, cited as a hit in its file would be."""
        files = {file.name: file for file in self.files} if skips else {}
        return [files[skip.file].at(skip.line) if skip.file in files else skip.place for skip in skips]

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def decide(self, file: str, message: str) -> None:
        """Note what a reader decided about a file. Files with the same decision share one note."""
        self.tally(file, lambda _: message, 0)

    def tally(self, file: str, message: Callable[[int], str], count: int) -> None:
        """As `decide`, for a message with a count, which is added up over the files."""
        decision = self._decisions.setdefault(message(0), _Decision())
        decision.files[file] = None
        decision.count += count
        files = ", ".join(islice(decision.files, NAMED))
        others = len(decision.files) - NAMED
        if others > 0:
            files = ngettext("{files} and {count:,} more", "{files} and {count:,} more", others, files=files)
        at = self.notes.index(decision.note) if decision.note in self.notes else len(self.notes)
        decision.note = compose("{files}: {note}", files=files, note=message(decision.count))
        self.notes[at : at + 1] = [decision.note]

    def text_first(self, note: str) -> str:
        """A note with the files that it starts with moved to its end, for a line that may be cut."""
        names = (*(file.name for file in self.files), *(skip.file for skip in self.skips))
        first = max((name for name in names if note.startswith(name)), key=len, default="")
        others, colon, text = note.removeprefix(first).partition(": ")
        return f"{text} ({first}{others})" if first and colon else note

    def declare_encoding(self, file: str, encoding: str) -> None:
        self._declared.add(file)
        self.decide(file, tr("read in the declared encoding, {encoding}", encoding=encoding))

    def note_guessed_encodings(self) -> None:
        """One note, however many files and encodings there are. ASCII and Unicode are no guess."""
        guessed = [file for file in self.files if file.encoding and not file.encoding.startswith("utf")]
        guessed = [file for file in guessed if file.name not in self._declared]
        if not guessed:
            return
        first = guessed[0]
        if len(guessed) == 1:
            text = tr(
                "{file}: the encoding was guessed to be {encoding}; if words look garbled, set --encoding",
                file=first.name,
                encoding=first.encoding,
            )
        else:
            text = ngettext(
                "{file} and {count:,} more: the encodings were guessed ({encodings}); "
                "if words look garbled, set --encoding",
                "{file} and {count:,} more: the encodings were guessed ({encodings}); "
                "if words look garbled, set --encoding",
                len(guessed) - 1,
                file=first.name,
                encodings=some(dict.fromkeys(file.encoding for file in guessed), 3),
            )
        self.notes.insert(0, text)

    def in_english(self) -> "Report":
        """As an index stores it, whatever the language of the interface."""
        return replace(
            self,
            notes=[worded(note, "en") for note in self.notes],
            skips=[replace(skip, cause=worded(skip.cause, "en")) for skip in self.skips],
            unlisted={worded(cause, "en"): count for cause, count in self.unlisted.items()},
        )

    def rows(self) -> list[tuple[str, str | int]]:
        rows: list[tuple[str, str | int]] = [
            ("files", len(self.files)),
            ("source", ", ".join(file.name for file in self.files)),
        ]
        for name in ("encoding", "column", "unit", "tokenizer"):
            used = Counter(getattr(file, name) for file in self.files if getattr(file, name))
            if used:
                rows.append((name, _with_file_counts(used)))
        formats = Counter(file.format for file in self.files if file.format)
        if formats.keys() - {"text"}:
            rows.append(("format", _with_file_counts(formats)))
        if self.columns:
            rows.append(("columns kept", ", ".join(self.columns)))
        rows += [("note", note) for note in self.notes]
        rows.append(("skipped", self.skipped))
        rows += [
            (f"skipped {place}", skip.cause) for place, skip in zip(self.places(self.skips), self.skips, strict=True)
        ]
        return rows + [(f"skipped {count:,} more", cause) for cause, count in self.unlisted.items()]

    def warnings(self, limit: int = 5) -> list[str]:
        skips = self.skips[:limit]
        lines = [
            tr("skipped {place}: {cause}", place=place, cause=skip.cause)
            for place, skip in zip(self.places(skips), skips, strict=True)
        ]
        if self.skipped > limit:
            lines.append(
                ngettext(
                    "skipped {count:,} more; the stats command lists it",
                    "skipped {count:,} more; the stats command lists them",
                    self.skipped - limit,
                )
            )
        notes = self.notes[:limit]
        if len(self.notes) > limit:
            notes.append(
                ngettext(
                    "{count:,} more note; the stats command lists it",
                    "{count:,} more notes; the stats command lists them",
                    len(self.notes) - limit,
                )
            )
        return notes + lines


def _with_file_counts(used: Counter[str]) -> str:
    if len(used) == 1:
        return next(iter(used))
    counted = (
        ngettext("{value} ({count:,} file)", "{value} ({count:,} files)", count, value=value)
        for value, count in used.items()
    )
    return join(", ", counted)
