"""From what the user named to the files to read, in a stable order, each with its group."""

import atexit
import errno
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import InputError, LimitError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.working import working_folder
from wordkin.corpus.model.report import Cause, Report
from wordkin.corpus.text.normalise import well_formed

_NAMELESS_FILES = sys.platform == "linux"  # elsewhere /dev/fd is missing, or its readers share one position

_PAPERWORK = re.compile(r"(?i)(?:^|[/\\])(?:readme|licen[cs]e|copying|contents)(?:\.(?:txt|md|rst))?$")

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
    path: Path
    group: str = ""


def find_files(sources: Sequence[str], report: Report, limit: int | None, leave_out: Sequence[Path] = ()) -> list[File]:
    """Groups are the sources if there are several, or else the entries of the one folder."""
    files: dict[Path, File] = {}
    names = [Path(source).name or source for source in sources]
    groups = names if len(set(names)) == len(names) else sources
    for source, group in zip(sources, groups, strict=True):
        root = Path(source).expanduser() if source.startswith("~/") else Path(source)
        if source == "-" or not os.path.isdir(root):  # noqa: PTH112 (Path.is_dir raises on a long name)
            found = [one_file(source, limit, group)]
        else:
            name = partial(_name, root if len(sources) == 1 else None)
            found = [
                File(
                    name(path),
                    path,
                    well_formed(group if len(sources) > 1 else path.relative_to(root).parts[0]),
                )
                for path in _walk(root, name, report, set(), {path.resolve() for path in leave_out})
            ]
            found = without_paperwork(found, [file.path.parent == root for file in found], report, sources)
            if not found and not report.skipped:
                report.skip(well_formed(source), 0, Cause(tr("the folder is empty")))
        for file in found:
            if files.setdefault(file.path.resolve(), file) is not file:
                report.skip(file.name, 0, Cause(tr("named twice, read once")))
    return list(files.values())


def without_paperwork(files: list[File], at_top: list[bool], report: Report, named: Sequence[str] = ()) -> list[File]:
    """Leave out what describes a folder of texts, unless there is nothing else. One that is named is read apart."""
    about = [file for file, top in zip(files, at_top, strict=True) if top and _PAPERWORK.search(file.name)]
    if len(about) == len(files):
        return files
    for file in about:
        if not any(file.path.resolve() == Path(source).resolve() for source in named):
            report.decide(file.name, tr("left out, as it describes the texts; name it as a source to read it too"))
    return [file for file in files if file not in about]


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
    except FileNotFoundError:
        raise InputError(tr("{name}: no such file or folder", name=name)) from None
    except (OSError, ValueError, RuntimeError) as error:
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


def _name(root: Path | None, path: Path) -> str:
    """What is inside the one source folder is named from there."""
    return well_formed(str(path if root is None or path == root else path.relative_to(root)))


def _walk(
    folder: Path, name: Callable[[Path], str], report: Report, seen: set[Path], leave_out: set[Path]
) -> Iterator[Path]:
    here = folder.resolve()
    seen.add(here)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        report.skip(name(folder), 0, Cause(reason(error)))
        return
    for entry in entries:
        path = Path(entry.path)
        cause = None
        if here / entry.name in leave_out:
            continue
        if entry.name.startswith("."):
            cause = Cause(tr("hidden"), routine=True)
        elif is_lock_file(entry.name):
            cause = Cause(tr("the lock file of an open Office document"), routine=True)
        elif path.is_file():
            yield path
        elif not path.is_dir():
            cause = Cause(tr("not a regular file"))
        elif path.resolve() in seen:
            cause = Cause(tr("a link to a folder that was already read"))
        else:
            yield from _walk(path, name, report, seen, leave_out)
        if cause:
            report.skip(name(path), 0, cause)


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
