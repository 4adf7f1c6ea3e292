import gzip
import subprocess

import pytest
from pseudo_terminal import WORDKIN, posix
from sample_files import PNG, SAVED, TEXTS, table

from wordkin.corpus import load
from wordkin.engine import Workbench, stats


def test_a_file_named_twice_is_read_once(write, tmp_path):
    assert load(write("a.txt", "one"), f"{tmp_path}/./a.txt").size == 1


@pytest.mark.parametrize(
    ("content", "flags"), [("\n".join(TEXTS), []), (SAVED["rows.json"], []), (table(), ["--text-column", "text"])]
)
def test_standard_input(content, flags):
    done = subprocess.run(
        [*WORDKIN, "stats", "-", "--format", "tsv", *flags], input=gzip.compress(content.encode()), capture_output=True
    )
    assert b"documents\t4\ntokens\t12\n" in done.stdout


@posix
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


@posix
def test_an_endless_pipe_is_refused():
    done = subprocess.run(["sh", "-c", 'yes | "$@"', "sh", *WORDKIN, "stats", "-"], capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.startswith("wordkin: There is more than 500 MB")
