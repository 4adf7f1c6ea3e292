"""What each dimension of the SVD stands for: the words at its two ends."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus.base.errors import InputError, SettingError
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.formulas.svd import Svd
from wordkin.engine.numeric.ranking import first, rank
from wordkin.engine.pipeline import reduction, stages
from wordkin.engine.pipeline.spaces import why_no_pairs
from wordkin.engine.pipeline.vocabulary import code_point_order, vocabulary
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import in_range
from wordkin.engine.tables.parts import Plot


@dataclass(frozen=True)
class Dimension:
    dimension: int  # from 1
    singular_value: float
    energy: float
    positive: dict[str, float]  # words with their coordinates, the farthest from 0 first
    negative: dict[str, float]


def dimensions(bench: Workbench, top: int | None = None, words: int = 5) -> Sequence[Dimension]:
    """The kept dimensions, strongest first, each with up to `words` words at either end."""
    if words < 1:
        raise SettingError(tr("words must be 1 or more, not {words}", words=words))
    reduced, vectors, names = some_dimensions(bench), reduction.vectors(bench), vocabulary(bench).words
    rows = code_point_order(bench, len(vectors))

    def end(dimension: int, sign: int) -> dict[str, float]:
        reach = np.round(sign * vectors[rows, dimension].astype(float), 9)
        place = max(0, len(reach) - words)
        far = (reach > 0) & (reach >= np.partition(reach, place)[place])
        return {names[row]: float(vectors[row, dimension]) for row in rank(rows[far], reach[far]).items[:words]}

    def make(i: int) -> Dimension:
        return Dimension(
            dimension=i + 1,
            singular_value=float(reduced.values[i]),
            energy=float(reduced.energies[i]),
            positive=end(i, 1),
            negative=end(i, -1),
        )

    return first(len(reduced.values), make, top)


def some_dimensions(bench: Workbench) -> Svd:
    """The decomposition, or a refusal that says why it has no dimension."""
    reduced = reduction.decomposition(bench)
    if len(reduced.values):
        return reduced
    if reduction.is_of_documents(bench):
        raise InputError(tr("Every word is a stop word or weighs 0, so there is nothing to reduce."))
    if stages.cooccurrence(bench).nnz:
        raise InputError(tr("No pair meets more often than chance, so PPMI is all zeros."))
    raise InputError(why_no_pairs(bench))


@dataclass(frozen=True)
class Dimensions(Analysis[Dimension]):
    words: int = in_range(5, N_("words"), N_("Words at each end"), (1, 10**6))

    name = "dimensions"
    help = N_("List the SVD's dimensions, with the words at their ends.")
    examples = "dimensions --example pets", "dimensions corpus.txt --dims 20 --words 8"
    columns = "dimension", "singular_value", "energy", "positive", "negative"
    top = None
    returns = Dimension
    plot = Plot(("dimension",), "singular_value", N_("singular value"), along=N_("dimension"))

    def compute(self) -> Sequence[Dimension]:
        return dimensions(self.bench, None, self.words)

    def title(self) -> str:
        return tr("Dimensions")

    def reads(self) -> list[object]:
        return [reduction.vectors]

    def procedure(self) -> str:
        return tr("A dimension's energy is its squared singular value over the sum of all squared cells.")
