"""A layer: other words over the same text. Only the tokens at the bottom are tied to what was written."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import pairwise
from typing import Any

import numpy as np

from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.model.corpus import Array, Corpus
from wordkin.corpus.text.segment import UNSPACED


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Layer(Corpus):
    base: Corpus = field(metadata={"shared": True})
    own: dict[str, Array]  # the arrays that are not the base's
    starts: Array | None = None  # if tokens were joined: where each starts in the base, and where the last one ends
    renamed: Mapping[str, str] = field(default_factory=dict)  # the word that a word of the base became
    joined: Mapping[tuple[str, ...], str] = field(default_factory=dict)  # the word that several became
    stopped: tuple[int, ...] = ()  # ids that stand for the tokens of stop phrases

    @classmethod
    def over(cls, base: Corpus, words: Sequence[str], tokens: Array, **more: Any) -> "Layer":
        own = {"tokens": tokens}
        if more.get("starts") is not None:
            own["passage_tokens"] = np.searchsorted(more["starts"], base.arrays["passage_tokens"])
        arrays: list[Any] = [own, base.arrays]
        kept: dict[str, Any] = {each.name: getattr(base, each.name) for each in fields(Corpus) if each.init}
        counts = np.bincount(tokens, minlength=len(words))
        changed = {"words": words, "counts": counts, "arrays": ChainMap(*arrays), "stages": {}, "lemma_words": ()}
        kept |= changed
        return cls(**kept, base=base, own=own, **more)

    @property
    def surface(self) -> Corpus:
        return self.base.surface

    def on_surface(self, positions: Any) -> Any:
        return self.base.on_surface(positions if self.starts is None else self.starts[positions])

    def spans(self, passage: int) -> list[tuple[int, int]]:
        """A token that runs on into the next passage is cut at the end of this one."""
        spans = self.surface.spans(passage)
        start, stop = self.arrays["passage_tokens"][passage : passage + 2]
        edges = self.on_surface(np.arange(start, stop + 1)) - self.surface.arrays["passage_tokens"][passage]
        return [(spans[a][0], spans[min(b, len(spans)) - 1][1]) for a, b in pairwise(edges.tolist())]

    def cut(self, text: str) -> list[str]:
        whole = " ".join(self.reading.normalise(text).split())
        if whole in self.ids:
            return [whole]
        words = self.surface.cut(text)
        return words if len(words) == 1 and words[0] in self.ids else self.merge(words)

    def merge(self, words: Sequence[str]) -> list[str]:
        words = [self.renamed.get(word, word) for word in self.base.merge(words)]
        # Where phrases overlap, the one that is listed first wins, as it does in the text.
        found = sorted(
            (self._ranks[run], start, len(run))
            for length in set(map(len, self.joined))
            for start in range(len(words) - length + 1)
            if (run := tuple(words[start : start + length])) in self.joined
        )
        merged: dict[int, str | None] = {}
        for _, start, length in found:
            inside = range(start, start + length)
            if not any(at in merged for at in inside):
                merged |= dict.fromkeys(inside)
                merged[start] = self.joined[tuple(words[start : start + length])]
        words = list(filter(None, (merged.get(at, word) for at, word in enumerate(words))))
        return [word if word in self.ids else self._unspaced.get(word, word) for word in words]

    @cached_property
    def _unspaced(self) -> dict[str, str]:
        """Chinese is typed without spaces, and the segmenter may take a phrase for one word."""
        return {"".join(run): word for run, word in self.joined.items() if UNSPACED.match(word)}

    @cached_property
    def _ranks(self) -> dict[tuple[str, ...], int]:
        return {run: rank for rank, run in enumerate(self.joined)}
