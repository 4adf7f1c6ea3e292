import numpy as np
import pytest
from pytest import approx
from reference import random_texts

from wordkin import engine
from wordkin.corpus import from_texts
from wordkin.engine import Workbench
from wordkin.engine.numeric import viewport
from wordkin.engine.pipeline import matrices


@pytest.mark.parametrize(("rows", "columns"), [([], []), ([7, 2, 19], [11, 0, 5, 20])])
@pytest.mark.parametrize("transposed", [False, True])
def test_browsing_agrees_with_the_dense_matrix(transposed, rows, columns):
    bench = Workbench(from_texts(random_texts(0, 60)), side="left")
    values, dense = matrices.sheet(bench, "ppmi", transposed).values, engine.matrix(bench, "ppmi").values.toarray()
    dense = dense.T if transposed else dense
    orders = viewport.Order(len(dense), rows, rows[:1], [10**6]), viewport.Order(len(dense), columns)
    down, across = ([*first, *(i for i in range(len(dense)) if i not in first)] for first in (rows, columns))
    assert [order.indices.tolist() for order in orders] == [down, across]
    dense = dense[down][:, across]
    assert np.nan_to_num(viewport.block(values, down[1:9], across[2:20])) == approx(dense[1:9, 2:20])
    assert viewport.profile(values, 4).zeros == approx(np.mean(dense == 0))
    tiles = (dense[4:16, 2:22] != 0).reshape(3, 4, 4, 5).mean(axis=(1, 3))
    assert viewport.density(
        values, orders, viewport.tile_edges(range(4, 16), 3), viewport.tile_edges(range(2, 22), 4)
    ) == approx(tiles)
    cells = list(zip(*dense.nonzero(), strict=True))
    assert [viewport.next_nonzero(values, orders, *cell) for cell in cells] == cells[1:] + cells[:1]
    assert [viewport.next_nonzero(values, orders, *cell, backwards=True) for cell in cells] == cells[-1:] + cells[:-1]
