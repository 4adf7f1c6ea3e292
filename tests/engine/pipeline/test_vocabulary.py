import pytest

from wordkin import engine
from wordkin.corpus import InputError


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"min_count": 2}, "--min-count 2"), ({"max_words": 3}, "--max-words 3"), ({"stop_words": ["家"]}, "stop word")],
)
def test_a_trimmed_word_names_the_setting(pets, settings, cause):
    with pytest.raises(InputError, match=cause):
        engine.neighbours(pets.using(**settings), "家")


def test_rare_words_stay_searchable(pets):
    assert [hit.doc for hit in engine.search(pets.using(min_count=9), "家")] == [12]


@pytest.mark.parametrize("command", ["neighbours", "search", "concordance", "collocates", "similar"])
@pytest.mark.parametrize("word", ["tea", "处理数据"])
def test_a_word_of_other_groups_is_said_to_be_there(wordkin, write, command, word):
    files = write("a.txt", "wine 我 是 处理 数据 的 人\n"), write("b.txt", "tea 我 是 处理数据 的 人 你 好\n")
    done = wordkin(command, word, *files, "--group", "a")
    assert done.status == 1 and f'"{word}" is only in other groups, not in a.txt' in done.err
    assert "is not in the corpus" in wordkin(command, "milk", *files, "--group", "a").err
