import json

import pytest

from wordkin.corpus import InputError, load
from wordkin.corpus.model.lists import each_value
from wordkin.engine import Workbench, frequency, keywords
from wordkin.engine.analyses.groups.side_by_side import two_sides


@pytest.fixture
def letters(write):
    write("letters/a.txt", "rain on the roof")
    write("letters/old/b.txt", "dry hay")
    return write("letters/007.txt", "rain again today").parent


def tokens_by(corpus, field):
    return {row.group: row.tokens for row in frequency(Workbench(corpus, by=field), "rain")}


@pytest.mark.parametrize(
    "names",
    [
        ("a.txt", "old/b.txt", "007.txt"),
        ("A.TXT", "b.txt", "007.TXT"),
        ("a", "b", "7"),
        ("C:\\x\\a.txt", "old\\b", "007"),
    ],
)
def test_a_table_that_names_the_files_gives_them_fields(letters, write, names):
    write("letters/about.csv", "Letters of 1900\n\nwho;name\nAnn;{}\nBo;{}\nAnn;{}\n".format(*names))
    corpus = load(letters)
    assert (len(corpus), corpus.size) == (3, 9)
    assert tokens_by(corpus, "who") == {"Ann": 7, "Bo": 2}
    assert sorted(load(letters, group_column="WHO").groups) == ["Ann", "Bo"]


def test_files_without_a_row_and_rows_without_a_file_are_named(letters, write):
    write("letters/about.csv", "file,who\na.txt,Ann\nb.txt,Bo\nlost.txt,Cy\n")
    corpus = load(letters)
    assert tokens_by(corpus, "who") == {"Ann": 4, "Bo": 2, "(none)": 3}
    assert corpus.report.notes[1:] == ["about.csv: 1 has no row: 007.txt", "about.csv: 1 row matches nothing: lost.txt"]


def test_a_table_of_texts_that_is_labelled_like_the_files_stays_text(write):
    write("teams/a.txt", "one")
    assert len(load(write("teams/more.csv", "team,text\na,two\na,three\n").parent)) == 3
    write("mixed/1.txt", "one")
    write("mixed/2.txt", "two")
    assert len(load(write("mixed/more.csv", "id,text\n1,three\n2,four\n").parent)) == 4


@pytest.mark.parametrize("flags", [{}, {"id_column": "key"}])
def test_a_named_table_joins_by_id_and_keeps_the_other_cells(write, flags):
    texts = write("texts.csv", "key,text,kind\nx,rain,a\ny,no rain,b\nz,rain rain rain,a\n")
    table = write("about.jsonl", '{"key": "Y", "tags": ["dry", "hot"]}\n{"key": "x", "tags": "dry"}\n')
    corpus = load(texts, fields_from=str(table), **flags)
    assert tokens_by(corpus, "tags") == {"dry": 3, "hot": 2, "(none)": 3}
    assert tokens_by(corpus, "kind") == {"a": 4, "b": 2}
    assert table in corpus.paths


def test_a_table_that_names_nothing_is_refused(letters, write):
    with pytest.raises(InputError, match=r"No column of about\.csv names a file.*who, year"):
        load(letters, fields_from=str(write("about.csv", "who,year\nAnn,1900\n")))


def test_an_index_keeps_the_fields_and_takes_more(letters, write, wordkin, tmp_path):
    first = write("private/first.csv", "file,who\na,Ann\nb,Bo\n007,Ann\n")
    assert not wordkin("index", letters, "--fields-from", first, "-o", tmp_path / "x.wk").status
    assert b"private" not in (tmp_path / "x.wk").read_bytes()
    corpus = load(tmp_path / "x.wk", fields_from=str(write("more.csv", "file,town\na,Ely\nb,Ely\n007,Ayr\n")))
    assert (tokens_by(corpus, "who"), tokens_by(corpus, "town")) == ({"Ann": 7, "Bo": 2}, {"Ayr": 3, "Ely": 6})


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["oil; ship", "oil"], ["oil", "ship"]),
        (["oil|ship"], ["oil", "ship"]),
        (["['oil', 'ship']"], ["oil", "ship"]),
        (["oil, ship", "oil", "ship"], ["oil", "ship"]),
        (["Paris, Texas", "Paris"], ["Paris, Texas"]),
        (["1,5", "1", "5"], ["1,5"]),
        (["Lee, A; Ng, B"], ["Lee, A", "Ng, B"]),
    ],
)
def test_the_values_of_a_cell(cells, first):
    assert list(each_value(cells)[0]) == first


def test_a_document_with_several_values_is_in_each_group_and_is_counted_once(write):
    rows = [("oil; ship", "rain tanker"), ("Oil", "well well rain"), ("ship", "sail"), ("corn", "rain field ear ear")]
    corpus = load(write("news.jsonl", "\n".join(json.dumps({"topics": a, "text": b}) for a, b in rows)))
    assert Workbench(corpus, where="topics=oil").corpus.size == 5
    assert Workbench(corpus, where="topics!=ship").corpus.size == 7
    assert {name.lower(): size for name, size in tokens_by(corpus, "topics").items()} == {
        "corn": 4,
        "oil": 5,
        "ship": 3,
    }
    bench = Workbench(corpus, by="topics")
    assert (bench.corpus.size, bench.using(group=["oil", "ship"]).corpus.size) == (10, 6)
    assert {each.word for each in keywords(bench, "ship")} >= {"tanker", "sail"}
    assert "tanker" not in {each.word for each in keywords(bench, "ship", against="oil")}
    assert [side.corpus.size for side in two_sides(bench.using(group="oil"))] == [5, 5]
    assert [side.corpus.size for side in two_sides(bench.using(group="oil"), "ship")] == [3, 1]


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv", "no,file,site\n1,2,town\n2,1,farm\n"),
        ("a.csv", "id,site,comment\n1.txt,farm,calm\n2.txt,town," + "long " * 60),
        ("a.txt", "file\tsite\n1.txt\tfarm\n2.txt\ttown\n"),
    ],
)
def test_the_column_of_files_is_found_among_others(write, name, table):
    write("talks/1.txt", "rain")
    write("talks/2.txt", "no rain")
    assert tokens_by(load(write(f"talks/{name}", table).parent), "site") == {"farm": 1, "town": 2}
