"""The fields that file names of one shape give by themselves, such as the year and the name in 1945-Truman.txt."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePosixPath

_KINDS = {
    "date": r"(?:1\d|2[01])\d\d(?:-[01]\d-[0-3]\d|[01]\d[0-3]\d)",
    "year": r"(?:1\d|2[01])\d\d",
    "number": r"\d+",
    "name": r"[^\W\d_]+(?:['’][^\W\d_]+)?",
    "": r"[^\W_]+",  # such as cv012, which is no field
}
_PART = re.compile("|".join(rf"({pattern})(?![^\W_])" for pattern in _KINDS.values()))
_BETWEEN = r"[\W_]+"
_AGREEING = 0.8  # of the names; the others have no values
_MOST_PARTS = 4


@lru_cache(4)
def shape_of(paths: tuple[str, ...]) -> str:
    """A pattern with a named group for each part that most of the names start with, or nothing."""
    shapes = [_kinds(PurePosixPath(path).stem) for path in paths]
    for length in range(_MOST_PARTS, 0, -1):
        shape, count = Counter(each[:length] for each in shapes).most_common(1)[0] if shapes else ((), 0)
        tells_more_than_the_file = length > 1 or shape in (("year",), ("date",))
        if len(shape) == length and tells_more_than_the_file and count >= max(2, _AGREEING * len(shapes)):
            return _pattern(shape)
    return ""


def _kinds(stem: str) -> tuple[str, ...]:
    return tuple(list(_KINDS)[(found.lastindex or 1) - 1] for found in _PART.finditer(stem))


def _pattern(shape: Sequence[str]) -> str:
    parts = []
    for place, kind in enumerate(shape):
        repeat = shape[: place + 1].count(kind)
        name = f"{kind}{repeat}" if repeat > 1 else kind
        part = f"(?P<{name}>{_KINDS[kind]})" if kind else _KINDS[kind]
        parts.append(f"(?=(?P<year>\\d{{4}})){part}" if name == "date" and "year" not in shape else part)
    return rf"(?:^|/)(?![^/]*/){_BETWEEN.join(parts)}(?![^\W_])"
