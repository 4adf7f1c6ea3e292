"""The arithmetic of a word's senses, and their limits."""

from collections.abc import Sequence

from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.trust.senses import Sense, split_cosine

_DOUBTFUL = 50  # occurrences


def sense_steps(bench: Workbench, each: Sense, senses: Sequence[Sense]) -> list[str]:
    total = sum(sense.count for sense in senses)
    share = tr("share = {count:,}/{total:,} occurrences = {share:.0%}", count=each.count, total=total, share=each.share)
    limit = split_cosine(bench)
    if each.cosine is None:
        return [share, tr("No split gave two parts, large enough, with a cosine under {apart}.", apart=limit)]
    if each.cosine < limit:
        apart = N_("cos(sense {sense}, sense {closest}) = {cosine:z.2f}, its nearest. Parts are split under {apart}.")
    else:  # The limit held for the larger parts that the two came from.
        apart = N_(
            "cos(sense {sense}, sense {closest}) = {cosine:z.2f}, its nearest. Larger parts split under {apart}."
        )
    return [share, tr(apart, sense=each.sense, closest=each.closest, cosine=each.cosine, apart=limit)]


def sense_limits(senses: Sequence[Sense]) -> str:
    if len(senses) > 1 and sum(sense.count for sense in senses) < _DOUBTFUL:
        return tr(
            "This finds topics and misses rare senses. Under {least} occurrences, a split may be chance.",
            least=_DOUBTFUL,
        )
    return tr("This finds topics and misses rare senses.")
