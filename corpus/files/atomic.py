"""Write files whole or not at all."""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.sources import reason

_unfinished: set[Path] = set()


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
def writing_all(
    paths: Sequence[Path], force: bool, sources: Sequence[Path] = (), folder: Path | None = None
) -> Iterator[list[IO[bytes]]]:
    """Files that belong together. They are written in `folder`, and named once all are safely on disk."""
    for path in paths:
        check_target(path, force, sources)
    parts = [(folder or path.parent) / f".wordkin-{secrets.token_hex(6)}.part" for path in paths]
    _unfinished.update(parts)
    with explained(paths[0]):
        try:
            with ExitStack() as stack:
                files: list[IO[bytes]] = [stack.enter_context(part.open("xb")) for part in parts]
                yield files
                for file in files:
                    file.flush()
                    os.fsync(file.fileno())
            for part, path in zip(parts, paths, strict=True):
                part.replace(path)
        finally:
            remove_unfinished(parts)


def remove_unfinished(parts: Sequence[Path] | None = None) -> None:
    """Without `parts`, those of every thread: for a process that is about to end."""
    for part in list(_unfinished) if parts is None else parts:
        part.unlink(missing_ok=True)
        _unfinished.discard(part)


@contextmanager
def writing(path: Path, force: bool, sources: Sequence[Path] = (), folder: Path | None = None) -> Iterator[IO[bytes]]:
    with writing_all([path], force, sources, folder) as (file,):
        yield file
