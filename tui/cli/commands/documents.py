"""Commands about documents, texts and groups."""

import os
from argparse import Namespace

from wordkin import engine
from wordkin.corpus import from_texts, load
from wordkin.corpus.base.errors import brief, some
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import Corpus
from wordkin.corpus.model.naming import find_document
from wordkin.engine import Workbench
from wordkin.engine.analyses.compare import spaced_texts
from wordkin.engine.analyses.search import SCORINGS, search_terms, usual_scoring
from wordkin.engine.groups.keywords import comparison
from wordkin.engine.pipeline import stages, used
from wordkin.engine.worked.groups import too_few_units
from wordkin.engine.worked.scores import cosine_step
from wordkin.tui.cli.commands.declaration import AGAINST, GROUP, argument, command
from wordkin.tui.cli.commands.running import mention_forms, opened, paths_taken_as_text, shown
from wordkin.tui.cli.console import say
from wordkin.tui.common import columns
from wordkin.tui.common.formats import Result, result
from wordkin.tui.common.opening import Opening

_DOCUMENT = N_("A document's id, file name or number (#7 is always a number), or a text")


def _document_or_text(bench: Workbench, typed: str) -> int | str:
    doc = find_document(bench.corpus, typed)
    if doc is None:
        say(tr('no document is called "{name}", so it is taken as a text', name=brief(typed)))
    return doc or typed


@command(
    N_("Rank documents for a query."),
    argument("query", metavar="QUERY", help=N_('Words, or patterns such as whale*, love|loved and "not funny"')),
    argument(
        "--scoring",
        choices=list(SCORINGS),
        type=str.lower,
        help=N_("How documents are scored (textbook tfidf, else bm25)"),
    ),
    examples=("search 数据 --example pets", "search 'cannot log in' tickets.csv --scoring bm25"),
    reads=lambda args, bench: used.by_scoring(args.scoring),
)
def search(args: Namespace) -> Result:
    bench = opened(args)
    args.scoring = args.scoring or usual_scoring(bench)
    _, missing = search_terms(bench, args.query)
    mention_forms(bench, args.query, "terms")
    if missing:
        say(tr("left out of the query, as unknown or stop words: {words}", words=some(missing)))
    return columns.of_hits(engine.search(bench, args.query, args.scoring, args.top))


@command(
    N_("List the documents most like a document or a text."),
    argument("doc", metavar="DOC", help=_DOCUMENT),
    examples=("similar 1 --example pets", "similar T-1042 tickets.csv --id-column id"),
    reads=lambda args, bench: [stages.tfidf_matrix],
)
def similar(args: Namespace) -> Result:
    bench = opened(args)
    doc = _document_or_text(bench, args.doc)
    matches = engine.similar(bench, doc, None)
    caption = ""
    if isinstance(doc, int):
        source = bench.corpus.source(doc - 1)
        words = some(engine.top_words(bench, doc))
        caption = tr("like document {number} ({source}): {words}", number=doc, source=source, words=words)
    return columns.of_matches(shown(matches, args, tr("no other document shares a word with it")), caption)


@command(
    N_("Compare two documents or texts by the cosine of their count vectors."),
    argument("first", metavar="TEXT", help=_DOCUMENT),
    argument("second", metavar="TEXT", help=N_("The text to compare it with")),
    argument("--tfidf", action="store_true", help=N_("Weight by TF-IDF, from the source or else the two texts")),
    examples=("cosine 'the dog bit the man' 'the man bit the dog'", "cosine 'red wine' 'red ink' corpus.txt --tfidf"),
    reads=lambda args, bench: [stages.tfidf_matrix if args.tfidf else stages.bow, "word_order"],
)
def cosine(args: Namespace) -> Result:
    opening: Opening = args.opening
    if args.sources or args.example:
        bench = opened(args)
        first, second = (_document_or_text(bench, each) for each in (args.first, args.second))
        compared = engine.compare(first, second, bench, args.tfidf)
    else:
        given = [args.first, args.second]
        if all(map(os.path.isfile, given)):
            given = [_text_of(load(path, **opening.reading)) for path in given]
        else:
            for _, path in paths_taken_as_text(args):
                say(tr("{path} is compared as a text; the file of that name is not read", path=path))
        texts = spaced_texts(*given, **opening.reading)
        corpus = from_texts(texts, tokenizer="whitespace", keep_case=opening.reading.get("keep_case", False))
        args.bench = Workbench(corpus, **opening.all_settings())
        compared = engine.compare(1, 2, args.bench, args.tfidf)
    caption = cosine_step(tr("first, second"), compared.dot, compared.lengths, compared.score)
    return result([compared], "score", caption=caption)


def _text_of(corpus: Corpus) -> str:
    return "\n".join(map(corpus.text, range(len(corpus))))


@command(
    N_("List the words that mark a group off from the rest."),
    GROUP,
    AGAINST,
    argument("--only-phrases", action="store_true", help=N_("Turn --phrases on, and leave the single words out")),
    examples=("keywords billing tickets.csv --group-column team", "keywords austen novels/ --against melville"),
    reads=lambda args, bench: [stages.bow, "by", *(["phrase_count", "phrase_score"] if args.only_phrases else [])],
)
def keywords(args: Namespace) -> Result:
    bench = opened(args)
    if args.only_phrases:
        bench = bench.using(phrases=True)
    found = engine.keywords(bench, args.of, None, args.against, args.only_phrases)
    if caveat := too_few_units(comparison(bench, args.of, args.against)):
        say(caveat)
    return columns.of_keywords(shown(found, args, columns.why_no_phrases(bench.settings)))


@command(
    N_("Count a word, pattern or phrase in each group."),
    argument("query", metavar="QUERY", help=N_("A word, a pattern such as 'whale*', or a phrase")),
    examples=("frequency 'love|loved' novels/", "frequency freedom speeches.csv --by year:10"),
    top=None,
    reads=lambda args, bench: ["by"],
)
def frequency(args: Namespace) -> Result:
    bench = opened(args)
    found = engine.frequency(bench, args.query, args.top)
    mention_forms(bench, args.query, "phrase")
    return columns.of_frequencies(found)
