import pytest
from reference import INPUTS

from wordkin.corpus import example
from wordkin.corpus.files.wordlists import read_stop_words


@pytest.mark.parametrize("encoding", [[], ["--encoding", "gbk"]])
def test_a_stop_list_in_gbk(wordkin, encoding):
    words = wordkin("terms", "--stop-words", INPUTS / "stop-words-gbk.txt", *encoding).column("word")
    assert set(example().words) - set(words) == set("的是都和在")


@pytest.mark.parametrize("text", ["['the', \"a\"]", "# mine\nthe, a", "the | a dog is here\na"])
def test_stop_lists_as_people_write_them(write, text):
    assert read_stop_words(str(write("stop.txt", text))) == {"the", "a"}


def test_built_in_stop_lists_keep_negations():
    stopped = read_stop_words("english") | read_stop_words("chinese")
    assert {"the", "的"} <= stopped and not stopped & {"no", "not", "never", "nor", "不", "没", "没有"}
