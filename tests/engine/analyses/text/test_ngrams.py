from collections import Counter

import pytest
from reference import random_texts

from wordkin import engine
from wordkin.corpus import from_texts


@pytest.mark.parametrize("size", [2, 3, 5])
@pytest.mark.parametrize(("query", "stopped"), [("", ()), ("w2", ()), ("w0 w1", ()), ("", ("w1",))])
def test_runs_are_those_of_a_plain_loop(size, query, stopped):
    texts = [*random_texts(size, 80), *(f"x{i}" for i in range(9000))]  # so many words that five overflow one key
    counts, documents = Counter(), Counter()
    for words in map(str.split, texts):
        runs = [" ".join(words[at : at + size]) for at in range(len(words) - size + 1)]
        runs = [run for run in runs if (not query or f" {query} " in f" {run} ") and not {*stopped} & {*run.split()}]
        counts.update(runs)
        documents.update(set(runs))
    found = engine.ask(
        engine.Workbench(from_texts(texts), stop_words=stopped), "ngrams", size=size, query=query
    ).entries
    assert {each.ngram: (each.count, each.documents) for each in found} == {
        run: (count, documents[run]) for run, count in counts.items()
    }
    assert [each.count for each in found] == sorted(counts.values(), reverse=True) != []


def test_a_corpus_without_a_run_says_so():
    asked = engine.ask(engine.Workbench(from_texts(["one", "two"])), "ngrams")
    assert not asked.entries and str(asked.notes()[0]) == "no document has such a run"
