import gzip
import subprocess

import pytest
from pseudo_terminal import WORDKIN, posix
from reference import INPUTS, documents_of
from sample_files import skips

from wordkin.corpus import InputError, example, load
from wordkin.corpus.base import limits


@pytest.mark.parametrize("name", ["pets-gbk-crlf.txt", "pets-utf16.txt", "pets-untidy.txt"])
def test_untidy_copies_of_pets_equal_it(name):
    assert documents_of(load(INPUTS / name)) == documents_of(example("pets"))


def test_a_stray_byte_loses_only_itself(write):
    corpus = load(write("a.txt", "café naïve\n".encode() * 9 + b"one \xe9 two\n"), encoding="utf-8")
    assert (corpus.size, skips(corpus)) == (20, [(10, "bytes that are not valid utf-8")])


def test_a_guessed_encoding_and_short_rows_are_mentioned(write):
    assert "gb18030" in load(INPUTS / "pets-gbk-crlf.txt").report.warnings()[0]
    assert (
        ":2 has too few cells" in load(write("a.csv", "id,text,label\n1,one\ntwo,pos\n2,x,neg\n")).report.warnings()[0]
    )


def test_text_that_only_looks_binary_is_read(write):
    assert load(write("a.txt", "BMW makes cars")).size == 3
    assert load(write("c.txt", "Größe der Datei\0\nthe cat sat\n")).words[:3] == ["größe", "der", "datei"]
    assert load(write("b.txt", "a \x1b[31mred\x1b[0m cat")).words == ["a", "red", "cat"]


def test_a_late_accent_decides_the_encoding_and_a_wrong_one_is_named(write):
    path = write("a.txt", b"plain text\n" * 300_000 + "Größe der Datei für März\n".encode("cp1252"))
    assert "größe" in load(path).words
    with pytest.raises(InputError, match=r"line 1 is not valid utf-8.*--encoding"):
        load(INPUTS / "pets-gbk-crlf.txt", encoding="utf-8")


def test_the_size_limit_counts_text_after_decompression(write, monkeypatch):
    monkeypatch.setattr(limits, "DIRECT_BYTES", 1_000_000)
    with pytest.raises(InputError, match=r"more than 1 MB of text.*wordkin index"):
        load(write("small.gz", gzip.compress(b"a " * 600_000)))


@posix
def test_too_much_text_is_refused_without_holding_it(write):
    path = write("bomb.txt.gz", gzip.compress(b"word " * 4_000_000, 9) * 100)  # 2 GB
    capped = ["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", *WORDKIN, "stats", path]
    done = subprocess.run(capped, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "more than 500 MB" in done.stderr


LATE = {
    "cp1251": "Кошка сидела на окне и смотрела на улицу, где играли дети.",
    "cp1253": "Η γάτα καθόταν στο παράθυρο και κοίταζε τον δρόμο, όπου έπαιζαν τα παιδιά.",
    "gbk": "我们今天在学校里学习中文，老师说我们的作业都写得很好。",
    "iso8859-2": "Zażółć gęślą jaźń, bo śpiący kot leży na ciepłym piecu i śni o świeżej rybie.",
}


@pytest.mark.parametrize("encoding", LATE)
@pytest.mark.parametrize("end", ["\n", " "])
def test_another_script_after_much_english_is_read(write, encoding, end):
    text = f"the cat sat on the mat{end}" * 2000 + (LATE[encoding] + "\n") * 5
    assert load(write("a.txt", text.encode(encoding))).words == load(write("b.txt", text)).words


@pytest.mark.parametrize("mark", ["+", "\x01", "\x0c", "\x1a", "\x7f"])
def test_ascii_is_never_a_guess(write, mark):
    corpus = load(write("a.txt", f"a {mark}Positive review\n" + "the cat sat on the mat and a dog ran\n" * 300))
    assert (corpus.words[:3], corpus.report.warnings()) == (["a", "positive", "review"], [])


@pytest.mark.parametrize("encoding", ["iso2022_jp", "utf-16-le", "utf-16-be"])
def test_other_encodings_of_seven_bits_are_still_told(write, encoding):
    text = "the cat sat on the mat あい\n" * 5
    assert load(write("a.txt", text.encode(encoding))).text(0) == "the cat sat on the mat あい"


def test_guesses_share_one_warning_that_names_a_file(write):
    paths = [write(f"{encoding}.txt", (text * 5).encode(encoding)) for encoding, text in LATE.items()]
    assert load(paths[0]).report.warnings()[0].startswith(f"{paths[0]}: the encoding was guessed")
    [warning] = load(*paths).report.warnings()
    assert warning.startswith(f"{paths[0]} and 3 more")


def test_too_many_documents_are_refused_unless_indexed(write, monkeypatch, wordkin):
    monkeypatch.setattr(limits, "DIRECT_DOCUMENTS", 10)
    assert len(load(write("a.txt", "a\r\n \r\n\r\n" * 10))) == 10
    with pytest.raises(InputError, match=r"more than 10 documents.*wordkin index"):
        load(write("b.txt", "One. " * 11), unit="sentence")
    path = write("c.txt", "a b\n" * 11)
    assert wordkin("index", path, "-o", path.with_suffix(".wk")).status == 0
    monkeypatch.setattr("wordkin.corpus.ingest.read.Cutter", None)  # the refusal comes before any cutting
    with pytest.raises(InputError, match="more than 10 documents"):
        load(path)


@pytest.mark.parametrize("times", [2, 200])
@pytest.mark.parametrize("line", ["The café is naïve.", "我们今天去北京看朋友。", "It’s fine.", "Кошка спит.", "Größe"])
def test_one_stray_byte_leaves_a_file_in_utf8(write, line, times):
    text = f"{line}\n" * times
    corpus = load(write("a.txt", text.encode() + b"It\x92s\n"))
    assert corpus.words == [*load(write("b.txt", text)).words, "it", "s"]
    assert skips(corpus) == [(times + 1, "bytes that are not valid utf-8")]


@pytest.mark.parametrize("text", ["it costs £5", "José;good food", "un café très âgé, déjà"])
def test_a_code_page_that_chardet_does_not_believe_is_not_used(write, text):
    assert load(write("a.txt", text.encode("cp1252"))).text(0) == text
