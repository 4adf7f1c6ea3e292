from wordkin.corpus.model.word_ids import WordIds


def test_a_word_has_its_first_place_however_many_were_asked_for_before():
    words = list("abcdefghija")
    ids = WordIds(words)
    for word in ("j", "x", "j", "x", *words, "y"):
        assert ids.get(word) == (words.index(word) if word in words else None)
    assert dict(ids) == {word: at for at, word in enumerate(words[:-1])} and len(ids) == 10
