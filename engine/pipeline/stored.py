"""Stages and settings as a saved index holds them. Every name here is a part of the format."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from wordkin.corpus.files.index_file import check_known, from_fields
from wordkin.corpus.files.members import damaged
from wordkin.corpus.model.corpus import Array, Corpus
from wordkin.engine.numeric.sparse import is_well_formed
from wordkin.engine.pipeline.settings import Settings

T = TypeVar("T")

_DEFAULTS = Settings()
_parsed = lru_cache(256)(json.loads)
_CSR = ("data", "indices", "indptr", "shape")
_DROPPED = ("svd_from_window",)  # settings that some labels of version 3 hold, always as 0
_ADDED_LATER = {"margins": ("filled",)}
STAGE_ARRAYS = {
    "bow": _CSR,
    "frequencies": ("df", "lengths"),
    "positive": ("data", "indices", "indptr"),
    "pairs": _CSR,
    "both_sides": ("low", "high", "starts", "sums"),
    "margins": ("sums", "lengths", "cells"),
    "association": (*_CSR, "row_sums", "column_sums", "row_keep", "column_keep"),
    "decomposition": ("values", "contexts", "words", "energies"),
}


def stage_label(name: str, args: Iterable[Any], reads: Iterable[str], settings: Settings) -> str:
    """The name of a result in an index: its stage, its arguments, and the settings that it depends on."""
    return json.dumps([name, *args, _plain(settings, reads)])


def stored_label(corpus: Corpus, name: str, args: Iterable[Any], reads: Iterable[str], settings: Settings) -> str:
    """The label of a result, if the index has it. A setting that a label lacks counts as the default."""
    for label in corpus.stages:
        *stage, stored = _parsed(label)
        if stage == [name, *args]:
            wanted, defaults = _plain(settings, reads), _plain(_DEFAULTS, reads)
            if {key: stored.get(key, defaults[key]) for key in wanted} == wanted:
                return label
    return ""


def find_stored(
    corpus: Corpus, name: str, args: Iterable[Any], reads: Iterable[str], settings: Settings
) -> Mapping[str, Array] | None:
    """The arrays of a result, if the index has it."""
    arrays = corpus.stages.get(stored_label(corpus, name, args, reads, settings))
    if arrays and "shape" in arrays and not is_well_formed(arrays):
        raise damaged(corpus.name)
    return arrays


def stored_shape(corpus: Corpus) -> tuple[int, ...]:
    """The documents and words that the stages were counted for."""
    stages = {_parsed(label)[0]: arrays for label, arrays in corpus.stages.items()}
    if "frequencies" in stages:
        return len(stages["frequencies"]["lengths"]), len(stages["frequencies"]["df"])
    return tuple(stages["bow"]["shape"].tolist()) if "bow" in stages else ()


def check_stored(corpus: Corpus) -> None:
    """Refuse an index with a setting, a stage or an array that this release does not know."""
    from_fields(corpus.name, Settings, corpus.presets)
    for label, arrays in corpus.stages.items():
        name, *_, settings = json.loads(label)
        check_known(corpus.name, [name], STAGE_ARRAYS)
        check_known(corpus.name, arrays, [*STAGE_ARRAYS[name], *_ADDED_LATER.get(name, ())])
        check_known(corpus.name, settings, [*asdict(Settings()), *_DROPPED])
        if not set(STAGE_ARRAYS[name]) <= set(arrays):
            raise damaged(corpus.name)


def _plain(settings: Settings, names: Iterable[str]) -> dict[str, Any]:
    """Values as JSON gives them back, with 2 and 2.0 written alike."""
    plain = {}
    for name in sorted(names):
        value = getattr(settings, name)
        if isinstance(value, frozenset | tuple):
            value = sorted(value)
        plain[name] = float(value) if isinstance(value, int) else value
    return plain


@dataclass(frozen=True)
class Stored(Generic[T]):
    """How a saved index holds a stage. The label is a part of the format, and never changes."""

    label: str
    restore: Callable[[Mapping[str, Any]], T]
    is_dear: bool = False  # it is cached apart from the others
    in_parts: bool = False  # its arrays are not read whole before it is restored
