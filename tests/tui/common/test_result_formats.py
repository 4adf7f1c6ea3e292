"""Results as programs read them."""

import json

from wordkin.tui.common.formats import Result, csv, json_list, tsv


def test_a_missing_figure_is_an_empty_cell_and_a_zero_is_not():
    result = Result(("word", "count", "count_against"), [("None", 0, None)])
    assert list(tsv(result))[1] == "None\t0\t\n"
    assert "".join(csv(result)).splitlines()[1] == "None,0,"
    assert json.loads("".join(json_list(result))) == [{"word": "None", "count": 0, "count_against": None}]
