from workbench_driver import workbench

from wordkin.corpus import load
from wordkin.corpus.model.report import Cause, FileRead, Report
from wordkin.tui.state.warnings import load_warnings


def test_fields_warn_only_about_files_in_use(wordkin, write, tmp_path):
    for name in ("1990-a.txt", "ABOUT", "NOTES"):
        write(name, "some words")
    asked = "terms", tmp_path, "--fields", r"(?P<year>\d{4})"
    assert "does not match ABOUT, NOTES," in wordkin(*asked).err
    assert "does not match NOTES, so" in wordkin(*asked, "--where", "file!=ABOUT").err
    assert wordkin(*asked, "--where", "year=1990").err == ""


def test_skips_are_named_from_inside_the_folder(write, tmp_path):
    for name in ("a.txt", ".hidden", "~$a.docx"):
        write(name, "some words")
    assert [skip.file for skip in load(tmp_path).report.skips] == [".hidden", "~$a.docx"]


def test_many_notes_take_three_lines_and_keep_their_text():
    names = [f"a-file-with-a-long-name-{i}.pdf" for i in range(5)]
    report = Report(files=list(map(FileRead, names)))
    for name in names:
        for message in ("page numbers were left out", "words were rejoined", "columns were found"):
            report.decide(name, message)
    report.skip("b.pdf", 0, Cause("locked"))
    report.skip("c.csv", 3, Cause("empty row"))
    lines = load_warnings(report)
    assert len(lines) == 3 and max(map(len, lines)) <= 78
    assert lines[0].startswith("page numbers were left out (a-file-with")
    assert lines[1] == "There are 2 more notes. 1 file was skipped. 1 line was skipped."


async def test_the_load_report_starts_a_note_with_its_text(write):
    source = write("a-file-with-a-very-long-name.txt", "Le café est très agréable à côté de l'été".encode("cp1252"))
    async with workbench(source, tab="corpus", views=["corpus.main=report"], size=(80, 50)) as screen:
        assert "note the encoding" in screen.text


async def test_documents_go_by_their_names_as_far_as_there_is_room(write, tmp_path):
    name = "1963-Johnson-address.txt"
    write(name, "war and peace")
    write("1964-other.txt", "bread")
    async with workbench(tmp_path, tab="bow", query="war", size=(140, 30)) as screen:
        assert f"▶{name} 1 1" in screen.text
        await screen.press("f5", "f9", "f9")
        text = await screen.press("ctrl+e")
        assert f"▶{name}" in text and "document 1" not in text
