from reference import documents_of
from sample_files import skips

from wordkin.corpus import load


def test_stray_quotes_swallow_no_rows_and_bad_rows_are_reported(write):
    assert len(load(write("a.tsv", 'id\ttext\n1\t"he said\n2\tshe said\n3\tthey said"\n'))) == 3
    corpus = load(write("a.csv", 'id,text\n1,"open\n2,fine\n3,too,many\n4,"two\nlines"\n5,last\n'))
    assert documents_of(corpus) == [["open"], ["fine"], ["two", "lines"], ["last"]]
    assert (skips(corpus), corpus.source(3)[-2:]) == ([(4, "too many cells")], ":7")


def test_a_quoted_cell_keeps_its_text(write):
    assert load(write("a.csv", 'id,text\n1,"so ""he"" \nsaid"\n')).text(0) == 'so "he" \nsaid'
