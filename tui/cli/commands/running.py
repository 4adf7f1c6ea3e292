"""What commands do alike: open the sources, and say why there is nothing to show."""

from argparse import Namespace
from collections.abc import Sequence
from typing import TypeVar

from wordkin.corpus import Corpus
from wordkin.corpus.base.messages import tr
from wordkin.engine import Workbench
from wordkin.tui.cli.console import say
from wordkin.tui.common.opening import Opening

T = TypeVar("T")


def opened(args: Namespace) -> Workbench:
    opening: Opening = args.opening
    mention_example(args)
    bench = opening.workbench()
    warn(bench.whole)
    return bench


def mention_example(args: Namespace) -> None:
    if not args.sources and not args.example:
        say(tr("no source given, so this is the built-in example pets"))


def warn(corpus: Corpus) -> None:
    for warning in corpus.report.warnings():
        say(warning)


def shown(entries: Sequence[T], args: Namespace, why_none: str) -> Sequence[T]:
    if not entries:
        say(why_none)
    return entries[: args.top]
