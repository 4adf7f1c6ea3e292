"""The arrays of index formats 1 and 2: .npy members, with one checksum for each."""

import io
import zlib

import numpy as np

from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.files.members import Archive, StoredArray
from wordkin.corpus.model.corpus import Array

_BLOCK = 1 << 12  # values
_HEADER = 4096  # bytes, at most
_READ = 256  # blocks at a time


def old_arrays(archive: Archive) -> dict[str, StoredArray]:
    return {name.removesuffix(".npy"): _NpyArray(archive, name) for name in archive.members if name.endswith(".npy")}


class _NpyArray(StoredArray):
    """On its first use it is read through once, which gives each block a checksum of its own."""

    def __init__(self, archive: Archive, name: str) -> None:
        start, self._info = archive.members[name]
        stream = io.BytesIO(archive.bytes_at(start, start + min(_HEADER, self._info.file_size)))
        try:
            np.lib.format.read_magic(stream)
            shape, _, kind = np.lib.format.read_array_header_1_0(stream)
        except Exception:  # NumPy hands a damaged header to Python's own parser
            raise archive.fault() from None
        super().__init__(archive, kind, shape, _BLOCK)
        self._header = stream.getvalue()[: stream.tell()]
        self._data, self._end = start + stream.tell(), start + self._info.file_size
        if self._end - self._data != self.nbytes or kind.hasobject:
            raise archive.fault()

    @cached_property
    def _table(self) -> tuple[Array, Array]:
        """Where each block starts and the last one ends, and the checksum up to there."""
        size = self.block * self.dtype.itemsize
        checksums = [zlib.crc32(self._header)]
        for start in range(self._data, self._end, _READ * size):
            data = memoryview(self.archive.bytes_at(start, min(start + _READ * size, self._end)))
            for at in range(0, len(data), size):
                checksums.append(zlib.crc32(data[at : at + size], checksums[-1]))
        if checksums[-1] != self._info.CRC:
            raise self.archive.fault()
        return np.r_[np.arange(self._data, self._end, size), self._end], np.array(checksums)

    def blocks(self, numbers: Array) -> Array:
        data = self.checked(numbers, *self._table)
        return np.frombuffer(data.ljust(len(numbers) * self.block * self.dtype.itemsize, b"\0"), self.dtype)
