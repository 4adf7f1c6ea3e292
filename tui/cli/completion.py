"""Scripts that teach a shell the commands and flags."""

import shtab

from wordkin.corpus.base.messages import tr
from wordkin.tui.cli.commands import ALIASES, COMMANDS
from wordkin.tui.cli.parsers import Parser, add_command, workbench_parser


def completion_script(shell: str) -> str:
    parser = workbench_parser(sources=False)
    commands = parser.add_subparsers(parser_class=Parser, prog="wordkin")
    for name, command in COMMANDS.items():
        aliases = [alias for alias, meant in ALIASES.items() if meant == name]
        each = commands.add_parser(name, help=tr(command.help), aliases=aliases)
        add_command(each, command)
        for action in each._actions:
            if action.metavar in ("SOURCE", "FILE", "PATH"):
                vars(action)["complete"] = shtab.FILE
    script: str = shtab.complete(parser, shell)
    # The workbench itself takes files where a command could stand.
    return script + ("\ncomplete -o default -F _shtab_wordkin wordkin\n" if shell == "bash" else "")
