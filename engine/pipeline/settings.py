"""Everything that changes a result, in one frozen value."""

from dataclasses import dataclass
from typing import Any

from wordkin.corpus.base.options import check_options, option

TUNED_FROM = 20_000  # tokens

PRESETS: dict[str, dict[str, Any]] = {
    "textbook": {},
    "tuned": {
        "window": 5,
        "decay": "linear",
        "weighting": "ppmi",
        "shift": 2.0,
        "subsample": 1e-5,
        "dims": 100,
        "power": 0.0,
        "metric": "cosine",
        "min_count": 5,
        "min_pair_count": 3,
        "order": "frequency",
    },
}


@dataclass(frozen=True)
class Settings:
    """The defaults are the textbook preset."""

    preset: str = option(
        "auto",
        f"Starting values; auto is textbook below {TUNED_FROM:,} tokens and tuned from there on",
        choices=("auto", *PRESETS),
    )
    window: int = option(2, "How many tokens to each side count as context", limits=(1, 25))
    side: str = option("both", "Which side of a word its contexts come from", choices=("both", "left", "right"))
    decay: str = option("flat", "How a context's weight falls with distance", choices=("flat", "linear", "harmonic"))
    weighting: str = option("count", "What the context space is made of", choices=("count", "ppmi"))
    smoothing: float = option(1.0, "α of PPMI; below 1, rare contexts score less", limits=(0, 1))
    shift: float = option(1.0, "k of PPMI; ln k is taken off every cell", limits=(0.01, 1000))
    subsample: float = option(
        0.0, "Words with a larger share of the tokens are weighted down in PPMI; 0 is off", limits=(0, 1)
    )
    dims: int = option(2, "Dimensions that the SVD keeps", limits=(1, 500))
    power: float = option(1.0, "p in the word vectors U·Sᵖ", limits=(0, 2))
    metric: str = option("euclidean", "How the SVD space measures nearness", choices=("cosine", "euclidean"))
    min_count: int = option(1, "Rarer words are trimmed from the co-occurrence matrix", limits=(1, 10**9))
    max_words: int = option(100_000, "The most words in the co-occurrence matrix", limits=(1, 10**7))
    min_pair_count: int = option(1, "Rarer pairs are not listed as collocates", limits=(1, 10**9))
    tf: str = option(
        "length", "The term frequency formula", choices=("count", "length", "sublinear", "log1p", "binary")
    )
    idf: str = option("smooth", "The inverse document frequency formula", choices=("smooth", "classic", "plus-one"))
    log_base: str = option("e", "The base of the logarithms in TF and IDF", choices=("e", "2", "10"))
    order: str = option("appearance", "The order of words in matrices", choices=("appearance", "frequency"))
    group: str = option("", "Use only the documents of this group", metavar="NAME")
    stop_words: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        check_options(self)
