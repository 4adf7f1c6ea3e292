"""From what the user named to the files to read, in a stable order, each with its group."""

import atexit
import errno
import os
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from pathlib import Path

from wordkin.corpus.base import limits, progress
from wordkin.corpus.base.errors import InputError, LimitError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.working import working_folder
from wordkin.corpus.model.report import Cause, Report
from wordkin.corpus.text.normalise import well_formed

_NAMELESS_FILES = sys.platform == "linux"  # elsewhere /dev/fd is missing, or its readers share one position

_PAPERWORK = re.compile(r"(?i)(?:^|[/\\])(?:readme|licen[cs]e|copying|contents)(?:\.(?:txt|md|rst))?$")

_INVALID_NAME = 123  # what Windows says of a * that matched nothing
_SMALL_BYTES = 1 << 20
_HELD_BYTES = 128 << 20  # of all small files together

_until_exit = ExitStack()
atexit.register(_until_exit.close)

_REASONS = {  # Python gives the system's reasons only in English
    errno.EACCES: N_("permission denied"),
    errno.EISDIR: N_("is a directory"),
    errno.ENOENT: N_("no such file or directory"),
    errno.ENOSPC: N_("no space left on device"),
    errno.ENOTDIR: N_("not a directory"),
    errno.EROFS: N_("read-only file system"),
}


@dataclass(frozen=True)
class File:
    name: str
    path: str | Path
    group: str = ""
    content: bytes | None = field(default=None, repr=False)  # of a small file in a folder, so that it is opened once


def find_files(sources: Sequence[str], report: Report, limit: int | None, leave_out: Sequence[Path] = ()) -> list[File]:
    """Groups are the sources if there are several, or else the entries of the one folder."""
    files: dict[str, File] = {}  # by real path
    walk = _Walk(report, {os.path.realpath(path) for path in leave_out})
    names = [Path(source).name or source for source in sources]
    groups = names if len(set(names)) == len(names) else sources
    for source, group in zip(sources, groups, strict=True):
        root = Path(source).expanduser() if source.startswith("~/") else Path(source)
        if source == "-" or not os.path.isdir(root):  # Path.is_dir raises on a long name
            alone = one_file(source, limit, group)
            found = [(os.path.realpath(alone.path), alone)]
        else:
            found = list(
                walk.folder(
                    root,
                    "" if len(sources) == 1 else f"{root}{os.sep}".removeprefix(f".{os.sep}"),
                    group if len(sources) > 1 else "",
                )
            )
            at_top = [os.path.dirname(file.path) == str(root) for _, file in found]
            kept = set(map(id, without_paperwork([file for _, file in found], at_top, report, sources)))
            found = [(real, file) for real, file in found if id(file) in kept]
            if not found and not report.skipped:
                report.skip(well_formed(source), 0, Cause(tr("the folder is empty")))
        for real, file in found:
            if files.setdefault(real, file) is not file:
                report.skip(file.name, 0, Cause(tr("named twice, read once")))
    return list(files.values())


def without_paperwork(files: list[File], at_top: list[bool], report: Report, named: Sequence[str] = ()) -> list[File]:
    """Leave out what describes a folder of texts, unless there is nothing else. One that is named is read apart."""
    about = [file for file, top in zip(files, at_top, strict=True) if top and _PAPERWORK.search(file.name)]
    if len(about) == len(files):
        return files
    for file in about:
        if not any(Path(file.path).resolve() == Path(source).resolve() for source in named):
            report.decide(file.name, tr("left out, as it describes the texts; name it as a source to read it too"))
    return [file for file in files if file not in about] if about else files


def one_file(source: str, limit: int | None = limits.DIRECT_BYTES, group: str = "") -> File:
    name = "stdin" if source == "-" else well_formed(source)
    try:
        path = Path(source).expanduser()
        if source != "-":
            path.stat()
        if source == "-" or not (path.is_file() or path.is_dir()):
            path = _spool(source, limit)
    except LimitError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        if isinstance(error, FileNotFoundError) or getattr(error, "winerror", 0) == _INVALID_NAME:
            raise InputError(tr("{name}: no such file or folder", name=name)) from None
        raise InputError(f"{name}: {reason(error)}") from None
    return File(name, path, name if source == "-" else well_formed(group))


def is_lock_file(name: str) -> bool:
    return name.startswith("~$")


def reason(error: Exception) -> str:
    usual = _REASONS.get(getattr(error, "errno", 0))
    return tr(usual) if usual else str(getattr(error, "strerror", None) or error).lower()


def too_much_text(limit: int) -> LimitError:
    message = N_(
        "There is more than {megabytes} MB of text, the most that is opened directly. "
        "Build an index and open that: wordkin index SOURCE -o NAME.wk"
    )
    return LimitError(tr(message, megabytes=limit // 10**6))


class _Walk:
    def __init__(self, report: Report, leave_out: set[str]) -> None:
        self.report = report
        self.leave_out = leave_out
        self.room = _HELD_BYTES
        self.task = tr("looking at files")

    def folder(
        self, path: str | Path, above: str, group: str, seen: set[str] | None = None
    ) -> Iterator[tuple[str, File]]:
        """Each file below it, with its real path. Names start with `above`."""
        here, seen = os.path.realpath(path), set() if seen is None else seen
        seen.add(here)
        try:
            entries = sorted(os.scandir(path), key=attrgetter("name"))
        except OSError as error:
            self.report.skip(well_formed(above.removesuffix(os.sep) or str(path)), 0, Cause(reason(error)))
            return
        for entry in entries:
            name, real = well_formed(above + entry.name), os.path.join(here, entry.name)
            if real in self.leave_out:
                continue
            real = os.path.realpath(real) if entry.is_symlink() else real
            if cause := _why_not(entry, real in seen):
                self.report.skip(name, 0, cause)
            elif entry.is_file():
                yield real, File(name, entry.path, well_formed(group or entry.name), self._content(entry.path))
            else:
                yield from self.folder(entry.path, name + os.sep, group or entry.name, seen)

    def _content(self, path: str) -> bytes | None:
        progress.report(self.task, 0, 1)
        if self.room <= 0:
            return None
        try:
            with open(path, "rb", buffering=0) as file:
                content = file.readall() if os.fstat(file.fileno()).st_size <= _SMALL_BYTES else None
        except OSError:
            return None  # it is reported when it is read
        self.room -= len(content or b"")
        return content


def _why_not(entry: os.DirEntry[str], is_seen: bool) -> Cause | None:
    if entry.name.startswith("."):
        return Cause(tr("hidden"), routine=True)
    if is_lock_file(entry.name):
        return Cause(tr("the lock file of an open Office document"), routine=True)
    with suppress(OSError):  # links may lead in a circle
        if entry.is_file():
            return None
        if entry.is_dir():
            return Cause(tr("a link to a folder that was already read")) if is_seen else None
    return Cause(tr("not a regular file"))


@cache
def _spool(source: str, limit: int | None) -> Path:
    """Copy a pipe to a file, since sources are read more than once."""
    if source == "-" and sys.stdin is None:
        raise OSError(tr("it is closed"))
    path = _temporary_file()
    origin = sys.stdin.fileno() if source == "-" else source
    with open(origin, "rb", closefd=source != "-") as pipe, path.open("wb") as copy:
        while block := pipe.read(1 << 20):
            copy.write(block)
            if limit is not None and copy.tell() > limit:
                raise too_much_text(limit)
    return path


def _temporary_file() -> Path:
    """A private file that lasts as long as the process."""
    if _NAMELESS_FILES:
        return Path(f"/dev/fd/{_until_exit.enter_context(tempfile.TemporaryFile()).fileno()}")
    return _until_exit.enter_context(working_folder(Path(tempfile.gettempdir()))) / "pipe"
