"""The uses of a query that a layer hides from it."""

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.model.corpus import Array
from wordkin.engine.pipeline.places import places
from wordkin.engine.pipeline.workbench import Workbench


def hidden_by_phrases(bench: Workbench, term: str) -> int:
    """Such as united in the phrase "united states"."""
    return _missed(bench, bench.using(phrases=False), term) if bench.settings.phrases else 0


def hidden_by_lemmas(bench: Workbench, term: str) -> int:
    """Such as "loved" for loved*, which its lemma does not match."""
    if not bench.settings.lemmas:
        return 0
    return _missed(bench.using(phrases=False), bench.using(phrases=False, lemmas=False), term)


def _missed(layered: Workbench, plain: Workbench, term: str) -> int:
    """The matches without a layer that start inside no match with it."""
    starts, stops = _on_surface(layered, term)
    wanted, _ = _on_surface(plain, term)
    reached = np.r_[0, np.maximum.accumulate(stops)][np.searchsorted(starts, wanted, side="right")]
    return int(np.count_nonzero(wanted >= reached))


def _on_surface(bench: Workbench, term: str) -> tuple[Array, Array]:
    try:
        found = places(bench, term)
    except InputError:  # nothing matches
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    return bench.corpus.on_surface(found.starts), bench.corpus.on_surface(found.starts + found.lengths)
