"""The arithmetic of the comparisons between groups."""

from math import comb

from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.engine.groups.frequency import Frequency
from wordkin.engine.groups.keywords import CHANCE, Comparison, Keyword

_SHUFFLED = {
    "file": N_("p = (1 + {as_far})/{total} = {p}: {as_far} of {shuffles} shuffles of {units:,} files differ as much"),
    "row": N_("p = (1 + {as_far})/{total} = {p}: {as_far} of {shuffles} shuffles of {units:,} rows differ as much"),
}
_TOO_FEW = {
    "file": N_("{units} files are too few for p to show anything"),
    "row": N_("{units} rows are too few for p to show anything"),
}


def p_value(p: float) -> str:
    return f"{p:.3f}".removeprefix("0") if p < 1 else "1"


def spread_step(each: Keyword, compared: Comparison) -> str:
    return tr(
        "documents: {here:,}/{all_here:,} here, {elsewhere:,}/{all_elsewhere:,} elsewhere",
        here=each.documents,
        all_here=compared.here.documents,
        elsewhere=each.documents_elsewhere,
        all_elsewhere=compared.elsewhere.documents,
    )


def shuffle_step(each: Keyword, compared: Comparison) -> str:
    total = compared.shuffles.count + 1
    return tr(
        _SHUFFLED[compared.unit],
        as_far=round(each.p * total) - 1,
        total=total,
        p=p_value(each.p),
        shuffles=compared.shuffles.count,
        units=compared.here.units + compared.elsewhere.units,
    )


def too_few_units(compared: Comparison) -> str:
    """A caveat, if the units can be dealt out in so few ways that no word could pass."""
    here, elsewhere = compared.here.units, compared.elsewhere.units
    units = here + elsewhere
    equally_far = 2 if here == elsewhere else 1  # groups of one size can also change places
    if units * CHANCE >= 1 or comb(units, here) * CHANCE >= equally_far:
        return ""
    return tr(_TOO_FEW[compared.unit], units=units)


def frequency_steps(each: Frequency, query: str) -> list[str]:
    rate = tr(
        "{query}: {count:,}/{tokens:,} tokens × 1,000,000 = {rate:,.1f} per million",
        query=query,
        count=each.count,
        tokens=each.tokens,
        rate=each.per_million,
    )
    spread = ngettext(
        "It is in {documents:,} of the {count:,} document of {group}.",
        "It is in {documents:,} of the {count:,} documents of {group}.",
        each.all_documents,
        documents=each.documents,
        group=each.group,
    )
    return [rate, spread]
