"""The views of the three tabs about documents."""

from dataclasses import replace

from wordkin.corpus.base.messages import N_
from wordkin.engine.analyses.documents.duplicates import Duplicates
from wordkin.engine.analyses.documents.search import Search
from wordkin.engine.analyses.text.concordance import Concordance
from wordkin.tui.views import groups
from wordkin.tui.views.custom import collection, corpus, frequency, matrices, plots, search, terms
from wordkin.tui.views.declaring import Dial, View, always, dial_of, has_query
from wordkin.tui.views.table import asking_for

_LINE_ORDER = dial_of(Concordance, "sort", "f9")


_TF = Dial("f8", N_("TF"), "tf", when=lambda request: matrices.VALUES.value(request) != "counts")


_THRESHOLD = Dial("f9", N_("at least"), "threshold", (0.8, 0.9, 1.0, 0.5, 0.6, 0.7))
_IDF = Dial("f8", N_("IDF"), "idf")


_SCORING = replace(dial_of(Search, "scoring", "f9"), when=lambda request: search.SPACE.value(request) != "svd")


CORPUS_VIEWS = (
    View(
        "concordance",
        N_("concordance"),
        asking_for(Concordance, _LINE_ORDER),
        N_("Where does it occur?"),
        N_("sentences, lines, examples, occurrences, kwic, in context, read"),
        N_(
            "Each occurrence of the query as it was written. Enter opens the whole document at that place. Sort by "
            "left or right context to see patterns."
        ),
        (_LINE_ORDER,),
        needs_text=True,
    ),
    View(
        "documents",
        N_("documents"),
        corpus.documents,
        N_("What if the text were different?"),
        N_("texts, files, tokens, edit, add, mute"),
        N_(
            "Everything is counted from these documents, shown as the tokeniser cut them. F12 adds, edits or mutes "
            "one. Every view follows, and your files stay as they are."
        ),
        needs_text=True,
        is_asked=always,
    ),
    View(
        "words",
        N_("words"),
        terms.words,
        N_("Which words and phrases are frequent?"),
        N_("word list, vocabulary, n-grams, ngrams, bigrams, phrases, forms, zipf, counts"),
        N_(
            "Words by count, beside the Zipf plot: a few words take most of the tokens. F7 lists runs of words, "
            "phrases, or the forms that the query matches."
        ),
        (terms.WORD_KINDS, terms.RUN_SIZE),
        is_asked=terms.is_list_asked,
    ),
    View(
        "frequency",
        N_("trend"),
        frequency.trend,
        N_("Is it rising or falling?"),
        N_("frequency, over time, timeline, years, decade, chart, graph"),
        N_(
            "A bar for each group, per million tokens. F7 chooses the groups, such as years, decades or equal parts. "
            "Enter on a bar shows its lines."
        ),
        (frequency.GROUPED_BY,),
        needs_text=True,
    ),
    View(
        "report",
        N_("report"),
        corpus.report,
        N_("How were the files read?"),
        N_("stats, statistics, size, skipped, warnings, load report"),
        N_(
            "How the files were read, what was skipped, and the settings in force. If a number looks wrong, look here "
            "first."
        ),
        is_asked=always,
    ),
)


BAG_OF_WORDS_VIEWS = (
    View(
        "matrix",
        N_("matrix"),
        matrices.document_matrix,
        N_("Which documents hold which words?"),
        N_("bag of words, term-document, dtm, zeros, sparse, map"),
        N_(
            "Each row is a document and each column a word, and word order is gone. Nearly all cells are zero: a "
            "document uses few of the words there are. Around the query, its documents come first, with their top "
            "words by TF × classic IDF."
        ),
        (matrices.VALUES, _TF, matrices.DOCUMENT_ORDER),
        is_asked=always,
    ),
    View(
        "axes",
        N_("axes"),
        plots.document_axes,
        N_("What do documents look like as vectors?"),
        N_("vectors, arrows, angle, plot"),
        N_(
            "Documents as vectors on two words: the query, and the word after its comma. The cosine is that of the "
            "angle between two vectors."
        ),
        (matrices.VALUES, _TF),
        is_asked=always,
    ),
    View(
        "similar",
        N_("similar"),
        search.similar,
        N_("Which documents are alike?"),
        N_("similarity, related documents, more like this"),
        N_(
            "The documents most like a typed text, a document's name or #N, by the cosine of their TF-IDF, with the "
            "shared words that made each match."
        ),
        (search.SPACE, _IDF),
        is_asked=lambda request: bool(request.choices.get("like")) or has_query(request),
    ),
    View(
        "duplicates",
        N_("duplicates"),
        asking_for(Duplicates, _THRESHOLD),
        N_("Which documents are copies?"),
        N_("copies, repeated, plagiarism, near-duplicates"),
        N_("Each later copy of a document, exact or near. ctrl+e shows what differs, and the menu can drop them all."),
        (_THRESHOLD,),
        needs_text=True,
        is_asked=always,
    ),
    View(
        "classify",
        N_("classify"),
        collection.classified,
        N_("Can the groups be told apart?"),
        N_("classifier, predict, accuracy, confusion matrix, wrong labels"),
        N_(
            "Each document is predicted by a model that was trained without it. Enter on a cell lists its documents, "
            "and ctrl+e splits a decision into its words."
        ),
        (collection.CLASSIFIED_BY, collection.CLASSIFIED),
        needs_text=True,
        is_asked=always,
    ),
)


WEIGHTS_VIEWS = (
    View(
        "words",
        N_("weights"),
        terms.weights,
        N_("How much does each word weigh?"),
        N_("idf, df, document frequency, rare, terms"),
        N_(
            "df is the number of documents that hold a word, out of N. IDF turns that into a weight: the fewer the "
            "documents, the higher. Around the query, the top words of its documents come first."
        ),
        (terms.WEIGHTS_ORDER, _IDF),
        is_asked=always,
    ),
    View(
        "search",
        N_("search"),
        asking_for(Search, _SCORING, search.SPACE),
        N_("Which documents are about it?"),
        N_("find, rank, retrieval, bm25, tf-idf, tfidf"),
        N_(
            "Count favours long documents. TF damps or divides it. TF-IDF also weighs each word by its IDF, so rare "
            "words decide. BM25 does the same, but each repeat of a word adds less than the one before."
        ),
        (search.SPACE, _IDF, _SCORING),
    ),
    View(
        "keywords",
        N_("keywords"),
        groups.keywords,
        N_("What marks a group off?"),
        N_("keyness, compare groups, distinctive, typical, characteristic, difference"),
        N_(
            "One group against the rest, or against another, by G². p is how often shuffled groups differ as much. "
            "Words with p over .05 are dimmed and moved down, as are those of a single document."
        ),
        (groups.KEYWORD_GROUPS, groups.KEY_UNIT),
        is_asked=always,
    ),
)
