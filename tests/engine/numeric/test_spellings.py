from fnmatch import fnmatchcase

from hypothesis import given
from hypothesis import strategies as st

from wordkin.engine.numeric.spellings import EDGE, JoinedWords

WORDS = st.lists(st.text("ab.\n", min_size=1, max_size=4), max_size=12)


@given(WORDS, st.lists(st.text("ab.", max_size=2), min_size=2, max_size=4))
def test_pieces_match_as_a_glob_does(words, pieces):
    expected = [at for at, word in enumerate(words) if fnmatchcase(word, "*".join(pieces))]
    assert JoinedWords.of(words).matching(pieces) == expected


@given(WORDS, st.text("ab", max_size=2))
def test_the_first_words_that_start_with_a_text(words, start):
    assert (
        JoinedWords.of(words).holding(EDGE + start, 3) == [at for at, w in enumerate(words) if w.startswith(start)][:3]
    )
