"""The five tabs: each a strip of views, with the question that each answers."""

from wordkin.corpus.base.messages import N_
from wordkin.tui.tabs.of_documents import BAG_OF_WORDS_VIEWS, CORPUS_VIEWS, WEIGHTS_VIEWS
from wordkin.tui.tabs.of_words import COOCCURRENCE_VIEWS, SVD_VIEWS
from wordkin.tui.views.declaring import Tab

TABS = {
    tab.name: tab
    for tab in (
        Tab(
            "corpus",
            N_("Corpus"),
            "f2",
            CORPUS_VIEWS,
            settings=("lemmas", "phrases", "tokenizer", "unit", "keep_case", "encoding", "group", "by", "fields"),
        ),
        Tab("bow", N_("Bag-of-Words"), "f3", BAG_OF_WORDS_VIEWS, settings=("tf", "idf", "stop_words")),
        Tab("idf", N_("IDF"), "f4", WEIGHTS_VIEWS, settings=("idf", "tf", "group", "stop_words")),
        Tab(
            "cooccurrence",
            N_("Co-occurrence"),
            "f5",
            COOCCURRENCE_VIEWS,
            settings=(
                "window",
                "weighting",
                "side",
                "decay",
                "word_order",
                "min_count",
                "min_pair_count",
                "stop_words",
            ),
        ),
        Tab(
            "svd",
            N_("SVD"),
            "f6",
            SVD_VIEWS,
            settings=("dims", "metric", "power", "window", "weighting"),
        ),
    )
}
