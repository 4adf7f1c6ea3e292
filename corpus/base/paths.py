"""Names of files that say nothing about the machine that holds them."""

import os
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import PurePath


def short_paths(paths: Iterable[str]) -> dict[str, str]:
    """Each path's last part, with as few of its folders as tell it from the others."""
    parts = {path: PurePath(path).parts[bool(PurePath(path).anchor) :] for path in paths}
    distinct = len(set(parts.values()))
    kept = next(size for size in count(1) if len({each[-size:] for each in parts.values()}) == distinct)
    return {path: "/".join(each[-kept:]) or path for path, each in parts.items()}


def without_folders(names: Sequence[str]) -> list[str]:
    """Names of which the absolute paths are shortened."""
    short = short_paths(filter(os.path.isabs, names))
    return [short.get(name, name) for name in names]
