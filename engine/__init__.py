"""A corpus and settings to matrices, rankings and explanations."""

from wordkin.engine.collocation import collocates
from wordkin.engine.comparison import compare
from wordkin.engine.evaluation import evaluate
from wordkin.engine.explanation import explain
from wordkin.engine.exporting import export
from wordkin.engine.keyness import keywords
from wordkin.engine.likeness import similar, top_words
from wordkin.engine.lines import concordance
from wordkin.engine.matrices import matrix
from wordkin.engine.nearest import neighbours
from wordkin.engine.retrieval import search
from wordkin.engine.summary import stats, terms
from wordkin.engine.workbench import Workbench

__all__ = [
    "Workbench",
    "collocates",
    "compare",
    "concordance",
    "evaluate",
    "explain",
    "export",
    "keywords",
    "matrix",
    "neighbours",
    "search",
    "similar",
    "stats",
    "terms",
    "top_words",
]
