import pytest
from reference import documents_of
from sample_documents import PASSWORD, PICTURE, at, lines, pdf

from wordkin.corpus import InputError, load
from wordkin.corpus.base import progress


def texts(corpus):
    return [" ".join(words) for words in documents_of(corpus)]


def test_running_heads_and_page_numbers_go_and_the_page_is_the_source(write):
    bodies = ["Cats purr.", "Dogs bark.", "Owls hoot.", "Cows moo.", "Bees hum."]
    heads = ["Annual Report"] * 4 + ["Appendix"]
    pages = [
        at(70, 60, head) + lines(body) + at(270, 700, f"Page {number} of 5")
        for number, (head, body) in enumerate(zip(heads, bodies, strict=True), 1)
    ]
    path = write("a.pdf", pdf(*pages))
    corpus = load(path)
    assert texts(corpus) == ["cats purr", "dogs bark", "owls hoot", "cows moo", "bees hum"]
    assert corpus.source(2) == f"{path} p. 3"
    assert corpus.report.notes == [f"{path}: 10 running heads and page numbers are left out"]


def test_a_head_that_changes_on_every_page_is_known_by_its_number(write):
    pages = [at(70, 60, f"{head} {number}") + lines("Text.") for number, head in enumerate(["Ant", "Bee", "Cod"], 41)]
    assert load(write("a.pdf", pdf(*pages))).words == ["text"]


def test_headings_and_lines_of_the_body_stay_though_they_recur(write):
    body = lines("The same first line", "and a second.", "Then a third.", y=130)
    corpus = load(write("a.pdf", pdf(*(at(70, 90, f"Interview {number}", 16) + body for number in (1, 2, 3)))))
    assert texts(corpus).count("the same first line and a second") == 3
    assert "interview 2" in texts(corpus)


def test_a_paragraph_runs_over_line_and_page_ends_and_each_part_keeps_its_page(write):
    first = lines("It is well-known that the infor-", "mation was kept by a well-", "known old lighthouse kee-")
    second = lines("per who lived on a rock.") + lines("A new paragraph.", y=240)
    path = write("a.pdf", pdf(first + at(300, 760, "1"), second + at(300, 760, "2")))
    corpus = load(path)
    assert texts(corpus) == [
        "it is well known that the information was kept by a well known old lighthouse keeper who lived on a rock",
        "a new paragraph",
    ]
    assert [corpus.source(0, passage) for passage in corpus.passages(0)] == [f"{path} p. 1", f"{path} p. 2"]


LEFT = ["one two three four five six", "seven eight nine ten eleven", "twelve thirteen and fourteen"]
RIGHT = ["alpha beta gamma and delta", "epsilon zeta eta theta iota", "kappa lambda mu nu xi and pi"]


@pytest.mark.parametrize("by_rows", [False, True])
def test_two_columns_are_read_one_after_the_other(write, by_rows):
    cells = [(x, 200 + 12 * row, text) for x, side in ((70, LEFT), (320, RIGHT)) for row, text in enumerate(side)]
    page = "".join(at(*cell) for cell in sorted(cells, key=lambda cell: cell[1] if by_rows else cell[0]))
    assert texts(load(write("a.pdf", pdf(page)))) == [" ".join(LEFT + RIGHT)]


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (at(70, 200, "study") + at(100, 196, "12", 6) + at(114, 200, "of B12"), "study of b12"),
        ("BT /F 10 Tf 70 600 Td (ne) Tj 4 Tc (wp) Tj 0 Tc 28 0 Td (lan) Tj ET", "new plan"),
        ("BT /F 10 Tf 70 600 Td -6 Tw (rev olution) Tj ET", "revolution"),
        ("BT /F 10 Tf 70 600 Td 2 Tc (spaced title) Tj ET", "spaced title"),
        ("BT /F 10 Tf 70 600 Td [(M¨) 600 (oller)] TJ ET", "möller"),
    ],
    ids=["footnote mark", "gap without a space", "space without a gap", "letter spacing", "separate accent"],
)
def test_words_are_as_the_eye_sees_them(write, page, words):
    assert " ".join(texts(load(write("a.pdf", pdf(page))))) == words


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(PICTURE, PICTURE), "scan.*ocrmypdf"),
        (pdf(PICTURE + at(300, 780, "1")), "scan.*ocrmypdf"),
        (pdf(lines("Secret."), trailer=PASSWORD), "password"),
        (pdf(lines("Cut."))[:60], "damaged"),
        (b"\0" * 500, "damaged"),
    ],
    ids=["scan", "numbered scan", "password", "cut short", "zeros"],
)
def test_an_unreadable_pdf_is_refused_with_its_cause_and_skipped_in_a_folder(write, content, cause):
    path = write("bad.pdf", content)
    with pytest.raises(InputError, match=cause):
        load(path)
    corpus = load(path, write("good.pdf", pdf(lines("Fine."))))
    assert (corpus.words, [skip.file for skip in corpus.report.skips]) == (["fine"], [str(path)])


def test_scanned_pages_are_noted_and_progress_is_reported_by_the_page(write):
    shares = []
    with progress.listening(lambda task, share: shares.append(share) if "a.pdf" in task else None):
        corpus = load(write("a.pdf", pdf(lines("Text."), PICTURE, "", PICTURE)))
    assert shares == [0, 0.25, 0.5, 0.75]
    assert "2 pages are pictures" in corpus.report.notes[0]


def test_the_dots_of_a_table_of_contents_are_shortened(write):
    corpus = load(write("a.pdf", pdf(lines("Wait... owls" + " ." * 20 + " 12"))))
    assert corpus.text(0) == "Wait... owls … 12"
