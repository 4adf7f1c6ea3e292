import pytest
from sample_files import skips

from wordkin.corpus import InputError, load
from wordkin.engine import Workbench, terms


@pytest.mark.parametrize(
    "content",
    [
        "word,pie,data\ncherry,442,8\ndigital,5,1683\n",
        "word  pie data\ncherry 442 8\ndigital 5 1683\n",
        ",word,pie,note,data\n0,cherry,442,red,8\n1,digital,5,new,1683\n",
        "word,pie,data,Total\ncherry,442,8,450\ndigital,5,1683,1688\nTotal,447,1691,2138\n",
        "Counts\n\n;pie;data;\nCherry;442;8;\n;;;\nDIGITAL;5;1.683;\n",
        "pie\tdata\ncherry\t442.0\t8\ndigital\t5\t1,683\n",
    ],
)
def test_tables_of_counts(write, content):
    corpus = load(write("a.csv", content), counts=True)
    assert (corpus.words, corpus.title(1)) == (["cherry", "digital"], "data")
    assert corpus.table.counts.tolist() == [[442, 8], [5, 1683]]


def test_rows_of_the_same_word_are_added_up_with_one_note(write):
    corpus = load(write("a.csv", "word,a\ncat,1\nCat,2\ndog,4\nDOG,8\n"), counts=True)
    assert (corpus.counts.tolist(), corpus.report.notes) == ([3, 12], ["rows of the same word were added up: cat, dog"])


def test_a_table_cut_from_a_collection_needs_its_size(write):
    path = write("a.csv", "word,a,b,DF\ncat,1,0,5\ndog,0.125,2,1\n")
    with pytest.raises(InputError, match="--documents"):
        load(path, counts=True)
    corpus = load(path, counts=True, documents=10)
    assert terms(Workbench(corpus, idf="classic", log_base=2))[0].idf == 1 and skips(corpus) == [(3, "not a count")]
