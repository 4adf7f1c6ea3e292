import bz2
import gzip
import json
import lzma
import subprocess

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pseudo_terminal import WORDKIN
from reference import INPUTS, documents_of, random_texts

from wordkin.corpus import InputError, example, load
from wordkin.corpus.base import limits
from wordkin.corpus.files import decode
from wordkin.corpus.ingest import shards
from wordkin.engine import Workbench, concordance, neighbours, stats, terms

TEXTS = ["Größe der Datei, für März", "NA", "null None", 'she said "hi; there"']
EXPECTED = [["größe", "der", "datei", "für", "märz"], ["na"], ["null", "none"], ["she", "said", "hi", "there"]]
ROWS = [{"id": i, "team": "web", "Text": text} for i, text in enumerate(TEXTS, 1)]
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(40))


def table(separator=",", end="\n", above="", header=("id", "team", "Text")):
    def cell(value):
        return f'"{value.replace(chr(34), 2 * chr(34))}"' if set(value) & {separator, '"'} else value

    rows = [header, *([str(value) for value in row.values()] for row in ROWS)]
    return above + "".join(separator.join(map(cell, row)) + end for row in rows if row)


def skips(corpus):
    return [(skip.line, skip.cause.split(":")[0]) for skip in corpus.report.skips]


@pytest.mark.parametrize("name", ["pets-gbk-crlf.txt", "pets-utf16.txt", "pets-untidy.txt"])
def test_untidy_copies_of_pets_equal_it(name):
    assert documents_of(load(INPUTS / name)) == documents_of(example("pets"))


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


@pytest.mark.parametrize("encoding", [[], ["--encoding", "gbk"]])
def test_a_stop_list_in_gbk(wordkin, encoding):
    words = wordkin("terms", "--stop-words", INPUTS / "stop-words-gbk.txt", *encoding).column("word")
    assert set(example().words) - set(words) == set("的是都和在")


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


SAVED = {
    "plain.csv": table(),
    "semicolons.csv": table(";", "\r\n").encode("cp1252"),
    "mac.csv": table(",", "\r"),
    "tabs.csv": table("\t").encode("utf-16"),
    "pipes.csv": table("|"),
    "commas.tsv": table(),
    "declared.csv": table(";", above="sep=;\n"),
    "title.csv": table(above="Support export, March\n\n"),
    "padded-title.csv": table(above="Support export,,\n,,\n"),
    "unknown-names.csv": table(";", above="Export\n", header=("Nr", "Gruppe", "Meldung")),
    "no-header.csv": table(header=()),
    "empty-rows.csv": table(end="\n,,\n\n"),
    "trailing.csv": table(end=",\n"),
    "one-column.csv": "text\n" + "\n".join(TEXTS),
    "UPPER.CSV.GZ": gzip.compress(table().encode()),
    "lines.txt.bz2": bz2.compress("\n".join(TEXTS).encode()),
    "lines.xz": lzma.compress("\r".join(TEXTS).encode()),
    "bom.txt": "\r\n\r\n".join(TEXTS).encode("utf-8-sig"),
    "rows.jsonl": "\r\n\r\n".join(map(json.dumps, ROWS)),
    "rows.json": json.dumps(ROWS, indent=1),
    "lines.json": "\n".join(map(json.dumps, ROWS)),
    "array.jsonl": json.dumps(ROWS),
    "strings.json": json.dumps(TEXTS),
    "wrapped.json": json.dumps({"count": 4, "data": ROWS}, indent=1),
    "nested.jsonl": "\n".join(json.dumps({"n": 1, "post": {"body": text}}) for text in TEXTS),
    "lines.txt": "\n".join(map(json.dumps, ROWS)),
    "excel-unicode.txt": table("\t", "\r\n").encode("utf-16"),
    "piped-table": table(),
    "dated-title.csv": "Exported,2024-01-01\n" + table(header=("id", "team", "Text")),
    "named-title.csv": table(above="Comment\n"),
    "no-header-one-column.csv": "\n".join([TEXTS[0].replace(",", ""), *TEXTS[1:]]),
    "r.tsv": table("\t", header=("team", "Text")),
    "padded-quotes.csv": table().replace('"\n', '" \n'),
    "columns.json": json.dumps({"id": [1, 2, 3, 4], "text": TEXTS}),
    "pandas.json": json.dumps({"text": dict(enumerate(TEXTS)), "id": dict(enumerate("abcd"))}),
    "keyed.json": json.dumps({f"T{row['id']}": row for row in ROWS}),
    "splits.json": json.dumps({"took": 3, "data": {"train": ROWS[:3], "test": ROWS[3:]}}),
    "tokenised.json": json.dumps(EXPECTED),
    "arrays.json": json.dumps([[i, f"{text} .", "ok"] for i, text in enumerate(TEXTS)]),
    "chat.jsonl": "\n".join(json.dumps({"id": "a1", "turns": [{"content": text}]}) for text in TEXTS),
    "no-extension": "\n".join(map(json.dumps, ROWS)),
}


@pytest.mark.parametrize("block", [64, decode.BLOCK_BYTES])
@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(write, monkeypatch, name, block):
    path = write(name, SAVED[name])
    encoding = load(path).report.files[0].encoding
    monkeypatch.setattr(decode, "BLOCK_BYTES", block)
    assert documents_of(load(path, encoding=encoding)) == EXPECTED


def test_a_json_file_for_each_article(write):
    path = write("a.json", json.dumps({"title": "Report", "body": "the cat sat on a mat", "tags": ["pets", "home"]}))
    assert (load(path).size, load(path, text_column="tags").words) == (6, ["pets", "home"])


def test_a_broken_record_loses_only_itself(write):
    corpus = load(write("a.json", '// export\n[{"text":"one"},{"text":"a "b" c"},{"text":"two"}]'))
    assert (corpus.words, skips(corpus)) == (["one", "two"], [(1, "not valid JSON"), (2, "not valid JSON")])


def test_a_stray_byte_loses_only_itself(write):
    corpus = load(write("a.txt", "café naïve\n".encode() * 9 + b"one \xe9 two\n"), encoding="utf-8")
    assert (corpus.size, skips(corpus)) == (20, [(10, "bytes that are not valid utf-8")])


def test_a_guessed_encoding_and_short_rows_are_mentioned(write):
    assert "gb18030" in load(INPUTS / "pets-gbk-crlf.txt").report.warnings()[0]
    assert (
        ":2 has too few cells" in load(write("a.csv", "id,text,label\n1,one\ntwo,pos\n2,x,neg\n")).report.warnings()[0]
    )


def test_a_file_named_twice_is_read_once(write, tmp_path):
    assert load(write("a.txt", "one"), f"{tmp_path}/./a.txt").size == 1


def test_parquet(tmp_path):
    rows = pl.DataFrame([*ROWS, {"id": 5, "team": "app", "Text": None}])
    rows.with_columns(due=pl.lit(3_000_000).cast(pl.Date)).write_parquet(path := tmp_path / "rows.parquet")
    corpus = load(path, id_column="ID", group_column="team")
    assert (documents_of(corpus), corpus.title(1), skips(corpus)) == (EXPECTED, "2", [(5, "empty row")])
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="damaged or cut short"):
        load(path)


@pytest.mark.parametrize(
    ("content", "flags"), [("\n".join(TEXTS), []), (SAVED["rows.json"], []), (table(), ["--text-column", "text"])]
)
def test_standard_input(content, flags):
    done = subprocess.run(
        [*WORDKIN, "stats", "-", "--format", "tsv", *flags], input=gzip.compress(content.encode()), capture_output=True
    )
    assert b"documents\t4\ntokens\t12\n" in done.stdout


def test_the_text_column_is_chosen_sensibly_and_named(write):
    path = write("t.csv", "url,comment,story\nhttp://example.org/a/very/long/link,ok,the printer is on fire\n")
    assert load(path).report.files[0].column == "story" and "--text-column" in load(path).report.notes[0]
    assert load(path, text_column="COMMENT").words == ["ok"]
    with pytest.raises(InputError, match=r'no column "body".*url, comment, story'):
        load(path, text_column="body")


def test_stray_quotes_swallow_no_rows_and_bad_rows_are_reported(write):
    assert len(load(write("a.tsv", 'id\ttext\n1\t"he said\n2\tshe said\n3\tthey said"\n'))) == 3
    corpus = load(write("a.csv", 'id,text\n1,"open\n2,fine\n3,too,many\n4,"two\nlines"\n5,last\n'))
    assert documents_of(corpus) == [["open"], ["fine"], ["two", "lines"], ["last"]]
    assert (skips(corpus), corpus.source(3)[-2:]) == ([(4, "too many cells")], ":7")


def test_a_quoted_cell_keeps_its_text(write):
    assert load(write("a.csv", 'id,text\n1,"so ""he"" \nsaid"\n')).text(0) == 'so "he" \nsaid'


def test_a_very_long_cell_or_line_is_one_document(write):
    assert load(write("a.csv", f'id,text\n1,"{"word " * 40_000}"\n2,end\n')).counts.tolist() == [40_000, 1]
    corpus = load(write("a.txt", "one two " * 700_000 + "End"))
    assert (len(corpus), corpus.counts.tolist()) == (1, [700_000, 700_000, 1])
    assert concordance(Workbench(corpus), "end")[0].word == "End"


def test_a_long_line_without_spaces_keeps_its_words(write):
    assert load(write("a.txt", "one-two/" * 20_000)).counts.tolist() == [20_000, 20_000]


def test_units(write):
    path = write("a.txt", "Dr. Who came. He\nleft!\n\n猫来了。狗走了\n")
    assert [len(load(path, unit=unit)) for unit in ("auto", "line", "sentence", "paragraph", "file")] == [3, 3, 4, 2, 1]
    assert documents_of(load(path, unit="sentence"))[:2] == [["dr", "who", "came"], ["he", "left"]]
    assert len(load(path, write("b.txt", "x\ny"))) == 2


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


def test_folders_are_read_in_order_and_all_that_is_skipped_is_counted(write, tmp_path):
    for name, content in {"b/2.txt": "two", "a/deep/1.txt": "one", "c.txt": "three", "b/x.png": PNG}.items():
        write(name, content)
    write(".DS_Store", b"\0\0\0\1Bud1")
    write("cut.txt.gz", gzip.compress(b"many words " * 500)[:-12])
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    corpus = load(tmp_path)
    assert (corpus.words, list(corpus.groups)) == (["one", "two", "three"], ["a", "b", "c.txt"])
    causes = sorted(skip.cause[:16] for skip in corpus.report.skips)
    assert causes == ["a binary file, n", "a link to a fold", "hidden", "the compressed f"]
    assert dict(stats(Workbench(corpus)))["skipped"] == 4


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", b"", "empty"),
        ("marks.txt", (INPUTS / "no-words.txt").read_bytes(), "holds no words"),
        ("cut.gz", gzip.compress(b"many words " * 500)[:-12], "cut short"),
        ("paper.pdf", b"%PDF-1.4\n1 0 obj", "pdftotext"),
        ("letter.docx", b"PK\3\4\x14\0\0\0", "Word file.*plain text"),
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


def test_text_that_only_looks_binary_is_read(write):
    assert load(write("a.txt", "BMW makes cars")).size == 3
    assert load(write("c.txt", "Größe der Datei\0\nthe cat sat\n")).words[:3] == ["größe", "der", "datei"]
    assert load(write("b.txt", "a \x1b[31mred\x1b[0m cat")).words == ["a", "red", "cat"]


def test_a_late_accent_decides_the_encoding_and_a_wrong_one_is_named(write):
    path = write("a.txt", b"plain text\n" * 300_000 + "Größe der Datei für März\n".encode("cp1252"))
    assert "größe" in load(path).words
    with pytest.raises(InputError, match=r"line 1 is not valid utf-8.*--encoding"):
        load(INPUTS / "pets-gbk-crlf.txt", encoding="utf-8")


def test_the_size_limit_counts_text_after_decompression(write, monkeypatch):
    monkeypatch.setattr(limits, "DIRECT_BYTES", 1_000_000)
    with pytest.raises(InputError, match=r"more than 1 MB of text.*wordkin index"):
        load(write("small.gz", gzip.compress(b"a " * 600_000)))


def test_an_endless_pipe_is_refused():
    done = subprocess.run(["sh", "-c", 'yes | "$@"', "sh", *WORDKIN, "stats", "-"], capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.startswith("wordkin: There is more than 500 MB")


def test_too_much_text_is_refused_without_holding_it(write):
    path = write("bomb.txt.gz", gzip.compress(b"word " * 4_000_000, 9) * 100)  # 2 GB
    capped = ["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", *WORDKIN, "stats", path]
    done = subprocess.run(capped, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "more than 500 MB" in done.stderr


@pytest.mark.parametrize(
    "content",
    [
        "word,pie,data\ncherry,442,8\ndigital,5,1683\n",
        "word  pie data\ncherry 442 8\ndigital 5 1683\n",
        ",word,pie,note,data\n0,cherry,442,red,8\n1,digital,5,new,1683\n",
        "word,pie,data,Total\ncherry,442,8,450\ndigital,5,1683,1688\nTotal,447,1691,2138\n",
        "Counts\n\n;pie;data;\nCherry;442;8;\n;;;\nDIGITAL;5;1.683;\n",
        "pie\tdata\ncherry\t442.0\t8\ndigital\t5\t1,683\n",
    ],
)
def test_tables_of_counts(write, content):
    corpus = load(write("a.csv", content), counts=True)
    assert (corpus.words, corpus.title(1)) == (["cherry", "digital"], "data")
    assert corpus.table.counts.tolist() == [[442, 8], [5, 1683]]


def test_rows_of_the_same_word_are_added_up_with_one_note(write):
    corpus = load(write("a.csv", "word,a\ncat,1\nCat,2\ndog,4\nDOG,8\n"), counts=True)
    assert (corpus.counts.tolist(), corpus.report.notes) == ([3, 12], ["rows of the same word were added up: cat, dog"])


def test_a_table_cut_from_a_collection_needs_its_size(write):
    path = write("a.csv", "word,a,b,DF\ncat,1,0,5\ndog,0.125,2,1\n")
    with pytest.raises(InputError, match="--documents"):
        load(path, counts=True)
    corpus = load(path, counts=True, documents=10)
    assert terms(Workbench(corpus, idf="classic", log_base=2))[0].idf == 1 and skips(corpus) == [(3, "not a count")]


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
