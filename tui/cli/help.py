"""Help in two lengths: `--help` explains the everyday flags and names the rest, and `--help-all` explains them all."""

import argparse
import shutil
from collections.abc import Mapping
from typing import Any

from wordkin.corpus.base.messages import tr

# Of the reading flags and settings, those that `--help` explains.
EVERYDAY = {
    *("--unit", "--encoding", "--text-column", "--group-column"),
    *("--preset", "--window", "--group", "--by", "--where", "--phrases", "--stop-words"),
}


class Formatter(argparse.RawDescriptionHelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        return _wrap(text, width)


class ShortHelp(argparse._HelpAction):
    def __call__(self, parser: Any, *_: Any, **__: Any) -> None:
        print(parser.short_help(), end="")
        parser.exit()


def folded_help(parser: argparse.ArgumentParser) -> str:
    folded = {}
    for group in parser._action_groups[2:]:  # after argparse's own two
        rare = [each for each in group._group_actions if EVERYDAY.isdisjoint(each.option_strings)]
        folded[group.title or ""] = " ".join(flag for each in rare for flag in each.option_strings)
        for each in rare:
            each.help = argparse.SUPPRESS
    if folded:
        more = tr("more flags, which --help-all explains:\n{listing}", listing=listing(folded))
        parser.epilog = f"{more}\n\n{parser.epilog}"
    return parser.format_help()


def usage(*forms: str) -> str:
    """One form under the other, however wide the word before the first is."""
    from rich.cells import cell_len

    return ("\n" + " " * cell_len(tr("usage: "))).join(forms)


def listing(texts: Mapping[str, str]) -> str:
    """Each name with its text beside it."""
    from rich.cells import set_cell_size

    column = 13
    room = max(40, min(shutil.get_terminal_size().columns, 110) - 2) - column - 2
    return "\n".join(
        "  " + set_cell_size("" if number else name, column) + line
        for name, text in texts.items()
        for number, line in enumerate(_wrap(text, room))
    )


def _wrap(text: str, width: int) -> list[str]:
    """Unlike textwrap, this gives a Chinese character two cells, and does not break a flag at its hyphen."""
    from rich.text import Text

    from wordkin.tui.common.wrapping import wrap_text

    return [line.plain.rstrip() for line in wrap_text(Text(text), width)]
