import numpy as np
import pytest
import reference

from wordkin import engine
from wordkin.corpus import InputError, from_texts
from wordkin.engine import Workbench
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.spaces import pattern_vector
from wordkin.engine.pipeline.vocabulary import row_of
from wordkin.engine.worked.cells import pair_steps


@pytest.mark.parametrize(("base", "add_k"), [("2", 0), ("e", 2), ("10", 0.5)])
def test_ppmi_in_any_base_and_with_k_added_to_every_count(base, add_k):
    texts = reference.random_texts(4)
    bench = Workbench(from_texts(texts), weighting="ppmi", log_base=base, add_k=add_k)
    found = engine.matrix(bench, "ppmi")
    counts = reference.cooccurrence(texts, found.rows) + add_k
    ratios = counts * counts.sum() / np.outer(counts.sum(1), counts.sum(0))
    expected = np.log(np.maximum(ratios, 1)) / np.log(np.e if base == "e" else int(base))
    assert found.values.toarray() == pytest.approx(expected)
    word, context = np.unravel_index(expected.argmax(), expected.shape)
    steps = pair_steps(bench, "ppmi", row_of(bench, found.rows[word]), row_of(bench, found.rows[context]))
    assert steps[0].endswith(f"= {expected.max():.4f}")
    as_a_pattern = pattern_vector(bench, "context", "w1|nope")
    assert sorted(as_a_pattern) == pytest.approx(sorted(expected[found.rows.index("w1")]))


def test_add_k_is_refused_where_the_dense_matrix_would_be_too_large(pets, monkeypatch):
    monkeypatch.setattr(stages, "DENSE_CELLS", 899)
    with pytest.raises(InputError, match="fills every cell, and 30 × 30"):
        engine.matrix(pets.using(add_k=1), "ppmi")
