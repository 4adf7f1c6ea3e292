"""Arrays that grow on disk while an index is built. A cluster's workers only read them."""

from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr

Array = NDArray[Any]


_STEP = 1 << 21  # values written at once


class Mapped(np.ndarray[Any, Any]):
    """A whole scratch file as an array, which travels to a worker by name. Its parts are plain arrays."""

    path: Path | None = None

    def __getitem__(self, key: Any) -> Any:
        return self.view(np.ndarray)[key]

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else array

    def __reduce_ex__(self, protocol: Any) -> Any:
        if self.path is None:
            return self.view(np.ndarray).__reduce_ex__(protocol)
        return _mapped_in_a_worker, (self.path, self.dtype.str, self.shape)


def _mapped(path: Path, kind: str, shape: tuple[int, ...]) -> Array:
    try:
        array = np.memmap(path, kind, "r", shape=shape).view(Mapped)
    except FileNotFoundError:
        message = N_("Cannot read {path}. On a cluster, the output must be on shared storage")
        raise InputError(tr(message, path=path)) from None
    array.path = path
    return array


@lru_cache(64)
def _mapped_in_a_worker(path: Path, kind: str, shape: tuple[int, ...]) -> Array:
    """Mapping the pages anew would double a task's time."""
    return _mapped(path, kind, shape)


def forget_maps() -> None:
    _mapped_in_a_worker.cache_clear()


class Scratch:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._kinds: dict[str, np.dtype[Any]] = {}
        self._numbers = count()

    def append(self, name: str, values: Array) -> None:
        self._kinds[name] = values.dtype
        with (self.folder / name).open("ab") as file:
            file.write(np.ascontiguousarray(values).reshape(-1).data)

    def finish(self, name: str, shape: tuple[int, ...] = ()) -> Array:
        path, kind = self.folder / name, self._kinds[name]
        size = path.stat().st_size // kind.itemsize
        return _mapped(path, kind.str, shape or (size,)) if size else np.zeros(shape or 0, kind)

    def within(self, name: str) -> "Scratch":
        (self.folder / name).mkdir()
        return Scratch(self.folder / name)

    def discard(self, *names: str) -> None:
        """Windows keeps a file while it is mapped, and it then goes with the folder."""
        for name in names:
            with suppress(OSError):
                (self.folder / name).unlink()

    def holding(self, array: Array) -> Array:
        """The array as a scratch file, unless it is one."""
        if isinstance(array, Mapped) and array.path:
            return array
        name = f"shared-{next(self._numbers)}"
        for start in range(0, max(1, len(array)), _STEP):
            self.append(name, array[start : start + _STEP])
        return self.finish(name, array.shape)
