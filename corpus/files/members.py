"""The arrays of an open index. Each is read, and compared with its checksum, when it is first used.

They are copied into memory because a mapped file that is overwritten in place kills the process that reads it.
Those that are mapped, being huge or read a few rows at a time, are handed out only while the file is unchanged.
"""

import io
import mmap
import os
import struct
import weakref
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.sources import reason
from wordkin.corpus.model.corpus import Array, Corpus

MAP_ABOVE = 500_000_000  # bytes; a larger array may not fit in memory
LOCAL_HEADER = 30
_BLOCK = 1 << 18
_NPY_HEADER = 4096  # bytes, at most
_TEXT = "text.npy"


def damaged(index: object) -> InputError:
    message = N_(
        "{path} is not a whole Wordkin index: it is cut short or damaged. Copy it again, or rebuild it "
        "with: wordkin index SOURCE -o NAME.wk"
    )
    return InputError(tr(message, path=index))


@contextmanager
def explaining_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except PermissionError as error:
        raise InputError(f"{path}: {reason(error)}") from None
    except (zipfile.BadZipFile, OSError, EOFError, LookupError, TypeError, ValueError, RuntimeError, struct.error):
        raise damaged(path) from None


class Archive:
    """An index file. It stays open, so that a new index renamed over it changes nothing here."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = path.open("rb", buffering=0)
        self.close = weakref.finalize(self, self._file.close)
        self._opened = path.stat()
        self.size = self._opened.st_size
        self._zip = zipfile.ZipFile(self._file)
        self.read_in_rows: set[str] = set()
        self._arrays: dict[str, Array] = {}
        self._locks = {name: Lock() for name in self.names()}
        for info in self._zip.infolist():
            if info.compress_type != zipfile.ZIP_STORED or not info.file_size == info.compress_size <= self.size:
                raise damaged(path)
            self._zip.open(info).close()  # no checksum covers the names, but opening compares their two copies

    def names(self) -> list[str]:
        return self._zip.namelist()

    def read(self, name: str) -> bytes:
        return self._zip.read(name)

    def is_mapped(self, name: str) -> bool:
        return name in self.read_in_rows or self._zip.getinfo(name).file_size > MAP_ABOVE

    def array(self, name: str) -> Array:
        if self.is_mapped(name):
            now = os.fstat(self._file.fileno())
            if (now.st_mtime_ns, now.st_size) != (self._opened.st_mtime_ns, self.size):
                raise self._changed()
        with self._locks[name]:
            if name not in self._arrays:
                with self._explained():
                    self._arrays[name] = _parse(self._map(name) if self.is_mapped(name) else self._copy(name))
            return self._arrays[name]

    def verify(self) -> None:
        done = 0
        for name in self.names():
            for block in self._blocks(name):
                done += len(block)
                progress.report(tr("verifying"), done, self.size)

    def _blocks(self, name: str) -> Iterator[bytes]:
        """zipfile compares the checksum as it reads the last one."""
        with self._explained(), self._zip.open(name) as member:
            while block := member.read(_BLOCK):
                yield block

    def _copy(self, name: str) -> Array:
        data = np.empty(self._zip.getinfo(name).file_size, np.uint8)
        at = 0
        for block in self._blocks(name):
            data[at : at + len(block)] = np.frombuffer(block, np.uint8)
            at += len(block)
        data.flags.writeable = False
        return data

    def _map(self, name: str) -> Array:
        if name != _TEXT:  # a few lines are shown of it, and no score depends on it
            for _ in self._blocks(name):
                pass
        info = self._zip.getinfo(name)
        mapped = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ)
        start = info.header_offset + LOCAL_HEADER
        start += sum(struct.unpack("<HH", mapped[start - 4 : start]))
        return np.frombuffer(mapped, np.uint8, info.file_size, start)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with explaining_damage(self.path):
                yield
        except InputError:
            if self.path.exists() and self.path.stat().st_mtime_ns == self._opened.st_mtime_ns:
                raise
            raise self._changed() from None

    def _changed(self) -> InputError:
        return InputError(tr("{path} was changed while it was open. Open it again", path=self.path))


def _parse(data: Array) -> Array:
    header = io.BytesIO(data[:_NPY_HEADER].tobytes())
    np.lib.format.read_magic(header)
    shape, _, kind = np.lib.format.read_array_header_1_0(header)
    return data[header.tell() :].view(kind).reshape(shape)


class Members(Mapping[str, Array]):
    """Some arrays of an archive, given the member that each key stands for."""

    def __init__(self, archive: Archive, members: Mapping[str, str]) -> None:
        self.archive = archive
        self.members = members

    def __getitem__(self, key: str) -> Array:
        return self.archive.array(self.members[key])

    def __iter__(self) -> Iterator[str]:
        return iter(self.members)

    def __len__(self) -> int:
        return len(self.members)

    def __reduce__(self) -> tuple[Any, ...]:
        """An open file cannot be sent to another process, so the arrays go."""
        return dict, (dict(self),)


def read_ahead(corpus: Corpus) -> None:
    """Read the text and tokens of an index now, for a caller that must neither wait nor fail when it uses them."""
    if isinstance(corpus.arrays, Members):
        for name in corpus.arrays.members.values():
            if not corpus.arrays.archive.is_mapped(name):
                corpus.arrays.archive.array(name)


def verify(corpus: Corpus) -> None:
    """Compare every checksum of a large index. A small one was read whole when it was opened."""
    if isinstance(corpus.arrays, Members):
        corpus.arrays.archive.verify()
