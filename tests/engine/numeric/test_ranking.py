import numpy as np
import pytest

from wordkin.engine.numeric.ranking import rank


@pytest.mark.parametrize("scale", [1e-9, 1, 1e5, 1e15, np.inf])
@pytest.mark.parametrize("smallest_first", [False, True])
def test_ranks_and_ties_are_those_of_a_plain_sort(scale, smallest_first):
    random = np.random.default_rng(0)
    items = random.permutation(500)
    scores = random.choice([-2, -1, 1, 2, 3], 500) * scale + random.uniform(-1e-10, 1e-10, 500)
    sign = 1 if smallest_first else -1
    key = dict(zip(items.tolist(), (sign * np.round(scores, 9)).tolist(), strict=True))
    ranking = rank(items, scores, smallest_first)
    assert ranking.items.tolist() == sorted(key, key=key.get)
    assert ranking.ties_by_item().items.tolist() == sorted(sorted(key), key=key.get)
