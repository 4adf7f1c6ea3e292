"""Write files whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.sources import reason
from wordkin.corpus.files.working import working_folder


class ExistsError(InputError):
    """The file is there already, and replacing it was not asked for."""


def check_target(path: Path, force: bool, sources: Sequence[Path] = ()) -> None:
    """Refuse, before any work is done, a path that cannot or must not be written."""
    with explained(path):
        if not path.parent.is_dir():
            raise InputError(
                tr("Cannot write {path}: the folder {folder} does not exist", path=path, folder=path.parent)
            )
        if not path.exists():
            return
        if not path.is_file():
            raise InputError(tr("Cannot write {path}: it is a folder or a device. Give a file name", path=path))
        if any(source.exists() and path.samefile(source) for source in sources):
            raise InputError(tr("{path} is a source, and sources are never modified. Choose another name", path=path))
        if not force:
            raise ExistsError(tr("{path} exists. Choose another name, or add --force to replace it", path=path))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(tr("Cannot write {path}: {reason}", path=path, reason=reason(error))) from None


@contextmanager
def writing_all(paths: Sequence[Path], force: bool, sources: Sequence[Path] = ()) -> Iterator[list[IO[bytes]]]:
    """Files of one folder that belong together. They get their names once all are safely on disk."""
    for path in paths:
        check_target(path, force, sources)
    with explained(paths[0]), working_folder(paths[0].parent) as folder:
        parts = {path: folder / f"{number}.part" for number, path in enumerate(paths)}
        with ExitStack() as stack:
            files: list[IO[bytes]] = [stack.enter_context(part.open("xb")) for part in parts.values()]
            for path, part in parts.items():
                _keep_access(path, part)
                _limit_access(part, sources)
            yield files
            for file in files:
                file.flush()
                os.fsync(file.fileno())
        for path, part in parts.items():
            with explained(path):
                part.replace(path)


def _keep_access(old: Path, new: Path) -> None:
    """A file that replaces another is open to the same people. On Windows it inherits the folder's rights."""
    if sys.platform != "win32" and old.exists():
        before = old.stat()
        mode = before.st_mode & 0o777
        try:
            os.chown(new, -1, before.st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG  # those rights were given to another group
        with suppress(OSError):  # a FAT disk has no modes
            new.chmod(mode)


def _limit_access(new: Path, sources: Sequence[Path]) -> None:
    """What is made from some files is open to nobody who cannot read them, or enter their folders."""
    if sys.platform != "win32":
        made = new.stat()
        mode = made.st_mode & 0o777
        folders = {
            folder for parent in {each.parent for each in sources} for folder in (parent / "-").resolve().parents
        }
        for path in (*sources, *folders.difference(new.resolve().parents)):
            with suppress(OSError):  # it is gone, or a built-in list
                rights = path.stat()
                allowed = rights.st_mode << 2 if stat.S_ISDIR(rights.st_mode) else rights.st_mode
                if not allowed & stat.S_IROTH:
                    mode &= ~stat.S_IRWXO
                if not allowed & (stat.S_IRGRP if rights.st_gid == made.st_gid else stat.S_IROTH):
                    mode &= ~stat.S_IRWXG
        with suppress(OSError):
            new.chmod(mode)


@contextmanager
def writing(path: Path, force: bool, sources: Sequence[Path] = ()) -> Iterator[IO[bytes]]:
    with writing_all([path], force, sources) as (file,):
        yield file
