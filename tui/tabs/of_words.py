"""The views of the two tabs about words and their contexts."""

from dataclasses import replace

from wordkin.corpus.base.messages import N_
from wordkin.engine.analyses.words.senses import Senses
from wordkin.engine.pipeline.reduction import is_of_documents, of_documents
from wordkin.tui.views import groups
from wordkin.tui.views.custom import collection, dimensions, latent, matrices, neighbours, plots, windows
from wordkin.tui.views.declaring import WINDOW, Dial, View, always, has_text
from wordkin.tui.views.table import asking_for

_WEIGHTING = Dial("f7", N_("weighting"), "weighting", names={"count": N_("counts"), "ppmi": N_("PPMI")})


_SIDES = {"both": N_("both sides"), "left": N_("left side"), "right": N_("right side")}


_SIDE = Dial("f8", N_("side"), "side", names=_SIDES, when=has_text)


_CONTEXTS = WINDOW, _WEIGHTING, _SIDE


_MATRICES = {"ppmi": N_("of PPMI"), "cooccurrence": N_("of counts"), "bow": N_("of bag"), "tfidf": N_("of TF-IDF")}
_SVD_OF = Dial("f7", N_("matrix"), "svd_of", names=_MATRICES)
_DIMS = (
    Dial("shift+f8", N_("fewer dims"), "dims", dimensions.DIM_STEPS, step=-1),
    Dial("f8", N_("dims"), "dims", dimensions.DIM_STEPS),
)
_REDUCTION = (
    replace(WINDOW, when=lambda request: has_text(request) and not is_of_documents(request.base)),
    _SVD_OF,
    *_DIMS,
)
_OF_DOCUMENTS = replace(
    _SVD_OF, values=("tfidf", "bow"), default=lambda request: of_documents(request.base).settings.svd_of
)


def _by_context(dial: Dial) -> Dial:
    return replace(dial, when=lambda request: dial.when(request) and neighbours.is_by_context(request))


COOCCURRENCE_VIEWS = (
    View(
        "neighbours",
        N_("neighbours"),
        neighbours.neighbours_view,
        N_("Which words are used like it?"),
        N_("similar words, synonyms, nearest, neighbors, related words"),
        N_(
            "Neighbours have similar rows of contexts, by cosine. They need never meet. Narrow windows find words "
            "that can replace each other, and wide ones words of one subject. From 5,000 tokens, the documents are "
            "split at random 20 times: ● is in the top 10 of both halves in 16 splits or more, and ◐ in 8 or more."
        ),
        (*map(_by_context, _CONTEXTS), neighbours.LAYOUT),
    ),
    View(
        "matrix",
        N_("matrix"),
        matrices.context_matrix_pane,
        N_("Which words meet which?"),
        N_("co-occurrence, ppmi, zeros, sparse, map"),
        N_(
            "Each row is a word, and each column a context: a word that falls in its window. A cell counts how often, "
            "or gives the PPMI, which is how much more often than chance. The contexts that the chosen row shares "
            "with the query are underlined."
        ),
        (*_CONTEXTS, matrices.CONTEXT_ORDER),
        is_asked=always,
    ),
    View(
        "windows",
        N_("windows"),
        windows.windows,
        N_("How does the window change its neighbours?"),
        N_("window sizes, narrow, wide"),
        N_("The query's neighbours at several windows, side by side."),
        _CONTEXTS,
        needs_text=True,
    ),
    View(
        "collocates",
        N_("collocates"),
        groups.collocates,
        N_("What does it go with?"),
        N_("collocations, near, next to, pmi, logdice, association"),
        N_("The words that do stand near the query. F7 sets those of two groups side by side."),
        (WINDOW, groups.COLLOCATE_GROUPS, _SIDE, groups.MEASURE),
        needs_text=True,
    ),
    View(
        "senses",
        N_("senses"),
        asking_for(Senses),
        N_("Has it several meanings?"),
        N_("meanings, polysemy, ambiguous, homonyms"),
        N_(
            "One row stands for every meaning of a word. Here its occurrences are grouped by the words around them, "
            "and enter shows a sense's lines."
        ),
        needs_text=True,
    ),
    View(
        "contrast",
        N_("usage"),
        groups.usage,
        N_("Do two groups use it differently?"),
        N_("contrast, changes, semantic change, shift, drift"),
        N_(
            "The drop is how far the cosine of the two sides lies below that of shuffled groups, and p is how often a "
            "shuffle goes as low. F9 ranks every frequent word by its drop."
        ),
        (WINDOW, groups.USAGE_GROUPS, groups.USAGE_OF),
        needs_text=True,
        is_asked=groups.is_usage_asked,
    ),
)


SVD_VIEWS = (
    View(
        "neighbours",
        N_("neighbours"),
        neighbours.svd_neighbours,
        N_("Where is it on a map of words?"),
        N_("embeddings, word vectors, scatter, plot, analogy"),
        N_(
            "The SVD replaces each word's long, sparse row with a short, dense vector. With more than two "
            "dimensions the points are projected onto the plane that separates them best, so trust the list over the "
            "picture. The overlap counts how many of the five nearest were among them before."
        ),
        (*_REDUCTION, Dial("f9", N_("metric"), "metric"), plots.LENGTH),
    ),
    View(
        "vectors",
        N_("matrix"),
        matrices.vector_matrix,
        N_("What numbers make up its vector?"),
        N_("vectors, coordinates, dense, reconstruction, rank"),
        N_(
            "Each row is a word's vector, and each column a dimension. Here there are no zeros. F9 also shows the "
            "matrix beside what the kept dimensions rebuild of it."
        ),
        (*_REDUCTION, matrices.VECTOR_ORDER),
        is_asked=always,
    ),
    View(
        "energy",
        N_("dimensions"),
        dimensions.spectrum,
        N_("What does each dimension stand for?"),
        N_("singular values, energy, spectrum, components"),
        N_(
            "Singular values give each dimension's strength, and energy its share of the matrix. Those past the cut "
            "are dimmed. Enter shows the words at a dimension's two ends."
        ),
        _REDUCTION,
        is_asked=always,
    ),
    View(
        "documents",
        N_("documents"),
        latent.documents,
        N_("Which documents are about it, in other words?"),
        N_("lsa, lsi, latent semantic analysis, map of documents"),
        N_(
            "Latent semantic analysis: the SVD of words × documents puts words that share documents close together, "
            "so a document is found even if it has none of the query's words."
        ),
        (_OF_DOCUMENTS, *_DIMS, plots.LENGTH),
    ),
    View(
        "topics",
        N_("topics"),
        collection.topics,
        N_("What are the documents about?"),
        N_("topic model, subjects, themes, nmf, lda"),
        N_(
            "A topic is a set of words that share passages. Enter lists its most typical ones. The largest topic is "
            "often a manner of speaking, and no subject."
        ),
        (collection.TOPICS_BY, collection.TOPIC_COUNT, collection.TOPIC_LIST),
        needs_text=True,
        is_asked=always,
    ),
)
