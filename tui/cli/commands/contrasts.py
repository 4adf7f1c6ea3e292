"""The commands that ask whether groups use a word differently."""

from argparse import Namespace
from dataclasses import replace

from wordkin import engine
from wordkin.corpus.base.messages import N_
from wordkin.engine.pipeline import stages
from wordkin.engine.worked.contrast import chance_steps, passing_by_chance, verdict
from wordkin.tui.cli.commands.declaration import AGAINST, GROUP, argument, command
from wordkin.tui.cli.commands.running import mention_forms, opened
from wordkin.tui.cli.console import say
from wordkin.tui.common import columns
from wordkin.tui.common.formats import Result


@command(
    N_("Test whether a group uses a word differently, and show how."),
    argument("query", metavar="WORD", help=N_("A word, a pattern such as 'whale*', or a phrase")),
    GROUP,
    AGAINST,
    examples=("contrast plot neg reviews/ --against pos", "contrast war 1976..2006 speeches.csv --by year@1976"),
    reads=lambda args, bench: [stages.association, "by"],
)
def contrast(args: Namespace) -> Result:
    bench = opened(args)
    found = engine.contrast(bench, args.query, args.of, args.against, args.top)
    mention_forms(bench.using(group=""), args.query, "phrase")
    return replace(columns.of_contrast(found), caption=f"{verdict(found)} {chance_steps(found)[0]}")


@command(
    N_("Rank the words by how differently a group uses them."),
    GROUP,
    AGAINST,
    examples=("changes neg reviews/ --against pos", "changes 1976..2006 speeches.csv --by year@1976"),
    reads=lambda args, bench: [stages.association, "by"],
)
def changes(args: Namespace) -> Result:
    found = engine.changes(opened(args), args.of, args.against, None)
    say(passing_by_chance(found))
    return columns.of_changes(found[: args.top])
