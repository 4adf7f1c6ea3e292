"""Hidden folders for work in progress. What a killed process leaves is removed by the next one to work there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_PREFIX = ".wordkin-build-"
_LOCK = "lock"

_in_use: set[Path] = set()


@contextmanager
def working_folder(parent: Path, mode: int = 0o700) -> Iterator[Path]:
    """A new folder, locked while it is in use."""
    from filelock import FileLock

    _remove_abandoned(parent)
    folder = parent.absolute() / f"{_PREFIX}{os.urandom(6).hex()}"
    _in_use.add(folder)
    try:
        folder.mkdir(mode)  # a later chmod would clear the setgid bit that it inherits
        with ExitStack() as stack:
            with suppress(OSError):  # a disk without locks can still be written to
                stack.enter_context(FileLock(folder / _LOCK))
            (folder / "begun").touch()
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        _in_use.discard(folder)


def remove_unfinished() -> None:
    """Remove the folders of every thread, for a process that is about to end."""
    for folder in list(_in_use):
        shutil.rmtree(folder, ignore_errors=True)


def _remove_abandoned(parent: Path) -> None:
    from filelock import FileLock

    for folder in parent.absolute().glob(f"{_PREFIX}*"):
        if folder in _in_use or folder.is_symlink():
            continue
        with suppress(OSError):  # it is locked, or another user's
            # Until a folder holds more than the lock, its maker may be about to take that.
            if any(entry.name != _LOCK for entry in folder.iterdir()):
                with FileLock(folder / _LOCK, timeout=0):
                    pass  # Windows and NFS cannot remove a folder with an open file
                shutil.rmtree(folder)
