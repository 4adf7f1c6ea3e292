import pytest
from rich.cells import cell_len

from wordkin.tui.widgets.style import cut_names

BOOKS = ["chesterton-ball.txt", "chesterton-brown.txt", "chesterton-thursday.txt", "melville-moby_dick.txt"]


def test_names_are_cut_where_they_are_alike():
    assert cut_names(BOOKS, 12) == ["chester…ball", "cheste…brown", "che…thursday", "melville-mo…"]
    assert cut_names(BOOKS, 30) == BOOKS


def test_a_suffix_stays_if_it_is_all_that_differs():
    assert cut_names(["annual-report.txt", "annual-report.pdf"], 10) == ["annual…txt", "annual…pdf"]


@pytest.mark.parametrize("width", range(8, 20))
def test_cut_names_fit_and_differ(width):
    names = [*BOOKS, "人民日报一九九八年一月", "人民日报一九九八年二月"]
    cut = cut_names(names, width)
    assert max(map(cell_len, cut)) <= width
    assert len(set(cut)) == len(names)
