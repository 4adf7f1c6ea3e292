import os
import re
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest
from distributed import LocalCluster
from pseudo_terminal import WORDKIN, posix
from reference import random_texts

from wordkin.corpus import InputError, load
from wordkin.corpus.base import limits, progress
from wordkin.corpus.files import decode
from wordkin.corpus.ingest import shards
from wordkin.engine import Workbench, neighbours
from wordkin.engine.blocks import distances, svd
from wordkin.engine.numeric import row_blocks
from wordkin.engine.output.index import build_index
from wordkin.engine.pipeline import stages

with_dask = pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Dask's connections hang under Wine")

QUESTIONS = [
    ("terms",),
    ("neighbours", "w1"),
    ("neighbours", "w1", "--space", "svd"),
    ("neighbours", "w1", "--space", "document"),
    ("neighbours", "w1", "--window", "4", "--weighting", "ppmi", "--min-count", "9"),
    ("neighbours", "w1", "--group", "odd", "--stop", "w0"),
    ("explain", "w1", "w2", "--space", "svd"),
    ("search", "w3 w4", "--scoring", "bm25"),
    ("concordance", "w5"),
    ("collocates", "w1"),
    ("keywords", "odd"),
    ("similar", "T7"),
]


@pytest.fixture
def source(write):
    rows = (f"T{i},{'odd' if i % 2 else 'even'},{text.upper()}" for i, text in enumerate(random_texts(0, 300)))
    return write("rows.csv", "\n".join(["id,kind,text", *rows]))


@pytest.fixture
def index(source, tmp_path):
    build_index([str(source)], tmp_path / "a.wk", {}, {"window": 3})
    return tmp_path / "a.wk"


def test_an_index_answers_like_its_text_even_when_that_is_gone(wordkin, source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = Path(source.name)
    flags = "--group-column", "kind", "--id-column", "id"
    expected = [wordkin(*question, source, *flags).out for question in QUESTIONS]
    assert wordkin("index", source, *flags, "-o", tmp_path / "a.wk").status == 0
    source.unlink()
    assert all(out.count("\n") > 2 for out in expected)
    assert [wordkin(*question, tmp_path / "a.wk").out for question in QUESTIONS] == expected


def test_stored_settings_are_the_defaults_and_stored_stages_are_used(index, monkeypatch):
    for computed in ("count_words", "count_window", "whole_ppmi", "bag_blocks"):
        monkeypatch.setattr(stages, computed, None)
    monkeypatch.setattr("wordkin.engine.pipeline.reduction.svd", None)
    bench = Workbench(load(index))
    assert bench.settings.window == 3
    assert all(neighbours(bench, "w1", space) for space in ("context", "svd"))
    for array in (bench.corpus.tokens, stages.association(bench).matrix.data):
        assert array.flags.aligned and not array.flags.writeable


def test_a_conflicting_reading_flag_is_refused_with_the_reason(index):
    assert len(load(index, text_column="TEXT", tokenizer="words", encoding="UTF8")) == 300
    for flags in ({"keep_case": True}, {"unit": "file"}, {"text_column": "kind"}):
        with pytest.raises(InputError, match="already cut into tokens"):
            load(index, **flags)


def test_stop_words_add_to_the_stored_ones(wordkin, source, tmp_path):
    wordkin("index", source, "-o", tmp_path / "a.wk", "--stop", "w0")
    assert not {"w0", "w1"} & set(wordkin("terms", tmp_path / "a.wk", "--stop", "w1").column("word"))


def test_the_manuals_reader_gives_every_array(index):
    manual = (Path(__file__).parents[3] / "docs" / "index.md").read_text("utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names)
    for name, array in load(index).arrays.items():
        assert names["read_array"](index, name).tolist() == array.tolist()


def test_a_damaged_index_gets_a_clear_message(index, write):
    data = index.read_bytes()
    middle = len(data) // 2
    for damaged in (b"", data[:100], data[:middle], data[:-5], data[:middle] + b"\xff" * 200 + data[middle + 200 :]):
        with pytest.raises(InputError, match="cut short or damaged"):
            load(write("b.wk", damaged))


def test_an_index_is_the_way_past_the_size_limit(source, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DIRECT_BYTES", 100)
    assert len(build_index([str(source)], tmp_path / "a.wk", {}, {})) == 300


def test_an_index_inside_its_source_folder_is_not_read_again(write, tmp_path):
    write("a.txt", "one two")
    for _ in range(2):
        assert build_index([str(tmp_path)], tmp_path / "a.wk", {}, {}, force=True).report.skipped == 0


def test_a_killed_build_leaves_the_old_index_and_the_next_build_tidies_up(index, source, write, tmp_path):
    before, large = index.read_bytes(), write("large.txt", "\n".join(random_texts(0, 2000, 2000) * 100))
    build = subprocess.Popen([*WORDKIN, "index", large, "-o", index, "--force"], stderr=subprocess.DEVNULL)
    while not list(tmp_path.glob(".*/tokens")):
        assert build.poll() is None
        time.sleep(0.005)
    build.kill()
    build.wait()
    assert index.read_bytes() == before
    build_index([str(source)], index, {}, {}, force=True)
    assert not list(tmp_path.glob(".*"))


@posix
@pytest.mark.parametrize("blocks", [4, 36])  # the disk fills while reading, or while writing the index
def test_a_full_disk_leaves_the_old_index(index, source, tmp_path, blocks):
    before = index.read_bytes()
    capped = ["sh", "-c", f'ulimit -f {blocks}; exec "$@"', "sh", *WORDKIN, "index", source, "-o", index, "--force"]
    done = subprocess.run(capped, capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.splitlines()[-1].startswith("wordkin: Cannot write")
    assert index.read_bytes() == before and not list(tmp_path.glob(".*"))


@with_dask
def test_a_cluster_builds_the_same_index_even_when_a_worker_is_killed(write, tmp_path, monkeypatch):
    monkeypatch.setattr(decode, "BLOCK_BYTES", 4000)
    monkeypatch.setattr(shards, "BLOCK_BYTES", 4000)
    monkeypatch.setattr(distances, "TASK", 2000)
    monkeypatch.setattr(svd, "DENSE_UP_TO", 10)
    monkeypatch.setattr(row_blocks, "BLOCK_CELLS", 1000)
    settings = {"weighting": "ppmi", "dims": 3}
    sources = [str(write("a.txt", "\n".join(random_texts(0, 3000, 200))))]
    build_index(sources, tmp_path / "local.wk", {}, settings)
    with LocalCluster(2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, silence_logs=50) as cluster:
        killed = []

        def kill_a_worker(task, share):
            if task == "counting pairs" and share > 0.3 and not killed:
                killed.append(cluster.workers[0].process.process.pid)
                os.kill(killed[0], getattr(signal, "SIGKILL", signal.SIGTERM))

        with progress.listening(kill_a_worker):
            build_index(sources, tmp_path / "wounded.wk", {}, settings, scheduler=cluster.scheduler_address)
        tasks = {"tokenise", "sort_shard", "count_around", "measure_rows", "ppmi_of_rows", "gram", "times"}
        assert killed and tasks <= cluster.scheduler.task_prefixes.keys()
    assert (tmp_path / "local.wk").read_bytes() == (tmp_path / "wounded.wk").read_bytes()


@with_dask
def test_a_closed_port_gives_a_clear_error(wordkin, source, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = wordkin(
            "index", source, "-o", tmp_path / "a.wk", "--scheduler", f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        )
    assert done.status == 1 and "No Dask scheduler answers" in done.err and not (tmp_path / "a.wk").exists()


@pytest.mark.parametrize("preset", [None, "textbook"])
@pytest.mark.parametrize("added", [[], ["w1"]])
def test_stored_stop_words_stay_however_the_index_is_opened(wordkin, source, tmp_path, preset, added):
    first, second = tmp_path / "a.wk", tmp_path / "b.wk"
    flags = [f"--stop={word}" for word in added] + (["--preset", preset] if preset else [])
    wordkin("index", source, "-o", first, "--stop", "w0")
    wordkin("index", first, "-o", second, *flags)
    bench = Workbench(load(first), preset=preset, stop_words=added or None)
    assert bench.settings.stop_words == Workbench(load(second)).settings.stop_words == {"w0", *added}
    assert set(bench.corpus.words) - set(wordkin("terms", first, *flags).column("word")) == {"w0", *added}
    assert bench.using(preset="tuned").settings.stop_words == {"w0", *added}
    assert not bench.using(stop_words=()).settings.stop_words
