"""Every analysis through every face: Python, the command, the screen, the figure and the data frames."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from reference import random_texts

from wordkin import engine
from wordkin.corpus import InputError, example, from_texts, load
from wordkin.corpus.edits import Draft
from wordkin.engine import Workbench
from wordkin.engine.catalogue import every_analysis
from wordkin.tui.views.evidence import score_page
from wordkin.tui.views.request import Request
from wordkin.tui.views.table import pane_of
from wordkin.tui.widgets.pane import Area

SETTINGS = {
    "preset": "tuned",
    "min_count": 2,
    "dims": 5,
    "shift": 1.0,
    "subsample": 0.0,
    "phrase_count": 3,
    "phrase_score": 0.0,
}
FLAGS = [word for name, value in SETTINGS.items() for word in ("--" + name.replace("_", "-"), value)]
GIVEN = {
    "query": "w2|w3|nope",
    "first": "w2",
    "second": "w3",
    "of": "a",
    "against": "b",
    "file": "ratings.txt",
    "stability": True,
    "forms": True,
    "senses": True,
    "doc": "#2",
    "queries": "queries.tsv",
    "each": True,
    "trend": True,
    "lists": "lists.csv",
}
WITHOUT_A_LIST = {"stats", "dimensions", "evaluate", "cosine", "plot-words"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("faces")
    for seed in range(14):
        (path / "texts" / "ab"[seed % 2]).mkdir(parents=True, exist_ok=True)
        (path / "texts" / "ab"[seed % 2] / f"{seed}.txt").write_text("\n".join(random_texts(seed, 30)))
    (path / "ratings.txt").write_text("w1 w2 3\nw1 w3 1\nw2 w4 2\nwhat\n")
    (path / "queries.tsv").write_text("q1\tw1 w7\nq2\tw9\n")
    (path / "qrels.txt").write_text("q1 0 3 1\nq2 0 4 2\nq3 0 4 1\n")
    (path / "lists.csv").write_text("low,w1\nlow,w2*\n")
    (path / "texts" / "b" / "13.txt").write_text("\n".join(random_texts(0, 30)) + " w1")
    return path


@pytest.fixture
def bench(folder, monkeypatch):
    monkeypatch.chdir(folder)
    return Workbench(load("texts"), **SETTINGS)


def asking(kind, bench):
    given = GIVEN | ({"file": "qrels.txt"} if "queries" in kind.__dataclass_fields__ else {})
    return kind(bench, **{name: value for name, value in given.items() if name in kind.__dataclass_fields__})


def drawn(pane):
    lines = pane.draw(Area(200, 30, True, None, lambda key, work: work()))
    return ["".join(segment.text for segment in line) for line in lines]


@pytest.mark.parametrize("kind", every_analysis(), ids=lambda kind: kind.__name__)
def test_every_face_gives_the_same_rows_order_and_notes(kind, bench, wordkin, tmp_path):
    flags = FLAGS
    if kind.name == "topics":  # which take more documents
        bench, flags = Workbench(load("texts", unit="line"), **SETTINGS), [*FLAGS, "--unit", "line"]
    asked = asking(kind, bench)
    rows, notes = [list(row) for row in asked.rows()], list(map(str, asked.notes()))
    assert rows and all(len(row) == len(kind.columns) for row in rows)

    before, after = asked.command()
    done = wordkin(*before, "texts", *after, *flags, "--top", 0, "--format", "json", "--figure", tmp_path / "a.svg")
    assert json.loads(done.out) == [dict(zip(kind.columns, row, strict=True)) for row in rows]
    said = [re.sub(r"^wordkin: | \(--.*\)$", "", line) for line in done.err.splitlines()]
    assert [line for line in said if not re.search("no effect|the figure is", line)] == notes
    assert wordkin(*before, "texts", *after, *flags, "--method").out == asked.method() + "\n"

    released = asked.result(None)
    for result in (asked, released) if kind.returns is not None else (asked,):
        assert engine.frame(result, "polars").shape == engine.frame(result).shape == (len(rows), len(kind.columns))
    assert engine.frame(asked, "polars")[:, 0].to_list() == [row[0] for row in rows]
    assert engine.figure(asked, tmp_path / "b.svg").read_bytes() == (tmp_path / "a.svg").read_bytes()
    assert engine.figure(released, tmp_path / "c.svg").exists()

    if kind.name in WITHOUT_A_LIST:
        return
    request = Request(base=bench, draft=Draft(bench.source), query=GIVEN["query"], tab="corpus")
    pane = score_page(bench, "w2", "w3", "context", None) if kind.name == "explain" else pane_of(asked, request)
    assert pane.count == len(rows) and [list(row) for row in pane.result().rows] == rows
    text = "\n".join(drawn(pane))
    assert [note for note in notes if note[:100] not in text] == []
    for place, each in enumerate(asked.entries[:8]):
        item = pane.row(place).item
        assert item.word in (None, getattr(each, "word", item.word)) and item.doc in (None, getattr(each, "doc", None))
        assert item.detail() and drawn(item.evidence())


def test_a_method_states_just_the_settings_that_were_used(bench):
    def method(name, *arguments, **settings):
        return engine.ask(bench.using(**settings), name, *arguments).method()

    assert "texts: 14 documents" in method("search", "w1") and "BM25" in method("search", "w1")
    assert method("search", "w1", window=9, tf="binary") == method("search", "w1")
    assert method("neighbours", "w1", dims=3, idf="classic") == method("neighbours", "w1")
    changes = {"window": 3, "side": "left", "decay": "flat", "shift": 1.5, "smoothing": 0.75, "discount": 0}
    changes |= {"subsample": 0.1, "word_order": 0, "min_count": 3, "weighting": "count", "stop_words": ["w9"]}
    assert len({method("neighbours", "w1", **{name: value}) for name, value in changes.items()}) == len(changes)
    assert "weighted by PPMI" not in method("neighbours", "w1", weighting="count")


def test_a_figure_names_a_sense_by_its_contexts(tmp_path):
    found = engine.senses(Workbench(from_texts(["red wine"])), "wine")
    path = engine.figure([replace(found[0], contexts=("red", "dry"))], tmp_path / "a.svg")
    assert "red, dry" in [each.text for each in ElementTree.parse(path).iterfind(".//{*}text")]


def test_an_empty_frame_has_its_columns_and_their_types(pets):
    empty = engine.frame(engine.ask(pets.using(min_pair_count=99), "collocates", "猫"), "polars")
    assert {name: kind.to_python() for name, kind in empty.schema.items()} == {
        "rank": int,
        "word": str,
        "count": int,
        "score": float,
        "tied": bool,
    }


@pytest.mark.parametrize("arguments", [("nothing",), ("collocates",), ("terms", "猫")])
def test_a_wrong_question_is_refused(pets, arguments):
    with pytest.raises(InputError, match=r"Choose from|takes these arguments"):
        engine.ask(pets, *arguments)


def test_users_text_stays_text_in_a_table_for_a_paper(wordkin, write):
    def lines(format):
        source = write("a.txt", r"[a]|*b*_$\x--y")
        return wordkin("terms", source, "--tokenizer", "whitespace", "--format", format).out.splitlines()

    assert lines("markdown")[1:] == ["| --- | ---: | ---: | ---: |", r"| \[a\]\|\*b\*\_\$\\x--y | 1 | 1 | 1.0000 |"]
    assert lines("latex")[4] == r"{[}a]\textbar{}{*}b{*}\_\$\textbackslash{}x-{}-y & 1 & 1 & 1.0000 \\"


def test_python_hears_of_rows_that_a_range_cannot_read_and_of_idle_settings():
    bench = Workbench(from_texts(["a b", "c d"], fields={"year": ["1990", "unknown"]}), where="year>=1980", shift=3)
    asked = engine.ask(bench, "terms")
    assert "unknown" in str(asked.notes()[0]) and asked.idle_settings() == ["shift"]


def test_a_method_counts_both_sides_and_stats_claims_no_formula(bench):
    assert "14 documents" in engine.ask(bench.using(group="a"), "collocates", "w2", against="b").method()
    assert "PPMI" not in engine.ask(bench, "stats").method()


def test_the_figure_of_a_load_report_shows_no_folder(write, tmp_path):
    bench = Workbench(load(write("secret/a.csv", "id,text\n1,red wine\n2,\n")))
    assert "secret" not in engine.figure(engine.ask(bench, "stats"), tmp_path / "a.svg").read_text()


def test_the_method_of_a_table_of_counts_has_no_window():
    assert "tokens to either side" not in engine.ask(Workbench(example("cherry")), "neighbours", "cherry").method()
