"""The list of phrases."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordkin.engine.layers.phrases import Found, spread_of
from wordkin.engine.numeric.ranking import first
from wordkin.engine.pipeline.workbench import Workbench, found_phrases, phrase_runs, stage


@dataclass(frozen=True)
class Phrase:
    phrase: str
    count: int
    documents: int
    score: float
    joined: int  # how many of `count` become one word: the rest overlap a better phrase
    found: Found


def phrases(bench: Workbench, top: int | None = 10) -> Sequence[Phrase]:
    """The phrases that the setting `phrases` makes words of, most frequent first."""
    found = _phrases(bench.using(phrases=True, stop_words=()))
    return first(len(found), found.__getitem__, top)


@stage()
def _phrases(bench: Workbench) -> list[Phrase]:
    found, layer = found_phrases(bench), bench.layered
    apart = bench.using(phrases=False).layered
    counts, documents = spread_of(apart, phrase_runs(bench), found)
    listed = [
        Phrase(
            phrase=each.name,
            count=count,
            documents=spread,
            score=each.score,
            joined=int(layer.counts[layer.ids[each.name]]),
            found=each,
        )
        for each, count, spread in zip(found, counts.tolist(), documents.tolist(), strict=True)
        if count and each.name in layer.ids
    ]
    return sorted(listed, key=lambda each: -each.count)


def phrases_with(bench: Workbench, word: str) -> list[Phrase]:
    """The phrases that hold a word or are it."""
    words = bench.using(phrases=False).lexicon.cut(word)
    return [each for each in phrases(bench, None) if set(words) <= set(each.found.words)]
