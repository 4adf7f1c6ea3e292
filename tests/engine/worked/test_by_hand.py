"""Worked formulas on corpora small enough to calculate on paper."""

import pytest

from wordkin.corpus import from_texts, load
from wordkin.engine import Workbench, keywords
from wordkin.engine.analyses.groups.keywords import keyword_steps
from wordkin.engine.pipeline.vocabulary import row_of
from wordkin.engine.worked import cells


@pytest.mark.parametrize(
    ("word", "g2", "log_ratio"),
    [
        ("a", "2(3 ln(3/1.6) + 1 ln(1/2.4) + 1 ln(1/2.4) + 5 ln(5/3.6)) = 3.5548", "log₂((3/4)/(1/6)) = 2.1699"),
        ("c", "−2(4 ln(4/3.6) + 1 ln(1/0.6) + 5 ln(5/5.4)) = -1.0949", "log₂((0.5/4)/(1/6)) = -0.4150"),
    ],
)
def test_a_keyword(write, word, g2, log_ratio):
    bench = Workbench(load(write("ours.txt", "a a a b"), write("theirs.txt", "a b b b b c")))
    found = {each.word: each for each in keywords(bench, "ours")}
    assert keyword_steps(found[word]) == [f"G² = {g2}", f"log ratio = {log_ratio}"]


@pytest.fixture
def three_cells():
    """PPMI is ln 4 for (a, x) and (b, x), and ln(4/3) for (c, y). So s is √2·ln 4 and ln(4/3)."""
    return Workbench(from_texts(["a x", "b x", *["c y"] * 6]), side="right")


@pytest.mark.parametrize(
    ("word", "dimension", "power", "expected"),
    [
        ("a", 0, 1, "a, dimension 1 = U × s^p = 0.7071 × 1.9605^1 = 1.3863"),
        ("b", 0, 0.5, "b, dimension 1 = U × s^p = 0.7071 × 1.9605^0.5 = 0.9901"),
        ("c", 1, 0.5, "c, dimension 2 = U × s^p = 1 × 0.2877^0.5 = 0.5364"),
    ],
)
def test_a_cell_of_the_word_vectors(three_cells, word, dimension, power, expected):
    bench = three_cells.using(power=power)
    assert cells.vector_steps(bench, row_of(bench, word), dimension) == [expected]


@pytest.mark.parametrize(
    ("dims", "dimension", "expected"),
    [(1, 0, "1.9605²/3.9264 = 97.89%"), (2, 0, "1.9605²/3.9264 = 97.89%"), (2, 1, "0.2877²/3.9264 = 2.11%")],
)
def test_energy_is_a_share_of_the_whole_matrix(three_cells, dims, dimension, expected):
    bench = three_cells.using(dims=dims)
    assert cells.energy_steps(bench, dimension) == [f"energy = s²/Σ PPMI² = {expected}"]
