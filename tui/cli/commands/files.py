"""Commands that write files."""

from argparse import Namespace

from wordkin import engine
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import each_name
from wordkin.engine.output.export import EXPORTS, export_paths
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.used import by_export, settings_used
from wordkin.tui.cli.commands.declaration import FORCE, OUTPUT, Command, argument
from wordkin.tui.cli.commands.running import mention_conditions, mention_example, mention_idle, opened, warn
from wordkin.tui.cli.console import say
from wordkin.tui.common.formats import Result
from wordkin.tui.common.opening import Opening


def _export(args: Namespace) -> Result:
    export_paths(args.what, args.output, args.force)
    bench = opened(args)
    mention_conditions(bench)
    paths = engine.export(bench, args.what, args.output, args.force, args.top)
    mention_idle(args.opening, settings_used(bench, by_export(args.what)))
    return Result(("file", "bytes"), [(str(path), path.stat().st_size) for path in paths])


def _index(args: Namespace) -> Result:
    from wordkin.engine.output.index import build_index

    opening: Opening = args.opening
    mention_example(args)
    settings = opening.all_settings()
    sources = opening.sources or opening.corpus()

    def review(bench: Workbench) -> Workbench:
        warn(bench.whole)
        mention_conditions(bench)
        return opening.with_words_back(bench, settings)

    keep = None if args.keep_columns is None else each_name(map(str.strip, args.keep_columns.split(",")))
    corpus = build_index(sources, args.output, opening.reading, settings, args.force, args.scheduler, keep, review)
    if corpus.report.columns and keep is None:
        names = ", ".join(corpus.report.columns)
        say(tr("the index also holds these columns, which --keep-columns narrows: {names}", names=names))
    row = str(args.output), args.output.stat().st_size, len(corpus), corpus.size, len(corpus.words)
    return Result(("file", "bytes", "documents", "tokens", "words"), [row])


EXPORT = Command(
    _export,
    N_("Write vectors or a matrix. The extension picks the format."),
    (
        argument(
            "what", choices=EXPORTS, help=N_("vectors as .txt, .vec, .bin or .tsv; a matrix as .mtx, .npz or .csv")
        ),
        OUTPUT,
        FORCE,
    ),
    examples=("export vectors corpus.txt -o vectors.bin", "export ppmi --example pets -o ppmi.csv"),
)

INDEX = Command(
    _index,
    N_("Save a corpus with its counts and vectors, to reopen at once."),
    (
        OUTPUT,
        FORCE,
        argument("--scheduler", metavar="ADDRESS", help=N_("Count on the Dask cluster at this address")),
        argument("--keep-columns", metavar="A,B", help=N_("Of a table's other columns, store only these; '' for none")),
    ),
    examples=("index corpus/ -o corpus.wk", "index corpus/ -o corpus.wk --scheduler tcp://127.0.0.1:8786"),
    logs_progress=True,
)
