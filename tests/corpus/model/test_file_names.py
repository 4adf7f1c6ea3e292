import pytest

from wordkin import engine
from wordkin.corpus import InputError, from_texts, load
from wordkin.corpus.model.fields import field_names, read_field
from wordkin.corpus.model.grouping import on_a_scale
from wordkin.engine.figures import charts
from wordkin.engine.figures.drawing import draw


def fields_of(write, *names):
    corpus = load([write(f"texts/{name}", "free men") for name in names][-1].parent)
    return {name: read_field(corpus, name).values for name in field_names(corpus)[:-2]}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["1945-Truman.txt", "1991-Bush-2.txt"], {"year": ["1945", "1991"], "name": ["Truman", "Bush"]}),
        (["Ann 1990.txt", "O'Neil 2001.txt"], {"name": ["Ann", "O'Neil"], "year": ["1990", "2001"]}),
        (["austen-emma.txt", "blake-poems.txt"], {"name": ["austen", "blake"], "name2": ["emma", "poems"]}),
        (["2020-03-31.txt", "2021-01-02.txt"], {"year": ["2020", "2021"], "date": ["2020-03-31", "2021-01-02"]}),
        (["2020_报告.txt", "2021_报告.txt"], {"year": ["2020", "2021"], "name": ["报告"]}),
        (["notes.txt", "poems.txt"], {}),
        (["1945-Truman.txt", "notes.txt"], {}),
    ],
)
def test_names_of_one_shape_give_fields(write, names, expected):
    assert fields_of(write, *names) == expected


def test_a_trend_by_decade_needs_no_pattern(write, wordkin):
    for name in ("1945-Truman", "1949-Truman", "1981-Reagan"):
        folder = write(f"talks/{name}.txt", "free men").parent
    done = wordkin("frequency", "free", folder, "--by", "year:10")
    assert (done.column("group"), done.column("count")) == (["1940..1949", "1980..1989"], ["2", "1"])


def test_a_column_wins_over_a_name(write):
    paths = [write(f"{year}-a.csv", "year,text\n1800,free men\n1801,more men") for year in (1945, 1946)]
    assert read_field(load(*paths), "year").values == ["1800", "1801"]


def test_parts_are_of_equal_length_and_in_order(write, wordkin):
    source = write("a.txt", "\n".join(["a b c d e f", "x y", "a b", "x y", "x y z", "a b c"]))
    done = wordkin("frequency", "x", source, "--parts", 3)
    assert [done.column(name) for name in ("group", "tokens", "count")] == [list("123"), list("666"), list("021")]
    with pytest.raises(InputError, match="too few or too long for 5 equal parts"):
        engine.Workbench(from_texts(["a b", "c"]), parts=5)


@pytest.mark.parametrize(
    ("names", "places"),
    [
        (["1990", "1991", "1995"], [0, 1, 5]),
        (["1940s", "1950s", "1980s", "(none)"], [0, 1, 4, 6]),
        (["1940..1949", "1960..1969", "1970..1979"], [0, 2, 3]),
        (["2020-11", "2020-12", "2021-02"], [0, 1, 3]),
        (["1945..1975", "1976..1980", "1981..2006"], None),
        (["ann", "bob", "cy"], None),
    ],
)
def test_a_time_axis_is_to_scale(names, places):
    assert on_a_scale(names) == places
    if places:
        bars = draw(charts.Bars(labels=names, values=[1] * len(names), measure="m", along="year")).axes[0].patches
        assert [bar.get_center()[0] for bar in bars] == places
