"""A corpus and settings to matrices, rankings and explanations."""

from wordkin.engine.analyses.documents.compare import compare
from wordkin.engine.analyses.documents.search import search
from wordkin.engine.analyses.documents.similar import similar
from wordkin.engine.analyses.documents.top_words import top_words
from wordkin.engine.analyses.groups.changes import changes
from wordkin.engine.analyses.groups.contrast import contrast
from wordkin.engine.analyses.groups.frequency import frequency
from wordkin.engine.analyses.groups.keywords import keywords
from wordkin.engine.analyses.groups.side_by_side import collocates_against
from wordkin.engine.analyses.text.concordance import concordance
from wordkin.engine.analyses.text.phrases import phrases
from wordkin.engine.analyses.text.stats import stats
from wordkin.engine.analyses.text.terms import terms
from wordkin.engine.analyses.words.collocates import collocates
from wordkin.engine.analyses.words.dimensions import dimensions
from wordkin.engine.analyses.words.evaluate import evaluate
from wordkin.engine.analyses.words.explain import explain
from wordkin.engine.analyses.words.neighbours import neighbours
from wordkin.engine.analyses.words.senses import concordance_senses, sense_neighbours, senses
from wordkin.engine.analyses.words.stability import stability
from wordkin.engine.catalogue import ask
from wordkin.engine.figures.saving import figure
from wordkin.engine.output.export import export
from wordkin.engine.output.frames import frame
from wordkin.engine.pipeline.matrices import matrix
from wordkin.engine.pipeline.places import places
from wordkin.engine.pipeline.workbench import Workbench

__all__ = [
    "Workbench",
    "ask",
    "changes",
    "collocates",
    "collocates_against",
    "compare",
    "concordance",
    "concordance_senses",
    "contrast",
    "dimensions",
    "evaluate",
    "explain",
    "export",
    "figure",
    "frame",
    "frequency",
    "keywords",
    "matrix",
    "neighbours",
    "phrases",
    "places",
    "search",
    "sense_neighbours",
    "senses",
    "similar",
    "stability",
    "stats",
    "terms",
    "top_words",
]
