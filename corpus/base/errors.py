"""The errors that users can cause. Each message names the cause and the way out."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches

from wordkin.corpus.base.messages import tr


class InputError(ValueError):
    """Something is wrong with a file, a word or a request; the message is fit to show."""


class SettingError(InputError):
    """A setting is outside its limits."""


class LimitError(InputError):
    """The input is past a stated limit, so the whole job is refused."""


class UnreadableError(InputError):
    """One file cannot be read; the others still can."""


def some(names: Iterable[str], limit: int = 8) -> str:
    """The first few names, for a message."""
    listed = [brief(name) for name in names]
    return ", ".join(listed[:limit]) + (", …" if len(listed) > limit else "")


def brief(text: str, limit: int = 40) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def pick_name(
    wanted: str, names: Iterable[str], missing: str, loosely: Callable[[str], str] = str, **fields: object
) -> str:
    """The name meant by `wanted`: an exact match, or the only one apart from letter case and spaces.

    `missing` is the error if there is none: a message marked with N_ that has {name}, {choices} and `fields`.
    """
    known = list(names)
    if wanted in known:
        return wanted
    key = wanted.strip().casefold()
    alike = [name for name in known if key in (name.strip().casefold(), loosely(name).casefold())]
    if len(alike) == 1:
        return alike[0]
    choices = alike
    if not choices and len(known) > 8:
        choices = get_close_matches(wanted, known)
    raise InputError(tr(missing, name=brief(wanted), choices=some(choices or known), **fields))
