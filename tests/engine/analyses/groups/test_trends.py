from xml.etree import ElementTree

import pytest
from workbench_driver import workbench

from wordkin import engine
from wordkin.corpus import InputError, from_texts
from wordkin.engine import Workbench

TEXTS = ["war and civil rights, terror", "peace, terrorism and terror", "war rights or 1,000 wars"]


@pytest.fixture
def bench():
    return Workbench(from_texts(TEXTS, fields={"year": [1990, 1991, 1993]}), by="year")


def counts(bench, query):
    return [(each.query, each.count) for each in engine.frequency(bench, query)]


def test_commas_give_a_series_for_each_query(bench, tmp_path):
    assert counts(bench, "war，terror*,") == [*zip(["war"] * 3 + ["terror*"] * 3, [1, 0, 1, 1, 2, 0], strict=True)]
    assert [count for _, count in counts(bench, '"rights, terror"')] == [1, 0, 0]
    assert [count for _, count in counts(bench, "or 1,000")] == [0, 0, 1]
    path = engine.figure(engine.frequency(bench, "war, terror*"), tmp_path / "a.svg")
    assert {"war", "terror*", "1993"} <= {each.text for each in ElementTree.parse(path).iter()}


def test_a_space_between_bars_is_refused_with_both_readings(bench):
    with pytest.raises(
        InputError, match=r'write war\|"civil rights"\|peace, and for one phrase "war\|civil rights\|peace"'
    ):
        engine.frequency(bench, "war | civil rights | peace")
    assert [count for _, count in counts(bench, 'war|"civil rights"|peace')] == [2, 1, 1]
    assert [count for _, count in counts(bench, '"war|civil rights|peace"')] == [1, 0, 1]


async def test_the_chart_marks_each_series(write):
    for year, text in zip((1990, 1991, 1993), TEXTS, strict=True):
        folder = write(f"talks/{year}-a.txt", text).parent
    async with workbench(folder, tab="corpus", views=["corpus.main=frequency"], query="war, terror*, peace") as screen:
        assert "█ war ◇ terror* ● peace" in screen.text and "pinned" not in screen.text
        assert screen.text.count("◇") == 3 and screen.text.count("●") == 2


@pytest.mark.parametrize(
    "table",
    [
        "fight,war\nfight,terror*\ncalm,peace\ncalm,civil rights\ncalm,:)",
        "My lists\nWord;Category\n\nwar;fight\nterror*;Fight\npeace|civil rights;calm",
        "fight: war, terror*\ncalm: peace, civil rights",
        'id,word,name\n1,"war, terror*",fight\n2,peace,calm\n3,civil rights,calm',
        "war\tfight\t1\nwar\tcalm\t0\nterror*\tfight\t1\npeace\tcalm\t1\ncivil rights\tcalm\t1",
    ],
)
def test_named_lists_give_a_series_each(table, wordkin, write):
    source = write("a.csv", "year,text\n" + "\n".join(f'{1990 + i},"{text}"' for i, text in enumerate(TEXTS)))
    done = wordkin("frequency", "--lists", write("lists.csv", table), source, "--by", "year")
    assert done.column("query") == ["fight"] * 3 + ["calm"] * 3 and done.column("count") == list("221110")


@pytest.mark.parametrize(
    "table", ["positive,negative\npeace,war", "fight,war,terror\ncalm,peace", "war\t-2.9\npeace\t2.5"]
)
def test_lists_in_another_layout_are_refused(bench, write, table):
    with pytest.raises(InputError, match=r"two columns|scores"):
        engine.ask(bench, "frequency", lists=str(write("l.csv", table))).rows()


def test_a_list_that_never_occurs_has_zeros(bench, write):
    asked = engine.ask(bench, "frequency", lists=str(write("l.csv", "anger,furious\nfight,war")))
    assert [each.count for each in asked.entries] == [0, 0, 0, 1, 0, 1]
