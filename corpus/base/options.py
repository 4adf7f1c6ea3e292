"""One declaration for each setting, from which come its flag, limits, help and control."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, TypeVar

from wordkin.corpus.base.errors import SettingError, brief

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    name: str
    default: Any
    help: str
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
        return "{:,} to {:,}".format(*self.limits)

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
        number = "a whole number from" if isinstance(self.default, int) else "a number from"
        kind = "one of" if self.choices else number
        return SettingError(f'{self.flag} must be {kind} {self.allowed}, not "{brief(str(value))}"')


def option(
    default: T,
    help: str,
    *,
    choices: tuple[str, ...] = (),
    limits: tuple[float, float] | None = None,
    metavar: str = "N",
) -> T:
    """Declare a field of a settings dataclass."""
    return field(default=default, metadata={"option": (help, choices, limits, metavar)})


def options_of(settings: Any) -> dict[str, Option]:
    declared = (each for each in fields(settings) if "option" in each.metadata)
    return {each.name: Option(each.name, each.default, *each.metadata["option"]) for each in declared}


def check_choice(name: str, value: str, choices: Iterable[str]) -> None:
    """For a choice that is an argument of one call, and not a setting."""
    Option(name, "", "", tuple(choices)).check(value)


def check_options(settings: Any) -> None:
    for name, declared in options_of(settings).items():
        declared.check(getattr(settings, name))
