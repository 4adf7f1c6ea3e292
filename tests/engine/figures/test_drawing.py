from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.sparse import csr_array

from wordkin.corpus import InputError, from_texts
from wordkin.engine import Workbench, figure, terms
from wordkin.engine.analyses.groups.frequency import Trend
from wordkin.engine.analyses.groups.side_by_side import CollocatesAgainst
from wordkin.engine.figures import charts, fonts, saving
from wordkin.engine.figures.drawing import draw


def overlapping(labels):
    boxes = [label.get_window_extent() for label in labels]
    return [(a, b) for a, b in combinations(boxes, 2) if a.overlaps(b)]


def test_labels_of_crowded_and_equal_points_do_not_collide():
    spots = [*np.random.default_rng(0).normal(0, 0.05, (20, 2)), *[(1, 1)] * 8]
    points = [(f"word{i}", x, y) for i, (x, y) in enumerate(spots)]
    labels = draw(charts.Points(points=points, axes=("x", "y"))).axes[0].texts
    assert len(labels) == 28 and not overlapping(labels)


def test_a_trend_keeps_every_group_in_order_and_thins_its_labels():
    rows = [(str(year), 5, year % 3 * 1.5) for year in range(1945, 2006)]
    axes = draw(charts.of_rows(("group", "count", "per_million"), rows, Trend.plot)).axes[0]
    assert [bar.get_height() for bar in axes.patches] == [row[2] for row in rows]
    assert axes.get_ylabel() == "per million words"
    assert len(axes.get_xticklabels()) > 5 and not overlapping(axes.get_xticklabels())


def test_each_of_a_few_bins_is_named():
    rows = [(f"{year}..{year + 9}", 1.5) for year in range(1900, 2010, 10)]
    names = [
        label.get_text()
        for label in draw(charts.of_rows(("group", "per_million"), rows, Trend.plot)).axes[0].get_xticklabels()
    ]
    assert len(names) == 11 and names[1] == "1910–1919"


def test_two_groups_get_a_bar_each_and_none_where_there_is_no_score():
    chart = charts.of_rows(
        ("word", "score", "score_against"), [("a", 2.0, None), ("b", 1.0, 3.0)], CollocatesAgainst.plot
    )
    np.testing.assert_equal([bar.get_width() for bar in draw(chart).axes[0].patches], [2, 1, np.nan, 3])


def test_a_part_of_a_matrix_keeps_the_query_and_says_that_it_is_a_part():
    names = [str(i) for i in range(40)]
    grid = charts.of_matrix(csr_array(np.arange(1600).reshape(40, 40)), (names, names), None, (35, 3), ([1], []))
    assert grid.rows == ["1", *names[20:]] and grid.columns == names[3:17]
    assert grid.values[:2, 0].tolist() == [43, 803] and "21 of 40 rows" in grid.note


def test_users_text_stays_text_in_svg(tmp_path):
    words = ["$x^2$", r"$\frac$", "<b>&", "改革"]
    bench = Workbench(from_texts([" ".join(words)], tokenizer="whitespace"))
    path = figure(terms(bench), tmp_path / "a.svg", title="$5 and $6\x1b")
    texts = {each.text for each in ElementTree.parse(path).iterfind(".//{*}text")}
    assert texts >= {*words, "$5 and $6\ufffd"}
    with pytest.raises(InputError, match="exists"):
        figure(terms(bench), path)


def test_characters_without_a_font_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "_families", lambda: ["DejaVu Sans"])
    chart = charts.Bars(labels=["猫", "é"], values=[1, 2], measure="count")
    assert "No installed font has 猫, so" in saving.save(chart, tmp_path / "a.pdf", False)
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
