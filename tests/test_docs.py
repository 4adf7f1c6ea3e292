"""What the docs show is what the product does."""

import doctest
import re
import shlex
import textwrap
from collections import Counter
from importlib.metadata import version
from pathlib import Path

import pytest
from workbench_driver import workbench

from wordkin import corpus, engine
from wordkin.corpus import formats
from wordkin.corpus.base.options import options_of
from wordkin.engine.pipeline.settings import PRESETS, Settings
from wordkin.tui.cli import parsers
from wordkin.tui.cli.commands import COMMANDS

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.fixture(autouse=True)
def _in_the_repository(monkeypatch):
    monkeypatch.chdir(ROOT)


def test_the_python_examples_run():
    failed, tried = doctest.testfile("docs/python.md", module_relative=False, encoding="utf-8")
    assert tried > 10 and not failed
    assert doctest.testfile("docs/fields.md", module_relative=False, encoding="utf-8") == (0, 5)


def test_every_exported_name_is_documented():
    assert [name for name in (*corpus.__all__, *engine.__all__) if f"`{name}" not in page("python.md")] == []


def test_the_map_has_every_folder():
    folders = {each.parent.name for top in ("corpus", "engine", "tui") for each in (ROOT / top).rglob("__init__.py")}
    assert [name for name in folders if f" {name}/ " not in page("architecture.md").replace("\n", " ")] == []


def test_the_example_of_a_format_reads_its_files(monkeypatch, tmp_path):
    module = {}
    exec(textwrap.dedent(re.search(r"(?s)```python\n(.*?)```", page("architecture.md"))[1]), module)
    monkeypatch.setattr(
        formats, "_claiming", lambda suffix: [each for each in module["FORMATS"] if suffix in each.suffixes]
    )
    (tmp_path / "song.lrc").write_text("[ar:Nobody]\n[01:02.50]Some words\n", "utf-8")
    song = corpus.load(tmp_path / "song.lrc")
    assert song.words == ["some", "words"] and song.source(0).endswith("song.lrc:2")


def test_the_table_of_presets_is_true():
    rows = {
        name.replace("-", "_"): values
        for name, *values in re.findall(r"(?m)^\| `--([\w-]+)` \|.*\| (\S+) \| (\S+) \|$", page("reference.md"))
    }
    in_prose = ("preset", "group", "by", "where", "lemmas", "phrases", "drop_duplicates")
    options = {name: option for name, option in options_of(Settings).items() if name not in in_prose}
    assert rows.keys() == options.keys()
    for name, option in options.items():
        assert [
            {"off": False, "on": True}.get(each) if isinstance(option.default, bool) else option.parse(each)
            for each in rows[name]
        ] == [option.default, PRESETS["tuned"].get(name, option.default)]


def walkthroughs_on_the_samples():
    """The others need a corpus that is not in the repository."""
    return [section for section in page("walkthroughs.md").split("\n## ")[1:] if "docs/samples/" in section]


def test_a_walkthrough_uses_the_samples_or_says_where_its_corpus_is_from():
    sections = page("walkthroughs.md").split("\n## ")[1:]
    assert [each for each in sections if "The corpus is " not in each] == walkthroughs_on_the_samples() != []


@pytest.mark.parametrize("section", walkthroughs_on_the_samples(), ids=lambda text: text.split("\n")[0])
async def test_the_walkthroughs_by_keyboard(section):
    command = shlex.split(re.search(r"(?m)^wordkin (.*)", section)[1])
    opening = dict(vars(parsers.opening_of(parsers.workbench_parser().parse_args(command))))
    steps = re.findall(r"(?m)^\| (`.*?`) \| `(.*?)` \|", section)
    assert len(steps) > 5
    async with workbench(*opening.pop("sources"), **opening) as screen:
        for keys, shown in steps:
            assert shown in await screen.press(*re.findall(r"`(.*?)`", keys.lower())), screen.text


def test_every_command_in_the_manual_exists_and_takes_its_flags():
    manual = "".join(path.read_text("utf-8") for path in [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
    lines = re.findall(r"(?m)^(?:\$ )?wordkin (?!completion)([a-z][a-z-]* .*)", manual)
    commands = [shlex.split(line, comments=True) for line in lines if "--help" not in line]
    assert len(commands) > 30
    for name, *arguments in commands:
        assert name in COMMANDS
        parsers.command_parser(name).parse_intermixed_args(arguments)


def test_one_name_means_one_class():
    paths = (path for top in ("corpus", "engine", "tui") for path in (ROOT / top).rglob("*.py"))
    names = Counter(name for path in paths for name in re.findall(r"(?m)^class (\w+)", path.read_text("utf-8")))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_citation_names_this_version():
    assert f"version: {version('wordkin')}\n" in (ROOT / "CITATION.cff").read_text("utf-8")


@pytest.mark.parametrize(("command", "gives"), re.findall(r"(?m)^\| `wordkin (.*)` \| (.*) \|", page("textbooks.md")))
def test_the_textbooks_figures(command, gives, wordkin, tmp_path):
    words = shlex.split(command)
    written = tmp_path / words[-1]
    done = wordkin(*words[:-1], written) if "-o" in words else wordkin(*words)
    printed = re.findall(r"-?\d+\.\d+", written.read_text("utf-8") if "-o" in words else done.out)
    rounded = iter(f"{float(each):.4f}" for each in printed)
    figures = re.findall(r"-?\d+\.\d+", gives)
    assert figures and all(figure in rounded for figure in figures)  # in this order
