import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import INPUTS
from sample_files import PNG

from wordkin.corpus import InputError, load
from wordkin.engine import Workbench, neighbours, terms


def test_corpora_without_pairs_explain_themselves(write):
    for path in (INPUTS / "word-list.txt", write("one.txt", "cat")):
        bench = Workbench(load(path))
        assert "cat" in [term.word for term in terms(bench)]
        for space in ("context", "svd"):
            with pytest.raises(InputError, match="No two words share a document"):
                neighbours(bench, "cat", space)
    bench = Workbench(load(INPUTS / "alone.txt"))
    assert [each.word for each in neighbours(bench, "cat")] == ["dog", "fish", "eats"]
    with pytest.raises(InputError, match="no context"):
        neighbours(bench, "alone")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", b"", "empty"),
        ("marks.txt", (INPUTS / "no-words.txt").read_bytes(), "holds no words"),
        ("cut.gz", gzip.compress(b"many words " * 500)[:-12], "cut short"),
        ("paper.pdf", b"%PDF-1.4\n1 0 obj", "PDF is damaged"),
        ("letter.docx", b"PK\3\4\x14\0\0\0", "damaged"),
        ("image.txt", PNG, "binary"),
        ("array.dat", b"\x93NUMPY\1\0" + b"a\0b\0\0\0\0\0" * 99, "binary"),
        ("header.csv", b"id,text\n", "no rows"),
        ("bad.jsonl", b"{oops\n", "line 1: not valid JSON"),
        ("deep.json", b"[" * 5000, "more than 100 levels"),
        ("deep.jsonl", b'{"a":' * 5000, "more than 100 levels"),
        ("token.txt", b"ok\n" + b"x" * 10_001, r":2: a token is longer than.*10,000.*--token-pattern"),
        ("run.txt", b"x" * 3_000_000, r":1: a token is longer than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_when_nothing_is_usable_the_error_names_the_cause(write, name, content, cause):
    with pytest.raises(InputError, match=cause):
        load(write(name, content))


FRAGMENTS = [
    *(bytes([c]) for c in b'",;\t\n\r[]{}: \0\\1'),
    b"text",
    b"df",
    b'"text":',
    b"\xff\xfe",
    b"\\ud83d",
    "猫".encode(),
    b"\x1f\x8b",
    b"PAR1\x15",
    b"sep=",
]


@settings(max_examples=400)
@given(
    content=st.binary(max_size=60) | st.lists(st.sampled_from(FRAGMENTS), max_size=40).map(b"".join),
    name=st.sampled_from(["a.txt", "a.csv", "a.tsv", "a.json", "a.jsonl", "a.parquet", "a.wk", "a"]),
    reading=st.sampled_from(
        [{}, {"counts": True}, {"unit": "sentence"}, {"encoding": "utf-16"}, {"id_column": "text"}]
    ),
)
def test_no_bytes_give_anything_but_a_corpus_or_a_clear_error(write, content, name, reading):
    try:
        corpus = load(write(name, content), **reading)
    except InputError as error:
        assert len(str(error)) > 10
    else:
        assert sum(term.count for term in terms(Workbench(corpus))) == corpus.size > 0
