import json

from sample_files import skips

from wordkin.corpus import load


def test_a_json_file_for_each_article(write):
    path = write("a.json", json.dumps({"title": "Report", "body": "the cat sat on a mat", "tags": ["pets", "home"]}))
    assert (load(path).size, load(path, text_column="tags").words) == (6, ["pets", "home"])


def test_a_broken_record_loses_only_itself(write):
    corpus = load(write("a.json", '// export\n[{"text":"one"},{"text":"a "b" c"},{"text":"two"}]'))
    assert (corpus.words, skips(corpus)) == (["one", "two"], [(1, "not valid JSON"), (2, "not valid JSON")])
