"""The language of a run, which is chosen before any parser words its help."""

import argparse
from collections.abc import Sequence

from wordkin.corpus.base.messages import LANGUAGES, N_, locale_language, set_language, tr

# Python ships no catalogue for argparse. These are its messages that a user of Wordkin can meet.
ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("the following arguments are required: %s"),
    N_("ignored explicit argument %r"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


def add_interface(parser: argparse.ArgumentParser) -> None:
    about = tr("The language of messages (default: your locale's)")
    parser.add_argument("--interface", choices=LANGUAGES, type=str.lower, help=about)


def choose_language(arguments: Sequence[str]) -> list[str]:
    """Sets the language, and gives the arguments back. A wrong `--interface` is left for the command to refuse."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--interface", nargs="?", type=str.lower)
    asked = parser.parse_known_args(arguments)[0].interface
    set_language(asked if asked in LANGUAGES else locale_language())
    vars(argparse)["_"] = _translate
    return list(arguments)


def _translate(message: str) -> str:
    return tr(message) if message in ARGPARSE_MESSAGES else message
