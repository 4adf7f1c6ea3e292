import numpy as np
import pytest

from wordkin.engine.numeric.counting import by_sorting, by_transposing, count_cells


@pytest.mark.parametrize("way", [by_sorting, by_transposing, count_cells])
@pytest.mark.parametrize(("shape", "pairs"), [((1, 1), 5), ((7, 3), 0), ((5, 40), 300), ((70_000, 70_001), 40_000)])
def test_either_way_counts_each_cell_once_and_in_order(way, shape, pairs):
    random = np.random.default_rng(pairs)
    rows, columns = (size - np.minimum(random.zipf(1.3, pairs), size + 1).astype(np.int32) for size in shape)
    counted = (rows >= 0) & (columns >= 0) & (random.random(pairs) < 0.9)
    expected = {}
    for cell in zip(rows[counted].tolist(), columns[counted].tolist(), strict=True):
        expected[cell] = expected.get(cell, 0) + 1

    found = way(rows, columns, counted, shape)

    cells = zip(np.repeat(np.arange(shape[0]), np.diff(found.indptr)).tolist(), found.indices.tolist(), strict=True)
    assert list(zip(cells, found.data.tolist(), strict=True)) == sorted(expected.items())
    assert (found.shape, found.dtype) == (shape, np.int32)
