"""The arithmetic of a contrast between groups, and what it shows."""

from collections.abc import Sequence

from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.groups.contrast import Contrast, Difference, Shuffled
from wordkin.engine.groups.keywords import CHANCE
from wordkin.engine.worked.groups import p_value

_VERDICTS = {
    ("file", True): N_("Used differently: drop {drop:z.3f}, p = {p}, in {here:,} and {there:,} files."),
    ("row", True): N_("Used differently: drop {drop:z.3f}, p = {p}, in {here:,} and {there:,} rows."),
    ("file", False): N_("This could be chance: drop {drop:z.3f}, p = {p}, in {here:,} and {there:,} files."),
    ("row", False): N_("This could be chance: drop {drop:z.3f}, p = {p}, in {here:,} and {there:,} rows."),
}


def verdict(found: Contrast) -> str:
    here, there = found.units
    return tr(_VERDICTS[found.unit, found.p <= CHANCE], drop=found.drop, p=p_value(found.p), here=here, there=there)


def chance_steps(found: Shuffled) -> list[str]:
    total = found.shuffles + 1
    drop = tr(
        "drop = {expected:.4f} expected by chance − {cosine:.4f} cosine of the sides = {drop:z.4f}",
        expected=found.expected,
        cosine=found.cosine,
        drop=found.drop,
    )
    chance = tr(
        "p = (1 + {as_low})/{total} = {p}: {as_low} of {shuffles} shuffles of the groups give a cosine as low",
        as_low=round(found.p * total) - 1,
        total=total,
        p=p_value(found.p),
        shuffles=found.shuffles,
    )
    return [drop, chance]


def difference_step(each: Difference, names: Sequence[str]) -> str:
    return tr(
        "{context}: {here:.4f} in {group} − {there:.4f} in {against} = {difference:z.4f}",
        context=each.context,
        here=each.weights[0],
        group=names[0],
        there=each.weights[1],
        against=names[1],
        difference=each.difference,
    )


def passing_by_chance(found: Sequence[Shuffled]) -> str:
    return tr(
        "Words with p ≤ .05: {passed:,} of {tested:,}. Chance alone would give about {expected:,.0f}.",
        passed=sum(each.p <= CHANCE for each in found),
        tested=len(found),
        expected=len(found) * CHANCE,
    )
