from .analyses.documents.compare import compare
from .analyses.documents.search import search
from .analyses.documents.similar import similar
from .analyses.documents.top_words import top_words
from .analyses.groups.changes import changes
from .analyses.groups.contrast import contrast
from .analyses.groups.frequency import frequency
from .analyses.groups.keywords import keywords
from .analyses.groups.side_by_side import collocates_against
from .analyses.text.concordance import concordance
from .analyses.text.phrases import phrases
from .analyses.text.stats import stats
from .analyses.text.terms import terms
from .analyses.words.collocates import collocates
from .analyses.words.dimensions import dimensions
from .analyses.words.evaluate import evaluate
from .analyses.words.explain import explain
from .analyses.words.neighbours import neighbours
from .analyses.words.senses import concordance_senses, sense_neighbours, senses
from .analyses.words.stability import stability
from .catalogue import ask
from .figures.saving import figure
from .output.export import export
from .output.frames import frame
from .pipeline.matrices import matrix
from .pipeline.places import places
from .pipeline.workbench import Workbench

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
