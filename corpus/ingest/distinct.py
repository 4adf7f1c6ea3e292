"""Which runs of bytes are equal, without making an object of any. Keys are compared whole, so nothing rests on luck."""

import numpy as np

from wordkin.corpus.model.corpus import Array

KEY_BYTES = 16
_FREE = -1
_LONG = 43  # bytes; longer runs are few, and go through a dict
_MIX = 0x9E3779B97F4A7C15
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)


def distinct_runs(data: bytes, starts: Array, stops: Array, folds: bool = False) -> tuple[Array, Array]:
    """A number for each run, in order of first appearance, and the first run with each number.

    No run holds a space. If it `folds`, ASCII capitals count as small letters.
    """
    # With spaces as zeros, and only they, the zeros after a short run's end tell its length.
    padded = np.zeros(len(data) + 8, np.uint8)
    values = np.frombuffer(data, np.uint8)
    np.bitwise_xor(values, ord(" "), out=padded[:-8])
    if folds:
        padded[:-8] ^= (values - ord("A") < 26).view(np.uint8) * np.uint8(32)
    eights = np.ndarray(len(data), "<u8", padded, strides=(1,))  # the eight bytes from each place
    sizes = stops - starts
    first = _first_equal(eights[starts] & _MASKS.take(np.minimum(sizes, 8)))
    # Runs that may go on are told apart by what they were equal to so far, and their next bytes.
    step = (64 - len(starts).bit_length()) // 8
    going, done = np.flatnonzero(sizes >= 8), 8
    while len(going) and done < _LONG:
        rest = eights[starts[going] + done] & _MASKS.take(np.minimum(sizes[going] - done, step))
        first[going] = going[_first_equal(first[going].astype(np.uint64) << np.uint64(8 * step) | rest)]
        done += step
        going = going[sizes[going] >= done]
    seen: dict[bytes, int] = {}
    places = zip(going.tolist(), starts[going].tolist(), stops[going].tolist(), strict=True)
    first[going] = [seen.setdefault(data[start:stop], run) for run, start, stop in places]
    firsts = np.flatnonzero(first == np.arange(len(first)))
    numbers = np.empty(len(first), np.int32)
    numbers[firsts] = np.arange(len(firsts))
    return numbers.take(first), firsts


def leading_bytes(data: bytes, starts: Array, sizes: Array, set_bits: int) -> Array:
    """A key for each run: its first 16 bytes as two uint64, with `set_bits` set in each, and zeros after its end."""
    sixteens = np.ndarray(len(data), f"V{KEY_BYTES}", data + bytes(KEY_BYTES), strides=(1,))
    keys: Array = sixteens[starts].view("<u8").reshape(-1, 2) | np.uint64(set_bits * 0x0101010101010101)
    keys[:, 0] &= _MASKS.take(sizes, mode="clip")
    keys[:, 1] &= _MASKS.take(sizes - 8, mode="clip")
    return keys


def _slots(keys: Array, bits: int, mix: int = _MIX) -> Array:
    """Places in a table of 2 ** bits, spread evenly."""
    slots: Array = keys * np.uint64(mix)
    slots >>= np.uint64(64 - bits)
    return slots.view(np.int64)


def _first_equal(keys: Array, mix: int = _MIX) -> Array:
    """For each key, the place of the first equal one. Those that lose their slot to another key try a new table."""
    bits = max(8, len(keys).bit_length() - 1)
    slots = _slots(keys, bits, mix)
    table = np.full(1 << bits, len(keys), np.int32)
    np.minimum.at(table, slots, np.arange(len(keys), dtype=np.int32))
    first = table.take(slots)
    lost = np.flatnonzero(keys.take(first) != keys)
    if len(lost):
        first[lost] = lost[_first_equal(keys[lost], mix * _MIX % 2**64)]
    return first


class KeyNumbering:
    """Numbers for keys, in order of first appearance: a hash table that takes a whole array at a time."""

    def __init__(self) -> None:
        self._size = 0
        self._keys: Array = np.zeros((0, 2), "<u8")  # by number, with room for more
        self._table: Array = np.zeros(0, np.int32)  # the number in each slot

    def __len__(self) -> int:
        return self._size

    @property
    def keys(self) -> Array:
        return self._keys[: self._size]

    def number(self, keys: Array) -> Array:
        known, most = self._size, self._size + len(keys)
        if most > len(self._keys):
            bits, before = (2 * most).bit_length(), self.keys
            self._keys = np.empty((1 << bits, 2), "<u8")
            self._keys[:known] = before
            self._table = np.full(2 << bits, _FREE, np.int32)
            self._enter(0, known)
        # Each is entered as if it were new. Those that are then close ranks.
        self._keys[known:most] = keys
        slots = self._enter(known, most)
        new = np.flatnonzero(self._table.take(slots) == np.arange(known, most))
        self._size += len(new)
        self._keys[known : self._size] = keys.take(new, axis=0)
        self._table[slots[new]] = np.arange(known, self._size)
        return self._table.take(slots)

    def _enter(self, start: int, stop: int) -> Array:
        """The slots of some of the keys. Each goes on from its own until it finds its equal, or takes a free one."""
        keys, table = self._keys[start:stop], self._table
        mixed = keys[:, 1] * np.uint64(_MIX)
        slots = _slots(keys[:, 0] ^ mixed ^ mixed >> np.uint64(32), len(table).bit_length() - 1, _MIX)
        going = np.arange(len(keys), dtype=np.int32)
        while len(going):
            at = slots[going]
            free = np.flatnonzero(table.take(at) == _FREE)
            table[at[free]] = stop
            np.minimum.at(table, at[free], start + going[free])
            differ = self._keys.take(table.take(at), axis=0) ^ keys.take(going, axis=0)
            going = going[(differ[:, 0] | differ[:, 1]) != 0]
            slots[going] = (slots[going] + 1) % len(table)
        return slots
