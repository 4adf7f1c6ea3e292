"""A reader leaves the plain reading only on strong evidence, and nothing that it is given vanishes."""

import polars as pl
import pytest
from reference import INPUTS, documents_of
from sample_documents import package

from wordkin import engine
from wordkin.corpus import InputError, from_texts, load
from wordkin.engine import Workbench


@pytest.mark.parametrize("name", ["diary.txt", "survey.txt", "reviews-zh.txt"])
def test_four_plain_lines_stay_four_documents_with_all_their_text(name):
    corpus = load(INPUTS / name)
    assert list(map(corpus.text, range(len(corpus)))) == (INPUTS / name).read_text("utf-8").splitlines()


def test_chinese_with_spaces_between_phrases_is_segmented():
    corpus = load(INPUTS / "chat-zh.txt")
    assert corpus.counts[corpus.ids["北京"]] == 2


def test_what_describes_a_folder_is_left_out_unless_it_is_named(write, tmp_path):
    for name in ("a.txt", "b.txt", "README", "LICENSE.txt", "inner/README.md"):
        write(f"texts/{name}", "some words")
    corpus = load(tmp_path / "texts")
    assert corpus.groups == ["a.txt", "b.txt", "inner"]
    assert corpus.report.notes[0].startswith("LICENSE.txt, README: left out")
    assert len(load(tmp_path / "texts", tmp_path / "texts" / "README")) == 4
    assert len(load(tmp_path / "texts" / "inner")) == 1


def test_every_string_has_its_row():
    bench = Workbench(from_texts(["red", "", "blue red", "?!", " "], fields={"n": range(5)}), by="n")
    assert engine.matrix(bench, "bow").values.toarray().tolist() == [[1, 0], [0, 0], [1, 1], [0, 0], [0, 0]]
    assert [(hit.doc, hit.text) for hit in engine.search(bench, "blue", "bm25")] == [(3, "blue red")]
    assert [each.count for each in engine.frequency(bench, "red")] == [1, 0, 1, 0, 0]
    assert [(line.doc, line.source) for line in engine.concordance(bench, "red")] == [(1, "texts:1"), (3, "texts:3")]
    assert [each.doc for each in engine.similar(bench, 1)] == [3]


def test_a_table_is_refused_as_texts_and_taken_as_fields():
    table = pl.DataFrame({"text": ["red", "blue"], "year": [1980, None]})
    for texts in (table, {"first": "red"}):
        with pytest.raises(InputError, match="the texts alone"):
            from_texts(texts)
    assert Workbench(from_texts(table["text"], fields=table), by="year").whole.groups == ["1980", "(none)"]


@pytest.mark.parametrize("stopped", ["什么", "什麼"])
def test_a_stop_word_covers_both_scripts(stopped):
    bench = Workbench(from_texts(["什么 猫", "什麼 狗"]), stop_words=[stopped])
    assert {each.word for each in engine.terms(bench)} == {"猫", "狗"}


def conllu(*words):
    return "".join(f"{i}\t{word}\t_\t_\t_\t_\t0\t_\t_\t_\n" for i, word in enumerate(words, 1)) + "\n"


def test_conllu_has_the_documents_that_it_declares(write):
    path = write("a.conllu", f"# newdoc id = one\n{conllu('a', 'b')}{conllu('c')}# newdoc id = two\n{conllu('d')}")
    corpus = load(path)
    assert (documents_of(corpus), corpus.title(0), corpus.title(1)) == ([["a", "b", "c"], ["d"]], "one", "two")
    by_sentence = Workbench(load(path, unit="sentence"), by="newdoc").whole
    assert list(map(by_sentence.group, range(3))) == ["one", "one", "two"]


def test_conllu_plus_needs_no_id_column(write):
    path = write("a.conllup", "# global.columns = FORM LEMMA\ncats\tcat\n1\t1\n\ndogs\tdog\n")
    assert documents_of(load(path)) == [["cats", "1"], ["dogs"]]


def test_a_merged_cell_labels_all_its_rows_and_its_text_counts_once(tmp_path):
    import xlsxwriter

    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("B2", ["team", "text", "note"])
        sheet.merge_range("B3:B4", "web")
        sheet.write_column("C3", ["red cat", "red dog"])
        sheet.merge_range("C5:C6", "blue hen")
        sheet.write_column("D5", ["x", "y"])
    corpus = load(tmp_path / "a.xlsx", group_column="team")
    assert [(corpus.group(i), corpus.text(i)) for i in range(len(corpus))] == [
        ("web", "red cat"),
        ("web", "red dog"),
        ("(none)", "blue hen"),
    ]


def test_so_does_a_merged_cell_of_opendocument(write):
    def row(*cells):
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    def cell(text, more=""):
        return f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'

    rows = row(cell("team"), cell("text")) + row(cell("web", 'table:number-rows-spanned="2"'), cell("red cat"))
    rows += row("<table:covered-table-cell/>", cell("red dog"))
    names = (f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "text", "table"))
    body = f'<office:body><office:spreadsheet><table:table table:name="a">{rows}</table:table></office:spreadsheet>'
    content = f"<office:document-content {' '.join(names)}>{body}</office:body></office:document-content>"
    parts = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": "<manifest/>"}
    assert load(write("a.ods", package(parts | {"content.xml": content})), group_column="team").groups == ["web"]
