from wordkin.corpus import from_texts


def test_a_word_has_the_same_id_however_many_were_asked_for_before():
    words = list("abcdefghij")
    ids = from_texts([" ".join(words)]).ids
    for word in ("j", "x", "j", "x", *words, "y"):
        assert ids.get(word) == (words.index(word) if word in words else None)
    assert dict(ids) == {word: at for at, word in enumerate(words)}
