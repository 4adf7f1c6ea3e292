import pytest


@pytest.mark.parametrize(
    "start", ["similar", "search", "neighbours", "concordance", "collocates", "keywords", "explain 猫"]
)
def test_a_source_is_never_taken_for_a_forgotten_argument(wordkin, write, start):
    source = write("猫.txt", "red wine\n")
    for given in (source, source.parent, "-"):
        done = wordkin(*start.split(), given)
        assert (done.status, done.out) == (2, "") and "no source follows" in done.err


def test_a_word_that_is_also_a_file_is_found_in_a_named_corpus(wordkin, write, monkeypatch):
    monkeypatch.chdir(write("猫", "red wine\n").parent)
    assert len(wordkin("search", "猫", "--example", "pets").rows) == 3


def test_cosine_says_that_it_reads_no_file(wordkin, write):
    assert "is not read" in wordkin("cosine", "red wine", write("a.txt", "red wine\n")).err


def test_the_name_of_an_example_gets_a_hint_unless_it_is_a_file(wordkin, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for arguments in (["stats", "pets"], ["Pets"], ["index", "pets", "-o", "a.wk"]):
        done = wordkin(*arguments)
        assert done.status == 1 and "--example pets?" in done.err
    write("pets", "red wine\n")
    assert wordkin("stats", "pets").column("value")[0] == "1"
