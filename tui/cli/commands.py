"""The commands. Each declares its arguments and examples beside what it does."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from wordkin import engine
from wordkin.corpus import Corpus, from_texts
from wordkin.corpus.base.errors import brief, plural, some
from wordkin.engine import Workbench
from wordkin.engine.analyses.compare import spaced_texts
from wordkin.engine.analyses.concordance import SORTS
from wordkin.engine.analyses.search import SCORINGS, searchable
from wordkin.engine.analyses.similar import find_document
from wordkin.engine.analyses.terms import TERM_SORTS
from wordkin.engine.formulas.association import MEASURES
from wordkin.engine.output.export import EXPORTS, export_paths
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.spaces import SPACES
from wordkin.engine.worked.scores import cosine_step
from wordkin.tui.cli.console import PROGRESS, say
from wordkin.tui.common import columns
from wordkin.tui.common.formats import Result, result
from wordkin.tui.common.opening import Opening

T = TypeVar("T")
Argument = tuple[tuple[str, ...], dict[str, Any]]
Run = Callable[[Namespace], Result]


@dataclass(frozen=True)
class Command:
    run: Run
    help: str
    arguments: tuple[Argument, ...]
    examples: tuple[str, ...]
    top: int | None  # rows unless --top is given; None for all


COMMANDS: dict[str, Command] = {}
ALIASES = {"neighbors": "neighbours"}


def command(*arguments: Argument, examples: tuple[str, ...], top: int | None = 10) -> Callable[[Run], Run]:
    def declare(run: Run) -> Run:
        COMMANDS[run.__name__] = Command(run, run.__doc__ or "", arguments, examples, top)
        return run

    return declare


def argument(*names: str, **options: Any) -> Argument:
    return names, options


def choice(flag: str, choices: Sequence[str], default: str, help: str) -> Argument:
    return argument(flag, choices=list(choices), default=default, type=str.lower, help=f"{help} (default {default})")


SPACE = choice("--space", list(SPACES), "context", "Where words are compared")
OUTPUT = argument("-o", "--output", required=True, type=Path, metavar="PATH", help="The file to write")
FORCE = argument("--force", action="store_true", help="Replace the file if it exists")


def _open(args: Namespace) -> Workbench:
    opening: Opening = args.opening
    _mention_example(args)
    bench = opening.workbench()
    _warn(bench.whole)
    return bench


def _mention_example(args: Namespace) -> None:
    if not args.sources and not args.example:
        say("no source given, so this is the built-in example pets")


def _warn(corpus: Corpus) -> None:
    for warning in corpus.report.warnings():
        say(warning)


def _shown(entries: Sequence[T], args: Namespace, why_none: str) -> Sequence[T]:
    if not entries:
        say(why_none)
    return entries[: args.top]


@command(examples=("stats corpus.txt", "stats tickets.csv --format json"), top=None)
def stats(args: Namespace) -> Result:
    """Count documents, tokens and words, and report how the sources were read."""
    return Result(("name", "value"), engine.stats(_open(args))[: args.top])


@command(
    choice("--sort", TERM_SORTS, "count", "The order of the words"),
    examples=("terms corpus.txt --top 20", "terms --example pets --idf classic --sort idf"),
    top=None,
)
def terms(args: Namespace) -> Result:
    """List words with their count, document frequency and IDF."""
    return columns.of_terms(_shown(engine.terms(_open(args), args.sort), args, "every word is a stop word"))


@command(
    argument("word", metavar="WORD", help="A word, or arithmetic such as 'king - man + woman'"),
    SPACE,
    examples=("neighbours 猫 --example pets --window 1", "neighbours 'king - man + woman' corpus.txt --space svd"),
)
def neighbours(args: Namespace) -> Result:
    """List the words nearest to a word."""
    bench = _open(args)
    found = engine.neighbours(bench, args.word, args.space, None)
    if len((query := parse_query(bench, args.word)).terms) > 1 and str(query) != args.word:
        say(f'the query is read as "{brief(str(query), 80)}"')
    return columns.of_neighbours(_shown(found, args, "no other word has a vector"))


@command(
    argument("query", metavar="QUERY", help="One or more words"),
    choice("--scoring", SCORINGS, "tfidf", "How documents are scored"),
    examples=("search 数据 --example pets", "search 'cannot log in' tickets.csv --scoring bm25"),
)
def search(args: Namespace) -> Result:
    """Rank documents for a query."""
    bench = _open(args)
    if missing := searchable(bench, args.query)[1]:
        say(f"left out of the query, as unknown or stop words: {some(missing)}")
    return columns.of_hits(engine.search(bench, args.query, args.scoring, args.top))


@command(
    argument("word", metavar="WORD", help="A word or a phrase"),
    choice("--sort", SORTS, "position", "By place in the corpus, or by the context on one side"),
    examples=("concordance 猫 --example pets", "concordance 'red wine' corpus.txt --sort left"),
    top=100,
)
def concordance(args: Namespace) -> Result:
    """Show a word or phrase in its contexts, as it was written."""
    lines = engine.concordance(_open(args), args.word, args.sort)
    if args.top is not None and len(lines) > args.top:
        say(f"showing {args.top:,} of {len(lines):,} lines; --top 0 shows all")
    return columns.of_lines(_shown(lines, args, "the words occur, but never as this phrase"))


@command(
    argument("first", metavar="WORD", help="A word, or word arithmetic"),
    argument("second", metavar="WORD", help="The word to compare it with"),
    SPACE,
    examples=("explain 猫 骨头 --example pets", "explain wine beer corpus.txt --space svd --top 10"),
    top=None,
)
def explain(args: Namespace) -> Result:
    """Split the score of two words into contributions that add up to it."""
    explained = engine.explain(_open(args), args.first, args.second, args.space, args.top)
    if not explained.contributions:
        say("nothing contributes, so the score is 0")
    return columns.of_explanation(explained)


@command(
    argument("first", metavar="TEXT", help="A text"),
    argument("second", metavar="TEXT", help="The text to compare it with"),
    argument("--tfidf", action="store_true", help="Weight by TF-IDF, from the source or else the two texts"),
    examples=("cosine 'the dog bit the man' 'the man bit the dog'", "cosine 'red wine' 'red ink' corpus.txt --tfidf"),
)
def cosine(args: Namespace) -> Result:
    """Compare two texts by the cosine of their count vectors."""
    opening: Opening = args.opening
    if args.sources or args.example:
        compared = engine.compare(args.first, args.second, _open(args), args.tfidf)
    else:
        texts = spaced_texts(args.first, args.second, **opening.reading)
        corpus = from_texts(texts, tokenizer="whitespace", keep_case=opening.reading.get("keep_case", False))
        compared = engine.compare(1, 2, Workbench(corpus, **opening.all_settings()), args.tfidf)
    caption = cosine_step("first, second", compared.dot, compared.lengths, compared.score)
    return result([compared], "score", caption=caption)


@command(
    argument("doc", metavar="DOC", help="A document's id, file name or number (#7 is always a number), or a text"),
    examples=("similar 1 --example pets", "similar T-1042 tickets.csv --id-column id"),
)
def similar(args: Namespace) -> Result:
    """List the documents most like a document or a text, with the words they share."""
    bench = _open(args)
    corpus, doc = bench.corpus, find_document(bench.corpus, args.doc)
    if doc is None:
        say(f'no document is called "{brief(args.doc)}", so it is taken as a text')
    matches = engine.similar(bench, doc or args.doc, None)
    caption = ""
    if doc is not None:
        caption = f"like document {doc} ({corpus.source(doc - 1)}): {some(engine.top_words(bench, doc))}"
    return columns.of_matches(_shown(matches, args, "no other document shares a word with it"), caption)


@command(
    argument("word", metavar="WORD", help="A word"),
    choice("--measure", list(MEASURES), "logdice", "The measure of association"),
    examples=("collocates 猫 --example pets", "collocates wine corpus.txt --side left --window 1 --measure t"),
)
def collocates(args: Namespace) -> Result:
    """List the words that stand near a word."""
    bench = _open(args)
    found = engine.collocates(bench, args.word, args.measure, None)
    why = f"no word is in its window at least {plural(bench.settings.min_pair_count, 'time')} (--min-pair-count)"
    return columns.of_collocates(_shown(found, args, why))


@command(
    argument("of", metavar="GROUP", help="A value of --group-column, a subfolder or a file"),
    examples=("keywords billing tickets.csv --group-column team", "keywords austen novels/"),
)
def keywords(args: Namespace) -> Result:
    """List the words that mark a group of documents off from the rest."""
    return columns.of_keywords(engine.keywords(_open(args), args.of, args.top))


@command(
    argument("file", metavar="FILE", help='Lines of "word word rating", or analogy questions "a b c d"'),
    SPACE,
    argument("--restrict", metavar="N", help="Use only the N most frequent words"),
    examples=("evaluate wordsim353.tsv corpus.txt --space svd", "evaluate questions.txt corpus.wk --restrict 30000"),
)
def evaluate(args: Namespace) -> Result:
    """Score the vectors against word-pair ratings or analogy questions."""
    scored = engine.evaluate(_open(args), args.file, args.space, args.restrict)
    if scored.unread:
        say(f"skipped {plural(len(scored.unread), 'unreadable line')} of {args.file}: {some(map(str, scored.unread))}")
    return result([scored], "metric", "score", "used", "total", "coverage")


@command(
    argument("what", choices=EXPORTS, help="vectors as .txt, .vec, .bin or .tsv; a matrix as .mtx, .npz or .csv"),
    OUTPUT,
    FORCE,
    examples=("export vectors corpus.txt -o vectors.bin", "export ppmi --example pets -o ppmi.csv"),
    top=None,
)
def export(args: Namespace) -> Result:
    """Write vectors or a matrix for other tools. The extension picks the format."""
    export_paths(args.what, args.output, args.force)
    paths = engine.export(_open(args), args.what, args.output, args.force, args.top)
    return Result(("file", "bytes"), [(str(path), path.stat().st_size) for path in paths])


@command(
    OUTPUT,
    FORCE,
    argument("--scheduler", metavar="ADDRESS", help="Count on the Dask cluster at this address"),
    examples=("index corpus/ -o corpus.wk", "index corpus/ -o corpus.wk --scheduler tcp://127.0.0.1:8786"),
)
def index(args: Namespace) -> Result:
    """Save a corpus with its counts and vectors, to reopen at once."""
    from wordkin.engine.output.index import build_index

    opening: Opening = args.opening
    _mention_example(args)
    PROGRESS.logged = True
    sources = opening.sources or opening.corpus()
    corpus = build_index(sources, args.output, opening.reading, opening.all_settings(), args.force, args.scheduler)
    _warn(corpus)
    row = str(args.output), args.output.stat().st_size, len(corpus), corpus.size, len(corpus.words)
    return Result(("file", "bytes", "documents", "tokens", "words"), [row])
