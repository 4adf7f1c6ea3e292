import numpy as np
import pytest
from pytest import approx
from scipy.sparse import random_array

from wordkin.corpus.base.parallel import THREADS
from wordkin.engine.numeric import lanczos, row_blocks
from wordkin.engine.numeric.row_blocks import RowBlocks


@pytest.mark.parametrize("few_rows", [0, 9, 1000])
@pytest.mark.parametrize("shape", [(60, 45), (45, 60), (1, 5), (5, 1)])
def test_products_agree_with_dense_ones_however_the_blocks_lie(monkeypatch, few_rows, shape):
    monkeypatch.setattr(row_blocks, "BLOCK_CELLS", 30)
    monkeypatch.setattr(row_blocks, "_FEW_ROWS", few_rows)
    monkeypatch.setattr(row_blocks, "_AT_ONCE", 2)
    random = np.random.default_rng(0)
    matrix = random_array(shape, density=0.4, format="csr", rng=random)
    matrix.data[::3] = 0
    dense, vectors, weights = matrix.toarray(), random.random((shape[1], 3)), random.random(shape[0])
    over = RowBlocks.over(matrix.data, matrix.indices, matrix.indptr, shape[1], matrix.nnz)
    for blocks in (RowBlocks.of(matrix), over):
        assert blocks.columns().toarray().tolist() == dense.T.tolist()
        assert blocks.times(vectors) == approx(dense @ vectors)
        assert blocks.gram(vectors, weights, THREADS) == approx(dense.T @ np.diag(weights**2) @ dense @ vectors)
        assert blocks.row_squares() == approx((dense**2).sum(axis=1))


def test_lanczos_in_parts_finds_the_singular_values_of_a_dense_svd(monkeypatch):
    monkeypatch.setattr(lanczos, "_PART", 70)
    dense = np.random.default_rng(0).standard_normal((200, 160))
    values, vectors = lanczos.top_singular(lambda block: dense.T @ (dense @ block), 160, 5, exact=True)
    assert values == approx(np.linalg.svd(dense, compute_uv=False)[:5])
    assert np.linalg.norm(dense @ vectors, axis=0) == approx(values)
