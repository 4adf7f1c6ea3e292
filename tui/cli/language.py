"""The language of a run, which is chosen before any parser words its help."""

import argparse
from collections.abc import Sequence

from wordkin.corpus.base.messages import LANGUAGES, locale_language, set_language, tr


def add_interface(parser: argparse.ArgumentParser) -> None:
    about = tr("The language of messages (default: your locale's)")
    parser.add_argument("--interface", choices=LANGUAGES, type=str.lower, help=about)


def choose_language(arguments: Sequence[str]) -> list[str]:
    """Sets the language, and gives the arguments back. A wrong `--interface` is left for the command to refuse."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--interface", nargs="?", type=str.lower)
    asked = parser.parse_known_args(arguments)[0].interface
    set_language(asked if asked in LANGUAGES else locale_language())
    return list(arguments)
