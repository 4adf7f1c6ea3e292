"""The arithmetic of a word's senses, and their limits."""

from collections.abc import Sequence

from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.trust.senses import Sense, split_cosine


def sense_steps(bench: Workbench, each: Sense, senses: Sequence[Sense]) -> list[str]:
    total = sum(sense.count for sense in senses)
    share = tr("share = {count:,}/{total:,} occurrences = {share:.0%}", count=each.count, total=total, share=each.share)
    limit = split_cosine(bench)
    if each.cosine is None:
        return [share, tr("No split has a cosine under {apart} and is clearer than chance.", apart=limit)]
    if each.cosine < limit:
        apart = N_("cos(sense {sense}, sense {closest}) = {cosine:z.2f}, its nearest. Parts are split under {apart}.")
    else:  # The limit held for the larger parts that the two came from.
        apart = N_(
            "cos(sense {sense}, sense {closest}) = {cosine:z.2f}, its nearest. Larger parts split under {apart}."
        )
    return [share, tr(apart, sense=each.sense, closest=each.closest, cosine=each.cosine, apart=limit)]
