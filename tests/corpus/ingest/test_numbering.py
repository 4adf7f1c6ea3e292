import random

import pytest

from wordkin.corpus.ingest import numbering, runs
from wordkin.corpus.text.tokenise import Tokenizer


@pytest.mark.parametrize("bits", [1, 4, 20])
def test_words_are_numbered_by_first_appearance_however_they_share_slots(monkeypatch, bits):
    monkeypatch.setattr(numbering, "_SLOT_BITS", bits)
    draw = random.Random(bits)
    stems = "a", "b", "abcdefg", "abcdefgh", "abcdefghijklmno", "é"
    known = [stem + end for stem in stems for end in ("", "a", "b", "ab")]
    numbers, expected = numbering.Numbering(), {}
    for shard in range(30):
        # After an apostrophe, a short word comes as a string, and elsewhere as bytes.
        words = draw.choices(known[: 2 + shard], k=1500)
        text = " ".join(f"'{word}" if draw.random() < 0.02 else word for word in words)
        cut = runs.cut_all(*runs.encoded([text]), Tokenizer())
        assert 0 < len(cut.words.spelt) < len(cut.words)
        found = numbers.number_shard(cut.words)[cut.tokens]
        assert found.tolist() == [expected.setdefault(word, len(expected)) for word in words]
    assert numbers.words == list(expected)
    assert numbers.words.ids == expected
