import json
from importlib.metadata import version
from xml.etree import ElementTree

import pytest
from workbench_driver import workbench

from wordkin.corpus.base.options import options_of
from wordkin.engine.figures import saving
from wordkin.engine.pipeline.settings import Settings
from wordkin.tui.cli.main import run


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def texts(path):
    return [each.text for each in ElementTree.parse(path).iterfind(".//{*}text")]


def test_a_command_draws_the_rows_that_it_prints(wordkin):
    done = wordkin("neighbours", "cats", "--example", "pets-en", "--space", "svd", "--top", 3, "--figure", "a.svg")
    drawn = texts("a.svg")
    assert [text for text in drawn if text in done.column("word")] == done.column("word") != []
    assert {"Euclidean distance", "Neighbours of “cats”"} <= set(drawn)


@pytest.mark.parametrize(("query", "shown"), [('"red wine"', "red wine"), ('"red wine"|"old tea"',) * 2])
def test_a_title_quotes_a_phrase_once(wordkin, write, query, shown):
    wordkin("concordance", query, write("a.txt", "we like red wine\nthey like old tea\n"), "--figure", "a.svg")
    assert f"Concordance of “{shown}”" in texts("a.svg")


def test_what_cannot_be_drawn_is_refused_and_leaves_no_file(wordkin, write, tmp_path, monkeypatch, capsys):
    source = write("source.svg", "a b c")
    assert "ends in .svg" in wordkin("terms", "--figure", "a.jpg").err
    assert "is a source" in wordkin("terms", source, "--read-as", "text", "--figure", source, "--force").err
    assert run(["--query", "zebra", "--figure", "a.svg"]) == 1 and "zebra" in capsys.readouterr().err
    monkeypatch.setattr(saving, "find_spec", lambda name: None)
    assert "pip install" in wordkin("terms", "--figure", "a.svg").err
    assert list(tmp_path.iterdir()) == [source] and source.read_text() == "a b c"


async def test_the_workbench_draws_its_list_or_its_plot_as_the_commands_do(tmp_path):
    async with workbench(tab="svd") as screen:
        await screen.press("f10", "down", "enter", "plot.svg", "enter")
        await screen.press("ctrl+d", "list.svg", "enter")
    assert {"猫", "水", "dimension 1"} <= set(texts("plot.svg"))
    assert "Only the first 25 rows are drawn." in texts("list.svg")
    assert run(["--tab", "svd", "--figure", "same.svg"]) == 0
    assert texts("same.svg") == texts("plot.svg")


def test_stats_gives_the_version_and_every_setting_uncut(wordkin, write):
    names = [f"{'long ' * 10}{i:02}.txt" for i in range(25)]
    paths = [write(f"texts/{name}", "a b c") for name in names]
    done = wordkin("stats", paths[0].parent, "--preset", "tuned", "--window", 3, "--stop", "b", "--format", "json")
    found = {row["name"]: row["value"] for row in json.loads(done.out)}
    assert found["source"] == found["group names"] == ", ".join(names)
    assert (found["version"], found["window"], found["subsample"]) == (version("wordkin"), 3, "1e-05")
    assert (found["documents"], found["unit"], found["stop word list"]) == (25, "file", "b")
    assert {option.flag[2:] for option in options_of(Settings).values() if option.default} <= found.keys()
