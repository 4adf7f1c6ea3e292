"""An index gives away nothing that its user did not choose to put in it."""

import sys

import pytest

TABLE = "team,mail,text\nweb,ann@example.org,login is slow\nlegal,bob@example.org,secret merger\n"


@pytest.mark.parametrize(
    "choice", ["--where team=web", "--where team!=legal", "--by team --group web", "--group-column team --group web"]
)
def test_it_holds_only_the_chosen_documents(wordkin, write, tmp_path, choice):
    write("texts/a.csv", TABLE), write("texts/merger.csv", "team,text\nlegal,more\nlegal,\n")
    assert wordkin("index", tmp_path / "texts", *choice.split(), "-o", tmp_path / "a.wk").status == 0
    stored = (tmp_path / "a.wk").read_bytes()
    assert [word for word in (b"secret", b"merger", b"legal", b"bob@", b"ann@") if word in stored] == [b"ann@"]
    assert sorted(wordkin("terms", tmp_path / "a.wk", "--preset", "textbook").column("word")) == ["is", "login", "slow"]


def test_it_names_its_columns_and_keeps_those_asked_for(wordkin, write, tmp_path):
    source, index = write("a.csv", TABLE), tmp_path / "a.wk"
    assert "narrows: team, mail" in wordkin("index", source, "-o", index).err
    assert {"name": "columns kept", "value": "team, mail"} in wordkin("stats", index).rows
    assert "narrows" not in wordkin("index", source, "-o", index, "--force", "--keep-columns", "TEAM").err
    assert b"@example" not in index.read_bytes()
    assert wordkin("frequency", "slow", index, "--by", "team").column("count") == ["0", "1"]
    wordkin("index", source, "-o", index, "--force", "--keep-columns", "")
    assert b"legal" not in index.read_bytes()


def test_it_names_files_from_the_folders_of_its_sources(wordkin, write, tmp_path):
    paths = write("1990/a.txt", "red cat".encode("utf-16")), write("1991/b.csv", "body,n\nred dog,1\n,2\n")
    flags = "--fields", r"(?P<year>\d{4})/\w\.", "--user-words", write("mine.txt", "red cat")
    assert wordkin("index", *paths, *flags, "-o", tmp_path / "a.wk").status == 0
    assert tmp_path.name.encode() not in (tmp_path / "a.wk").read_bytes()
    assert wordkin("concordance", "red*", tmp_path / "a.wk").column("source") == ["a.txt:1", "b.csv:2"]
    assert wordkin("frequency", "dog", tmp_path / "a.wk", "--by", "year").column("group") == ["1990", "1991"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
@pytest.mark.parametrize(("file", "folder", "made"), [(0o600, 0o755, 0), (0o644, 0o700, 0), (0o640, 0o755, 0o40)])
def test_what_is_written_is_no_more_readable_than_its_source(wordkin, write, tmp_path, file, folder, made):
    source = write("texts/a.csv", TABLE)
    source.chmod(file), source.parent.chmod(folder)
    for command, name in ((["index"], "a.wk"), (["export", "bow"], "a.csv")):
        wordkin(*command, source, "-o", tmp_path / name)
        assert (tmp_path / name).stat().st_mode & 0o47 == made


@pytest.mark.parametrize("question", ["search red", "concordance red", "frequency red", "similar {0}"])
def test_a_figure_shows_no_absolute_path(wordkin, write, tmp_path, question):
    paths = write("x/a.txt", "red cat"), write("y/a.txt", "red dog")
    assert wordkin(*question.format(*paths).split(), *paths, "--figure", tmp_path / "a.svg").status == 0
    drawn = (tmp_path / "a.svg").read_text("utf-8")
    assert "a.txt" in drawn and "pytest" not in drawn and tmp_path.name[:12] not in drawn
