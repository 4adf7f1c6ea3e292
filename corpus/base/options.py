"""One declaration for each setting, from which come its flag, limits, help and control."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from numbers import Integral, Real
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from wordkin.corpus.base.errors import SettingError, brief, some
from wordkin.corpus.base.messages import N_, tr

T = TypeVar("T")

Names = str | tuple[str, ...]  # a tuple only for two or more, so that one name is stored and compared as plain text
Repeats = Literal["last", "union", "refuse"]  # what different values for one flag mean


def each_name(names: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, [names] if isinstance(names, str) else names)))


@dataclass(frozen=True)
class Option:
    name: str
    default: Any
    help: str  # marked with N_, and passed through tr where it is shown
    choices: tuple[str, ...] = ()
    limits: tuple[float, float] | None = None
    metavar: str = "N"
    repeats: Repeats = "last"

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def label(self) -> str:
        return tr(self.name.replace("_", " "))

    @property
    def allowed(self) -> str:
        if self.limits is None:
            return ", ".join(self.choices)
        return tr("{least:,} to {most:,}", least=self.limits[0], most=self.limits[1])

    def parse(self, text: str) -> Any:
        """The value that a user means by `text`."""
        value: Any = text.strip().lower() if self.choices else text
        if self.limits:
            try:
                whole = isinstance(self.default, int)
                value = int(text.replace(",", "")) if whole else float(text)
            except ValueError:
                raise self._refusal(text) from None
        self.check(value)
        return value

    def tidy(self, value: Any) -> Any:
        """The one form of a value that a program may give in several."""
        if value is None:
            return self.default
        self.check(value)
        if self.repeats == "union":
            names = each_name(sorted(value) if isinstance(value, set | frozenset) else value)
            return names if len(names) > 1 else "".join(names)
        if isinstance(self.default, bool):
            return bool(value)
        return os.fspath(value) if isinstance(value, os.PathLike) else value

    def check(self, value: Any) -> None:
        if not self._has_type(value):
            raise self._refusal(value)
        if self.choices and value not in self.choices:
            raise self._refusal(value)
        if self.limits:
            kind = Integral if isinstance(self.default, int) else Real
            if not isinstance(value, kind) or not self.limits[0] <= float(value) <= self.limits[1]:
                raise self._refusal(value)

    def _has_type(self, value: Any) -> bool:
        if isinstance(self.default, bool):
            return value in (True, False)
        if self.repeats == "union" and isinstance(value, list | tuple | set | frozenset):
            return all(isinstance(each, str) for each in value)
        if self.metavar == "FILE":
            return isinstance(value, str | os.PathLike)
        return isinstance(value, str) or not isinstance(self.default, str)

    def _refusal(self, value: object) -> SettingError:
        if self.choices:
            message = N_('{flag} must be one of {choices}, not "{value}"')
        elif isinstance(self.default, bool):
            message = N_('{flag} must be True or False, not "{value}"')
        elif self.repeats == "union":
            message = N_("{flag} must be a string or a list of strings, not {value}")
        elif isinstance(self.default, str):
            message = N_("{flag} must be one string, not {value}")
        elif isinstance(self.default, int):
            message = N_('{flag} must be a whole number from {least:,} to {most:,}, not "{value}"')
        else:
            message = N_('{flag} must be a number from {least:,} to {most:,}, not "{value}"')
        least, most = self.limits or (0, 0)
        return SettingError(
            tr(message, flag=self.flag, choices=self.allowed, least=least, most=most, value=brief(str(value)))
        )


def option(
    default: T, help: str, *, limits: tuple[float, float] | None = None, metavar: str = "N", repeats: Repeats = "last"
) -> T:
    """Declare a field of a settings dataclass. If its type is a Literal, those values are its choices."""
    declared = {"help": help, "limits": limits, "metavar": metavar, "repeats": repeats}
    return field(default=default, metadata={"option": declared})


def options_of(settings: Any) -> dict[str, Option]:
    """The options of a settings dataclass, or of an instance of one, by name."""
    kind: type = settings if isinstance(settings, type) else type(settings)
    return {each.name: each for each in _declared(kind)}


@cache
def _declared(kind: Any) -> list[Option]:
    types = get_type_hints(kind)
    options = []
    for each in fields(kind):
        if "option" in each.metadata:
            declared = dict(each.metadata["option"])
            if get_origin(types[each.name]) is Literal:
                declared["choices"] = get_args(types[each.name])
            options.append(Option(each.name, each.default, **declared))
    return options


def check_choice(name: str, value: str, choices: Iterable[str]) -> None:
    """For a choice that is an argument of one call, and not a setting."""
    Option(name, default="", help="", choices=tuple(choices)).check(value)


def check_keywords(kind: Any, keywords: Mapping[str, Any]) -> None:
    """Refuse a keyword that is no field of a settings dataclass."""
    known = [each.name for each in fields(kind)]
    unknown = keywords.keys() - known
    if unknown:
        message = N_('There is no setting "{name}". Choose from: {choices}')
        raise SettingError(tr(message, name=brief(min(unknown)), choices=some(known, len(known))))


def check_options(settings: Any) -> None:
    """Check and tidy the fields of a frozen dataclass, as it is made."""
    for name, declared in options_of(settings).items():
        value = getattr(settings, name)
        if value is not declared.default:
            object.__setattr__(settings, name, declared.tidy(value))
