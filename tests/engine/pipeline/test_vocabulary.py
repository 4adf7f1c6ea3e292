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
