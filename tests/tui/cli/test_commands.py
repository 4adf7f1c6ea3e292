import csv
import json
import re
import subprocess
import sys

import pytest
from pseudo_terminal import WORDKIN, posix
from pytest import approx
from reference import INPUTS

from wordkin.tui.cli.commands import COMMANDS

CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


@pytest.mark.parametrize(
    ("arguments", "first"),
    [
        ("stats", {"name": "documents", "value": 12}),
        ("terms", {"word": "狗", "count": 4, "df": 4, "idf": 1.9555}),
        ("neighbours 猫", {"rank": 1, "word": "骨头", "score": 0.6124}),
        ("neighbors 猫 --space svd", {"word": "狗", "score": 0.0946}),
        ("neighbours --window 1 猫", {"word": "狗", "score": 0.7071}),
        ("search 数据", {"rank": 1, "doc": 4, "score": 0.5447, "source": "pets:4", "text": "计算机 喜欢 处理 数据"}),
        ("concordance 吃", {"source": "pets:1", "left": "猫 喜欢", "word": "吃", "right": "鱼"}),
        ("explain 猫 骨头", {"context": "狗", "contribution": 0.2041}),
        ("similar 4", {"rank": 1, "doc": 5}),
        ("collocates 猫 --measure pmi", {"rank": 1, "word": "抓", "count": 1, "score": 2.9594}),
    ],
)
def test_every_format_gives_the_same_rows(wordkin, arguments, first):
    tsv, as_json, as_csv, table = (
        wordkin(*arguments.split(), "--format", each) for each in ("tsv", "json", "csv", "table")
    )
    rows = json.loads(as_json.out)
    assert {name: rows[0][name] for name in first} == approx(first, abs=5e-5)
    assert [{name: row[name] for name in first} for row in tsv.rows] == [
        {name: str(row[name]) for name in first} for row in rows
    ]
    assert as_csv.out[0] == "\ufeff" and list(csv.DictReader(as_csv.out[1:].splitlines())) == tsv.rows
    assert all((f"{value:.4f}" if isinstance(value, float) else str(value)) in table.out for value in first.values())
    assert tsv.status == 0 and "built-in example pets" in tsv.err


def test_top_limits_rows_and_explain_keeps_a_remainder(wordkin):
    assert [len(wordkin("terms", *top).rows) for top in ([], ["--top", 3], ["--top", 0])] == [30, 3, 30]
    explained = wordkin("explain", "猫", "骨头", "--top", 1, "--example", "pets")
    assert explained.column("context") == ["狗", "(2 more)"] and not explained.err
    assert sum(map(float, explained.column("contribution"))) == approx(0.6124, abs=5e-5)


def test_the_cosine_of_two_texts_needs_no_source(wordkin):
    done = wordkin("cosine", "猫 喜欢 吃 鱼", "狗喜欢吃骨头")
    assert (done.column("score"), done.err) == (["0.5"], "")


def test_documents_are_named_by_file(wordkin, write, tmp_path):
    for name in ("a/notes.txt", "b/notes.txt", "b/other.txt"):
        write(name, f"shared {name}")
    for typed in (tmp_path / "b" / "notes.txt", "b/notes.txt"):
        assert "like document 2" in wordkin("similar", typed, tmp_path, "--format", "table").out
    assert "2 documents are called" in wordkin("similar", "notes.txt", tmp_path).err


def test_documents_are_named_by_id(wordkin):
    done = wordkin("similar", 4, INPUTS / "tickets.csv", "--id-column", "id", "--format", "table")
    assert "like document 3" in done.out and "tickets.csv:3: empty row" in done.err


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("neighbours catt --example pets-en", 1, '"catt" is not in the corpus. Did you mean cats?'),
        ("stats missing.txt", 1, "missing.txt: no such file"),
        ("neigbours cat", 1, "Did you mean: wordkin neighbours"),
        ("similar 13 --example pets", 1, "no document 13"),
        ("keywords x --example pets", 1, "has no groups"),
        ("terms --window 26", 2, "--window must be a whole number from 1 to 25"),
        ("terms --smoothing nan", 2, "--smoothing must be a number"),
        ("terms --top -1", 2, "--top must be"),
        ("terms --side up", 2, "invalid choice"),
        ("terms --encoding klingon", 2, "--encoding"),
        ("neighbours", 2, "required"),
        ("export vectors -o v.npz", 2, ".txt, .vec, .bin, .tsv"),
        ("export bow -o missing/a.mtx", 1, "folder missing does not exist"),
    ],
)
def test_mistakes_get_one_clear_line(wordkin, arguments, status, message):
    done = wordkin(*arguments.split())
    assert (done.status, done.out, done.err.count("\n")) == (status, "", 1) and message in done.err


def test_only_the_command_that_builds_an_index_logs_its_progress(wordkin, write, tmp_path):
    source = write("a.txt", "one two three")
    assert "counting pairs" in wordkin("index", source, "-o", tmp_path / "a.wk").err
    assert wordkin("neighbours", "one", source).err == ""


def test_files_are_replaced_only_with_force_and_sources_never(wordkin, write):
    source, labels = write("a.txt", "one two three"), write("m.mtx.rows.txt", "mine")
    assert "--force" in wordkin("export", "bow", source, "-o", labels.with_name("m.mtx")).err
    assert labels.read_text() == "mine" and not labels.with_name("m.mtx").exists()
    assert wordkin("export", "bow", source, "-o", labels.with_name("m.mtx"), "--force").status == 0
    assert "never modified" in wordkin("export", "vectors", source, "-o", source, "--force").err
    assert "never modified" in wordkin("index", source.parent, "-o", source, "--force").err
    assert "never modified" in wordkin("export", "vectors", "--stop-words", source, "-o", source, "--force").err
    assert source.read_text() == "one two three"


@posix
@pytest.mark.parametrize("name", ["a.mtx", "a.npz", "a.csv"])
def test_a_full_disk_keeps_the_old_file(write, tmp_path, name):
    old = write(name, "old")
    capped = ["sh", "-c", 'ulimit -f 1; exec "$@"', "sh", *WORDKIN, "export", "ppmi", "-o", old, "--force"]
    done = subprocess.run(capped, capture_output=True, text=True)
    assert done.returncode == 1 and "Cannot write" in done.stderr and "Traceback" not in done.stderr
    assert old.read_text() == "old" and list(tmp_path.iterdir()) == [old]


@pytest.mark.parametrize("format", ["table", "tsv", "json", "csv"])
def test_users_text_stays_text(wordkin, write, format):
    clearing = "" if sys.platform == "win32" else "\x1b[2J"  # which Windows allows in no name
    named = write(f"{clearing}\x9b[b].csv", "\x1b[1mcolumn,=x\ncat and \x9b dog,1\n,2\n")
    for arguments in (("search", "cat", INPUTS / "markup.jsonl"), ("stats", named), ("concordance", "cat", named)):
        done = wordkin(*arguments, "--format", format)
        assert done.status == 0 and not CONTROLS.search(done.out + done.err)
    out = wordkin("search", "cat", INPUTS / "markup.jsonl", "--format", format).out
    assert "see [/x] and [sic] cat and [/" in out
    if format == "csv":
        assert "'=SUM(A1) cat" in [cell for row in csv.reader(out.splitlines()) for cell in row]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples(wordkin, name):
    done = wordkin(name, "--help")
    assert done.status == 0 and "examples:\n  wordkin" in done.out and "--window" in done.out


def test_version(wordkin):
    assert re.fullmatch(r"wordkin \d+\.\d+\.\d+\n", wordkin("--version").out)


@posix
@pytest.mark.parametrize(
    ("typed", "expected"), [("wordkin coll", "collocates"), ("wordkin search a --scoring b", "bm25")]
)
def test_bash_completion(wordkin, typed, expected):
    script = wordkin("completion", "bash").out
    ask = f"COMP_WORDS=({typed}); COMP_CWORD={typed.count(' ')}; _shtab_wordkin; echo ${{COMPREPLY[@]}}"
    assert subprocess.run(["bash", "-c", f"{script}\n{ask}"], capture_output=True, text=True).stdout.split() == [
        expected
    ]
