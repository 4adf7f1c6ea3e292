"""Marks the text that people read, so that a gettext catalogue can translate it.

A message is a whole sentence or label, written as a literal, with named `{fields}`. Code never joins pieces of
messages into a sentence, and never reads a message to decide anything.
"""

import gettext
import locale
import os
import sys
from pathlib import Path

LANGUAGES = {"zh": "中文", "en": "English"}  # each under its own name
LOCALES = Path(__file__).parents[1] / "data" / "locale"

_language = "en"
_catalogue = gettext.NullTranslations()


def language() -> str:
    """The language of the interface: a key of `LANGUAGES`. It is English until `set_language` is called."""
    return _language


def set_language(code: str) -> None:
    global _language, _catalogue
    _language, _catalogue = code, gettext.translation("wordkin", LOCALES, [code], fallback=True)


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
    translated = _catalogue.gettext(message)
    return translated.format(**fields) if fields else translated


def ngettext(singular: str, plural: str, count: int, /, **fields: object) -> str:
    """The form that suits `count`, which is also the field `{count}`."""
    return _catalogue.ngettext(singular, plural, count).format(count=count, **fields)


def N_(message: str) -> str:
    """Marks a message in a declaration. It goes through `tr` where it is shown."""
    return message
