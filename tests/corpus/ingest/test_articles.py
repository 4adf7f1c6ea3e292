import re
from pathlib import Path

import pytest

from wordkin.corpus import load
from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import SettingError
from wordkin.engine import Workbench

NEXIS = "{0}\nThe Sun\n{1} Monday\nCopyright\nLength: 9 words\nBody\n{2}\nLoad-Date: {1}\nEnd of Document\n"
FACTIVA = "{0}\nBy Ann Lee\n9 words\n{1}\nThe Sun\nEnglish\n(c) 2020\n{2}\nDocument DEX0000020200504eg5400001\n"


def texts(corpus):
    return [corpus.text(each) for each in range(len(corpus))]


@pytest.mark.parametrize(("name", "gap"), [("a.txt", "\n"), ("a.txt", "\n\n"), ("a.md", "\n\n")])
@pytest.mark.parametrize(
    ("recipe", "layout", "dates"),
    [(0, NEXIS, ("May 4, 2020", "June 7, 2021")), (1, FACTIVA, ("4 May 2020", "7 June 2021"))],
)
def test_the_manuals_recipes_leave_only_the_articles(write, name, gap, recipe, layout, dates):
    manual = (Path(__file__).parents[3] / "docs" / "studies.md").read_text("utf-8")
    pattern = re.findall(r"--split-at '(.{60,})'", manual)[recipe]
    text = layout.format("Flood", dates[0], "It rained.\nIt poured.") + layout.format("Heat", dates[1], "It was dry.")
    corpus = load(write(name, text.replace("\n", gap)), split_at=pattern)
    assert [" ".join(each.split()) for each in texts(corpus)] == ["It rained. It poured.", "It was dry."]
    assert Workbench(corpus, by="date:year").whole.groups == ["2020", "2021"]
    assert Workbench(corpus, by="title").whole.groups == ["Flood", "Heat"]


def test_a_match_may_stand_within_a_line_and_the_unit_still_applies(write):
    path = write("a.txt", "Before. @1 One. Two. @1 Three.\nFour.")
    assert texts(load(path, split_at=r"@(?P<n>\d)")) == ["Before.", "One. Two.", "Three.\nFour."]
    bench = Workbench(load(path, split_at=r"@(?P<n>\d)", unit="sentence"), where="n=1")
    assert texts(bench.corpus) == ["One.", "Two.", "Three.", "Four."]


@pytest.mark.parametrize("pattern", [r"^==\n(?P<n>\d+)\n==$", r"^(?===\n\d)", r"\A==|\n\n"])
def test_the_result_does_not_depend_on_how_much_is_held(write, monkeypatch, pattern):
    path = write("a.txt", "".join(f"==\n{n}\n==\n" + f"word{n}\n" * (n % 17 + 1) + "\n" for n in range(200)))
    whole = texts(load(path, split_at=pattern))
    monkeypatch.setattr(limits, "SPLIT_CHARACTERS", 20)
    assert len(whole) == 200
    assert texts(load(path, split_at=pattern)) == whole


def test_a_pattern_that_is_wrong_or_matches_nothing_is_named(write):
    path = write("a.txt", "one\ntwo")
    assert "--split-at matches nothing" in load(path, split_at="three").report.notes[0]
    with pytest.raises(SettingError, match="--split-at is not a regular expression"):
        load(path, split_at="(")
