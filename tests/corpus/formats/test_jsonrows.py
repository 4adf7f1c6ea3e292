import json

from sample_files import skips

from wordkin.corpus import load
from wordkin.corpus.formats import jsonrows
from wordkin.corpus.model.report import Cause


def test_a_json_file_for_each_article(write):
    path = write("a.json", json.dumps({"title": "Report", "body": "the cat sat on a mat", "tags": ["pets", "home"]}))
    assert (load(path).size, load(path, text_column="tags").words) == (6, ["pets", "home"])


def test_a_broken_record_loses_only_itself(write):
    corpus = load(write("a.json", '// export\n[{"text":"one"},{"text":"a "b" c"},{"text":"two"}]'))
    assert (corpus.words, skips(corpus)) == (["one", "two"], [(1, "not valid JSON"), (2, "not valid JSON")])


def test_an_error_in_a_long_array_costs_only_its_neighbourhood(write, monkeypatch):
    looked_at = []
    monkeypatch.setattr(jsonrows, "_invalid", lambda error, **_: looked_at.append(error.pos) or Cause("invalid"))
    rows = ['{"text": oops}' if i % 10 == 5 else json.dumps({"text": "é a " * (i % 7 * 200 + 1)}) for i in range(100)]
    corpus = load(write("a.json", "[" + ",".join(rows) + "]"))
    assert (len(corpus), corpus.report.skipped, max(looked_at)) == (90, 10, len('{"text": '))
