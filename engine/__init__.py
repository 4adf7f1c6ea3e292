"""A corpus and settings to matrices, rankings and explanations."""

from wordkin.engine.analyses.collocates import collocates
from wordkin.engine.analyses.compare import compare
from wordkin.engine.analyses.concordance import concordance
from wordkin.engine.analyses.dimensions import dimensions
from wordkin.engine.analyses.evaluate import evaluate
from wordkin.engine.analyses.explain import explain
from wordkin.engine.analyses.merged import phrases
from wordkin.engine.analyses.neighbours import neighbours
from wordkin.engine.analyses.search import search
from wordkin.engine.analyses.similar import similar, top_words
from wordkin.engine.analyses.terms import stats, terms
from wordkin.engine.figures.saving import figure
from wordkin.engine.groups.changes import changes
from wordkin.engine.groups.contrast import contrast
from wordkin.engine.groups.frequency import frequency
from wordkin.engine.groups.keywords import keywords
from wordkin.engine.groups.side_by_side import collocates_against
from wordkin.engine.output.export import export
from wordkin.engine.pipeline.matrices import matrix
from wordkin.engine.pipeline.places import places
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.trust.senses import concordance_senses, sense_neighbours, senses
from wordkin.engine.trust.stability import stability

__all__ = [
    "Workbench",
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
