"""Attributes and patterns that are computed when they are first used."""

import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

__all__ = ["cached_property", "lazy_pattern"]

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property  # noqa: TID251
else:

    class cached_property:
        """Python 3.11's own has one lock for all instances, on which two threads that share a cache can deadlock."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self.compute = compute
            self.__doc__ = compute.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            return vars(instance).setdefault(self.compute.__name__, self.compute(instance))


class _LazyPattern:
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(re.compile(self.pattern), name))


def lazy_pattern(pattern: str) -> re.Pattern[str]:
    """As `re.compile`, which takes milliseconds for a large range of characters, and would delay every start."""
    return cast(re.Pattern[str], _LazyPattern(pattern))
