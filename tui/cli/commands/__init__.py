"""The commands, by subject. Each declares its arguments and examples beside what it does."""

from wordkin.tui.cli.commands import contrasts, documents, files, overview, words
from wordkin.tui.cli.commands.declaration import DECLARED

_SUBJECTS = (overview, words, documents, contrasts, files)  # in the order of --help

COMMANDS = {
    name: each for subject in _SUBJECTS for name, each in DECLARED.items() if each.run.__module__ == subject.__name__
}
ALIASES = {"neighbors": "neighbours"}
