import datetime
import io
import zipfile

import pytest
import xlsxwriter
from reference import documents_of

from wordkin.corpus import InputError, load
from wordkin.corpus.base import limits

ROWS = [["id", "day", "Text"], [7, datetime.date(2024, 3, 1), "the\r\ncat"], [], [8, None, "a dog"]]
WORDS = [["the", "cat"], ["a", "dog"]]


def workbook(corner=(0, 0), hidden=(), **sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(corner[0] + number, corner[1], row)
            if name in hidden:
                sheet.hide()
            else:
                sheet.activate()
    return data.getvalue()


@pytest.mark.parametrize("name", ["a.xlsx", "a.XLS", "a.csv", "a"])
def test_a_sheet_is_a_table_whose_rows_are_the_sources(write, name):
    path = write(name, workbook(corner=(2, 1), Data=[["Pets, March"], *ROWS]))
    corpus = load(path, id_column="id", group_column="day")
    assert (documents_of(corpus), corpus.title(0), corpus.group(0)) == (WORDS, "7", "2024-03-01")
    assert corpus.source(1) == f"{path} row 7"


def test_the_first_visible_sheet_with_data_is_read_unless_another_is_named(write):
    lists, more = [["text"], ["yes"]], [["text"], ["fish"]]
    path = write("a.xlsx", workbook(hidden=["Lists"], Empty=[], Lists=lists, Data=ROWS, More=more))
    corpus = load(path)
    assert documents_of(corpus) == WORDS
    assert f'{path}: the sheet "Data" was read; --sheet chooses another: Empty, Lists, More' in corpus.report.notes
    assert load(path, sheet="more").words == load(path, sheet="4").words == ["fish"]
    with pytest.raises(InputError, match="Choose from: Empty, Lists, Data, More"):
        load(path, sheet="Other")
    with pytest.raises(InputError, match='"Empty" is empty'):
        load(path, sheet="Empty")


def test_a_cover_is_passed_over_only_for_a_table(write):
    cover = [["Pets"], ["Exported in March"]]
    assert documents_of(load(write("a.xlsx", workbook(Cover=cover, Data=ROWS)))) == WORDS
    assert "march" in load(write("b.xlsx", workbook(Cover=cover, Empty=[]))).words


def test_a_damaged_or_swollen_workbook_is_refused(write, monkeypatch):
    data = workbook(Data=[["text"], *([f"{n} " + "a " * 10_000] for n in range(60))])
    with pytest.raises(InputError, match="damaged or cut short"):
        load(write("cut.xlsx", data[:-100]))
    monkeypatch.setattr(limits, "DIRECT_BYTES", 1_000_000)
    with pytest.raises(InputError, match="more than 1 MB"):
        load(write("a.xlsx", data))


def test_a_password_is_named_as_the_cause(write):
    data = io.BytesIO()
    entry = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest>{entry}</manifest:manifest>")
        archive.writestr("content.xml", bytes(range(256)))
    with pytest.raises(InputError, match="has a password"):
        load(write("a.ods", data.getvalue()))


def test_a_stray_cell_far_away_is_named_as_the_cause(write):
    with pytest.raises(InputError, match="stray cells"):
        load(write("a.xlsx", workbook(Data=[*ROWS, *[[]] * 10_000, [None] * 16_000 + ["x"]])))


def test_a_workbook_in_an_archive_stays_whole(write):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("a.xlsx", workbook(Data=ROWS))
    assert load(write("a.zip", data.getvalue())).source(0) == "a.xlsx row 2"


def test_counts_come_from_a_sheet(write):
    rows = [["Rank", "word", "a", "b"], [1, "cat", 1683, None], [2, "dog", 2, 3]]
    assert load(write("a.xlsx", workbook(Data=rows)), counts=True).table.counts.tolist() == [[1683, 0], [2, 3]]


IMPORT_IDS = ['{"ImportId":"_recordId"}', '{"ImportId":"QID1_TEXT"}']


@pytest.mark.parametrize(
    "header",
    [
        [["Progress", "Q1"], ["Progress", "Comment"], IMPORT_IDS],
        [["Progress", "Q1"], IMPORT_IDS],
        [["Added", "Q1"], ["By hand", "Why?"], ["x", IMPORT_IDS[1]]],
        [["ResponseId", "Q1"], ["Response ID", "What is your pet?"]],
        [["Respondent ID", "Q1"], ["", "Open-Ended Response"]],
    ],
)
def test_the_extra_header_rows_of_a_survey_are_no_text(write, header):
    rows = [*header, ["100", "the cat"], ["100", "a dog"]]
    for path in (write("a.xlsx", workbook(Data=rows)), write("a.tsv", "\n".join(map("\t".join, rows)))):
        corpus = load(path)
        assert (documents_of(corpus), corpus.report.files[0].column) == (WORDS, "Q1")


def test_a_skipped_row_is_cited_as_a_row(write):
    path = write("a.xlsx", workbook(Data=[["text"], ["a cat"], ["..."]]))
    report = load(path).report
    assert report.warnings() == [f"skipped {path} row 3: holds no words"]
    assert (f"skipped {path} row 3", "holds no words") in report.rows()
