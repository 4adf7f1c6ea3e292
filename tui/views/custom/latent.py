"""The documents in the SVD, as a list beside their plot."""

from dataclasses import replace

import numpy as np

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import tr
from wordkin.engine.analyses.documents.latent import Folded
from wordkin.engine.analyses.documents.search import Search
from wordkin.engine.analyses.words.projection import flattened
from wordkin.engine.formulas.notation import unquoted
from wordkin.engine.numeric.ranking import items_of
from wordkin.engine.pipeline import reduction
from wordkin.tui.views.custom.dimensions import titled_svd
from wordkin.tui.views.custom.plots import LENGTH
from wordkin.tui.views.documents import name_cell, short_source
from wordkin.tui.views.request import Request
from wordkin.tui.views.table import plain_list
from wordkin.tui.widgets.beside import WithPlot
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.plots import Scatter

_PLOTTED, _LABELLED = 200, 12  # documents


def documents(request: Request) -> Pane:
    """Words that are pinned are a part of the query here."""
    asked = Search(request.bench, " ".join([request.query, *request.pin_texts]), space="svd")
    listing, folded = plain_list(asked, replace(request, pin="")), asked.scorer
    assert isinstance(folded, Folded)
    corpus, near = folded.bench.corpus, items_of(asked.entries)[:_PLOTTED]
    labels = [brief(unquoted(asked.query), 28), *(name_cell(corpus, document, 14) for document in near.tolist())]
    points = np.vstack([folded.vector, reduction.document_vectors(folded.bench)[near]])
    plane = flattened(labels, points, euclidean=False, unit_length=LENGTH.value(request) == "unit")
    plot = Scatter(titled_svd(folded.bench)[1], plane, [])
    plot.names[1:] = (f"#{document + 1}" for document in near.tolist())
    plot.in_print, plot.labelled = asked.title(), _LABELLED
    plot.mark_groups([short_source(corpus.group(document)) for document in near.tolist()])
    if len(near) < listing.count:
        plot.left_out = tr("plotted: the {count} nearest", count=len(near))
        plot.legend = [*plot.legend, plot.left_out]
    return WithPlot(listing, plot, least=40)
