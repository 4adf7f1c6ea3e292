import random

import numpy as np
import pytest

from wordkin.corpus.ingest import distinct, runs
from wordkin.corpus.ingest.numbering import ShardWords, WordNumbering
from wordkin.corpus.text.tokenise import Tokenizer


@pytest.mark.parametrize("collide", [False, True])
def test_words_are_numbered_by_first_appearance_whether_they_come_as_keys_or_strings(monkeypatch, collide):
    if collide:  # all start in the last slot of the table
        enter = distinct.KeyNumbering._enter

        def crowded(*arguments):
            with monkeypatch.context() as patch:
                patch.setattr(distinct, "_slots", lambda keys, bits, mix: np.full(len(keys), 2**bits - 1))
                return enter(*arguments)

        monkeypatch.setattr(distinct.KeyNumbering, "_enter", crowded)
    draw = random.Random(0)
    stems = "a", "é", "b", "abcdefg", "abcdefgh", "abcdefghijklmno", *map(str, range(40))
    known = [stem + end for stem in stems for end in ("", "a", "b", "ab")]
    numbering, expected = WordNumbering(), {}
    for shard in range(30):
        words = draw.choices(known[: 1 + 6 * shard], k=1500)
        text = " ".join(f"'{word}" if draw.random() < 0.02 else word for word in words)  # which needs the full rules
        cut = runs.cut_all(*runs.encoded([text]), Tokenizer())
        found = numbering.number(cut.words)[cut.tokens]
        assert found.tolist() == [expected.setdefault(word, len(expected)) for word in words]
    assert numbering.words == list(expected)


def test_any_string_is_a_word_of_its_own():
    words = ["a", "a\0", "\0a", "a b", "a\n", "A", "", "ａ", "x" * 16, "x" * 17]
    numbering = WordNumbering()
    assert numbering.number(ShardWords.of([])).tolist() == []
    assert numbering.number(ShardWords.of(words * 2)).tolist() == list(range(10)) * 2
    assert numbering.words == words
