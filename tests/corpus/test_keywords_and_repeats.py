import pytest
from reference import documents_of

from wordkin.corpus import InputError, example, from_texts, load
from wordkin.tui.common.opening import Opening

TABLE = "team,title,body\na,red fox,it ran\nb,,it sat\nc,blue owl,\n"
BOTH = ("--text-column", "title", "--text-column", "BODY", "--group-column", "team")


@pytest.mark.parametrize("columns", [["title", "body"], ("title", "BODY", "Title"), "title, body"])
def test_text_columns_are_joined(write, columns):
    path = write("a.csv", TABLE)
    assert documents_of(load(path, text_column=columns)) == [
        ["red", "fox", "it", "ran"],
        ["it", "sat"],
        ["blue", "owl"],
    ]
    assert len(load(path, text_column=columns, unit="sentence")) == 4


def test_repeated_flags_mean_the_union_and_an_index_keeps_it(write, wordkin):
    path = write("a.csv", TABLE)
    flags = (*BOTH, "--group", "C", "--group", "a")
    index = path.with_suffix(".wk")
    assert wordkin("index", path, *flags, "-o", index).status == 0
    for source in ((path, *flags), (index,), (index, *flags)):
        assert sorted(wordkin("terms", *source).column("word")) == ["blue", "fox", "it", "owl", "ran", "red"]
    assert load(index).groups == ["a", "c"]
    assert "conflicts" in wordkin("terms", index, "--text-column", "body").err


def test_the_command_line_repeats_the_flags():
    opening = Opening(("a.csv",), reading={"text_column": ("x", "y")}, settings={"group": ("a", "b")})
    assert opening.command_line([], []) == "wordkin a.csv --text-column x --text-column y --group a --group b"


@pytest.mark.parametrize("flag", ["--id-column", "--group-column"])
def test_a_flag_for_one_column_refuses_two(write, wordkin, flag):
    path = write("a.csv", TABLE)
    assert f"{flag} takes one column" in wordkin("stats", path, flag, "team", flag, "title").err
    assert wordkin("stats", path, flag, "team", flag, "team").status == 0


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"colour": 1}, 'no setting "colour"'),
        ({"group_column": ["a", "b"]}, "must be one string"),
        ({"text_column": 2}, "a string or a list"),
        ({"keep_case": "no"}, "True or False"),
    ],
)
def test_a_wrong_keyword_is_refused_at_every_way_in(write, keywords, message):
    for way, source in (
        (load, write("a.csv", TABLE)),
        (from_texts, ["a"]),
        (example, "pets"),
        (example, "shakespeare"),
    ):
        with pytest.raises(InputError, match=message):
            way(source, **keywords)


@pytest.mark.parametrize(
    "keywords", [{"group_column": "a"}, {"text_column": "a"}, {"id_column": "a"}, {"counts": True}]
)
def test_strings_have_no_columns(keywords):
    with pytest.raises(InputError, match="applies to a table"):
        from_texts(["a"], **keywords)
