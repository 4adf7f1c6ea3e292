"""One index serves every comparison."""

from dataclasses import replace

import pytest
from reference import INPUTS

from wordkin.corpus import from_texts, load
from wordkin.engine import Workbench, neighbours, search
from wordkin.engine.output.index import build_index
from wordkin.engine.pipeline import counts, reduction, stages


@pytest.mark.parametrize("whole_up_to", [0, 10**8])
def test_a_version_2_index_has_its_fields_and_its_stages_serve_any_grouping(monkeypatch, whole_up_to):
    monkeypatch.setattr("wordkin.corpus.files.index_file.READ_WHOLE_UP_TO", whole_up_to)
    bench = Workbench(load(INPUTS / "tickets-v2.wk"), by="team")
    assert bench.whole.groups == ["billing", "shipping", "web"]
    assert bench.using(by="kind").whole.groups == ["tickets"]
    web = bench.using(where="team=web").documents
    assert [web.title(each) for each in range(len(web))] == ["T-102", "T-104", "T-106", "T-109"]
    for each in (stages.bow, counts.spaced, stages.association, reduction.decomposition):
        monkeypatch.setattr(each, "compute", None)
    assert {hit.doc for hit in search(bench, "parcel")} == {5, 8, 10}
    assert neighbours(bench, "parcel", "svd") and neighbours(bench, "parcel")


def test_any_index_takes_new_fields_from_its_paths():
    assert Workbench(load(INPUTS / "pets-v1.wk", fields="(?P<first>.)"), by="first").whole.groups == ["p"]


def test_stages_of_an_older_index_are_not_used_if_its_stop_words_now_match_more(tmp_path):
    index = build_index(from_texts(["什么 猫 吃 鱼", "什麼 狗 吃 肉"]), tmp_path / "a.wk", {}, {})
    stages_as_if_stopped = {
        label.replace('"stop_words": []', '"stop_words": ["什么"]'): each for label, each in index.stages.items()
    }
    older = replace(index, presets={**index.presets, "stop_words": ["什么"]}, stages=stages_as_if_stopped)
    assert stages.bow(Workbench(older)).toarray().tolist() == [[1, 1, 1, 0, 0], [1, 0, 0, 1, 1]]
