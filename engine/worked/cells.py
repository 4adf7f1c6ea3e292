"""The arithmetic of one cell of the co-occurrence matrices, and the reason for each zero."""

import math

import numpy as np

from wordkin.corpus.base.errors import brief, plural
from wordkin.corpus.base.options import options_of
from wordkin.engine.formulas.cooccurrence import decay_weight
from wordkin.engine.formulas.notation import number
from wordkin.engine.formulas.ppmi import smoothed_total
from wordkin.engine.numeric.sparse import cell
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.occurrences import closest, meetings
from wordkin.engine.pipeline.settings import Settings, Weighting
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.workbench import Workbench


def pair_names(bench: Workbench, row: int, column: int) -> tuple[str, str]:
    words = vocabulary(bench).words
    return words[row], words[column] if bench.corpus.table is None else bench.corpus.title(column)


def pair_steps(bench: Workbench, weighting: Weighting, row: int, column: int) -> list[str]:
    """From the cell's value back to its count."""
    word, context = pair_names(bench, row, column)
    names = f"{brief(word)}, {brief(context)}"
    if (table := bench.corpus.table) is not None:
        count = float(table.counts[vocabulary(bench).ids[row], column])
        counted = f"count({names}) = {number(count)}, as given in the table"
    else:
        count, counted = _count_step(bench, word, context, names)
    if weighting == "ppmi" and count:
        return [*_ppmi_steps(bench, names, row, column, count), counted]
    return [counted]


def vector_steps(bench: Workbench, row: int, dimension: int) -> list[str]:
    value, power = stages.decomposition(bench).values[dimension], bench.settings.power
    u = stages.decomposition(bench).words[row, dimension] / value
    name = f"{brief(vocabulary(bench).words[row])}, dimension {dimension + 1}"
    return [f"{name} = U × s^p = {number(u)} × {value:.4f}^{power:g} = {u * value**power:z.4f}"]


def _count_step(bench: Workbench, word: str, context: str, names: str) -> tuple[float, str]:
    met, settings = meetings(bench, word, context), bench.settings
    if not len(met.positions):
        return 0.0, f"0: {_why_zero(bench, word, context)}"
    count, parts = float(met.weights.sum()), []
    for distance, times in enumerate(np.bincount(np.abs(met.offsets)).tolist()):
        if times:
            top, bottom = decay_weight(settings.decay, distance, settings.window)
            flat = settings.decay == "flat"
            parts.append(f"{times} at distance {distance}" if flat else f"{times}×{top}/{bottom}")
    note = "" if settings.decay == "flat" else f"  ({plural(len(met.positions), 'meeting')}, weighted by distance)"
    return (
        count,
        f"count({names}) = {number(count)}{':' if settings.decay == 'flat' else ' ='} {' + '.join(parts)}{note}",
    )


def _why_zero(bench: Workbench, word: str, context: str) -> str:
    side, a, b = bench.settings.side, brief(word), brief(context)
    if len((nearest := closest(bench, word, context, side)).offsets):
        gap, limits = abs(int(nearest.offsets[0])), options_of(Settings)["window"].limits
        way = f"window {gap} would reach it" if limits and gap <= limits[1] else "no window is that wide"
        return f"{b} is outside the window of {a}: at its nearest it is {gap:,} tokens away, so {way}"
    if len(closest(bench, word, context, "both").offsets):
        return f"{b} shares a document with {a}, but never on its {side}; --side both would reach it"
    return f"{a} never occurs twice in a document" if word == context else f"{a} and {b} never share a document"


def _ppmi_steps(bench: Workbench, names: str, row: int, column: int, count: float) -> list[str]:
    settings, result = bench.settings, stages.association(bench)
    alpha, keeps = settings.smoothing, (result.row_keep[row], result.column_keep[column])
    weighted, total = count * keeps[0] * keeps[1], smoothed_total(result.column_sums, alpha)
    row_sum, column_sum = result.row_sums[row], result.column_sums[column]
    power = "" if alpha == 1 else f"^{alpha:g}"
    shift = "" if settings.shift == 1 else f" − ln {settings.shift:g}"
    formula = f"ln({number(weighted)} × {number(total)} / ({number(row_sum)} × {number(column_sum)}{power})){shift}"
    pmi = math.log(weighted * total / (row_sum * column_sum**alpha * settings.shift))
    if cell(result.matrix, row, column):
        steps = [f"ppmi({names}) = {formula} = {pmi:.4f}"]
    else:
        chance = "chance" if settings.shift == 1 else f"{settings.shift:g} × chance"
        steps = [f"0: {names} meet no more than {chance}, so PPMI clipped {formula} = {pmi:z.4f}"]
    if weighted != count:
        steps.append(f"subsampled: {number(weighted)} = {number(count)} × {number(keeps[0])} × {number(keeps[1])}")
    return steps


def pair_legend(bench: Workbench, row: int, column: int) -> list[str]:
    """Where the other numbers of a PPMI formula come from."""
    settings, result = bench.settings, stages.association(bench)
    word, context = map(brief, pair_names(bench, row, column))
    total = "sum of all cells" if settings.smoothing == 1 else f"Σ column^{settings.smoothing:g}"
    steps = [
        f"row of {word} = {number(result.row_sums[row])}; column of {context} = {number(result.column_sums[column])}; "
        f"{total} = {number(smoothed_total(result.column_sums, settings.smoothing))}"
    ]
    if settings.subsample and bench.corpus.table is None:
        for name, i in {word: row, context: column}.items():
            ratio = f"{settings.subsample:g} × {bench.corpus.size}/{vocabulary(bench).counts[i]}"
            steps.append(f"keep({name}) = min(1, √({ratio})) = {number(result.row_keep[i])}")
    return steps
