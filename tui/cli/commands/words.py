"""Commands about words and their vectors."""

from argparse import Namespace
from dataclasses import asdict

from wordkin import engine
from wordkin.corpus.base.errors import SettingError, brief, some
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.engine.analyses.concordance import SORTS
from wordkin.engine.pipeline import stages, used
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.vocabulary import context_size
from wordkin.engine.trust.stability import StableNeighbour, held, why_no_stability
from wordkin.engine.worked.measures import MEASURES
from wordkin.tui.cli.commands.declaration import SPACE, argument, choice, command
from wordkin.tui.cli.commands.running import mention_forms, mention_missed, opened, shown
from wordkin.tui.cli.console import say
from wordkin.tui.common import columns
from wordkin.tui.common.formats import Result, result
from wordkin.tui.common.forms import inside_note, of_forms

_PATTERN = N_("A word, a phrase, or a pattern such as 'whale*', 'love|loved' or 'the * whale'")


@command(
    N_("List the words nearest to a word."),
    argument(
        "word", metavar="WORD", help=N_("A word, a pattern such as whale*, or arithmetic such as 'king - man + woman'")
    ),
    SPACE,
    argument("--stability", action="store_true", help=N_("Add how often each is in the top 10 of two random halves")),
    examples=("neighbours 猫 --example pets --window 1", "neighbours 'king - man + woman' corpus.txt --space svd"),
    reads=lambda args, bench: used.by_space(bench, args.space),
)
def neighbours(args: Namespace) -> Result:
    bench = opened(args)
    found = engine.neighbours(bench, args.word, args.space, None)
    query = parse_query(bench, args.word)
    mention_forms(bench, args.word, "terms")
    if len(query.terms) > 1 and str(query) != args.word:
        say(tr('the query is read as "{query}"', query=brief(str(query), 80)))
    listed = shown(found, args, tr("no other word has a vector"))
    if not args.stability:
        return columns.of_neighbours(listed)
    if why := why_no_stability(bench, args.space, query):
        say(why)
        return columns.of_stable_neighbours(StableNeighbour(**asdict(each), stability=None) for each in listed)
    if held(bench, args.space, query).passages:
        say(tr("long documents were cut into passages, so stability speaks only of more text from the same ones"))
    return columns.of_stable_neighbours(engine.stability(bench, args.word, args.space, None)[: args.top])


@command(
    N_("Split the score of two words into its contributions."),
    argument("first", metavar="WORD", help=N_("A word, or word arithmetic")),
    argument("second", metavar="WORD", help=N_("The word to compare it with")),
    SPACE,
    examples=("explain 猫 骨头 --example pets", "explain wine beer corpus.txt --space svd --top 10"),
    top=None,
    reads=lambda args, bench: used.by_space(bench, args.space),
)
def explain(args: Namespace) -> Result:
    bench = opened(args)
    explained = engine.explain(bench, args.first, args.second, args.space, args.top)
    for query in (args.first, args.second):
        mention_missed(bench, query, "terms")
    if not explained.contributions:
        say(tr("nothing contributes, so the score is 0"))
    return columns.of_explanation(explained)


@command(
    N_("List the words that stand near a word."),
    argument("word", metavar="WORD", help=_PATTERN),
    choice("--measure", MEASURES, "logdice", N_("The measure of association")),
    argument("--against", default="", metavar="GROUP", help=N_("Set this group beside --group, or beside the rest")),
    argument("--against-rest", action="store_true", help=N_("Set all other groups beside --group")),
    examples=("collocates 猫 --example pets", "collocates wine corpus.txt --side left --window 1 --measure t"),
    reads=lambda args, bench: [
        context_size,
        "window",
        "side",
        "min_pair_count",
        *(["by"] if args.against or args.against_rest else []),
    ],
)
def collocates(args: Namespace) -> Result:
    bench = opened(args)
    mention_forms(bench, args.word, "phrase")
    why = ngettext(
        "no word is in its window at least {count:,} time (--min-pair-count)",
        "no word is in its window at least {count:,} times (--min-pair-count)",
        bench.settings.min_pair_count,
    )
    if args.against or args.against_rest:
        pairs = engine.collocates_against(bench, args.word, args.against, args.measure, None)
        return columns.of_collocate_pairs(shown(pairs, args, why))
    found = engine.collocates(bench, args.word, args.measure, None)
    return columns.of_collocates(shown(found, args, why))


@command(
    N_("Show a word or phrase in its contexts, as it was written."),
    argument("word", metavar="WORD", help=_PATTERN),
    choice("--sort", SORTS, "position", N_("By place in the corpus, or by the context on one side")),
    argument("--forms", action="store_true", help=N_("List the matched forms with their counts, in place of lines")),
    argument("--senses", action="store_true", help=N_("Add each line's sense, as the command senses numbers it")),
    examples=("concordance 猫 --example pets", "concordance 'red wine' corpus.txt --sort left"),
    top=100,
    reads=lambda args, bench: ["by", *([stages.vectors] if args.senses else [])],
)
def concordance(args: Namespace) -> Result:
    if args.forms and args.senses:
        raise SettingError(tr("--senses marks lines, and --forms lists none. Leave one of them out."))
    bench = opened(args)
    lines = engine.concordance(bench, args.word, args.sort)
    if note := inside_note(bench, args.word):
        say(note)
    if args.forms:
        found = engine.places(bench, args.word)
        mention_missed(bench, args.word, "phrase")
        if args.top is not None and len(found.forms) > args.top:
            say(tr("showing {shown:,} of {total:,} forms; --top 0 shows all", shown=args.top, total=len(found.forms)))
        return of_forms(found, args.top)
    mention_forms(bench, args.word, "phrase")
    if args.top is not None and len(lines) > args.top:
        say(tr("showing {shown:,} of {total:,} lines; --top 0 shows all", shown=args.top, total=len(lines)))
    why_none = tr("the words occur, but never as this phrase")
    if args.senses:
        pairs = engine.concordance_senses(bench, args.word, args.sort) if lines else []
        return columns.of_lines_with_senses(shown(pairs, args, why_none))
    return columns.of_lines(shown(lines, args, why_none))


@command(
    N_("Split a word's occurrences into senses. This finds topics and misses rare senses."),
    argument("word", metavar="WORD", help=_PATTERN),
    examples=("senses 苹果 --example apple", "senses bank corpus.txt"),
    top=None,
    reads=lambda args, bench: [stages.vectors],
)
def senses(args: Namespace) -> Result:
    bench = opened(args)
    found = engine.senses(bench, args.word)
    mention_forms(bench, args.word, "phrase")
    say(tr("This finds topics and misses rare senses."))
    return columns.of_senses(found[: args.top])


@command(
    N_('List the phrases that --phrases joins, such as "united states".'),
    examples=("phrases corpus.txt --top 50", "phrases corpus.txt --phrase-count 3 --phrase-score 0.7"),
    reads=lambda args, bench: ["phrase_count", "phrase_score"],
)
def phrases(args: Namespace) -> Result:
    bench = opened(args)
    return columns.of_phrases(shown(engine.phrases(bench, None), args, columns.why_no_phrases(bench.settings)))


@command(
    N_("Score the vectors against word-pair ratings or analogies."),
    argument("file", metavar="FILE", help=N_('Lines of "word word rating", or analogy questions "a b c d"')),
    SPACE,
    argument("--restrict", metavar="N", help=N_("Use only the N most frequent words")),
    examples=("evaluate wordsim353.tsv corpus.txt --space svd", "evaluate questions.txt corpus.wk --restrict 30000"),
    reads=lambda args, bench: used.by_space(bench, args.space),
)
def evaluate(args: Namespace) -> Result:
    scored = engine.evaluate(opened(args), args.file, args.space, args.restrict)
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
