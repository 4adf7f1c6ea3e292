import random
import re

import pytest
from reference import INPUTS, documents_of
from sample_files import EXPECTED, SAVED, skips

from wordkin.corpus import load
from wordkin.corpus.files import decode


@pytest.mark.parametrize(
    ("name", "documents", "tokens", "words", "skipped"),
    [
        ("segmented.txt", 3, 11, "很快 中华人民共和国", []),
        ("mixed.txt", 1, 7, "python café 处理 数据", []),
        ("hindi.txt", 1, 4, "बिल्ली मछली खाती है", []),
        ("spellings.txt", 3, 7, "cafés don't cat", []),
        ("tickets.csv", 3, 12, "na", [(3, "empty row")]),
        ("tickets-excel.csv", 2, 8, "größe märz", [(1, "above the header")]),
        ("stray-quote.tsv", 3, 8, "hello left", []),
        ("broken.jsonl", 2, 5, "fish barks", [(2, "empty row"), (4, "not valid JSON")]),
    ],
)
def test_inputs_that_break_other_tools(name, documents, tokens, words, skipped):
    corpus = load(INPUTS / name)
    assert (len(corpus), corpus.size, skips(corpus)) == (documents, tokens, skipped)
    assert set(words.split()) <= set(corpus.words)


@pytest.mark.parametrize("block", [64, decode.BLOCK_BYTES])
@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(write, monkeypatch, name, block):
    path = write(name, SAVED[name])
    encoding = load(path).report.files[0].encoding
    monkeypatch.setattr(decode, "BLOCK_BYTES", block)
    assert documents_of(load(path, encoding=encoding)) == EXPECTED


def test_the_sample_for_an_encoding_keeps_the_ends_of_long_ascii():
    draw = random.Random(0)
    for _ in range(200):
        data = b"".join(draw.choices([b"\xe9", b"\0", b"abc" * 21, b"x", b"\n" * 9], k=draw.randrange(9)))
        expected = re.sub(rb"[\x01-\x7f]{64,}", lambda run: run[0][:16] + run[0][-16:], data)
        assert decode._without_long_ascii(data) == expected


def test_a_lone_surrogate_that_a_decoder_lets_through_is_replaced(write):
    corpus = load(write("mail.txt", b"one +2AA- two\n"), encoding="utf-7")
    assert documents_of(corpus) == [["one", "two"]] and corpus.text(0) == "one \ufffd two"
