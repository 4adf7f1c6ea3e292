"""What commands do alike: open the sources, and say what is amiss with them or with the flags."""

import os
from argparse import Namespace

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import SettingError
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.model.filtering import condition_notes
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.tui.cli.commands.declaration import Command
from wordkin.tui.cli.console import say
from wordkin.tui.common.opening import Opening


def opened(args: Namespace) -> Workbench:
    opening: Opening = args.opening
    mention_example(args)
    bench = opening.workbench()
    if not bench.whole.report.from_index:
        warn(bench.whole)
    for typed in sorted(opening.settings.get("stop_words", ())):
        entry = bench.source.reading.normalise(typed)
        if entry.isascii() and entry.isalnum() and entry not in bench.source.ids and entry not in bench.layered.ids:
            say(tr("The stop entry {entry} matches no word", entry=typed))
    return bench


def mention_conditions(bench: Workbench) -> None:
    for note in condition_notes(bench.source, bench.settings.conditions):
        say(note)


def mention_idle(opening: Opening, used: set[str]) -> None:
    """Name the settings that were typed, and that the result does not depend on."""
    typed = {*opening.settings, *(["stop_words"] if opening.stop_lists else [])}
    idle = sorted(typed - used)
    if idle:
        flags = ", ".join("--" + name.replace("_", "-") for name in idle)
        say(
            ngettext(
                "{flags} has no effect on this result", "{flags} have no effect on this result", len(idle), flags=flags
            )
        )


def mention_example(args: Namespace) -> None:
    """Without a source, a file where a word belongs means that an argument was forgotten."""
    if args.sources or args.example:
        return
    misplaced = paths_taken_as_text(args)
    if misplaced:
        name, path = misplaced[-1]
        raise SettingError(
            tr(
                "{path} stands where {argument} belongs, and no source follows. Give {argument} before the source, "
                "or add --example pets to look for it there.",
                path=path,
                argument=name,
            )
        )
    say(tr("no source given, so this is the built-in example pets"))


def paths_taken_as_text(args: Namespace) -> list[tuple[str, str]]:
    """The name and value of each argument that should be a word or a text, but could be a source."""
    command: Command = args.command
    given = [
        (each.options.get("metavar", ""), getattr(args, each.names[0]))
        for each in command.arguments
        if each.is_positional
    ]
    texts = [(name, value) for name, value in given if name not in ("", "FILE") and isinstance(value, str)]
    return [(name, value) for name, value in texts if value == "-" or os.path.exists(value)]  # noqa: PTH110


def warn(corpus: Corpus) -> None:
    for warning in corpus.report.warnings():
        say(warning)
