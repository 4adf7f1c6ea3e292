"""Documents keep their fields, and --by and --where use them."""

import json
import random
import re
from collections import Counter

import pytest

from wordkin.corpus import InputError, example, from_texts, load
from wordkin.corpus.edits import Draft
from wordkin.corpus.model.filtering import condition_notes
from wordkin.engine import Workbench, terms

YEAR_AND_NAME = r"(?P<year>\d{4})-(?P<name>\w+)"


def groups_of(bench):
    return [bench.documents.group(each) for each in range(len(bench.documents))]


def holding(values, **settings):
    """A document for each value, whose text is its position."""
    return Workbench(from_texts([f"w{at}" for at in range(len(values))], fields={"x": values}), **settings)


@pytest.mark.parametrize("unit", ["line", "sentence"])
def test_counts_by_field_equal_a_plain_loop_across_shards_and_empty_rows(write, monkeypatch, unit):
    monkeypatch.setattr("wordkin.corpus.ingest.read.BLOCK_BYTES", 300)
    monkeypatch.setattr("wordkin.corpus.ingest.shards.BLOCK_BYTES", 300)
    chance = random.Random(1)
    rows = [
        {
            "text": " ".join(chance.choices(["a", "b.", "c", "!"], k=chance.choice([0, 1, 5, 9]))),
            "year": chance.randrange(1970, 2000),
            **chance.choice([{"team": "web"}, {"team": 'b "ü"\n'}, {}]),
        }
        for _ in range(200)
    ]
    table = write("rows.jsonl", "\n".join(map(json.dumps, rows)))
    corpus = load(write("a.txt", "a a"), table, write("z.txt", "c"), unit=unit)
    bench = Workbench(corpus, by="team", where="year=1980..1989")
    expected = {}
    for row in rows:
        if 1980 <= row["year"] <= 1989:
            expected.setdefault(row.get("team", "(none)").strip(), Counter()).update(re.findall(r"\w", row["text"]))
    assert list(bench.whole.groups) == ['b "ü"', "web", "(none)"]
    for team, counts in expected.items():
        assert {each.word: each.count for each in terms(bench.using(group=team))} == counts
    assert Workbench(corpus, where="year=").documents.words == ["a", "c"]


@pytest.mark.parametrize(
    ("values", "by", "groups"),
    [
        (["10", None, "9", "-1.5", "b10", "B9"], "x", ["-1.5", "9", "10", "B9", "b10", "(none)"]),
        ([1989, 1990, -3, "n/a"], "x:10", ["-10..-1", "1980..1989", "1990..1999", "n/a"]),
        (["0,3", "0,29", "1,250"], "X:0.1", ["0.2..0.3", "0.3..0.4", "1.2..1.3"]),
        (["1,250", "900"], "x:1000", ["0..999", "1000..1999"]),
        ([1990.0, float("nan"), "1989-12-31T23:59"], "x:decade", ["1980s", "1990s", "(none)"]),
        (
            ["2020年3月1日", "Jan 5, 2020", "Wed Oct 10 20:19:24 +0000 2018"],
            "x:month",
            ["2018-10", "2020-01", "2020-03"],
        ),
        (["03/04/2020", "13/01/2020"], "x:month", ["2020-01", "2020-04"]),
        (["03/04/2020", "01/13/2020"], "x:month", ["2020-01", "2020-03"]),
        (["03/04/2020", "20190102"], "x:year", ["2019", "2020"]),
        ([2006, 1976, 1975, 1945], "x@1976", ["1945..1975", "1976..2006"]),
        ([1, 5, 7, 9], "x@9, 5,100", ["1", "5..7", "9"]),
        (["2020-02-29", "2020-03-01", "2021-01-01"], "x@2020-03", ["2020-02-29", "2020-03-01..2021-01-01"]),
    ],
)
def test_groups_are_values_or_bins_in_natural_order(values, by, groups):
    assert list(holding(values, by=by).whole.groups) == groups


def test_a_cut_starts_the_later_group():
    assert groups_of(holding([1976, 1975, 2006], by="x@1976")) == ["1976..2006", "1975", "1976..2006"]


@pytest.mark.parametrize(
    ("values", "where", "kept"),
    [
        (["Web", "webs", "a"], "x = web", [0]),
        (["Web", "webs", "a"], "x=W*", [0, 1]),
        (["Web", "webs", "a"], ["x=a", "x=web"], [0, 2]),
        (["Web", "webs", "a"], ["x!=a", "x!=web", "x!=other"], [1]),
        (["a", "b", "a|b", "c"], "x=a|c", [0, 2, 3]),
        (["a", "[a]", "a|b"], ["x=a|b", "x=[a]"], [1, 2]),
        ([1979, 1980, 1989, 1990, None], "x=1980..1989", [1, 2]),
        ([1979, 1980, 1989, 1990, None], "x!=1980..", [0, 4]),
        ([9, 10, 11, 100], ["x>9", "x<=11"], [1, 2]),
        (["5.0", "50"], "x=5", [0]),
        (["1989-12-31 10:00", "1990-01-01", "1990-02-01"], "x=..1989", [0]),
        (["1989-12-31 10:00", "1990-01-01", "1990-02-01"], "x=1990-01", [1]),
    ],
)
def test_where_keeps(values, where, kept):
    assert holding(values, where=where).documents.words == [f"w{at}" for at in kept]


@pytest.mark.parametrize(
    ("values", "settings", "message"),
    [
        (["a"], {"by": "y"}, 'no field "y". Choose from: x, file, group'),
        (["a"], {"by": "x:10"}, "need numbers"),
        ([1], {"by": "x:0"}, "no way to bin"),
        ([1], {"by": "x@soon"}, "The cuts are numbers"),
        ([1999], {"by": "x:month"}, "need dates"),
        ([160000], {"by": "x:year"}, "needs years or dates"),
        ([500, 1500], {"by": "x@1,000"}, "write thousands without one"),
        (["03/04/2020"], {"by": "x:month"}, "whether the day or the month"),
        (["a"], {"where": "x"}, "A condition looks like"),
        (["a"], {"where": "x=a|b"}, 'No document has x=b. The values of "x" are: a'),
        ([1], {"where": "x=1..z"}, "takes numbers"),
        ([1, 2], {"where": ["x>1", "x<2"]}, "No document meets all"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(values, settings, message):
    with pytest.raises(InputError, match=message):
        holding(values, **settings)


def test_wrong_fields_are_refused(write):
    for fields in ({"x": [1]}, {"x": "ab"}, [1, 2], 3):
        with pytest.raises(InputError, match="a value for each text, 2 in all"):
            from_texts(["a", "b"], fields=fields)
    for pattern, message in (("(", "not a regular"), (r"\d", "named group"), ("(?P<x>@)", "matches no file")):
        with pytest.raises(InputError, match=message):
            load(write("a.txt", "a"), fields=pattern)
    with pytest.raises(InputError, match="table of counts"):
        Workbench(example("cherry"), by="file")


def test_paths_give_fields_and_a_file_can_be_left_out_with_its_group(write):
    paths = [write(name, "a b") for name in ("notes.md", "1990-Bush.txt", "1981-Reagan.txt")]
    corpus = load(paths[0].parent, fields=YEAR_AND_NAME)
    assert groups_of(Workbench(corpus, by="name")) == ["Reagan", "Bush", "(none)"]
    assert "does not match notes.md" in " ".join(corpus.report.notes)
    assert Workbench(load(*paths), where="file!=notes").whole.groups == ["1990-Bush.txt", "1981-Reagan.txt"]


def test_edited_documents_keep_their_fields(write):
    paths = [write(f"{name}.csv", "text,team\na,x\nb,y\n") for name in ("1981-Reagan", "1990-Bush")]
    edited = Draft(load(paths[0].parent, fields=YEAR_AND_NAME)).write(1, "new").toggle_mute(0).write(4, "more").corpus
    assert groups_of(Workbench(edited, by="team")) == ["y", "x", "y", "y"]
    assert groups_of(Workbench(edited, by="name", where="team=y")) == ["Reagan", "Bush", "Bush"]


@pytest.mark.parametrize(
    ("values", "condition", "kept", "unread"),
    [
        (["Monday, May 4, 2020 9:30:00 AM", "Wed Oct 10 20:19:24 +0000 2018"], "x>=2020", [0], ""),
        (["3/14/2021", "3/4/21", "3/4/65", "4-May-21"], "x>=2021", [0, 1, 3], ""),
        (["20200331", "20210401", "0"], "x>=2021", [1], "0"),
        (["1.500", "1.250,50", "5"], "x<10", [2], ""),
        (["1 250,50", "12,75", "2,5"], "x>=10", [0, 1], ""),
        (["1200", "15K", "$2,000", "many", "999"], "x>1000", [0, 1, 2], "many"),
        (["2011-12", "2012-13"], "x=2011..2011", [0], ""),
        (["2011-12", "2011-11"], "x>=2011-12", [0], ""),
        ([1583020800, 1614556800], "x>=2021", [1], ""),
        ([1583020800000, 1614556800000], "x<2020-04", [0], ""),
        ([1583020800, 1583020900], "x>1583020850", [1], ""),
        (["21-03-04", "2021-03-04T10:00:00Z", ""], "x=2021", [1], "21-03-04"),
    ],
)
def test_a_range_reads_values_as_people_write_them_and_names_the_rest(values, condition, kept, unread):
    corpus = from_texts([f"w{i}" for i in range(len(values))], fields={"x": values})
    assert Workbench(corpus, where=condition).documents.words == [f"w{i}" for i in kept]
    expected = [f'{condition} cannot judge 1 document, whose "x" is no number or date: {unread}'] if unread else []
    assert condition_notes(corpus, [condition]) == expected


def test_spellings_of_one_value_are_one_group(write):
    path = write("a.csv", "team,text\nｗｅｂ,red one\nweb,red two\nWeb ,red three\n")
    assert Workbench(load(path), by="team").whole.groups == load(path, group_column="team").groups == ["web"]


def test_a_spreadsheets_serial_numbers_are_dates_only_under_such_a_name():
    corpus = from_texts(["old", "new"], fields={"date": [43921, 44301], "salary": [43921, 44301]})
    assert Workbench(corpus, by="date:month").whole.groups == ["2020-03", "2021-04"]
    assert [len(Workbench(corpus, where=f"{name}>=2021").whole) for name in ("date", "salary")] == [1, 2]
