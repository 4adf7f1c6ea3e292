"""The arrays of index format 3. A block is one Zstandard frame, or plain bytes. A table gives its size and checksum.

Before compression a block may become the differences of its values (`delta`), and may have the first byte of each
value, then the second, and so on (`shuffle`). Whichever makes a sample clearly smaller is used.
"""

import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.parallel import THREADS
from wordkin.corpus.files.members import Archive, StoredArray
from wordkin.corpus.model.arrays import STEP
from wordkin.corpus.model.corpus import Array

BLOCK = 1 << 13  # values; of text, four times as many
_WORTH_IT = 0.85  # of the size, since each step slows reading


@dataclass(frozen=True)
class Coding:
    dtype: str
    shape: tuple[int, ...]
    block: int
    zstd: bool = True
    shuffle: bool = False
    delta: bool = False

    def encode(self, values: Array) -> list[bytes]:
        import zstandard

        blocks = np.pad(values, (0, -len(values) % self.block), "edge").reshape(-1, self.block)
        if not self.zstd:
            return [block.tobytes() for block in blocks]
        if self.delta:
            blocks = np.diff(blocks, prepend=blocks.dtype.type(0))
        data = blocks.view(np.uint8)
        if self.shuffle:
            data = np.stack([data[:, byte :: values.itemsize] for byte in range(values.itemsize)], axis=1)
        compressor = zstandard.ZstdCompressor(level=1)
        return [compressor.compress(block.data) for block in data]

    def decode(self, stored: bytes, count: int) -> Array:
        """So many blocks."""
        import zstandard

        kind = np.dtype(self.dtype)
        if not self.zstd:
            return np.frombuffer(stored, kind)
        data = np.empty(count * self.block * kind.itemsize, np.uint8)
        reader, done = zstandard.ZstdDecompressor().stream_reader(stored, read_across_frames=True), 0
        while done < len(data) and (more := reader.readinto(data[done:].data)):
            done += more
        if done < len(data):
            raise ValueError(done)
        if self.shuffle:
            planes = data.reshape(count, kind.itemsize, self.block)
            data = np.empty((count, self.block, kind.itemsize), np.uint8)
            for byte in range(kind.itemsize):
                data[:, :, byte] = planes[:, byte]
        blocks = data.reshape(-1).view(kind).reshape(count, self.block)
        return (np.cumsum(blocks, axis=1, out=blocks) if self.delta else blocks).reshape(-1)


def plain_coding(array: Array) -> Coding:
    """For an array of which every query reads thousands of short stretches."""
    return Coding(array.dtype.str, array.shape, max(1, min(array.size, BLOCK // 16)), zstd=False)


def coding_for(array: Array, is_text: bool) -> Coding:
    best = Coding(array.dtype.str, array.shape, max(1, min(array.size, 4 * BLOCK if is_text else BLOCK)))
    if array.dtype.itemsize == 1 or not array.size:
        return best
    flat = _flat(array)
    starts = np.unique(np.linspace(0, array.size - best.block, 8).astype(int) // best.block * best.block)
    sample = np.concatenate([flat[start : start + best.block] for start in starts.tolist()])
    others = [
        replace(best, shuffle=True),
        *([replace(best, shuffle=True, delta=True)] if array.dtype.kind != "f" else []),
    ]
    for other in others:
        if sum(map(len, other.encode(sample))) < _WORTH_IT * sum(map(len, best.encode(sample))):
            best = other
    return best


def _flat(array: Array) -> Array:
    return array if len(array.shape) == 1 else np.asarray(array).reshape(-1)


def write_array(
    archive: zipfile.ZipFile, name: str, array: Array, coding: Coding, wrote: Callable[[int], None]
) -> None:
    """`wrote` is told the bytes of each part, for progress."""
    flat, step = _flat(array), max(1, STEP // 2 // coding.block) * coding.block

    def encode(start: int) -> tuple[list[bytes], Array]:
        values = np.asarray(flat[start : start + step])
        frames = coding.encode(values)
        firsts = values[:: coding.block] if values.dtype.kind != "f" else np.zeros(len(frames))
        return frames, firsts

    table, checksum = [], 0
    with archive.open(zipfile.ZipInfo(f"{name}.data"), "w", force_zip64=True) as member:
        for frames, firsts in THREADS.map(encode, range(0, array.size, step)):
            member.write(b"".join(frames))
            checksums = list(accumulate(frames, lambda before, frame: zlib.crc32(frame, before), initial=checksum))
            checksum = checksums[-1]
            rows = np.array([list(map(len, frames)), checksums[1:], firsts], "<i8").T
            table.append(rows.tobytes())
            wrote(len(rows) * coding.block * array.dtype.itemsize)
    archive.writestr(zipfile.ZipInfo(f"{name}.blocks"), b"".join(table))


class CompressedArray(StoredArray):
    def __init__(self, archive: Archive, name: str, coding: Coding) -> None:
        super().__init__(archive, np.dtype(coding.dtype), tuple(coding.shape), coding.block)
        self._name = name
        self._coding = coding
        self._data, _ = archive.members[f"{name}.data"]
        if archive.members[f"{name}.blocks"][1].file_size != 24 * -(-self.size // coding.block):
            raise archive.fault()

    @cached_property
    def _table(self) -> tuple[Array, Array, Array]:
        """Where each block starts in the file and the last one ends; the checksums up to there; and first values."""
        sizes, checksums, firsts = np.frombuffer(self.archive.read(f"{self._name}.blocks"), "<i8").reshape(-1, 3).T
        return self._data + np.r_[0, np.cumsum(sizes)], np.r_[0, checksums], firsts.copy()

    def firsts(self) -> Array:
        return self._table[2]

    def blocks(self, numbers: Array) -> Array:
        import zstandard

        stored = self.checked(numbers, *self._table[:2])
        try:
            return self._coding.decode(stored, len(numbers))
        except (zstandard.ZstdError, ValueError):
            raise self.archive.fault() from None
