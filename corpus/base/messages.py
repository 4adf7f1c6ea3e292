"""Marks the text that people read, so that a gettext catalogue can translate it.

A message is a whole sentence or label, written as a literal, with named `{fields}`. Code never joins pieces of
messages into a sentence, and never reads a message to decide anything.
"""

import gettext
import locale
import os
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

LANGUAGES = {"zh": "中文", "en": "English"}  # each under its own name
LOCALES = Path(__file__).parents[1] / "data" / "locale"

_language = "en"


def language() -> str:
    """The language of the interface: a key of `LANGUAGES`. It is English until `set_language` is called."""
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code


def locale_language() -> str:
    """The first language that the user's locale asks for and Wordkin has, or else English."""
    if os.environ.get("LC_ALL") in ("C", "POSIX"):  # how a script asks for untranslated messages
        return "en"
    name = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or ""
    if not name and sys.platform == "win32":
        name = (locale.getlocale()[0] or "").replace("Chinese", "zh")
    wanted = (each[:2].lower() for each in (*os.environ.get("LANGUAGE", "").split(":"), name))
    return next((code for code in wanted if code in LANGUAGES), "en")


def tr(message: str, /, **fields: object) -> str:
    """The message in the language of the interface, with its fields filled in."""
    return _message({code: _catalogue(code).gettext(message) if message else "" for code in LANGUAGES}, fields)


def ngettext(singular: str, plural: str, count: int, /, **fields: object) -> str:
    """The form that suits `count`, which is also the field `{count}`."""
    forms = {code: _catalogue(code).ngettext(singular, plural, count) for code in LANGUAGES}
    return _message(forms, {"count": count, **fields})


def N_(message: str) -> str:
    """Marks a message in a declaration. It goes through `tr` where it is shown."""
    return message


def compose(layout: str, /, **fields: object) -> str:
    """Messages in a layout that has no words of its own. Unlike an f-string, the result can still be `worded`."""
    return _message(dict.fromkeys(LANGUAGES, layout), fields)


def join(separator: str, parts: Iterable[str]) -> str:
    """As `str.join`, but the result can still be `worded`."""
    fields = {f"part{number}": part for number, part in enumerate(parts)}
    return compose(separator.join(f"{{{name}}}" for name in fields), **fields)


def from_wordings(wordings: dict[str, str]) -> str:
    """A message that is kept outside the catalogue, given in every language."""
    return _message(wordings, {})


def worded(value: T, code: str | None = None) -> T | str:
    """A message in this language, or in the interface's present one. Any other value is given back."""
    return value.wordings[code or _language] if isinstance(value, _Message) else value


class _Message(str):
    """Text that knows its wording in every language, since a note on screen may also go into a TSV or an index."""

    wordings: dict[str, str]

    def __str__(self) -> str:
        return self  # so that it survives as the text of an error


def _message(templates: dict[str, str], fields: dict[str, object]) -> str:
    if fields:
        fields = {name: str(value) if isinstance(value, Exception) else value for name, value in fields.items()}
        templates = {
            code: template.format(**{name: worded(value, code) for name, value in fields.items()})
            for code, template in templates.items()
        }
    message = _Message(templates[_language])
    message.wordings = templates
    return message


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("wordkin", LOCALES, [code], fallback=True)
