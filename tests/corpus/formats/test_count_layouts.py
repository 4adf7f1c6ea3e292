import pytest
from sample_files import skips

from wordkin.corpus import InputError, load
from wordkin.corpus.base import limits


def cells(corpus):
    return dict(zip(corpus.words, corpus.table.counts.tolist(), strict=True))


@pytest.mark.parametrize(
    ("content", "second"),
    [
        ("document,word,count\nd1,cat,2\nd1,rank,1\nd2,rank,4\n", "d2"),
        ("Details,,Values\ndocument,word,count\nd1,cat,2\nd1,rank,1\nd2,rank,4\n", "d2"),
        ("file,cat,rank\none,2,1\ntwo,0,4\nSource: a survey\n", "two"),
        ("Word;Doc ID;Freq\ncat;10;2\nrank;10;1\nrank;20;3\nRank;20;1\n", "20"),
        (",author,word,n,tf_idf\n0,Eliot,cat,2,0.3\n1,Eliot,rank,1,0\n2,Woolf,rank,4,0\n", "Woolf"),
        ("Title\n\nfile,cat,rank\none,2,1\ntwo,0,4\n", "two"),
        (",cat,rank\na.txt,2,1\nb.txt,,4\n", "b.txt"),
        (",cat,rank\n0,2,1\n1,0,4\n", "1"),
        (",cat,rank\nHamlet,2,1\nHenry V,0,4\n", "Henry V"),
        ("doc_id,cat,rank,Total\n7,2,1,3\n9,0,4,4\nTotal,2,5,7\n", "9"),
        ("word,Rank,a,b\ncat,2,2,0\nrank,1,1,4\n", "b"),
        ("#,word,a,b\n1,cat,2,0\n2,rank,1,4\n", "b"),
    ],
)
def test_every_layout_gives_the_same_counts(write, content, second):
    corpus = load(write("a.csv", content), counts=True)
    assert (cells(corpus), corpus.title(1)) == ({"cat": [2, 0], "rank": [1, 4]}, second)


@pytest.mark.parametrize(
    "content",
    [
        "Type,Rank,Freq,Range,NormFreq\ncat,1,5,2,0.625\ndog,2,3,1,0.375\n",
        "word,pos,count\ncat,n,4\ncat,v,1\ndog,n,3\n",
        "word,colour,count\ncat,red,5\ndog,red,3\n",
    ],
)
def test_a_frequency_list_is_one_document(write, content):
    assert cells(load(write("a.csv", content), counts=True)) == {"cat": [5], "dog": [3]}


def test_the_layout_can_be_given(write):
    path = write("a.csv", "cat,dog\n2,1\n0,4\n")
    assert cells(load(path, counts=True, counts_layout="transposed")) == {"cat": [2, 0], "dog": [1, 4]}
    path = write("b.csv", "w,where,times\ncat,x,2\ndog,y,1\n")
    assert cells(load(path, counts=True, counts_layout="long")) == {"cat": [2, 0], "dog": [0, 1]}
    path = write("c.csv", "file,x,y\ncat,2,1\n")
    assert cells(load(path, counts=True, counts_layout="wide")) == {"cat": [2, 1]}


def test_a_long_table_lists_bad_rows_and_has_a_limit(write, monkeypatch):
    path = write("a.csv", "doc,word,n\na,cat,1\nb,dog,2\nb,fish,0.5\n,bird,1\n")
    assert skips(load(path, counts=True)) == [(4, "not a count"), (5, "no word or no document in the row")]
    monkeypatch.setattr(limits, "COUNT_CELLS", 3)
    with pytest.raises(InputError, match="2 words by 2 documents"):
        load(path, counts=True)
