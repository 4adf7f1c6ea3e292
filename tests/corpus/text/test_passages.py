from reference import documents_of

from wordkin.corpus import load
from wordkin.engine import Workbench, concordance


def test_a_very_long_cell_or_line_is_one_document(write):
    assert load(write("a.csv", f'id,text\n1,"{"word " * 40_000}"\n2,end\n')).counts.tolist() == [40_000, 1]
    corpus = load(write("a.txt", "one two " * 700_000 + "End"))
    assert (len(corpus), corpus.counts.tolist()) == (1, [700_000, 700_000, 1])
    assert concordance(Workbench(corpus), "end")[0].word == "End"


def test_a_long_line_without_spaces_keeps_its_words(write):
    assert load(write("a.txt", "one-two/" * 20_000)).counts.tolist() == [20_000, 20_000]


def test_units(write):
    path = write("a.txt", "Dr. Who came. He\nleft!\n\n猫来了。狗走了\n")
    assert [len(load(path, unit=unit)) for unit in ("auto", "line", "sentence", "paragraph", "file")] == [3, 3, 4, 2, 1]
    assert documents_of(load(path, unit="sentence"))[:2] == [["dr", "who", "came"], ["he", "left"]]
    assert len(load(path, write("b.txt", "x\ny"))) == 2
