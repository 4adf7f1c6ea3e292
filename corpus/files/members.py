"""An open index file. There is one way to read it: a block is copied, and compared with its checksum before any use.

So an answer never comes from damaged bytes, and overwriting the file cannot crash a reader, at any size.
"""

import os
import struct
import sys
import weakref
import zipfile
import zlib
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.parallel import THREADS
from wordkin.corpus.files.sources import reason
from wordkin.corpus.model.arrays import STEP, LongArray, gather, spanned
from wordkin.corpus.model.corpus import Array, Corpus

LOCAL_HEADER = 30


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
    """The file stays open, so that a new index renamed over it changes nothing here."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = path.open("rb", buffering=0)
        self.close = weakref.finalize(self, self._file.close)
        self._opened = path.stat()
        self._lock = Lock()
        self.members: dict[str, tuple[int, zipfile.ZipInfo]] = {}  # with where the data of each starts
        listing = zipfile.ZipFile(self._file)
        for info in listing.infolist():
            if (
                info.compress_type != zipfile.ZIP_STORED
                or not info.file_size == info.compress_size <= self._opened.st_size
            ):
                raise damaged(path)
            listing.open(info).close()  # no checksum covers the names, but opening compares their two copies
            end = info.header_offset + LOCAL_HEADER
            self.members[info.filename] = end + sum(struct.unpack("<HH", self.bytes_at(end - 4, end))), info

    def read(self, name: str) -> bytes:
        start, info = self.members[name]
        return self.checked(start, start + info.file_size, info.CRC)

    def checked(self, start: int, stop: int, checksum: int, before: int = 0) -> bytes:
        """`checksum` goes on from `before`, that of all that comes earlier, so a run of blocks takes one comparison."""
        data = self.bytes_at(start, stop)
        if zlib.crc32(data, before) != checksum or len(data) != stop - start:
            raise self.fault()
        return data

    def bytes_at(self, start: int, stop: int) -> bytes:
        try:
            if sys.platform == "win32":
                with self._lock:
                    os.lseek(self._file.fileno(), start, os.SEEK_SET)
                    return os.read(self._file.fileno(), stop - start)
            else:
                return os.pread(self._file.fileno(), stop - start, start)
        except OSError:
            raise self.fault() from None

    def fault(self) -> InputError:
        if self.path.exists() and self.path.stat().st_mtime_ns == self._opened.st_mtime_ns:
            return damaged(self.path)
        return InputError(tr("{path} was changed while it was open. Open it again", path=self.path))


class StoredArray(LongArray):
    """An array in blocks of equal length, or a stretch of one."""

    def __init__(self, archive: Archive, dtype: np.dtype[Any], shape: tuple[int, ...], block: int) -> None:
        super().__init__(int(np.prod(shape)), dtype)
        self.archive = archive
        self.shape = shape
        self.block = block
        self._start = 0
        self._recent = lru_cache(16)(lambda number: self.blocks(np.array([number])))

    @abstractmethod
    def blocks(self, numbers: Array) -> Array:
        """Rising blocks, one after another. The last block of the array is filled up."""

    def checked(self, numbers: Array, edges: Array, checksums: Array) -> bytes:
        """The bytes of some blocks, given where each block starts and the running checksum up to there."""
        breaks = np.flatnonzero(np.diff(numbers) > 1)
        firsts, lasts = numbers[np.r_[0, breaks + 1]], numbers[np.r_[breaks, -1]] + 1
        runs = (each.tolist() for each in (edges[firsts], edges[lasts], checksums[lasts], checksums[firsts]))
        return b"".join(map(self.archive.checked, *runs))

    def firsts(self) -> Array | None:
        """The first value of each block, if that is known without reading it."""
        return None

    def part(self, start: int, stop: int, dtype: np.dtype[Any]) -> "StoredArray":
        other = object.__new__(type(self))
        vars(other).update(copy(vars(self)))
        LongArray.__init__(other, stop - start, dtype)
        other._start = self._start + start
        return other

    def read(self, starts: Array, stops: Array) -> Array:
        starts, stops = (each[stops != starts].astype(np.int64) + self._start for each in (starts, stops))
        if not len(starts):
            return np.zeros(0, self.dtype)
        if starts.min() < self._start or stops.max() > self._start + self.size or np.any(stops < starts):
            raise damaged(self.archive.path)
        firsts = starts // self.block
        needed = np.sort(spanned(firsts, (stops - 1) // self.block + 1 - firsts))
        needed = needed[np.diff(needed, prepend=-1) > 0]
        shift = (np.searchsorted(needed, firsts) - firsts) * self.block
        return gather(self._some(needed), starts + shift, stops + shift).astype(self.dtype, copy=False)

    def pick(self, places: Array) -> Array:
        numbers, within = np.divmod(places + self._start, self.block)
        order = np.argsort(numbers, kind="stable")
        needed, firsts = np.unique(numbers[order], return_index=True)
        edges, step = np.append(firsts, len(places)), max(1, STEP // self.block)
        values = np.empty(len(places), self.dtype)

        def fill(at: int) -> None:
            some = needed[at : at + step]
            chosen = order[edges[at] : edges[at + len(some)]]
            values[chosen] = self._some(some).take(np.searchsorted(some, numbers[chosen]) * self.block + within[chosen])

        for done, _ in enumerate(THREADS.map(fill, range(0, len(needed), step))):
            if done:
                progress.report(tr("reading"), done * step, len(needed))
        return values

    def searchsorted(self, wanted: Any, side: Any = "left", sorter: None = None) -> Any:
        """Of rising values. For a few, it reads only the blocks that they fall in."""
        keys, firsts = np.asarray(wanted), self.firsts()
        if self.held is not None or firsts is None or keys.size * self.block > self.size:
            return self.whole().searchsorted(wanted, side)
        lowest, highest = self._start // self.block, (self._start + self.size - 1) // self.block
        numbers = lowest + firsts[lowest + 1 : highest + 1].searchsorted(keys.ravel(), side)
        begins = np.maximum(numbers * self.block - self._start, 0)
        ends = np.minimum((numbers + 1) * self.block - self._start, self.size)
        parts = np.split(self.read(begins, ends), np.cumsum(ends - begins)[:-1])
        found = [part.searchsorted(key, side) for part, key in zip(parts, keys.ravel(), strict=False)]
        return (begins + np.array(found, np.int64)).reshape(keys.shape)[()]

    def _some(self, numbers: Array) -> Array:
        return self._recent(int(numbers[0])) if len(numbers) == 1 else self.blocks(numbers)

    def verify(self) -> None:
        count, step = -(-self.size // self.block), max(1, STEP // self.block)
        for done, _ in enumerate(
            THREADS.map(lambda at: self.blocks(np.arange(at, min(at + step, count))), range(0, count, step))
        ):
            progress.report(tr("verifying"), done * step, count)


def verify(corpus: Corpus) -> None:
    """Compare every checksum of a large index. A small one was read whole when it was opened."""
    for array in corpus.stored:
        if isinstance(array, StoredArray):
            array.verify()
