import pytest
from reference import random_texts

from wordkin.corpus import load
from wordkin.corpus.files import decode
from wordkin.corpus.ingest import shards


@pytest.mark.parametrize("unit", ["line", "paragraph", "file"])
def test_small_shards_give_the_same_corpus(write, monkeypatch, unit):
    lines = [text if len(text) > 12 else "" if len(text) % 2 else "--- " * 9 for text in random_texts(0, 200)]
    path = write("a.txt", "\n".join(lines))
    whole = load(path, unit=unit)
    monkeypatch.setattr(decode, "BLOCK_BYTES", 20)
    monkeypatch.setattr(shards, "BLOCK_BYTES", 20)
    sharded = load(path, unit=unit)
    assert (sharded.words, sharded.report) == (whole.words, whole.report)
    assert all((sharded.arrays[name] == array).all() for name, array in whole.arrays.items())
