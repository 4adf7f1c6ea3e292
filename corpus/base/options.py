"""One declaration for each setting, from which come its flag, limits, help and control."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cache
from numbers import Integral, Real
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from wordkin.corpus.base.errors import SettingError, brief
from wordkin.corpus.base.messages import N_, tr

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    name: str
    default: Any
    help: str  # marked with N_, and passed through tr where it is shown
    choices: tuple[str, ...] = ()
    limits: tuple[float, float] | None = None
    metavar: str = "N"

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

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

    def check(self, value: Any) -> None:
        if self.choices and value not in self.choices:
            raise self._refusal(value)
        if self.limits:
            kind = Integral if isinstance(self.default, int) else Real
            if not isinstance(value, kind) or not self.limits[0] <= float(value) <= self.limits[1]:
                raise self._refusal(value)

    def _refusal(self, value: object) -> SettingError:
        if self.choices:
            message = N_('{flag} must be one of {choices}, not "{value}"')
        elif isinstance(self.default, int):
            message = N_('{flag} must be a whole number from {least:,} to {most:,}, not "{value}"')
        else:
            message = N_('{flag} must be a number from {least:,} to {most:,}, not "{value}"')
        least, most = self.limits or (0, 0)
        return SettingError(
            tr(message, flag=self.flag, choices=self.allowed, least=least, most=most, value=brief(str(value)))
        )


def option(default: T, help: str, *, limits: tuple[float, float] | None = None, metavar: str = "N") -> T:
    """Declare a field of a settings dataclass. If its type is a Literal, those values are its choices."""
    declared = {"help": help, "limits": limits, "metavar": metavar}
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


def check_options(settings: Any) -> None:
    for name, declared in options_of(settings).items():
        declared.check(getattr(settings, name))
