"""Scripts that teach a shell the commands and flags."""

from argparse import ArgumentParser

import shtab

from wordkin.corpus.base.messages import tr
from wordkin.tui.cli.commands import ALIASES, COMMANDS, command_named
from wordkin.tui.cli.parsers import Parser, add_command, workbench_parser

_ZSH_COMMANDS = "': :_shtab_wordkin_commands'"
_ZSH_LAST_CASE = "      esac\n  esac\n"
_ZSH_NO_COMMAND = r"""        *) _arguments -s ${_shtab_wordkin_options:#(: :|\*:::)*} '*:source:_files' ;;""" + "\n"


def completion_script(shell: str) -> str:
    parser = workbench_parser(sources=False)
    _complete_files(parser)
    commands = parser.add_subparsers(parser_class=Parser, prog="wordkin")
    for name in COMMANDS:
        command = command_named(name)
        aliases = [alias for alias, meant in ALIASES.items() if meant == name]
        each = commands.add_parser(name, help=tr(command.help), aliases=aliases)
        add_command(each, command)
        _complete_files(each)
    return _with_sources(shtab.complete(parser, shell), shell)


def _complete_files(parser: ArgumentParser) -> None:
    for action in parser._actions:
        if action.metavar in ("SOURCE", "FILE", "PATH"):
            vars(action)["complete"] = shtab.FILE


def _with_sources(script: str, shell: str) -> str:
    """The workbench takes files where a command could stand, which shtab cannot express."""
    if shell == "bash":
        return script + "\ncomplete -o default -F _shtab_wordkin wordkin\n"
    if shell == "fish":
        return script + "\ncomplete -c wordkin -n _shtab_wordkin_using -F\n"
    if shell == "zsh":
        script = script.replace(_ZSH_COMMANDS, "': :{_shtab_wordkin_commands; _files}'")
        script = script.replace('"(*)::', '"*:')  # or only the first source is completed
        return script.replace(_ZSH_LAST_CASE, _ZSH_NO_COMMAND + _ZSH_LAST_CASE)
    return script
