import numpy as np
import pytest
from pytest import approx
from reference import random_settings, random_texts

from wordkin import engine
from wordkin.corpus import from_texts
from wordkin.engine import Workbench
from wordkin.engine.analyses.words.explain import coordinate
from wordkin.engine.blocks import ppmi_matrix, svd
from wordkin.engine.pipeline import spaces
from wordkin.engine.pipeline.vocabulary import row_of, vocabulary


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("space", ["context", "svd", "document"])
def test_contributions_sum_to_the_score_in_the_list(seed, space):
    bench = Workbench(from_texts(random_texts(seed, 60)), **random_settings(seed))
    a, b, c = (vocabulary(bench).words[row] for row in np.flatnonzero(spaces.space(bench, space).lengths)[:3])
    for query in (a, f"{a} - {b} + {c}"):
        for each in engine.neighbours(bench, query, space, 4):
            whole, top = (engine.explain(bench, query, each.word, space, n) for n in (None, 2))
            parts = [part.contribution for part in whole.contributions]
            assert (sum(parts), whole.score) == approx((each.score, each.score), abs=1e-10)
            assert np.round(parts, 9).tolist() == sorted(np.round(parts, 9), reverse=True)
            assert sum(part.contribution for part in top.contributions) + top.remainder == approx(each.score)


def test_the_identity_is_exact_when_the_svd_is_approximate(monkeypatch):
    monkeypatch.setattr(svd, "EXACT_UP_TO", 0)
    monkeypatch.setattr(ppmi_matrix, "SINGLE_FROM", 0)
    bench = Workbench(from_texts(random_texts(0, 3000, 1200, 20)), preset="tuned", min_count=1, dims=20)
    for each in engine.neighbours(bench, "w7", "svd"):
        parts = engine.explain(bench, "w7", each.word, "svd").contributions
        assert sum(part.contribution for part in parts) == approx(each.score, abs=1e-7)  # single precision


def test_a_coordinate_splits_by_context(pets):
    parts = coordinate(pets, row_of(pets, "猫"), 1, None).contributions
    assert sum(part.contribution for part in parts) == approx(engine.matrix(pets, "vectors").values[0, 1])
