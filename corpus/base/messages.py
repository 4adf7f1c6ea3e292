"""Marks the text that people read, so that a gettext catalogue can translate it.

A message is a whole sentence or label, written as a literal, with named `{fields}`. Code never joins pieces of
messages into a sentence, and never reads a message to decide anything.
"""

from gettext import NullTranslations

_catalogue = NullTranslations()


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
