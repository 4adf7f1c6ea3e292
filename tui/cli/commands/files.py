"""Commands that write files."""

from argparse import Namespace

from wordkin import engine
from wordkin.corpus.base.messages import N_
from wordkin.engine.output.export import EXPORTS, export_paths
from wordkin.tui.cli.commands.declaration import FORCE, OUTPUT, argument, command
from wordkin.tui.cli.commands.running import mention_example, opened, warn
from wordkin.tui.common.formats import Result
from wordkin.tui.common.opening import Opening


@command(
    N_("Write vectors or a matrix. The extension picks the format."),
    argument("what", choices=EXPORTS, help=N_("vectors as .txt, .vec, .bin or .tsv; a matrix as .mtx, .npz or .csv")),
    OUTPUT,
    FORCE,
    examples=("export vectors corpus.txt -o vectors.bin", "export ppmi --example pets -o ppmi.csv"),
    top=None,
)
def export(args: Namespace) -> Result:
    export_paths(args.what, args.output, args.force)
    paths = engine.export(opened(args), args.what, args.output, args.force, args.top)
    return Result(("file", "bytes"), [(str(path), path.stat().st_size) for path in paths])


@command(
    N_("Save a corpus with its counts and vectors, to reopen at once."),
    OUTPUT,
    FORCE,
    argument("--scheduler", metavar="ADDRESS", help=N_("Count on the Dask cluster at this address")),
    examples=("index corpus/ -o corpus.wk", "index corpus/ -o corpus.wk --scheduler tcp://127.0.0.1:8786"),
    logs_progress=True,
)
def index(args: Namespace) -> Result:
    from wordkin.engine.output.index import build_index

    opening: Opening = args.opening
    mention_example(args)
    sources = opening.sources or opening.corpus()
    corpus = build_index(
        sources,
        args.output,
        reading=opening.reading,
        settings=opening.all_settings(),
        force=args.force,
        scheduler=args.scheduler,
    )
    warn(engine.Workbench(corpus).whole if opening.all_settings().get("where") else corpus)
    row = str(args.output), args.output.stat().st_size, len(corpus), corpus.size, len(corpus.words)
    return Result(("file", "bytes", "documents", "tokens", "words"), [row])
