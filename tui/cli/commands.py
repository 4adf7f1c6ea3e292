"""The commands. Each declares its arguments and examples beside what it does."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from wordkin import engine
from wordkin.corpus import Corpus, from_texts
from wordkin.corpus.base.errors import brief, some
from wordkin.corpus.base.messages import N_, ngettext, tr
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
from wordkin.tui.cli.console import say
from wordkin.tui.common import columns
from wordkin.tui.common.formats import Result, result
from wordkin.tui.common.opening import Opening

T = TypeVar("T")
Run = Callable[[Namespace], Result]


@dataclass(frozen=True)
class Argument:
    names: tuple[str, ...]
    help: str
    options: Mapping[str, Any]  # for argparse

    @property
    def is_positional(self) -> bool:
        return not self.names[0].startswith("-")


@dataclass(frozen=True)
class Command:
    run: Run
    help: str
    arguments: tuple[Argument, ...]
    examples: tuple[str, ...]
    top: int | None  # rows unless --top is given; None for all
    logs_progress: bool  # also where standard error is not a terminal


COMMANDS: dict[str, Command] = {}
ALIASES = {"neighbors": "neighbours"}


def command(
    help: str, *arguments: Argument, examples: tuple[str, ...], top: int | None = 10, logs_progress: bool = False
) -> Callable[[Run], Run]:
    def declare(run: Run) -> Run:
        COMMANDS[run.__name__] = Command(
            run=run, help=help, arguments=arguments, examples=examples, top=top, logs_progress=logs_progress
        )
        return run

    return declare


def argument(*names: str, help: str, **options: Any) -> Argument:
    return Argument(names, help, options)


def choice(flag: str, choices: Iterable[str], default: str, help: str) -> Argument:
    return argument(flag, choices=list(choices), default=default, type=str.lower, help=help)


SPACE = choice("--space", SPACES, "context", N_("Where words are compared"))
OUTPUT = argument("-o", "--output", required=True, type=Path, metavar="PATH", help=N_("The file to write"))
FORCE = argument("--force", action="store_true", help=N_("Replace the file if it exists"))


def _open(args: Namespace) -> Workbench:
    opening: Opening = args.opening
    _mention_example(args)
    bench = opening.workbench()
    _warn(bench.whole)
    return bench


def _mention_example(args: Namespace) -> None:
    if not args.sources and not args.example:
        say(tr("no source given, so this is the built-in example pets"))


def _warn(corpus: Corpus) -> None:
    for warning in corpus.report.warnings():
        say(warning)


def _shown(entries: Sequence[T], args: Namespace, why_none: str) -> Sequence[T]:
    if not entries:
        say(why_none)
    return entries[: args.top]


@command(
    N_("Count documents, tokens and words, and report how the sources were read."),
    examples=("stats corpus.txt", "stats tickets.csv --format json"),
    top=None,
)
def stats(args: Namespace) -> Result:
    return Result(("name", "value"), engine.stats(_open(args))[: args.top])


@command(
    N_("List words with their count, document frequency and IDF."),
    choice("--sort", TERM_SORTS, "count", N_("The order of the words")),
    examples=("terms corpus.txt --top 20", "terms --example pets --idf classic --sort idf"),
    top=None,
)
def terms(args: Namespace) -> Result:
    return columns.of_terms(_shown(engine.terms(_open(args), args.sort), args, tr("every word is a stop word")))


@command(
    N_("List the words nearest to a word."),
    argument("word", metavar="WORD", help=N_("A word, or arithmetic such as 'king - man + woman'")),
    SPACE,
    examples=("neighbours 猫 --example pets --window 1", "neighbours 'king - man + woman' corpus.txt --space svd"),
)
def neighbours(args: Namespace) -> Result:
    bench = _open(args)
    found = engine.neighbours(bench, args.word, args.space, None)
    query = parse_query(bench, args.word)
    if len(query.terms) > 1 and str(query) != args.word:
        say(tr('the query is read as "{query}"', query=brief(str(query), 80)))
    return columns.of_neighbours(_shown(found, args, tr("no other word has a vector")))


@command(
    N_("Rank documents for a query."),
    argument("query", metavar="QUERY", help=N_("One or more words")),
    choice("--scoring", SCORINGS, "tfidf", N_("How documents are scored")),
    examples=("search 数据 --example pets", "search 'cannot log in' tickets.csv --scoring bm25"),
)
def search(args: Namespace) -> Result:
    bench = _open(args)
    _, missing = searchable(bench, args.query)
    if missing:
        say(tr("left out of the query, as unknown or stop words: {words}", words=some(missing)))
    return columns.of_hits(engine.search(bench, args.query, args.scoring, args.top))


@command(
    N_("Show a word or phrase in its contexts, as it was written."),
    argument("word", metavar="WORD", help=N_("A word or a phrase")),
    choice("--sort", SORTS, "position", N_("By place in the corpus, or by the context on one side")),
    examples=("concordance 猫 --example pets", "concordance 'red wine' corpus.txt --sort left"),
    top=100,
)
def concordance(args: Namespace) -> Result:
    lines = engine.concordance(_open(args), args.word, args.sort)
    if args.top is not None and len(lines) > args.top:
        say(tr("showing {shown:,} of {total:,} lines; --top 0 shows all", shown=args.top, total=len(lines)))
    return columns.of_lines(_shown(lines, args, tr("the words occur, but never as this phrase")))


@command(
    N_("Split the score of two words into contributions that add up to it."),
    argument("first", metavar="WORD", help=N_("A word, or word arithmetic")),
    argument("second", metavar="WORD", help=N_("The word to compare it with")),
    SPACE,
    examples=("explain 猫 骨头 --example pets", "explain wine beer corpus.txt --space svd --top 10"),
    top=None,
)
def explain(args: Namespace) -> Result:
    explained = engine.explain(_open(args), args.first, args.second, args.space, args.top)
    if not explained.contributions:
        say(tr("nothing contributes, so the score is 0"))
    return columns.of_explanation(explained)


@command(
    N_("Compare two texts by the cosine of their count vectors."),
    argument("first", metavar="TEXT", help=N_("A text")),
    argument("second", metavar="TEXT", help=N_("The text to compare it with")),
    argument("--tfidf", action="store_true", help=N_("Weight by TF-IDF, from the source or else the two texts")),
    examples=("cosine 'the dog bit the man' 'the man bit the dog'", "cosine 'red wine' 'red ink' corpus.txt --tfidf"),
)
def cosine(args: Namespace) -> Result:
    opening: Opening = args.opening
    if args.sources or args.example:
        compared = engine.compare(args.first, args.second, _open(args), args.tfidf)
    else:
        texts = spaced_texts(args.first, args.second, **opening.reading)
        corpus = from_texts(texts, tokenizer="whitespace", keep_case=opening.reading.get("keep_case", False))
        compared = engine.compare(1, 2, Workbench(corpus, **opening.all_settings()), args.tfidf)
    caption = cosine_step(tr("first, second"), compared.dot, compared.lengths, compared.score)
    return result([compared], "score", caption=caption)


@command(
    N_("List the documents most like a document or a text, with the words they share."),
    argument("doc", metavar="DOC", help=N_("A document's id, file name or number (#7 is always a number), or a text")),
    examples=("similar 1 --example pets", "similar T-1042 tickets.csv --id-column id"),
)
def similar(args: Namespace) -> Result:
    bench = _open(args)
    doc = find_document(bench.corpus, args.doc)
    if doc is None:
        say(tr('no document is called "{name}", so it is taken as a text', name=brief(args.doc)))
    matches = engine.similar(bench, doc or args.doc, None)
    caption = ""
    if doc is not None:
        source = bench.corpus.source(doc - 1)
        words = some(engine.top_words(bench, doc))
        caption = tr("like document {number} ({source}): {words}", number=doc, source=source, words=words)
    return columns.of_matches(_shown(matches, args, tr("no other document shares a word with it")), caption)


@command(
    N_("List the words that stand near a word."),
    argument("word", metavar="WORD", help=N_("A word")),
    choice("--measure", MEASURES, "logdice", N_("The measure of association")),
    examples=("collocates 猫 --example pets", "collocates wine corpus.txt --side left --window 1 --measure t"),
)
def collocates(args: Namespace) -> Result:
    bench = _open(args)
    found = engine.collocates(bench, args.word, args.measure, None)
    why = ngettext(
        "no word is in its window at least {count:,} time (--min-pair-count)",
        "no word is in its window at least {count:,} times (--min-pair-count)",
        bench.settings.min_pair_count,
    )
    return columns.of_collocates(_shown(found, args, why))


@command(
    N_("List the words that mark a group of documents off from the rest."),
    argument("of", metavar="GROUP", help=N_("A value of --group-column, a subfolder or a file")),
    examples=("keywords billing tickets.csv --group-column team", "keywords austen novels/"),
)
def keywords(args: Namespace) -> Result:
    return columns.of_keywords(engine.keywords(_open(args), args.of, args.top))


@command(
    N_("Score the vectors against word-pair ratings or analogy questions."),
    argument("file", metavar="FILE", help=N_('Lines of "word word rating", or analogy questions "a b c d"')),
    SPACE,
    argument("--restrict", metavar="N", help=N_("Use only the N most frequent words")),
    examples=("evaluate wordsim353.tsv corpus.txt --space svd", "evaluate questions.txt corpus.wk --restrict 30000"),
)
def evaluate(args: Namespace) -> Result:
    scored = engine.evaluate(_open(args), args.file, args.space, args.restrict)
    if scored.unread:
        say(
            ngettext(
                "skipped {count:,} unreadable line of {file}: {lines}",
                "skipped {count:,} unreadable lines of {file}: {lines}",
                len(scored.unread),
                file=args.file,
                lines=some(map(str, scored.unread)),
            )
        )
    return result([scored], "metric", "score", "used", "total", "coverage")


@command(
    N_("Write vectors or a matrix for other tools. The extension picks the format."),
    argument("what", choices=EXPORTS, help=N_("vectors as .txt, .vec, .bin or .tsv; a matrix as .mtx, .npz or .csv")),
    OUTPUT,
    FORCE,
    examples=("export vectors corpus.txt -o vectors.bin", "export ppmi --example pets -o ppmi.csv"),
    top=None,
)
def export(args: Namespace) -> Result:
    export_paths(args.what, args.output, args.force)
    paths = engine.export(_open(args), args.what, args.output, args.force, args.top)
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
    _mention_example(args)
    sources = opening.sources or opening.corpus()
    corpus = build_index(
        sources,
        args.output,
        reading=opening.reading,
        settings=opening.all_settings(),
        force=args.force,
        scheduler=args.scheduler,
    )
    _warn(corpus)
    row = str(args.output), args.output.stat().st_size, len(corpus), corpus.size, len(corpus.words)
    return Result(("file", "bytes", "documents", "tokens", "words"), [row])
