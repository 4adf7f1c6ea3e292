"""What a release stored opens whole in every later one, and what a later one stored is refused clearly."""

import json
import zipfile
from dataclasses import replace

import pytest
from reference import INPUTS

from wordkin.corpus import example, load
from wordkin.engine import Workbench, concordance, neighbours, search, terms
from wordkin.engine.output.index import build_index
from wordkin.engine.pipeline import counts, reduction, rows, stages
from wordkin.engine.pipeline.settings import PRESETS
from wordkin.engine.pipeline.workbench import stage

VERSION_1 = INPUTS / "pets-v1.wk"
MANIFEST = "wordkin-index.json"


def rewritten(path, change=lambda manifest: None, source=VERSION_1, copies=()):
    """The index with its manifest changed, and with some members copied under new names."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w") as new:
        manifest = json.loads(old.read(MANIFEST))
        change(manifest)
        new.writestr(MANIFEST, json.dumps(manifest))
        for name in old.namelist()[1:]:
            new.writestr(name, old.read(name))
        for name in copies:
            new.writestr(name, old.read("counts.npy"))
    return path


class Used(dict):
    """The arrays of a stored stage, which know whether they were read."""

    used = False

    def __getitem__(self, name):
        self.used = True
        return super().__getitem__(name)


def test_a_version_1_index_opens_and_every_stored_stage_is_used():
    corpus = load(VERSION_1)
    corpus.stages.update({label: Used(arrays) for label, arrays in corpus.stages.items()})
    bench = Workbench(corpus)
    assert [(each.word, round(each.score, 4)) for each in neighbours(bench, "猫", "svd", 1)] == [("狗", 0.0946)]
    assert round(neighbours(bench.using(window=3), "猫")[0].score, 4) == 0.4714
    assert round(neighbours(bench.using(weighting="ppmi"), "鱼")[0].score, 4) == round(
        neighbours(Workbench(example("pets"), weighting="ppmi"), "鱼")[0].score, 4
    )
    assert [hit.doc for hit in search(bench, "数据")] == [4, 5, 8]
    assert concordance(bench, "老鼠")[0].source == "pets:11"
    assert {each.word: each.df for each in terms(bench, top=None)}["数据"] == 3
    assert len(corpus.stages) == 5
    assert [label for label, arrays in corpus.stages.items() if not arrays.used] == []


def test_a_stage_that_reads_one_more_setting_is_still_found_at_its_default():
    @stage(stages.bow, "tf", stored=stages.bow.stored)
    def renamed(bench):
        return "computed"

    bench = Workbench(load(VERSION_1))
    assert renamed(bench).shape == (12, 30)
    assert renamed(bench.using(tf="binary")) == "computed"


def test_a_setting_that_an_index_lacks_is_its_default_and_not_the_presets(tmp_path):
    def forget(manifest):
        del manifest["settings"]["shift"], manifest["reading"]["keep_case"]

    build_index(example("pets"), tmp_path / "tuned.wk", {}, {"preset": "tuned", "min_count": 1})
    corpus = load(rewritten(tmp_path / "old.wk", forget, tmp_path / "tuned.wk"))
    assert PRESETS["tuned"]["shift"] == 2
    assert (Workbench(corpus).settings.shift, corpus.reading.keep_case) == (1, False)


NEWER = {
    "format version 99": lambda manifest: manifest.update(version=99),
    "format version 1.1": lambda manifest: manifest.update(version="1.1"),
    '"layers"': lambda manifest: manifest.update(layers=[]),
    '"dialect"': lambda manifest: manifest["reading"].update(dialect="x"),
    '"--unit chapter"': lambda manifest: manifest["reading"].update(unit="chapter"),
    '"novelty"': lambda manifest: manifest["settings"].update(novelty=1),
    '"--decay cubic"': lambda manifest: manifest["settings"].update(decay="cubic"),
    '"timings"': lambda manifest: manifest["report"].update(timings=[]),
    '"colour"': lambda manifest: manifest["report"]["files"][0].update(colour=1),
    '"triples"': lambda manifest: manifest["stages"].append('["triples", {}]'),
    '"depth"': lambda manifest: manifest["stages"].append('["bow", {"depth": 2}]'),
}


@pytest.mark.parametrize("unknown", NEWER)
def test_an_unknown_field_is_refused_as_newer(wordkin, tmp_path, unknown):
    done = wordkin("neighbours", "猫", rewritten(tmp_path / "new.wk", NEWER[unknown]))
    assert done.status == 1 and "made by a newer Wordkin" in done.err and unknown in done.err


@pytest.mark.parametrize("member", ["extras.npy", "stages/4/extras.npy"])
def test_an_unknown_array_is_refused_as_newer(wordkin, tmp_path, member):
    done = wordkin("neighbours", "猫", rewritten(tmp_path / "new.wk", copies=[member]))
    assert done.status == 1 and "made by a newer Wordkin" in done.err and '"extras"' in done.err


@pytest.mark.parametrize("whole_up_to", [0, 10**8])
def test_a_version_3_index_opens_and_nothing_is_counted_again(monkeypatch, whole_up_to):
    monkeypatch.setattr("wordkin.corpus.files.index_file.READ_WHOLE_UP_TO", whole_up_to)
    text = Workbench(
        load(INPUTS.parents[1] / "docs" / "samples" / "tickets.csv"), weighting="ppmi", window=3, discount=1
    )
    expected = [[each.score for each in neighbours(text, "parcel", space)] for space in ("context", "svd")]
    for each in (stages.bow, counts.spaced, stages.association, rows.margins, reduction.decomposition):
        monkeypatch.setattr(each, "compute", None)
    bench = Workbench(load(INPUTS / "tickets-v3.wk"), by="team")
    for space, scores in zip(("context", "svd"), expected, strict=True):
        assert [each.score for each in neighbours(bench, "parcel", space)] == pytest.approx(scores)
    assert neighbours(bench.using(window=9), "parcel") and terms(bench)
    assert {hit.doc for hit in search(bench, "parcel")} == {5, 8, 10}
    assert bench.whole.groups == ["billing", "shipping", "web"]
    assert bench.corpus.text(4) == text.corpus.text(4)


def test_an_older_index_can_be_indexed_again(tmp_path):
    settings = {"weighting": "ppmi"}
    built = build_index(example("pets"), tmp_path / "a.wk", {}, settings)
    older = {label: {name: each[name] for name in each if name != "filled"} for label, each in built.stages.items()}
    again = build_index(replace(built, stages=older), tmp_path / "b.wk", {}, {})
    assert neighbours(Workbench(again), "猫") == neighbours(Workbench(built), "猫")
