import gzip
import zipfile

import pytest
from reference import documents_of
from sample_documents import package
from sample_files import PNG, skips

from wordkin.corpus import InputError, formats, load
from wordkin.corpus.base import limits
from wordkin.corpus.files import decode
from wordkin.corpus.formats.record import TableFormat, TextFormat
from wordkin.corpus.model.report import Cause

MAGIC = b"\0\1\2NOTES"
NOTES = MAGIC + b"the cat\0a dog"


def read_notes(source, reading):
    with source.open() as stream:
        yield from (note.decode() for note in stream.read().removeprefix(MAGIC).split(b"\0"))


def read_members(source, reading):
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        for number, name in enumerate(archive.namelist(), 1):
            yield number, Cause("a folder") if name.endswith("/") else {"id": name, "text": archive.read(name).decode()}


NOTES_FORMAT = TextFormat(name="notes", suffixes=(".notes",), magic=(MAGIC,), binary=True, read=read_notes)
ZIP_FORMAT = TableFormat(name="zip", suffixes=(".pack",), magic=(b"PK\3\4",), binary=True, read=read_members)


@pytest.fixture
def register(monkeypatch):
    known = formats.all_formats()
    for cached in ("_claiming", "_sniffed"):
        monkeypatch.setattr(formats, cached, getattr(formats, cached).__wrapped__)
    return lambda *added: monkeypatch.setattr(formats, "all_formats", lambda: [*known, *added])


@pytest.mark.parametrize("name", ["a.notes", "misnamed.csv", "misnamed.pdf", "packed.gz"])
def test_a_binary_file_is_refused_until_a_format_claims_it_and_is_then_never_decoded(
    write, register, monkeypatch, name
):
    path = write(name, gzip.compress(NOTES) if name.endswith(".gz") else NOTES)
    with pytest.raises(InputError, match=r"a binary file|a PDF"):
        load(path)
    register(NOTES_FORMAT)
    monkeypatch.setattr(decode, "_detect", lambda sample: pytest.fail("the file was decoded"))
    corpus = load(path)
    assert documents_of(corpus) == [["the", "cat"], ["a", "dog"]]
    assert (corpus.source(1), corpus.report.files[0].encoding) == (f"{path}:2", "")


def test_a_binary_table_gets_the_column_flags_and_the_report(write, register):
    register(ZIP_FORMAT)
    corpus = load(write("a.pack", package({"one": "the cat", "more/": "", "two": "a dog"})), id_column="id")
    assert (corpus.text(1), corpus.title(1), skips(corpus)) == ("a dog", "two", [(2, "a folder")])


def test_the_suffix_decides_between_formats_with_the_same_magic(write, register):
    book = TextFormat(name="book", suffixes=(".book",), magic=(b"PK",), binary=True, read=lambda *_: iter(["book"]))
    register(ZIP_FORMAT, book)
    archive = package({"one": "member"})
    assert [load(write(name, archive)).words for name in ("A.BOOK", "a.pack", "a.other")] == [
        ["book"],
        ["member"],
        ["member"],
    ]


def test_a_suffix_alone_claims_a_binary_file_only_for_a_format_without_magic(write, register):
    register(NOTES_FORMAT, TextFormat(name="tape", suffixes=(".tape",), binary=True, read=read_notes))
    assert load(write("a.tape", b"one\0two")).words == ["one", "two"]
    assert load(write("a.notes", "café".encode("utf-16"))).words == ["café"]
    with pytest.raises(InputError, match="a binary file"):
        load(write("b.notes", PNG))


def test_a_text_format_gets_decoded_lines(write, register):
    def speech(source, reading):
        return (line.partition(":")[2] for line in source.lines())

    register(TextFormat(name="play", suffixes=(".play",), read=speech))
    corpus = load(write("a.play", "Ann: Größe\r\nBob: März\r\n".encode("utf-16")))
    assert documents_of(corpus) == [["größe"], ["märz"]]


def test_the_text_inside_a_binary_file_counts_against_the_limit(write, register, monkeypatch):
    register(ZIP_FORMAT)
    monkeypatch.setattr(limits, "DIRECT_BYTES", 1_000_000)
    with pytest.raises(InputError, match="more than 1 MB of text"):
        load(write("a.pack", package({"one": "a " * 600_000})))


def test_a_table_of_counts_cannot_be_binary(write, register):
    register(NOTES_FORMAT)
    with pytest.raises(InputError, match="must be CSV or TSV"):
        load(write("a.notes", NOTES), counts=True)


def test_a_column_flag_makes_a_table_of_a_lone_text_file(write):
    path = write("a.txt", "team,story\nweb,the cat\n")
    assert load(path, group_column="team").words == ["the", "cat"]
    assert "story" in load(path, write("b.txt", "a dog"), group_column="team").words
