"""The load report: what was read, how, and everything that was skipped."""

from collections import Counter
from dataclasses import dataclass, field

from wordkin.corpus.base.errors import plural, some

ABOVE_HEADER, HIDDEN, NO_WORDS = "above the header", "hidden", "holds no words"
LISTED = 1000  # skips that keep their file and line; the rest are counted by cause


@dataclass(frozen=True)
class FileRead:
    name: str
    encoding: str = ""
    column: str = ""
    unit: str = "line"
    tokenizer: str = "words"


@dataclass(frozen=True)
class Skip:
    file: str
    line: int  # 0 for the whole file
    cause: str

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


@dataclass
class Report:
    files: list[FileRead] = field(default_factory=list)
    skips: list[Skip] = field(default_factory=list)
    unlisted: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def skipped(self) -> int:
        return len(self.skips) + sum(self.unlisted.values())

    def skip(self, file: str, line: int, cause: str) -> None:
        if len(self.skips) < LISTED:
            self.skips.append(Skip(file, line, cause))
        else:
            kind = cause.split(":")[0]
            self.unlisted[kind] = self.unlisted.get(kind, 0) + 1

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def rows(self) -> list[tuple[str, str | int]]:
        rows: list[tuple[str, str | int]] = [
            ("files", len(self.files)),
            ("source", some(file.name for file in self.files)),
        ]
        for name in ("encoding", "column", "unit", "tokenizer"):
            used = Counter(value for file in self.files if (value := getattr(file, name)))
            shown = [value if len(used) == 1 else f"{value} ({plural(n, 'file')})" for value, n in used.items()]
            rows += [(name, ", ".join(shown))] if shown else []
        rows += [("note", note) for note in self.notes]
        rows.append(("skipped", self.skipped))
        rows += [(f"skipped {skip.place}", skip.cause) for skip in self.skips]
        return rows + [(f"skipped {count:,} more", cause) for cause, count in self.unlisted.items()]

    def warnings(self, limit: int = 5) -> list[str]:
        lines = [f"skipped {skip}" for skip in self.skips[:limit]]
        if self.skipped > limit:
            lines.append(f"skipped {self.skipped - limit:,} more; the stats command lists them")
        return self.notes + lines
