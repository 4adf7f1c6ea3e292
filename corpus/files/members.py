"""The arrays of an open index. Each is compared with its checksum when it is first used, whole or in part.

They are copied, not left mapped, because a mapped file that is overwritten in place kills the process that reads it.
Only those that may not fit in memory are mapped, and handed out only while the file is unchanged.
"""

import io
import math
import mmap
import os
import struct
import weakref
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import RLock
from typing import Any

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.parallel import THREADS
from wordkin.corpus.files.ranges import Ranges
from wordkin.corpus.files.sources import reason
from wordkin.corpus.model.arrays import OnDisk, gather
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


@dataclass(frozen=True)
class _Layout:
    start: int  # of an array's values in the file
    header: int  # bytes before them
    kind: np.dtype[Any]
    shape: tuple[int, ...]


class Archive:
    """An index file. It stays open, so that a new index renamed over it changes nothing here."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = path.open("rb", buffering=0)
        self.close = weakref.finalize(self, self._file.close)
        self._opened = path.stat()
        self.size = self._opened.st_size
        self._zip = zipfile.ZipFile(self._file)
        self._ranges = Ranges(self._file.fileno())
        self._arrays: dict[str, Array] = {}
        self._huge = {info.filename for info in self._zip.infolist() if info.file_size > MAP_ABOVE}
        self._checked: set[str] = set()
        self._layouts: dict[str, _Layout] = {}
        self._locks = {name: RLock() for name in self.names()}
        for info in self._zip.infolist():
            if info.compress_type != zipfile.ZIP_STORED or not info.file_size == info.compress_size <= self.size:
                raise damaged(path)
            self._zip.open(info).close()  # no checksum covers the names, but opening compares their two copies

    def names(self) -> list[str]:
        return self._zip.namelist()

    def read(self, name: str) -> bytes:
        self._checked.add(name)
        return self._zip.read(name)

    def array(self, name: str) -> Array:
        if name in self._huge:
            self._check_unchanged()
        if name not in self._arrays:
            with self._locks[name], self._explained():
                if name not in self._arrays:
                    self._arrays[name] = self._map(name) if name in self._huge else self._copy(name)
        return self._arrays[name]

    def runs(self, name: str, starts: Array, stops: Array) -> Array:
        if name in self._arrays:
            return gather(self.array(name), starts, stops)
        self.check_before_use(name)
        try:
            layout = self._layout(name)
            size = layout.kind.itemsize
            firsts, ends = ([layout.start + at * size for at in each.tolist()] for each in (starts, stops))
            if firsts and (min(firsts) < layout.start or max(ends) > layout.start + layout.shape[0] * size):
                raise damaged(self.path)
            values = np.frombuffer(self._ranges.read(firsts, ends), layout.kind)
        except Exception:
            with self._explained():  # entering it takes longer than reading a passage
                raise
        self._check_unchanged()
        return values

    def is_checked(self, name: str) -> bool:
        return name in self._checked

    def check_before_use(self, name: str) -> None:
        """A huge text is left out: a few lines are shown of it, and no score depends on it."""
        if name != _TEXT or name not in self._huge:
            self._check(name)

    def verify(self) -> None:
        done = 0
        for name in self.names():
            progress.report(tr("verifying"), done, self.size)
            self._check(name)
            done += self._zip.getinfo(name).file_size

    def _check(self, name: str) -> None:
        if name not in self._checked:
            with self._locks[name], self._explained():
                if name not in self._checked:
                    for _ in self._blocks(name):
                        pass

    def _blocks(self, name: str) -> Iterator[bytes]:
        """The checksum is compared after the last one."""
        info, start = self._zip.getinfo(name), self._start(name)
        checksum = 0
        for at in range(0, info.file_size, _BLOCK):
            block = self._ranges.read_one(start + at, start + min(at + _BLOCK, info.file_size))
            checksum = zlib.crc32(block, checksum)
            yield block
        if checksum != info.CRC:
            raise damaged(self.path)
        self._checked.add(name)

    def _start(self, name: str) -> int:
        end = self._zip.getinfo(name).header_offset + LOCAL_HEADER
        return end + int(sum(struct.unpack("<HH", self._ranges.read_one(end - 4, end))))

    def _layout(self, name: str) -> _Layout:
        if name not in self._layouts:
            start = self._start(name)
            header = io.BytesIO(self._ranges.read_one(start, start + _NPY_HEADER))
            np.lib.format.read_magic(header)
            shape, _, kind = np.lib.format.read_array_header_1_0(header)
            self._layouts[name] = _Layout(start + header.tell(), header.tell(), kind, shape)
        return self._layouts[name]

    def _copy(self, name: str) -> Array:
        data = np.empty(self._zip.getinfo(name).file_size, np.uint8)
        at = 0
        for block in self._blocks(name):
            data[at : at + len(block)] = np.frombuffer(block, np.uint8)
            at += len(block)
        data.flags.writeable = False
        layout = self._layout(name)
        return data[layout.header :].view(layout.kind).reshape(layout.shape)

    def _map(self, name: str) -> Array:
        self.check_before_use(name)
        layout = self._layout(name)
        mapped = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ)
        return np.frombuffer(mapped, layout.kind, math.prod(layout.shape), layout.start).reshape(layout.shape)

    def _check_unchanged(self) -> None:
        now = os.fstat(self._file.fileno())
        if (now.st_mtime_ns, now.st_size) != (self._opened.st_mtime_ns, self.size):
            raise self._changed()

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


class Members(OnDisk):
    """Some arrays of an archive, given the member that each key stands for."""

    def __init__(self, archive: Archive, members: Mapping[str, str]) -> None:
        self.archive = archive
        self.members = members

    def __getitem__(self, key: str) -> Array:
        return self.archive.array(self.members[key])

    def check(self, *keys: str) -> None:
        names = [self.members[key] for key in keys if not self.archive.is_checked(self.members[key])]
        list(THREADS.map(self.archive.check_before_use, names))

    def runs(self, key: str, starts: Array, stops: Array) -> Array:
        return self.archive.runs(self.members[key], starts, stops)

    def __contains__(self, key: object) -> bool:
        return key in self.members

    def __iter__(self) -> Iterator[str]:
        return iter(self.members)

    def __len__(self) -> int:
        return len(self.members)

    def __reduce__(self) -> tuple[Any, ...]:
        """An open file cannot be sent to another process, so the arrays go."""
        return dict, (dict(self),)


def read_ahead(corpus: Corpus) -> None:
    """Read an index's tokens and check its text now, for a caller that must not wait when it shows a passage."""
    if isinstance(corpus.arrays, Members):
        archive = corpus.arrays.archive
        for name in corpus.arrays.members.values():
            if name == _TEXT:
                archive.check_before_use(name)
            else:
                archive.array(name)


def verify(corpus: Corpus) -> None:
    """Compare every checksum of a large index. A small one was read whole when it was opened."""
    if isinstance(corpus.arrays, Members):
        corpus.arrays.archive.verify()
