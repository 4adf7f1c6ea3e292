"""Arrays that grow on disk while an index is built."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Array


@dataclass(frozen=True)
class Stretch:
    """A part of an array. Of one in a scratch file, it holds only the place.

    Reading it then keeps the file out of this process's memory, and it travels to a cluster's workers by name.
    """

    source: Array | Path
    start: int
    stop: int
    kind: str

    @staticmethod
    def of(array: Array, start: int, stop: int) -> "Stretch":
        if isinstance(array, np.memmap) and array.filename:
            return Stretch(Path(array.filename), start, min(stop, array.size), array.dtype.str)
        return Stretch(array.reshape(-1)[start:stop], start, stop, array.dtype.str)

    def read(self) -> Array:
        if not isinstance(self.source, Path):
            return self.source
        try:
            offset = self.start * np.dtype(self.kind).itemsize
            return np.fromfile(self.source, self.kind, self.stop - self.start, offset=offset)
        except FileNotFoundError:
            message = N_("Cannot read {path}. On a cluster, the output must be on shared storage")
            raise InputError(tr(message, path=self.source)) from None


class Scratch:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.kinds: dict[str, np.dtype[np.generic]] = {}

    def append(self, name: str, values: Array) -> None:
        self.kinds[name] = values.dtype
        with (self.folder / name).open("ab") as file:
            file.write(np.ascontiguousarray(values).data)

    def finish(self, name: str) -> Array:
        path = self.folder / name
        return np.memmap(path, self.kinds[name], "r") if path.stat().st_size else np.zeros(0, self.kinds[name])
