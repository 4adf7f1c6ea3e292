import os
import pickle
import random
import zipfile
from dataclasses import replace

import pytest
from reference import INPUTS, random_texts
from workbench_driver import workbench

from wordkin.corpus import InputError, example, from_texts, load
from wordkin.corpus.files import compressed, index_file
from wordkin.engine import Workbench, concordance, neighbours, search
from wordkin.engine.output.index import build_index


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A small index that is opened as a large one is."""
    build_index(example("pets"), tmp_path / "a.wk", {}, {})
    monkeypatch.setattr(index_file, "READ_WHOLE_UP_TO", 0)
    return tmp_path / "a.wk"


def scores(corpus):
    return [list(neighbours(Workbench(corpus), "猫", space)) for space in ("context", "svd", "document")]


def answers(corpus):
    bench = Workbench(corpus)
    return [*scores(corpus), list(search(bench, "猫")), list(concordance(bench, "猫"))]


def damage(index, member):
    with zipfile.ZipFile(index) as archive:
        content = archive.read(member)
    data = bytearray(index.read_bytes())
    data[data.index(content) + len(content) - 1] ^= 0x40
    index.write_bytes(data)


def test_a_flipped_bit_gives_the_right_answers_or_a_message(index, write):
    data, right, refused = index.read_bytes(), answers(load(index)), 0
    rng = random.Random(0)
    for at in rng.sample(range(len(data)), 50) + rng.sample(range(data.index(b"PK\1\2"), len(data)), 50):
        flipped = bytearray(data)
        flipped[at] ^= 1 << rng.randrange(8)
        try:
            assert answers(load(write("b.wk", bytes(flipped)))) == right
        except InputError as error:
            assert "damaged" in str(error)
            refused += 1
    assert refused > 25


@pytest.mark.parametrize(("name", "member"), [("pets-v1.wk", "text.npy"), ("", "text.data"), ("", "text.blocks")])
def test_the_text_is_checked_in_every_format(index, write, name, member):
    copy = write("b.wk", (INPUTS / name if name else index).read_bytes())
    assert answers(load(copy))
    damage(copy, member)
    assert scores(load(copy))
    with pytest.raises(InputError, match="damaged"):
        answers(load(copy))


def test_overwriting_an_open_index_keeps_what_was_read_and_explains_the_rest(index):
    used, unused = load(index), load(index)
    right = scores(used)
    index.write_bytes(b"something else")
    os.utime(index, (0, 0))
    assert scores(used) == right
    with pytest.raises(InputError, match="changed while it was open"):
        scores(unused)
    with pytest.raises(InputError, match="changed while it was open"):
        used.text(0)


def test_an_open_index_can_be_sent_to_another_process(index):
    assert answers(pickle.loads(pickle.dumps(load(index)))) == answers(load(index))


@pytest.mark.parametrize(("name", "value"), [("indices", 30), ("indices", -1), ("indptr", 10**6), ("indptr", -1)])
def test_a_cell_outside_its_matrix_is_refused_even_with_a_right_checksum(index, name, value):
    corpus = load(INPUTS / "pets-v1.wk")
    label, bow = next(iter(corpus.stages.items()))
    wrong = bow[name].copy()
    wrong[1] = value
    with pytest.raises(InputError, match="damaged"):
        neighbours(Workbench(replace(corpus, stages={label: {**bow, name: wrong}})), "猫", "document")


def test_verify_finds_damage_that_stats_does_not_read(wordkin, index, write):
    assert "every checksum" in wordkin("stats", index, "--verify").err
    damage(index, "stages/1/indices.data")
    assert wordkin("stats", index, "--window", "1", "--min-count", "2").status == 0
    done = wordkin("stats", index, "--window", "1", "--min-count", "2", "--verify")
    assert done.status == 1 and "damaged" in done.err
    assert "checks a saved index" in wordkin("stats", write("a.txt", "a b"), "--verify").err


async def test_the_workbench_outlives_its_index(index, monkeypatch):
    monkeypatch.chdir(index.parent)
    async with workbench("a.wk", tab="bow", query="猫") as screen:
        index.write_bytes(b"")
        os.utime(index, (0, 0))
        assert "changed while it was open" in await screen.press("f6")


async def test_rows_that_are_drawn_after_the_index_was_overwritten_say_so(tmp_path, monkeypatch):
    monkeypatch.setattr(compressed, "BLOCK", 8)
    build_index(from_texts(random_texts(0, 3000)), tmp_path / "a.wk", {}, {})
    monkeypatch.setattr(index_file, "READ_WHOLE_UP_TO", 0)
    monkeypatch.chdir(tmp_path)
    async with workbench("a.wk", tab="corpus", views=["corpus.main=documents"], size=(140, 24)) as screen:
        (tmp_path / "a.wk").write_bytes(b"")
        os.utime(tmp_path / "a.wk", (0, 0))
        text = await screen.press("pagedown", "pagedown", "pagedown", "end", "ctrl+end")
        assert "a.wk was changed while it was open" in text
        for key in ("ctrl+e", "escape", "ctrl+k", "escape", "ctrl+p", "escape", "f3", "f4", "f5", "ctrl+e", "f2"):
            assert "Wordkin a.wk" in await screen.press(key)


async def test_a_dial_that_reads_an_overwritten_index_is_left_out(tmp_path, monkeypatch):
    build_index(from_texts(["a b", "b c"], fields={"kind": ["x", "y"]}), tmp_path / "a.wk", {}, {})
    monkeypatch.setattr(index_file, "READ_WHOLE_UP_TO", 0)
    async with workbench(tmp_path / "a.wk", query="a") as screen:
        (tmp_path / "a.wk").write_bytes(b"")
        os.utime(tmp_path / "a.wk", (0, 0))
        screen.app.ui.session.request.base.source.arrays["document_group"]._recent.cache_clear()
        assert "Wordkin a.wk" in await screen.press("f4", "ctrl+l")
