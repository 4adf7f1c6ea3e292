import numpy as np
import pytest
from pytest import approx
from reference import random_settings, random_texts

from wordkin import engine
from wordkin.corpus import from_texts, load
from wordkin.engine import Workbench
from wordkin.engine.analyses.text.concordance import dispersion
from wordkin.engine.analyses.text.excerpts import sentences
from wordkin.engine.pipeline import occurrences


@pytest.mark.parametrize("seed", range(12))
def test_the_sentences_of_a_cell_add_up_to_its_count(seed):
    bench = Workbench(from_texts(random_texts(seed, 20, 8)), **random_settings(seed))
    counts = engine.matrix(bench, "cooccurrence")
    for (i, j), count in np.ndenumerate(counts.values.toarray()):
        word, context = counts.rows[i], counts.columns[j]
        found = sentences(bench, occurrences.meetings(bench, word, context))
        assert sum(each.weight for each in found) == approx(count)
        for each in found[:3]:
            marked = {role: text for text, role in each.parts}
            assert (marked["word"], marked["context"]) == (word, context)
            assert "".join(text for text, _ in each.parts).strip() == bench.corpus.text(each.doc - 1)


def test_the_concordance_keeps_the_original_spelling_and_line(write):
    book = write("book.txt", "The ﬁrst Cafe\u0301 — “CAFÉ” ½\n\nİ saw the\ncafé close.")
    bench = Workbench(load(book, unit="file"))
    assert [(line.word, line.source[-2:]) for line in engine.concordance(bench, "café")] == [
        ("Cafe\u0301", ":1"),
        ("CAFÉ", ":1"),
        ("café", ":4"),
    ]
    (line,) = engine.concordance(bench, "THE café")
    assert (line.left[-4:], line.word, line.right) == ("saw ", "the café", " close.")


def test_the_concordance_sorts_by_context_and_phrases_stay_in_a_document():
    bench = Workbench(from_texts(["b x c", "a x d", "c a x", "x a"]))
    assert [line.doc for line in engine.concordance(bench, "x", "left")] == [4, 2, 3, 1]
    assert [line.doc for line in engine.concordance(bench, "x", "right")] == [3, 4, 1, 2]
    assert len(engine.concordance(bench, "x x")) == 0
    assert dispersion(bench, "x").tolist() == [0, 1, 0, 0, 1, 0, 0, 0, 1, 1, 0]
