"""The arithmetic of one cell of the co-occurrence matrices or of their SVD, and the reason for each zero."""

import numpy as np

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.base.options import options_of
from wordkin.engine.formulas.cooccurrence import Side, decay_weight
from wordkin.engine.formulas.notation import number
from wordkin.engine.formulas.ppmi import CONTEXT_SHARE, smoothed_total
from wordkin.engine.formulas.tfidf import LOGS
from wordkin.engine.numeric.sparse import cell
from wordkin.engine.pipeline import reduction, stages
from wordkin.engine.pipeline.occurrences import closest
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.places import context_counts, term_meetings
from wordkin.engine.pipeline.rows import context_block, marginals
from wordkin.engine.pipeline.settings import Settings, Weighting
from wordkin.engine.pipeline.spaces import pattern_vector
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.word_order import Block, block_of, for_people
from wordkin.engine.pipeline.workbench import Workbench

_OTHER_SIDE: dict[Side, str] = {
    "left": N_("0: {context} shares a document with {word}, but never on its left; --side both would reach it"),
    "right": N_("0: {context} shares a document with {word}, but never on its right; --side both would reach it"),
}
_NOT_BESIDE = {
    "left": N_("0: {context} never stands within {window} tokens to the left of {word}"),
    "right": N_("0: {context} never stands within {window} tokens to the right of {word}"),
}


def context_word(bench: Workbench, column: int) -> str:
    """The word of a column, without its side."""
    return vocabulary(bench).words[block_of(bench, column)[1]]


def pair_names(bench: Workbench, row: int, column: int) -> tuple[str, str]:
    words = vocabulary(bench).words
    context = context_word(bench, column) if bench.corpus.table is None else bench.corpus.title(column)
    return words[row], context


def pair_steps(bench: Workbench, weighting: Weighting, row: int, column: int) -> list[str]:
    """From the cell's value back to its count."""
    block, column = block_of(bench, column)
    steps = _pair_steps(block.bench, weighting, row, column)
    if not block.side:
        return steps
    value = cell(stages.context_matrix(block.bench, weighting), row, column)
    return _sided_steps(block, *pair_names(block.bench, row, column), value, steps)


def _sided_steps(block: Block, word: str, context: str, value: float, steps: list[str]) -> list[str]:
    """The steps of a cell of word order, given those of its block alone."""
    assert block.side
    if not len(term_meetings(block.bench, word, context).positions):
        window = block.bench.settings.window
        return [tr(_NOT_BESIDE[block.side], word=brief(word), context=brief(context), window=window)]
    if not value:
        return steps
    pair = f"{brief(word)}, {for_people(block.label(brief(context)))}"
    formula = f"{block.weight:g} × {number(value)} = {number(block.weight * value)}"
    return [tr("({pair}) = word order × its value on that side = {formula}", pair=pair, formula=formula), *steps]


def _pair_steps(bench: Workbench, weighting: Weighting, row: int, column: int) -> list[str]:
    word, context = pair_names(bench, row, column)
    names = f"{brief(word)}, {brief(context)}"
    table = bench.corpus.table
    if table is not None:
        count = float(table.counts[vocabulary(bench).ids[row], column])
        counted = tr("count({pair}) = {value}, as given in the table", pair=names, value=number(count))
    else:
        count, counted = _count_step(bench, word, context, names)
    if weighting == "ppmi" and (count or bench.settings.add_k):
        result = marginals(bench)
        sums = result.row_keep[row], result.row_sums[row]
        value = context_block(bench.using(weighting="ppmi"), [row], np.array([column])).item()
        return [*_ppmi_steps(bench, names, sums, column, count, value), counted]
    return [counted]


def pattern_steps(bench: Workbench, weighting: Weighting, pattern: str, column: int) -> list[str]:
    """As `pair_steps`, in the row that a pattern's places make."""
    block, column = block_of(bench, column)
    steps = _pattern_steps(block.bench, weighting, pattern, column)
    if not block.side:
        return steps
    value = pattern_vector(block.bench.using(weighting=weighting), "context", pattern)[column]
    return _sided_steps(block, pattern, vocabulary(bench).words[column], value, steps)


def _pattern_steps(bench: Workbench, weighting: Weighting, pattern: str, column: int) -> list[str]:
    context = vocabulary(bench).words[column]
    names = f"{brief(pattern)}, {brief(context)}"
    count, counted = _count_step(bench, pattern, context, names)
    if weighting != "ppmi" or not (count or bench.settings.add_k):
        return [counted]
    result = marginals(bench)
    if not result.column_sums[column]:
        return [tr("0: no word of the matrix meets {context}", context=brief(context)), counted]
    sums = 1.0, float((context_counts(bench, pattern) + bench.settings.add_k) @ result.column_keep)
    value = pattern_vector(bench.using(weighting="ppmi"), "context", pattern)[column]
    return [*_ppmi_steps(bench, names, sums, column, count, value), counted]


def reduced_name(bench: Workbench) -> str:
    """What a cell of the matrix that the SVD reduces is."""
    return {"ppmi": tr("PPMI"), "tfidf": tr("TF-IDF")}.get(bench.settings.svd_of) or tr("count")


def vector_steps(bench: Workbench, row: int, dimension: int) -> list[str]:
    reduced, power = reduction.decomposition(bench), bench.settings.power
    value = reduced.values[dimension]
    u = reduced.words[row, dimension] / value
    name = "U/R" if reduction.weighs_rows(bench) else "U"
    formula = f"{name} × s^p = {number(u)} × {value:.4f}^{power:g} = {u * value**power:z.4f}"
    word = brief(vocabulary(bench).words[row])
    step = tr("{word}, dimension {dimension} = {formula}", word=word, dimension=dimension + 1, formula=formula)
    return [step, *_reliability_steps(bench)]


def _reliability_steps(bench: Workbench) -> list[str]:
    if reduction.weighs_columns(bench):
        return [tr("|d| is the length of a document's TF-IDF, so that each has the same say in the SVD")]
    reliable = bench.settings.reliable_count if reduction.weighs_rows(bench) else 0
    return (
        [tr("R = min(1, count/{reliable})^0.25 weighs a word's row in the SVD", reliable=reliable)] if reliable else []
    )


def energy_steps(bench: Workbench, dimension: int) -> list[str]:
    reduced = reduction.decomposition(bench)
    cell_name = reduced_name(bench)
    if reduction.weighs_rows(bench) or reduction.weighs_columns(bench):
        cell_name = f"(R × {cell_name})" if reduction.weighs_rows(bench) else f"({cell_name}/|d|)"
    total = reduced.values[0] ** 2 / reduced.energies[0]
    formula = (
        f"s²/Σ {cell_name}² = {reduced.values[dimension]:.4f}²/{number(total)} = {reduced.energies[dimension]:.2%}"
    )
    return [tr("energy = {formula}", formula=formula), *_reliability_steps(bench)]


def _count_step(bench: Workbench, word: str, context: str, names: str) -> tuple[float, str]:
    met, settings = term_meetings(bench, word, context), bench.settings
    if not len(met.positions):
        return 0.0, _why_zero(bench, word, context)
    count = float(met.weights.sum())
    tally = np.bincount(np.abs(met.offsets)).tolist()
    by_distance = {distance: times for distance, times in enumerate(tally) if times}
    if settings.decay == "flat":
        parts = [
            ngettext("{count} at distance {distance}", "{count} at distance {distance}", times, distance=distance)
            for distance, times in by_distance.items()
        ]
        return count, tr("count({pair}) = {value}: {terms}", pair=names, value=number(count), terms=" + ".join(parts))
    parts = []
    for distance, times in by_distance.items():
        top, bottom = decay_weight(settings.decay, distance, settings.window)
        parts.append(f"{times}×{top}/{bottom}")
    return count, ngettext(
        "count({pair}) = {value} = {terms}  ({count:,} meeting, weighted by distance)",
        "count({pair}) = {value} = {terms}  ({count:,} meetings, weighted by distance)",
        len(met.positions),
        pair=names,
        value=number(count),
        terms=" + ".join(parts),
    )


def _why_zero(bench: Workbench, word: str, context: str) -> str:
    if is_pattern(bench.lexicon, word):
        return tr("0: {context} never falls in the window of {word}", word=brief(word), context=brief(context))
    side = bench.settings.side
    nearest = closest(bench, word, context, side)
    if len(nearest.offsets):
        return _outside_window(brief(word), brief(context), abs(int(nearest.offsets[0])))
    if len(closest(bench, word, context, "both").offsets):
        return tr(_OTHER_SIDE[side], word=brief(word), context=brief(context))
    if word == context:
        return tr("0: {word} never occurs twice in a document", word=brief(word))
    return tr("0: {word} and {context} never share a document", word=brief(word), context=brief(context))


def _outside_window(word: str, context: str, gap: int) -> str:
    limits = options_of(Settings)["window"].limits
    if limits and gap <= limits[1]:
        return ngettext(
            "0: {context} is outside the window of {word}: at its nearest it is {count:,} token away, "
            "so window {count} would reach it",
            "0: {context} is outside the window of {word}: at its nearest it is {count:,} tokens away, "
            "so window {count} would reach it",
            gap,
            word=word,
            context=context,
        )
    return ngettext(
        "0: {context} is outside the window of {word}: at its nearest it is {count:,} token away, "
        "so no window is that wide",
        "0: {context} is outside the window of {word}: at its nearest it is {count:,} tokens away, "
        "so no window is that wide",
        gap,
        word=word,
        context=context,
    )


def _ppmi_steps(
    bench: Workbench, names: str, row: tuple[float, float], column: int, count: float, value: float
) -> list[str]:
    """`row` is the keep rate and the sum of the cell's row."""
    settings, result = bench.settings, marginals(bench)
    alpha, log = settings.smoothing, LOGS[settings.log_base]
    smoothed = f"{number(count + settings.add_k)} = {number(count)} + {settings.add_k:g}"
    count += settings.add_k
    row_keep, row_sum = row
    column_keep, column_sum = result.column_keep[column], result.column_sums[column]
    weighted = count * row_keep * column_keep
    total = smoothed_total(result.column_sums, alpha)
    power = "" if alpha == 1 else f"^{alpha:g}"
    shift = "" if settings.shift == 1 else f" − {log.symbol}({settings.shift:g})"
    formula = (
        f"{log.symbol}({number(weighted)} × {number(total)} / ({number(row_sum)} × {number(column_sum)}{power})){shift}"
    )
    pmi = log.apply(weighted * total / (row_sum * column_sum**alpha * settings.shift))
    discount = stages.discount(bench)
    if value and discount:
        factor = discount.of_counts(count) * discount.of_contexts[column]
        seen, frequency = number(count), discount.frequencies[column]
        of_count = f"{seen}/({seen} + {discount.strength:g})"
        of_context = f"{frequency}/({frequency} + {CONTEXT_SHARE * discount.strength:g})"
        formula = f"({formula})" if shift else formula
        steps = [
            f"ppmi({names}) = {formula} × {number(factor)} = {pmi * factor:.4f}",
            tr(
                "discount for few meetings × for a rare context: {formula}",
                formula=f"{of_count} × {of_context} = {number(factor)}",
            ),
        ]
    elif value:
        steps = [f"ppmi({names}) = {formula} = {pmi:.4f}"]
    else:
        if settings.shift == 1:
            message = N_("0: {pair} meet no more than chance, so PPMI clipped {formula}")
        else:
            message = N_("0: {pair} meet no more than {shift:g} × chance, so PPMI clipped {formula}")
        clipped = f"{formula} = {pmi:z.4f}"
        steps = [tr(message, pair=names, shift=settings.shift, formula=clipped)]
    if weighted != count:
        product = f"{number(weighted)} = {number(count)} × {number(row_keep)} × {number(column_keep)}"
        steps.append(tr("subsampled: {formula}", formula=product))
    return [*steps, tr("with k added: {formula}", formula=smoothed)] if settings.add_k else steps


def pair_legend(bench: Workbench, row: int, column: int) -> list[str]:
    """Where the other numbers of a PPMI formula come from."""
    block, column = block_of(bench, column)
    bench = block.bench
    settings, result = bench.settings, marginals(bench)
    word, context = map(brief, pair_names(bench, row, column))
    if settings.smoothing == 1:
        message = N_("row of {word} = {row}; column of {context} = {column}; sum of all cells = {total}")
    else:
        message = N_("row of {word} = {row}; column of {context} = {column}; Σ column^{smoothing:g} = {total}")
    sums = tr(
        message,
        word=word,
        context=context,
        row=number(result.row_sums[row]),
        column=number(result.column_sums[column]),
        smoothing=settings.smoothing,
        total=number(smoothed_total(result.column_sums, settings.smoothing)),
    )
    steps = [sums]
    if settings.subsample and bench.corpus.table is None:
        for name, i in {word: row, context: column}.items():
            ratio = f"{settings.subsample:g} × {bench.corpus.size}/{vocabulary(bench).counts[i]}"
            formula = f"min(1, √({ratio})) = {number(result.row_keep[i])}"
            steps.append(tr("keep({word}) = {formula}", word=name, formula=formula))
    return steps
