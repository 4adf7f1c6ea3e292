"""How often a query occurs in each group."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base.messages import N_
from wordkin.corpus.model.points import natural_order
from wordkin.engine.numeric.ranking import first
from wordkin.engine.pipeline.places import places
from wordkin.engine.pipeline.workbench import Workbench


@dataclass(frozen=True)
class Frequency:
    group: str
    tokens: int  # stop words included
    count: int
    per_million: float
    documents: int  # that hold the query
    all_documents: int


def groups_in_use(corpus: Corpus) -> list[int]:
    """The numbers of the groups that have documents, in natural order: 9 comes before 10."""
    used = np.flatnonzero(np.bincount(corpus.arrays["document_group"])).tolist()
    return [used[at] for at in natural_order([corpus.groups[number] for number in used])]


def frequency(bench: Workbench, query: str, top: int | None = None) -> Sequence[Frequency]:
    """A row for each group in use, in natural order, also for those without the query."""
    corpus = bench.corpus
    corpus.need_running_text(N_("A frequency by group needs running text, and {name} is a table of counts."))
    groups, size = corpus.arrays["document_group"], len(corpus.groups)
    hits = np.diff(np.searchsorted(places(bench, query).starts, corpus.offsets))
    tokens = np.bincount(groups, np.diff(corpus.offsets), size)
    counts = np.bincount(groups, hits, size)
    holders = np.bincount(groups[hits > 0], minlength=size)
    documents = np.bincount(groups, minlength=size)
    order = groups_in_use(corpus)

    def make(i: int) -> Frequency:
        group = order[i]
        return Frequency(
            group=corpus.groups[group] or corpus.name,
            tokens=int(tokens[group]),
            count=int(counts[group]),
            per_million=float(counts[group] * 1e6 / max(1, tokens[group])),
            documents=int(holders[group]),
            all_documents=int(documents[group]),
        )

    return list(first(len(order), make, top))
