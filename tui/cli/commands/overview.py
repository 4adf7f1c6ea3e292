"""Commands about the corpus as a whole."""

from argparse import Namespace

from wordkin import engine
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.analyses.terms import TERM_SORTS
from wordkin.tui.cli.commands.declaration import choice, command
from wordkin.tui.cli.commands.running import opened, shown
from wordkin.tui.common import columns
from wordkin.tui.common.formats import Result


@command(
    N_("Count documents, tokens and words, and report how the sources were read."),
    examples=("stats corpus.txt", "stats tickets.csv --format json"),
    top=None,
)
def stats(args: Namespace) -> Result:
    return Result(("name", "value"), engine.stats(opened(args))[: args.top])


@command(
    N_("List words with their count, document frequency and IDF."),
    choice("--sort", TERM_SORTS, "count", N_("The order of the words")),
    examples=("terms corpus.txt --top 20", "terms --example pets --idf classic --sort idf"),
    top=None,
)
def terms(args: Namespace) -> Result:
    return columns.of_terms(shown(engine.terms(opened(args), args.sort), args, tr("every word is a stop word")))
