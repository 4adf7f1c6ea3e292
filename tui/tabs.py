"""The five tabs, with their views and lists."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from wordkin.corpus.base.errors import pick_name
from wordkin.corpus.base.messages import N_
from wordkin.corpus.base.options import Option
from wordkin.engine.analyses.documents.search import Search
from wordkin.engine.analyses.groups.frequency import Trend
from wordkin.engine.analyses.text.concordance import Concordance
from wordkin.engine.analyses.text.forms import Forms
from wordkin.engine.analyses.text.ngrams import Ngrams
from wordkin.engine.analyses.text.phrases import Phrases
from wordkin.engine.analyses.text.terms import Terms
from wordkin.engine.analyses.words.neighbours import Neighbours
from wordkin.engine.analyses.words.senses import Senses
from wordkin.tui.views import groups
from wordkin.tui.views.custom.corpus import documents, report
from wordkin.tui.views.custom.dimensions import DIM_STEPS, spectrum
from wordkin.tui.views.custom.matrices import VALUES, context_matrix_pane, document_matrix, vector_matrix
from wordkin.tui.views.custom.neighbours import svd_neighbours
from wordkin.tui.views.custom.plots import context_axes, document_axes, plot, zipf
from wordkin.tui.views.custom.search import holders, similar
from wordkin.tui.views.custom.terms import terms_around
from wordkin.tui.views.custom.windows import windows
from wordkin.tui.views.groups import (
    AGAINST,
    COLLOCATE_GROUP,
    CONTRAST_GROUP,
    KEYWORD_GROUP,
    MEASURE,
    collocates_in_groups,
    listed_collocates,
    usage_changes,
    usage_contrast,
)
from wordkin.tui.views.request import SIDES, Dial, Panel, Request, Tab, has_query
from wordkin.tui.views.table import panel_of

_CORPUS = Tab(
    name="corpus",
    title=N_("Corpus"),
    key="f2",
    mains=(
        Panel("documents", N_("documents"), documents, needs_text=True, editable=True),
        Panel("report", N_("report"), report, least_width=52),
        Panel("rank-frequency", N_("Zipf"), zipf),
        panel_of(Trend, "frequency", N_("frequency"), needs_text=True, wide=True),
    ),
    lists=(
        panel_of(Concordance, "concordance", N_("concordance"), needs_text=True),
        panel_of(Forms, "forms", N_("forms"), needs_text=True, fixed={"forms": True}),
        panel_of(Phrases, "phrases", N_("phrases"), needs_text=True, is_asked=lambda _: True),
        panel_of(Ngrams, "ngrams", N_("n-grams"), needs_text=True, is_asked=lambda _: True),
    ),
    list_width=(45, 0.56),
    settings=("lemmas", "phrases", "tokenizer", "unit", "keep_case", "encoding", "group", "by", "fields"),
    help=(
        N_(
            "Everything is counted from the documents on the left, shown as the tokeniser cut them, with the query "
            "marked. If a later number looks wrong, look here first. The load report says how the files were read and "
            "what was skipped; the Zipf plot shows a few words taking most of the tokens."
        ),
        N_(
            "On the right is each occurrence of the query, word or phrase, as it was written. The strip above it "
            "shows where in the corpus the hits fall. Sort by left or right context to see patterns."
        ),
        N_("The frequency view has a bar for each group, per million tokens. Enter on a bar shows its lines."),
        N_(
            'A query can be a pattern: whale* is any word that starts so, love|loved is either word, "not funny" is a '
            "phrase, and in the * whale the lone * is any one word. The list of forms counts what was matched."
        ),
        N_(
            "To ask what if, press tab, then add, edit or mute a document. Every tab follows, and your files stay "
            "as they are."
        ),
    ),
)


_BOW_DIALS = VALUES, Dial("f8", N_("TF"), "tf")


def _has_document_or_query(request: Request) -> bool:
    return bool(request.choices.get("like")) or has_query(request)


_BOW = Tab(
    name="bow",
    title=N_("Bag-of-Words"),
    key="f3",
    mains=(
        Panel("around", N_("around"), partial(document_matrix, around=True), _BOW_DIALS, noun=N_("matrix")),
        Panel("matrix", N_("whole"), document_matrix, _BOW_DIALS, noun=N_("matrix")),
        Panel("axes", N_("axes"), document_axes, _BOW_DIALS),
    ),
    lists=(
        Panel("documents", N_("documents"), holders),
        Panel("similar", N_("similar"), similar, is_asked=_has_document_or_query),
        panel_of(Neighbours, "neighbours", N_("neighbours"), fixed={"space": "document"}),
    ),
    list_width=(37, 0.4),
    settings=("tf", "idf", "min_count", "stop_words"),
    help=(
        N_(
            "Each row is a document and each column a word. A cell holds the word's count in the document, its TF, or "
            "its TF-IDF. A dim dot is a zero, and nearly all cells are: a document uses few of the words there are. "
            "Word order is gone."
        ),
        N_(
            "Read a row as the document's vector. Enter on a document lists the documents most like it, with the "
            "shared words that made each match; the same list works for any text you type."
        ),
        N_(
            "Around the query, the documents of the list come first, with the query and then their top words: those "
            "with the highest TF × classic IDF. It is the whole matrix in another order."
        ),
        N_("Read a column as the word's vector. Its neighbours here are the words used in the same documents."),
    ),
)


_IDF = Dial("f8", N_("IDF"), "idf")


_IDF_TAB = Tab(
    name="idf",
    title=N_("IDF"),
    key="f4",
    mains=(
        Panel("around", N_("around"), terms_around, (_IDF,), noun=N_("words")),
        panel_of(Terms, "words", N_("whole"), ["f7"], [_IDF], noun=N_("words")),
        Panel("keywords", N_("keywords"), groups.keywords, (KEYWORD_GROUP, AGAINST), least_width=52),
        Panel(
            "phrases",
            N_("phrases"),
            partial(groups.keywords, only_phrases=True),
            (KEYWORD_GROUP, AGAINST),
            needs_text=True,
            least_width=52,
        ),
    ),
    lists=(panel_of(Search, "search", N_("search")),),
    list_width=(46, 0.55),
    settings=("idf", "tf", "group", "stop_words"),
    help=(
        N_(
            "df is the number of documents that hold a word, out of N. IDF turns that into a weight: the fewer the "
            "documents, the higher. The formula in use stands above the table. Around the query, the table starts with "
            "the top words of the listed documents."
        ),
        N_(
            "The list scores each document for the query, which may be several words. Count favours long documents. TF "
            "follows the tf setting, and by default divides by the length. TF-IDF also weighs each word by its IDF, "
            "so rare words decide. BM25 does the same, but each repeat of a word adds less than the one before."
        ),
        N_(
            "The keywords view compares one group of documents with the rest, or with one other group. G² ranks the "
            "words, and the log ratio says how large a difference is: 1 is twice as frequent. docs counts the "
            "documents with the word on each side. p is how often shuffled groups differ as much; words with p over "
            ".05 are dimmed and moved down, as are those of a single document. The phrases view lists only the "
            "phrases among them."
        ),
    ),
)


_CONTEXT_DIALS = (
    Dial("f7", N_("weighting"), "weighting", names={"count": N_("counts"), "ppmi": N_("PPMI")}),
    Dial(
        "f8", N_("side"), "side", names={"both": N_("both sides"), "left": N_("left side"), "right": N_("right side")}
    ),
)


_COOCCURRENCE = Tab(
    name="cooccurrence",
    title=N_("Co-occurrence"),
    key="f5",
    mains=(
        Panel("around", N_("around"), partial(context_matrix_pane, around=True), _CONTEXT_DIALS, noun=N_("matrix")),
        Panel("matrix", N_("whole"), context_matrix_pane, _CONTEXT_DIALS, noun=N_("matrix")),
        Panel("windows", N_("windows"), windows, _CONTEXT_DIALS, needs_text=True, wide=True),
        Panel("axes", N_("axes"), context_axes, _CONTEXT_DIALS),
        Panel(
            "groups",
            N_("groups"),
            collocates_in_groups,
            (COLLOCATE_GROUP, AGAINST, MEASURE),
            needs_text=True,
            wide=True,
        ),
        Panel("contrast", N_("contrast"), usage_contrast, (CONTRAST_GROUP, AGAINST), needs_text=True, wide=True),
        Panel("changes", N_("changes"), usage_changes, (CONTRAST_GROUP, AGAINST), needs_text=True, wide=True),
    ),
    lists=(
        panel_of(Neighbours, "neighbours", N_("neighbours"), fixed={"space": "context"}),
        Panel("collocates", N_("collocates"), listed_collocates, (MEASURE,), needs_text=True),
        panel_of(Senses, "senses", N_("senses"), needs_text=True),
    ),
    shows_documents=False,
    list_width=(37, 0.4),
    settings=("window", "weighting", "side", "decay", "smoothing", "min_count", "min_pair_count", "stop_words"),
    help=(
        N_(
            "Each row is a word, and each column a context: a word that falls in its window. A cell counts how often, "
            "or gives the PPMI, which is how much more often than chance. A dot · is a pair that never met; a ring ∘ "
            "is one that met no more than chance, so PPMI clipped it to 0."
        ),
        N_(
            "Neighbours are words with similar rows, measured by cosine. They need never meet: they keep the same "
            "company. On a wide terminal, columns w1, w2 … give each neighbour's rank at that window (· if it shares "
            "no context there). ▲ and ▼ say how far it just moved, and = "
            "marks a tie. Narrow windows find words that can replace each other; wide ones find words of one topic."
        ),
        N_(
            "The mark after a cosine is its stability: how often the word is in the top 10 of both halves, when the "
            "documents are split at random. ● is 16 or more of 20 splits, ◐ 8 or more, and ○ fewer: another sample "
            "of such text may well not list it. A corpus under 5,000 tokens is too small to tell, and has no marks."
        ),
        N_(
            "Around the query, its neighbours come first, with the contexts that add most to their cosines. In the "
            "whole matrix, the contexts that the chosen row shares with the query are underlined."
        ),
        N_(
            "One row stands for every meaning of a word. The list of senses groups its occurrences by the words "
            "around them, and enter shows a sense's lines and neighbours. It finds topics and misses rare senses."
        ),
        N_(
            "Collocates are the second list: the words that do stand near the query. The groups view sets those of "
            "two groups side by side."
        ),
        N_(
            "Contrast asks whether two groups use the query differently. The drop is how far the cosine of the two "
            "sides lies below that of shuffled groups, and p is how often a shuffle goes as low. Changes ranks every "
            "frequent word by its drop. For two periods, group by a field such as year@1976 (ctrl+f)."
        ),
    ),
)


_SVD_DIALS = Dial("f7", N_("fewer dims"), "dims", DIM_STEPS, step=-1), Dial("f8", N_("dims"), "dims", DIM_STEPS)


_SVD = Tab(
    name="svd",
    title=N_("SVD"),
    key="f6",
    mains=(
        Panel("plot", N_("plot"), plot, _SVD_DIALS),
        Panel("energy", N_("energy"), spectrum, _SVD_DIALS),
        Panel("around", N_("around"), partial(vector_matrix, around=True), _SVD_DIALS, noun=N_("matrix")),
        Panel("vectors", N_("vectors"), vector_matrix, _SVD_DIALS),
    ),
    lists=(Panel("neighbours", N_("neighbours"), svd_neighbours, (Dial("f9", N_("metric"), "metric"),)),),
    shows_documents=False,
    list_width=(34, 0.33),
    settings=("dims", "metric", "power", "window", "weighting"),
    help=(
        N_(
            "The SVD replaces each word's long, sparse PPMI row with a short, dense vector. Singular values give each "
            "dimension's strength, and energy the share of the matrix that the kept dimensions hold. There cannot be "
            "more dimensions than the matrix has independent rows. Values past the cut │ are dimmed. In the "
            "energy view, enter on a dimension shows the words at its two ends."
        ),
        N_(
            "The plot shows the query ◆ and its five nearest ●. With two dimensions these are the vectors themselves. "
            "With more, the points are projected onto the plane that separates them best, so trust the list over the "
            "picture."
        ),
        N_(
            "The overlap counts how many of the five nearest are also among the five nearest before the reduction. In "
            "two dimensions only one angle is left and many cosines are nearly 1, so the textbook preset uses distance."
        ),
    ),
)


TABS = {tab.name: tab for tab in (_CORPUS, _BOW, _IDF_TAB, _COOCCURRENCE, _SVD)}


def _allowed_choices() -> dict[str, Sequence[Any] | None]:
    """Each name that --view takes, with its values, or None where they depend on the corpus."""
    allowed: dict[str, Sequence[Any] | None] = {"like": None}
    for tab in TABS.values():
        allowed[f"{tab.name}.transposed"] = ["True"]
        for side in SIDES:
            panels = tab.panels(side)
            allowed[f"{tab.name}.{side}"] = [panel.name for panel in panels]
            own = (dial for panel in panels for dial in panel.dials if not dial.is_setting)
            allowed |= {dial.name: None if callable(dial.values) else dial.values for dial in own}
    return allowed


def parse_choices(pairs: Sequence[str]) -> dict[str, Any]:
    """The choices of views and dials that --view NAME=VALUE stands for."""
    allowed = _allowed_choices()
    choices: dict[str, Any] = {}
    for pair in pairs:
        typed, _, value = pair.partition("=")
        name = pick_name(typed, allowed, N_('There is no view "{name}". Choose from: {choices}'))
        values = allowed[name]
        if values is not None:
            missing = N_('There is no value of {view} called "{name}". Choose from: {choices}')
            written = {str(each): each for each in values}
            value = written[pick_name(value, written, missing, view=name)]
        choices[name] = value
    if "like" in choices:
        choices["like"] = Option("view like", 1, "", limits=(1, 10**12)).parse(choices["like"])
    return choices
