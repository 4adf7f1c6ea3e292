import numpy as np
import pytest

from wordkin.engine.numeric.sorting import SORTS


@pytest.mark.parametrize("sort", SORTS)
@pytest.mark.parametrize("kind", [np.uint32, np.uint64])
@pytest.mark.parametrize("size", [0, 300])
def test_whichever_sort_is_chosen_gives_the_same(sort, kind, size):
    values = np.random.default_rng(0).integers(np.iinfo(kind).max, size=size, dtype=kind)
    assert sort(values).dtype == kind and sort(values).tolist() == sorted(values.tolist())
