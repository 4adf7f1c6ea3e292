"""What commands do alike: open the sources, and say why there is nothing to show."""

import os
from argparse import Namespace
from collections.abc import Sequence
from typing import TypeVar

from wordkin.corpus import Corpus
from wordkin.corpus.base.errors import SettingError
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.model.filtering import condition_notes
from wordkin.engine import Workbench
from wordkin.engine.pipeline import used
from wordkin.tui.cli.commands.declaration import Command
from wordkin.tui.cli.console import say
from wordkin.tui.common.forms import Reads, forms_note, matched, missed_notes, terms_read, unmatched_note
from wordkin.tui.common.opening import Opening

T = TypeVar("T")


def opened(args: Namespace) -> Workbench:
    opening: Opening = args.opening
    mention_example(args)
    bench = opening.workbench()
    args.bench = bench  # for the labels of a figure
    if not bench.whole.report.from_index:
        warn(bench.whole)
    mention_conditions(bench)
    return bench


def mention_conditions(bench: Workbench) -> None:
    for note in condition_notes(bench.source, bench.settings.conditions):
        say(note)


def mention_idle(args: Namespace) -> None:
    """Name the settings that were typed, and that the result does not depend on."""
    command: Command = args.command
    opening: Opening = args.opening
    if command.reads is None or args.bench is None:
        return
    typed = {*opening.settings, *(["stop_words"] if opening.stop_lists else [])}
    idle = sorted(typed - used.settings_used(args.bench, command.reads(args, args.bench)))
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


def shown(entries: Sequence[T], args: Namespace, why_none: str) -> Sequence[T]:
    if not entries:
        say(why_none)
    return entries[: args.top]


def mention_forms(bench: Workbench, query: str, reads: Reads) -> None:
    for pattern, found in matched(bench, query, reads).items():
        say(forms_note(pattern, found))
        if found.unmatched:
            say(unmatched_note(found))
    mention_missed(bench, query, reads)


def mention_missed(bench: Workbench, query: str, reads: Reads) -> None:
    if bench.settings.lemmas or bench.settings.phrases:
        for term in terms_read(bench, query, reads):
            for note in missed_notes(bench, term):
                say(note)
