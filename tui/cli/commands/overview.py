"""Commands about the corpus as a whole."""

from argparse import Namespace
from pathlib import Path

from wordkin import engine
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.index_file import is_index
from wordkin.corpus.files.members import verify
from wordkin.engine.analyses.terms import TERM_SORTS
from wordkin.engine.pipeline import stages
from wordkin.tui.cli.commands.declaration import argument, choice, command
from wordkin.tui.cli.commands.running import opened, shown
from wordkin.tui.cli.console import say
from wordkin.tui.common import columns
from wordkin.tui.common.formats import Result


@command(
    N_("Count documents, tokens and words, and say how they were read."),
    argument("--verify", action="store_true", help=N_("Compare every checksum of a saved index")),
    examples=("stats corpus.txt", "stats tickets.csv --format json"),
    top=None,
)
def stats(args: Namespace) -> Result:
    if args.verify and not (len(args.sources) == 1 and is_index(Path(args.sources[0]))):
        raise InputError(tr("--verify checks a saved index. Name one as the only source"))
    bench = opened(args)
    if args.verify:
        verify(bench.source)
        say(tr("every checksum of {index} is right", index=bench.whole.name))
    return Result(("name", "value"), engine.stats(bench)[: args.top])


@command(
    N_("List words with their count, document frequency and IDF."),
    choice("--sort", TERM_SORTS, "count", N_("The order of the words")),
    examples=("terms corpus.txt --top 20", "terms --example pets --idf classic --sort idf"),
    top=None,
    reads=lambda args, bench: [stages.idf],
)
def terms(args: Namespace) -> Result:
    return columns.of_terms(shown(engine.terms(opened(args), args.sort), args, tr("every word is a stop word")))


@command(
    N_("List the SVD's dimensions, with the words at their ends."),
    argument("--words", type=int, default=5, metavar="N", help=N_("Words at each end")),
    examples=("dimensions --example pets", "dimensions corpus.txt --dims 20 --words 8"),
    top=None,
    reads=lambda args, bench: [stages.vectors],
)
def dimensions(args: Namespace) -> Result:
    return columns.of_dimensions(engine.dimensions(opened(args), args.top, args.words))
