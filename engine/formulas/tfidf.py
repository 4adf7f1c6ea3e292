"""Term frequency, inverse document frequency and BM25."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np

from wordkin.corpus.model.corpus import Array

K1, B = 1.2, 0.75

Tf = Literal["count", "length", "sublinear", "log1p", "binary"]
Idf = Literal["smooth", "classic", "plus-one", "bm25", "none"]
LogBase = Literal["e", "2", "10"]


class Logarithm(NamedTuple):
    symbol: str
    apply: np.ufunc


LOGS: dict[LogBase, Logarithm] = {
    "e": Logarithm("ln", np.log),
    "2": Logarithm("log₂", np.log2),
    "10": Logarithm("log₁₀", np.log10),
}

TF_FORMULAS: dict[Tf, str] = {
    "count": "{c}",
    "length": "{c}/{length}",
    "sublinear": "1 + {log}({c})",
    "log1p": "{log}(1 + {c})",
    "binary": "min({c}, 1)",
}
IDF_FORMULAS: dict[Idf, str] = {
    "smooth": "{log}((1 + {N})/(1 + {df})) + 1",
    "classic": "{log}({N}/{df})",
    "plus-one": "{log}({N}/(1 + {df}))",
    "bm25": "{log}(({N} + 1)/({df} + .5))",
    "none": "1",
}


def tf(counts: Any, lengths: Any, kind: Tf, base: LogBase) -> Array:
    """The term frequency of counts above zero."""
    c = np.asarray(counts, float)
    log = LOGS[base].apply
    formulas: dict[str, Callable[[], Any]] = {
        "count": lambda: c,
        "length": lambda: c / lengths,
        "sublinear": lambda: 1 + log(c),
        "log1p": lambda: log(1 + c),
        "binary": lambda: np.ones_like(c),
    }
    return np.asarray(formulas[kind]())


def idf(df: Any, documents: int, kind: Idf, base: LogBase) -> Array:
    """`smooth` is scikit-learn's; `plus-one` is negative for a word that is in every document, and `bm25` nearly 0."""
    log = LOGS[base].apply
    formulas: dict[str, Callable[[], Any]] = {
        "smooth": lambda: log((1 + documents) / (1 + df)) + 1,
        "classic": lambda: log(documents / np.maximum(df, 1)),
        "plus-one": lambda: log(documents / (1 + df)),
        "bm25": lambda: log((documents + 1) / (df + 0.5)),
        "none": lambda: np.ones(np.shape(df)),
    }
    return np.asarray(formulas[kind]())


def per_nat(base: LogBase) -> float:
    """What turns a natural logarithm into one of this base."""
    return float(LOGS[base].apply(np.e))


def tf_formula(kind: Tf, base: LogBase, count: object, length: object) -> str:
    return TF_FORMULAS[kind].format(c=count, length=length, log=LOGS[base].symbol)


def idf_formula(kind: Idf, base: LogBase, documents: object, df: object) -> str:
    return IDF_FORMULAS[kind].format(N=documents, df=df, log=LOGS[base].symbol)


def bm25(counts: Any, lengths: Any, average: float, df: int, documents: int) -> Array:
    """Lucene's: ln(1 + (N − df + .5)/(df + .5)) × c/(c + k1(1 − b + b·|d|/avg))."""
    rarity = np.log(1 + (documents - df + 0.5) / (df + 0.5))
    return np.asarray(rarity * counts / (counts + K1 * (1 - B + B * lengths / average)))
