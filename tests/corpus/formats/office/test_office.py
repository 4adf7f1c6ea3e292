import subprocess
import sys

import pytest
from reference import INPUTS, documents_of
from sample_documents import docx, epub, odt

from wordkin.corpus import InputError, load
from wordkin.corpus.base import limits


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


SAME = {
    "a.docx": docx(
        paragraph(run("The "), "<w:r><w:rPr><w:b/></w:rPr><w:t>c</w:t></w:r>", run("at eats."))
        + paragraph("<w:del><w:r><w:delText>Gone</w:delText></w:r></w:del>", f"<w:ins>{run('A café.')}</w:ins>")
        + '<w:sectPr><w:headerReference r:id="header"/></w:sectPr>',
        header=paragraph(run("Running head")),
    ),
    "a.odt": odt("<text:h>The<text:s/>cat eats.</text:h><text:p/><text:p>A<text:line-break/>café.</text:p>"),
    "a.rtf": rb"{\rtf1\ansi{\fonttbl{\f0 Times;}}{\header Running head}The {\b c}at eats.\par A caf\'e9.\par}",
    "a.epub": epub(
        '<ol><li><a href="1.xhtml">One</a></li><li><a href="2.xhtml">Two</a></li></ol>',
        '<h1>The <img src="a.png" alt="picture"/>cat eats<a href="2.xhtml#n">1</a>.</h1>',
        '<p id="n">A <a href="https://example.org">café</a>.</p>',
    ),
}


@pytest.mark.parametrize("name", SAME)
@pytest.mark.parametrize("saved_as", ["", "download", "A.DOC"])
def test_a_document_gives_its_paragraphs_and_nothing_else_whatever_its_name(write, name, saved_as):
    path = write(saved_as or name, SAME[name])
    corpus = load(path)
    assert documents_of(corpus) == [["the", "cat", "eats"], ["a", "café"]]
    assert corpus.source(1) == f"{path} ¶ 2"


def test_a_book_without_a_catalogue_title_keeps_its_first_heading(write):
    assert documents_of(load(write("a.epub", epub("<h1>Dawn</h1><p>Birds</p>", title="")))) == [["dawn"], ["birds"]]


def test_cells_stay_apart_and_footnotes_follow_the_text(write):
    cells = "".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in ("left", "right"))
    body = (
        paragraph(run("study"), '<w:r><w:footnoteReference w:id="2"/></w:r>') + f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>"
    )
    path = write("a.docx", docx(body, footnotes=f'<w:footnote w:id="2">{paragraph(run("aside"))}</w:footnote>'))
    corpus = load(path)
    assert documents_of(corpus) == [["study"], ["left"], ["right"], ["aside"]]
    assert corpus.report.notes == [f"{path}: footnotes and endnotes are read after the text"]


DRM = {
    "META-INF/encryption.xml": '<encryption><CipherReference URI="0.xhtml"/></encryption>',
    "0.xhtml": b"\x8f\0\xfe" * 99,
}
BAD = {
    "cut.docx": (SAME["a.docx"][:200], "damaged"),
    "zeros.docx": (b"\0" * 600, "damaged"),
    "old.doc": (b"\xdb\xa5-\0" + b"\0" * 600, "too old"),
    "old.ppt": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + b"\0" * 600, "too old"),
    "drm.epub": (epub("", extra=DRM), "DRM"),
    "blank.docx": (docx(paragraph()), "no text"),
    "deep.docx": (docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "too deeply nested"),
}


@pytest.mark.parametrize("name", BAD)
def test_an_unreadable_document_is_refused_with_its_cause(write, name):
    content, cause = BAD[name]
    with pytest.raises(InputError, match=cause):
        load(write(name, content))


def test_in_a_folder_each_document_is_one_and_lock_files_and_damage_are_listed(write, tmp_path):
    for name, content in {**SAME, "~$a.docx": b"\3Ann" + b" " * 50, "cut.docx": BAD["cut.docx"][0]}.items():
        write(name, content)
    corpus = load(tmp_path)
    assert documents_of(corpus) == [["the", "cat", "eats", "a", "café"]] * 4
    assert ["lock file" in skip.cause for skip in corpus.report.skips] == [True, False]


def test_plain_text_imports_no_reader(write):
    program = "import sys, wordkin.corpus as c; c.load(sys.argv[1]); print({'anydoc', 'pypdfium2'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", program, write("a.txt", "cat")], capture_output=True, text=True)
    assert done.stdout == "set()\n"


def test_a_part_that_is_lost_is_noted(write):
    book = bytearray(epub("<p>kept</p>", "<p>lost</p>"))
    book[book.index(b"1.xhtml") + 20] ^= 0xFF
    corpus = load(write("a.epub", bytes(book)), write("b.rtf", rb"{\rtf1 start\par"))
    assert corpus.words == ["kept", "start"]
    assert [note.rpartition(": ")[2] for note in corpus.report.notes] == [
        "1.xhtml cannot be read, and was left out",
        "the file is cut short, and only its beginning was read",
    ]


def test_the_limit_counts_the_text_of_documents_and_not_their_pictures(write, monkeypatch):
    monkeypatch.setattr(limits, "DIRECT_BYTES", 10_000)
    illustrated = rb"{\rtf1 cat{\pict " + b"00" * 3000 + b"}}"
    assert len(load(write("a.rtf", illustrated), write("b.rtf", illustrated))) == 2
    wordy = docx(paragraph(run("cat " * 1500)))
    with pytest.raises(InputError, match="MB of text"):
        load(write("a.docx", wordy), write("b.docx", wordy))


def styled(style, text):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


ruby = f"<w:r><w:ruby><w:rt>{run('reading')}</w:rt><w:rubyBase>{run('base')}</w:rubyBase></w:ruby></w:r>"
row = f"<w:tr><w:tc>{paragraph(run('cell'))}</w:tc></w:tr>"
ODT_EXTRAS = (
    "<text:p>one<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>aside</text:p>"
    "</text:note-body></text:note>two<office:annotation><text:p>comment</text:p></office:annotation></text:p>"
)
WHOLE = [
    (epub("<p>salt & pepper</p>", "<p>one<br>two, a < b, na&iuml;ve</p>"), "salt pepper one two a b naïve"),
    (epub('<script src="a.js"/><p>kept</p><footer>poet</footer>'), "kept poet"),
    (epub('<p>word<sup><a href="#n">1</a></sup>next, page <a href="#p">12</a></p>'), "word next page 12"),
    (docx(paragraph(ruby)), "base"),
    (docx(f"<w:tbl><w:sdt><w:sdtContent>{row}</w:sdtContent></w:sdt></w:tbl>"), "cell"),
    (docx(paragraph(run("own")) + '<w:altChunk r:id="aFChunk"/>', aFChunk="<p>imported</p>"), "own imported"),
    (docx(paragraph(run("well"), "<w:r><w:noBreakHyphen/></w:r>", run("known"))), "well known"),
    (docx(paragraph(run("one"), '<w:r><w:footnoteReference w:id="2"/></w:r>', run("two"))), "one two"),
    (docx(paragraph(run("study"), styled('<w:vertAlign w:val="superscript"/>', "12"))), "study"),
    (docx(paragraph(styled("<w:vanish/>", "hidden"), styled('<w:vanish w:val="0"/>', "seen"))), "seen"),
    (odt(ODT_EXTRAS), "one two aside"),
    (
        rb"{\rtf1 kept {\deleted gone }{\v hidden }{\strike struck} one{\super 1}two a\\v\par}",
        "kept struck one two a v",
    ),
]


@pytest.mark.parametrize(("content", "words"), WHOLE, ids=[words for _, words in WHOLE])
def test_a_document_gives_all_that_its_reader_sees_and_no_more(write, content, words):
    assert documents_of(load(write("download", content), unit="file")) == [words.split()]


def test_an_old_word_file_keeps_its_text_boxes_and_loses_what_is_hidden():
    """It also has a header, a comment, a tracked deletion and a hidden word."""
    assert documents_of(load(INPUTS / "text-box.doc")) == [["the", "cat", "eats"], ["in", "a", "box"], ["aside"]]


def test_an_imported_part_that_is_missing_is_reported(write):
    corpus = load(write("a.docx", docx(paragraph(run("own")) + '<w:altChunk r:id="gone"/>')))
    assert corpus.report.notes[0].endswith("altChunk cannot be read, and was left out")
