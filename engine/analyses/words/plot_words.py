"""Some chosen words as points in the plane of their SVD vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.analyses.words.projection import Plane, flattened
from wordkin.engine.pipeline.patterns import listed, no_word
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.spaces import place
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import switch, typed
from wordkin.engine.tables.parts import Plot
from wordkin.engine.tables.used import by_space

_AS_POINTS = Plot(("word",), "x", "", against="y", sides=("x", "y"), as_points=True)


@dataclass(frozen=True)
class WordPoint:
    word: str
    x: float
    y: float


def plane_of(bench: Workbench, texts: Sequence[str], unit_length: bool) -> Plane:
    queries = list(dict.fromkeys(parse_query(bench, text) for text in texts))
    placed = [place(bench, "svd", query) for query in queries]
    points = np.array([space.mix(terms) for space, terms in placed])
    return flattened(list(map(str, queries)), points, placed[0][0].euclidean, unit_length)


@dataclass(frozen=True)
class PlotWords(Analysis[WordPoint]):
    query: str = typed("WORDS", N_("Words with commas between them, such as 'oil, kuwait, iraq'"))
    unit_length: bool = switch(N_("Scale each vector to length 1"))

    name = "plot-words"
    help = N_("Give some words as points in the SVD's plane, for a figure.")
    examples = (
        "plot-words '猫, 狗, 鱼' --example pets",
        "plot-words 'oil, kuwait, iraq' news/ --dims 2 --figure oil.pdf",
    )
    columns = "word", "x", "y"
    top = None
    returns = WordPoint
    plot = _AS_POINTS

    @cached_property
    def plane(self) -> Plane:
        texts = listed(self.bench.lexicon, self.query)
        if not texts:
            raise no_word(self.query)
        return plane_of(self.bench, texts, self.unit_length)

    def compute(self) -> list[WordPoint]:
        return [WordPoint(*point) for point in self.plane.points]

    def title(self) -> str:
        return tr("Words in the SVD space")

    def plotted(self) -> Plot:
        return replace(_AS_POINTS, sides=self.plane.axis_names)

    def reads(self) -> tuple[object, ...]:
        return by_space(self.bench, "svd")

    def procedure(self) -> str:
        scaled = [tr("Each vector is scaled to length 1.")] if self.unit_length else []
        across, up = self.plane.axis_names
        return " ".join([*scaled, tr("The axes are {x} and {y}.", x=across, y=up)])
