"""The commands: one for each name in the engine's catalogue, and those that write files."""

from wordkin.engine.catalogue import ANALYSES, named
from wordkin.tui.cli.commands.analyses import command_for
from wordkin.tui.cli.commands.declaration import Command

FOR_FILES = "export", "index"
COMMANDS = [*ANALYSES, *FOR_FILES]
ALIASES = {"neighbors": "neighbours"}


def command_named(name: str) -> Command:
    """Only its own modules are imported."""
    if name in ANALYSES:
        return command_for(named(name)[0])
    from wordkin.tui.cli.commands.files import EXPORT, INDEX

    return EXPORT if name == "export" else INDEX
