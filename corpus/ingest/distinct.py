"""Which runs of bytes are equal, without making an object of any. Keys are compared whole, so nothing rests on luck."""

import numpy as np

from wordkin.corpus.model.corpus import Array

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
    """The first 16 bytes of each run as two uint64, with `set_bits` set in each byte, and zeros after its end."""
    padded = data + bytes(16)
    sixteens = np.ndarray(len(data), "V16", padded, strides=(1,))
    keys: Array = sixteens[starts].view("<u8").reshape(-1, 2) | np.uint64(set_bits * 0x0101010101010101)
    keys[:, 0] &= _MASKS.take(sizes, mode="clip")
    keys[:, 1] &= _MASKS.take(sizes - 8, mode="clip")
    return keys


def slots_of(keys: Array, bits: int, mix: int = _MIX) -> Array:
    """Places in a table of 2 ** bits, spread evenly."""
    slots: Array = keys * np.uint64(mix)
    slots >>= np.uint64(64 - bits)
    return slots.view(np.int64)


def _first_equal(keys: Array, mix: int = _MIX) -> Array:
    """For each key, the place of the first equal one. Those that lose their slot to another key try a new table."""
    bits = max(8, len(keys).bit_length() - 1)
    slots = slots_of(keys, bits, mix)
    table = np.full(1 << bits, len(keys), np.int32)
    np.minimum.at(table, slots, np.arange(len(keys), dtype=np.int32))
    first = table.take(slots)
    lost = np.flatnonzero(keys.take(first) != keys)
    if len(lost):
        first[lost] = lost[_first_equal(keys[lost], mix * _MIX % 2**64)]
    return first
