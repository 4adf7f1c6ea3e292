"""Which settings a result depends on, from the stages and settings that it reads."""

from collections.abc import Iterable

from wordkin.engine.pipeline import reduction, stages
from wordkin.engine.pipeline.cache import Dependencies
from wordkin.engine.pipeline.matrices import KINDS
from wordkin.engine.pipeline.spaces import SPACES, SpaceName
from wordkin.engine.pipeline.workbench import Workbench

_ALWAYS = {"preset", "where", "group", "drop_duplicates", "lemmas", "phrases"}
_PHRASES = {"phrase_count", "phrase_score"}
_OF_TEXT = {"window", "side", "decay", "word_order"}


def settings_used(bench: Workbench, reads: Iterable[object]) -> set[str]:
    """A stage is cached under some settings that matter only if another is on, and those are left out."""
    settings, given = bench.settings, list(reads)
    named = {each for each in given if isinstance(each, str)}
    used = _ALWAYS.union(Dependencies(*given).names(settings))
    used |= _PHRASES | {"by"}
    if not settings.phrases:
        used -= _PHRASES - named
    if not settings.group and "by" not in named:
        used.remove("by")
    if bench.source.table is not None:
        used -= _OF_TEXT
    if settings.window == 1:
        used.discard("decay")
    with_logarithm = {"shift": True, "idf": settings.idf != "none", "tf": settings.tf in ("sublinear", "log1p")}
    if not any(with_logarithm.get(name) for name in used):
        used.discard("log_base")
    return used


def by_space(bench: Workbench, name: SpaceName) -> tuple[object, ...]:
    if name == "context" and bench.settings.weighting == "count":
        return stages.cooccurrence, "weighting", "word_order"
    return (reduction.vectors, "metric") if name == "svd" else SPACES[name]


def by_export(what: str) -> tuple[object, ...]:
    return next(
        (*recipe.reads, *(() if kind == "vectors" else ("order",))) for kind, recipe in KINDS.items() if kind == what
    )
