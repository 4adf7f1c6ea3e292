"""One index serves every comparison."""

import pytest
from reference import INPUTS

from wordkin.corpus import from_texts, load
from wordkin.engine import Workbench, neighbours, search
from wordkin.engine.output.index import build_index
from wordkin.engine.pipeline import stages


@pytest.mark.parametrize("whole_up_to", [0, 10**8])
def test_a_version_2_index_has_its_fields_and_its_stages_serve_any_grouping(monkeypatch, whole_up_to):
    monkeypatch.setattr("wordkin.corpus.files.index_file.READ_WHOLE_UP_TO", whole_up_to)
    bench = Workbench(load(INPUTS / "tickets-v2.wk"), by="team")
    assert bench.whole.groups == ["billing", "shipping", "web"]
    assert bench.using(by="kind").whole.groups == ["tickets"]
    web = bench.using(where="team=web").documents
    assert [web.title(each) for each in range(len(web))] == ["T-102", "T-104", "T-106", "T-109"]
    for each in (stages.bow, stages.pairs, stages.association, stages.decomposition):
        monkeypatch.setattr(each, "compute", None)
    assert {hit.doc for hit in search(bench, "parcel")} == {5, 8, 10}
    assert neighbours(bench, "parcel", "svd") and neighbours(bench, "parcel")


def test_any_index_takes_new_fields_from_its_paths():
    assert Workbench(load(INPUTS / "pets-v1.wk", fields="(?P<first>.)"), by="first").whole.groups == ["p"]


def test_stages_stored_under_a_filter_serve_only_that_filter(tmp_path):
    corpus = from_texts(["a b", "c d e", "f g"], fields=[{"x": 1, "y": 2}, {"x": 2, "y": 1}, {"x": 2, "y": 2}])
    grouped = Workbench(build_index(corpus, tmp_path / "a.wk", {}, {"by": "x", "group": "1"}))
    assert [stages.bow(each).sum() for each in (grouped, grouped.using(by="y"))] == [2, 3]
    narrowed = Workbench(build_index(corpus, tmp_path / "b.wk", {}, {"where": "x=2"}))
    assert [stages.bow(narrowed.using(where=each)).sum() for each in ("x=2", "y=2", "")] == [5, 4, 7]
