import pytest

from wordkin.engine.analyses.words.projection import Plane
from wordkin.tui.widgets.pane import Area, Item
from wordkin.tui.widgets.plots import Arrows, RankFrequency, Scatter


def drawn(pane):
    area = Area(width=60, height=20, active=True, highlight=None, later=None)
    return ["".join(segment.text for segment in line) for line in pane.draw(area)]


def place(lines, text):
    """The column and the row, counted from the top left."""
    return next((line.index(text), row) for row, line in enumerate(lines) if text in line)


POINTS = [("middle", 5.0, 5.0), ("northwest", 1.0, 9.0), ("southeast", 9.0, 1.0)]


@pytest.mark.parametrize(
    "pane",
    [Scatter("", Plane(POINTS, "axes"), []), Arrows(("x", "y"), POINTS, lambda first, second: Item())],
    ids=["words", "vectors"],
)
def test_larger_values_lie_higher_and_further_right(pane):
    lines = drawn(pane)
    columns, rows = zip(*(place(lines, word) for word in ("northwest", "middle", "southeast")), strict=True)
    assert columns[0] < columns[1] < columns[2]
    assert rows[0] < rows[1] < rows[2]


def test_the_most_frequent_word_is_at_the_top_left_beside_its_count():
    curve = [(1, 900, "the"), (10, 30, "cat"), (100, 1, "yak")]
    lines = drawn(RankFrequency(curve, query=[]))
    assert lines[0].startswith("900┤•the")
    assert lines[-3].startswith("  1┤") and lines[-3].endswith("yak•")
    assert lines[-1].split() == ["1", "rank", "100"]
