"""Everything that changes a result, in one frozen value."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import Names, check_options, each_name, option
from wordkin.engine.formulas.cooccurrence import Decay, Side
from wordkin.engine.formulas.tfidf import Idf, LogBase, Tf

Preset = Literal["auto", "textbook", "tuned", "thorough"]
Weighting = Literal["count", "ppmi"]
Metric = Literal["cosine", "euclidean"]
SvdOf = Literal["ppmi", "cooccurrence", "bow", "tfidf"]
Order = Literal["appearance", "frequency"]

TUNED_FROM = 20_000  # tokens; the help of `preset` states it

WORD_ORDER_UP_TO = 10_000_000  # tokens; beyond, auto leaves it off, as it nearly doubles the matrix

PRESETS: dict[Preset, dict[str, Any]] = {
    "textbook": {},
    "tuned": {
        "window": 5,
        "decay": "linear",
        "weighting": "ppmi",
        "shift": 2.0,
        "subsample": 1e-5,
        "word_order": 0.7,
        "discount": 1.0,
        "tf": "sublinear",
        "idf": "bm25",
        "dims": 100,
        "power": 0.0,
        "reliable_count": 200,
        "unit_documents": True,
        "metric": "cosine",
        "min_count": 5,
        "min_pair_count": 3,
        "order": "frequency",
    },
}
PRESETS["thorough"] = PRESETS["tuned"] | {"window": 10}


@dataclass(frozen=True)
class Settings:
    """The defaults are the textbook preset."""

    preset: Preset = option(
        "auto",
        N_(
            "Starting values; auto is textbook below 20,000 tokens and tuned from there on; "
            "thorough is slower, for the best vectors"
        ),
    )
    window: int = option(2, N_("How many tokens to each side count as context"), limits=(1, 25))
    side: Side = option("both", N_("Which side of a word its contexts come from"))
    decay: Decay = option("flat", N_("How a context's weight falls with distance"))
    weighting: Weighting = option("count", N_("What the context space is made of"))
    smoothing: float = option(1.0, N_("α of PPMI; below 1, rare contexts score less"), limits=(0, 1))
    shift: float = option(1.0, N_("k of PPMI; ln k is taken off every cell"), limits=(0.01, 1000))
    subsample: float = option(
        0.0, N_("Words with a larger share of the tokens are weighted down in PPMI; 0 is off"), limits=(0, 1)
    )
    word_order: float = option(
        0.0,
        N_('The weight of contexts that keep their side, as in "left: red"; 0 is off'),
        limits=(0, 10),
        metavar="WEIGHT",
    )
    dims: int = option(2, N_("Dimensions that the SVD keeps"), limits=(1, 500))
    power: float = option(1.0, N_("p in the word vectors U·Sᵖ"), limits=(0, 2))
    metric: Metric = option("euclidean", N_("How the SVD space measures nearness"))
    min_count: int = option(1, N_("Rarer words are trimmed from the co-occurrence matrix"), limits=(1, 10**9))
    max_words: int = option(100_000, N_("The most words in the co-occurrence matrix"), limits=(1, 10**7))
    min_pair_count: int = option(1, N_("Rarer pairs are not listed as collocates"), limits=(1, 10**9))
    tf: Tf = option("length", N_("The term frequency formula"))
    idf: Idf = option("smooth", N_("The inverse document frequency formula"))
    log_base: LogBase = option("e", N_("The base of the logarithms in TF, IDF and PPMI"))
    order: Order = option("appearance", N_("The order of words in matrices"))
    group: Names = option(
        "", N_("Use only the documents of this group; repeat it for several"), metavar="NAME", repeats="union"
    )
    by: str = option(
        "",
        N_(
            "The field that makes the groups; bin it as in year:10 or date:decade|year|month, or cut it as in year@1976"
        ),
        metavar="FIELD",
    )
    where: Names = option(
        "",
        N_("Use only documents that meet this, such as team=web, file!=READ* or year=1980..1989; it can be repeated"),
        metavar="FIELD=VALUE",
        repeats="union",
    )
    lemmas: bool = option(False, N_("Merge the forms of a word, by the file's own lemmas or else by --language"))
    phrases: bool = option(False, N_('Count each phrase, such as "united states", as one word'))
    phrase_count: int = option(10, N_("The least count of a phrase"), limits=(2, 10**9))
    phrase_score: float = option(0.5, N_("The least NPMI of a phrase"), limits=(0, 1))
    reliable_count: int = option(
        0, N_("Rarer words have less say in which dimensions the SVD keeps; 0 is off"), limits=(0, 10**9)
    )
    discount: float = option(
        0.0, N_("How far PPMI distrusts small counts and rare contexts, outside the SVD; 0 is off"), limits=(0, 100)
    )
    add_k: float = option(0.0, N_("Added to every count before PPMI; 0 is off"), limits=(0, 1000), metavar="K")
    svd_of: SvdOf = option("ppmi", N_("The matrix that the SVD reduces; bow and tfidf give latent semantic analysis"))
    unit_documents: bool = option(False, N_("Give every document the same say in the SVD of tfidf"))
    drop_duplicates: bool = option(
        False, N_("Leave out each later copy of a document, as the command duplicates lists them")
    )
    stop_words: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        check_options(self)

    @property
    def groups(self) -> tuple[str, ...]:
        return each_name(self.group)

    @property
    def conditions(self) -> tuple[str, ...]:
        return each_name(self.where)

    @property
    def filters(self) -> tuple[str, ...]:
        """All that leaves documents out."""
        return (*self.conditions, *self.groups, *([tr("no duplicates")] if self.drop_duplicates else []))


def with_preset(chosen: Mapping[str, Any], stored: Mapping[str, Any], tokens: int) -> dict[str, Any]:
    """A chosen setting overrides one stored with the corpus, which overrides the preset."""
    values = chosen if "preset" in chosen else {**stored, **chosen}
    preset = Settings(preset=values.get("preset", "auto")).preset
    by_size = {"word_order": 0.0} if preset == "auto" and tokens > WORD_ORDER_UP_TO else {}
    if preset == "auto":
        preset = "tuned" if tokens >= TUNED_FROM else "textbook"
    # An index stores every setting of its time, so one that it lacks takes the default, not the preset's value.
    from_index = "preset" in stored and "preset" not in chosen
    return {**({} if from_index else PRESETS[preset] | by_size), **values, "preset": preset}
