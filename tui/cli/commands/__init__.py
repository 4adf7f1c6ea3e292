"""The commands: one for each name in the engine's catalogue, and those that write files."""

from wordkin.engine.catalogue import ANALYSES
from wordkin.tui.cli.commands.analyses import command_for
from wordkin.tui.cli.commands.files import EXPORT, INDEX

COMMANDS = {each.name: command_for(each) for each in ANALYSES if not each.chosen_by}
COMMANDS |= {"export": EXPORT, "index": INDEX}
ALIASES = {"neighbors": "neighbours"}
