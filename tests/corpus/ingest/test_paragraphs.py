import pytest

from tests.reference import documents_of
from wordkin.corpus import formats, load
from wordkin.corpus.formats.record import DocumentFormat, Paragraph


def read(source, reading):
    for line in source.lines():
        page, group, text = line.split("|")
        yield Paragraph(int(page), text, group)


@pytest.fixture(autouse=True)
def pages(monkeypatch):
    added = DocumentFormat(name="pages", suffixes=(".pages",), place="page", read=read)
    monkeypatch.setattr(formats, "all_formats", lambda: [added])
    for cached in ("_claiming", "_sniffed"):
        monkeypatch.setattr(formats, cached, getattr(formats, cached).__wrapped__)


@pytest.mark.parametrize(("unit", "documents"), [("auto", 3), ("sentence", 4), ("file", 1)])
def test_units(write, unit, documents):
    corpus = load(write("a.pages", "1||One. Two\n1||three\n3||four\n"), unit=unit)
    assert (len(corpus), corpus.words) == (documents, ["one", "two", "three", "four"])
    assert corpus.source(documents - 1, corpus.passage_at(3)).endswith("a.pages p. 3")


def test_among_several_a_file_is_one_document_until_its_group_changes(write, tmp_path):
    write("a.pages", "1||one\n2||two\n")
    write("b.pages", "1|Ann|three\n1|Ann|four\n2|Bo|five\n")
    corpus = load(tmp_path)
    assert documents_of(corpus) == [["one", "two"], ["three", "four"], ["five"]]
    assert [corpus.group(each) for each in range(3)] == ["a.pages", "Ann", "Bo"]
    assert [corpus.source(each) for each in range(3)] == ["a.pages", "b.pages p. 1", "b.pages p. 2"]


def test_a_file_without_text_is_listed(write, tmp_path):
    write("a.pages", "1||one\n")
    write("b.pages", "1|| \n")
    assert [str(skip) for skip in load(tmp_path).report.skips] == ["b.pages: holds no words"]


def test_an_e_book_loses_its_licence(write):
    marker = "*** {} OF THE PROJECT GUTENBERG EBOOK X ***"
    texts = ["The Project Gutenberg eBook of X", marker.format("START"), "story", marker.format("END"), "terms"]
    assert load(write("a.pages", "".join(f"1||{text}\n" for text in texts))).words == ["story"]
