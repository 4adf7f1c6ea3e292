import io
import tarfile
import tempfile
import zipfile

import pytest
from reference import documents_of

from wordkin.corpus import InputError, load
from wordkin.corpus.base import limits
from wordkin.corpus.loading import read_text
from wordkin.corpus.model.settings import Reading

TEXTS = {"texts/dogs/b.txt": b"a dog", "texts/cats/a.txt": b"the cat", "__MACOSX/texts/._a.txt": b"resource fork"}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(members, packing="", **options):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{packing}", **options) as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(f"./{name}")
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def names(corpus):
    return [file.name for file in corpus.report.files]


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    folder = tmp_path / "deep" / "temporary"
    folder.mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


PACKED = {"a.ZIP": zipped(TEXTS), "a": zipped(TEXTS), "a.tar": tarred(TEXTS), "a.tar.xz": tarred(TEXTS, "xz")}


@pytest.mark.parametrize("name", PACKED)
def test_an_archive_reads_as_its_folder_does(write, temporary, name):
    path = write(name, PACKED[name])
    corpus = load(path)
    assert (documents_of(corpus), corpus.groups) == ([["the", "cat"], ["a", "dog"]], ["cats", "dogs"])
    assert (corpus.source(0), list(map(str, corpus.paths))) == ("texts/cats/a.txt", [str(path)])
    assert not list(temporary.iterdir())


def test_no_member_is_written_under_its_own_name(write, temporary, tmp_path):
    assert load(write("a.zip", zipped({"../../out.txt": "cat"}))).words == ["cat"]
    assert not list(tmp_path.rglob("out.txt"))


def test_names_in_gbk_are_decoded(write):
    name = "新闻/经济.txt"
    stand_in = "x" * len(name.encode("gbk"))
    old_zip = zipped({stand_in: "cat"}).replace(stand_in.encode(), name.encode("gbk"))
    old_tar = tarred({name: b"cat"}, encoding="gbk", format=tarfile.GNU_FORMAT)
    assert names(load(write("a.zip", old_zip))) == names(load(write("a.tar", old_tar))) == [name]


def test_archives_nest_three_deep(write):
    data = zipped({"4.txt": "four"})
    for depth in (3, 2, 1):
        data = zipped({f"{depth}.txt": "word", "in.zip": data})
    path = write("a.zip", data)
    corpus = load(path)
    assert names(corpus) == ["1.txt", "in.zip/2.txt", "in.zip/in.zip/3.txt"]
    assert "nested more than 3 deep" in corpus.report.skips[0].cause


def test_the_unpacked_size_counts_also_for_an_index(write, monkeypatch, temporary):
    monkeypatch.setattr(limits, "DIRECT_BYTES", 1_000_000)
    path = write("a.zip", zipped({"a.bin": bytes(600_000), "b.bin": bytes(600_000)}))
    with pytest.raises(InputError, match="more than 1 MB"):
        load(path)
    with pytest.raises(InputError, match="more than 100 times its size"):
        read_text([str(path)], Reading(), None)
    assert not list(temporary.iterdir())


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.zip", zipped(TEXTS)[:-30]), ("a.tar", tarred(TEXTS)[:1100]), ("a.tgz", tarred(TEXTS, "gz")[:-9])],
    ids=["zip", "tar", "tgz"],
)
def test_an_archive_that_is_cut_short_is_listed_and_the_rest_loads(write, name, data):
    corpus = load(write(name, data), write("b.txt", "fish"))
    assert corpus.words == ["fish"] and "cut short" in corpus.report.skips[0].cause


def test_a_damaged_or_locked_member_is_listed(write):
    data = bytearray(zipped({"a.txt": "locked", "b.txt": "broken", "c.txt": "fish"}, zipfile.ZIP_STORED))
    data[data.index(b"PK\1\2") + 8] |= 1
    corpus = load(write("a.zip", bytes(data).replace(b"broken", b"BROKEN")))
    assert corpus.words == ["fish"]
    assert [skip.cause.split(";")[0] for skip in corpus.report.skips] == ["it has a password", "it is damaged"]


def test_an_office_file_is_no_archive(write):
    with pytest.raises(InputError):
        load(write("a.zip", zipped({"[Content_Types].xml": "<Types/>", "a.txt": "inner part"})))
