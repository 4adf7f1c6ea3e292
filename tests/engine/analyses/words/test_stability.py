import numpy as np
import pytest
import reference
from workbench_driver import Gate, workbench

from wordkin.corpus import from_texts
from wordkin.corpus.base.errors import InputError
from wordkin.engine import Workbench, stability
from wordkin.engine.analyses.words.halves import SPLITS, from_places, halves
from wordkin.engine.analyses.words.stability import held
from wordkin.engine.pipeline.places import places
from wordkin.engine.pipeline.vocabulary import vocabulary

TUNED = {"preset": "tuned", "window": 2, "subsample": 0, "dims": 20}


def planted():
    """Tea keeps the company of coffee in many documents, and that of fluke in only one."""
    random = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in random.integers(60, size=25)) for _ in range(220)]
    texts += [f"pour hot {drink} into cups" for drink in ("tea", "coffee") for _ in range(30)]
    return [*texts, "pour hot fluke into cups " * 8]


@pytest.fixture(scope="module")
def bench():
    return Workbench(from_texts(planted()), **TUNED)


def shares(*arguments):
    return {each.word: each.stability for each in stability(*arguments)}


@pytest.mark.parametrize("space", ["context"])
@pytest.mark.parametrize("query", ["tea", "te*", "tea + tea"])
def test_a_neighbour_that_rests_on_one_document_is_not_stable(bench, space, query):
    found = shares(bench, query, space)
    assert (found["coffee"], found["fluke"]) == (1, 0)


def test_the_document_space_and_distances_have_a_stability(bench):
    found = shares(bench, "pour", "document")
    assert (found["cups"], found["fluke"]) == (1, 0)


@pytest.mark.parametrize(("side", "step"), [("both", 1000), ("left", 1000), ("both", 4)])
def test_a_half_has_the_ppmi_of_its_own_documents(side, step, monkeypatch):
    monkeypatch.setattr("wordkin.engine.analyses.words.halves._STEP", step)
    texts = reference.random_texts(3, 60)
    settings = {"window": 3, "side": side, "decay": "linear", "smoothing": 0.75, "shift": 1.2}
    bench = Workbench(from_texts(texts), weighting="ppmi", **settings)
    texts, words = [bench.corpus.text(i) for i in range(len(bench.corpus))], vocabulary(bench).words
    found = places(bench, words[2])
    vectors = from_places(bench, found.starts, found.lengths)
    assert set(vectors.columns) == set(np.flatnonzero(reference.cooccurrence(texts, words, 3, side)[2]))
    for half in (0, SPLITS + 3):
        own = [
            text
            for text, inside in zip(texts, halves(bench).inside(np.arange(len(texts)))[:, half], strict=True)
            if inside
        ]
        assert vectors.values[:, half] == pytest.approx(reference.ppmi(own, words, **settings)[2, vectors.columns])


def test_stability_is_what_counting_both_halves_again_gives():
    texts = reference.random_texts(1, 900, words=40)
    bench = Workbench(from_texts(texts))
    texts, words = [bench.corpus.text(i) for i in range(len(bench.corpus))], vocabulary(bench).words
    rows = np.array([reference.cooccurrence([text], words) for text in texts])
    tops = []
    for inside in halves(bench).inside(np.arange(len(texts))).T:
        counts = rows[inside].sum(axis=0)
        cosines = counts[1:] @ counts[0] / np.linalg.norm(counts[1:], axis=1)
        tops.append({words[1 + i] for i in np.argsort(-cosines)[:10]})
    expected = {word: sum(word in tops[s] & tops[s + 20] for s in range(20)) / 20 for word in words[1:]}
    assert shares(bench, words[0], "context", None) == expected
    assert len(set(expected.values())) > 3


def test_one_long_document_is_cut_into_passages(wordkin, write):
    texts = planted()
    np.random.default_rng(0).shuffle(texts)
    done = wordkin("neighbours", "tea", write("a.txt", " ".join(texts)), "--unit", "file", "--stability")
    assert dict(zip(done.column("word"), map(float, done.column("stability")), strict=True))["coffee"] == 1
    assert "cut into passages" in done.err


def test_a_long_document_among_many_stays_whole():
    bench = Workbench(from_texts([*planted(), "pour hot chai into cups " * 200]), **TUNED)
    assert shares(bench, "tea")["chai"] == 0


def test_a_small_corpus_says_so(wordkin, pets):
    done = wordkin("neighbours", "猫", "--example", "pets", "--stability")
    assert "too small to tell" in done.err and set(done.column("stability")) == {""}
    with pytest.raises(InputError, match="too small to tell"):
        stability(pets, "猫")


async def test_the_marks_fill_in_after_the_list_is_painted(write, monkeypatch):
    gate = Gate(held.compute, "stability")
    monkeypatch.setattr(held, "compute", gate)
    async with workbench(write("a.txt", "\n".join(planted())), query="") as screen:
        screen.send(*"tea")
        assert "1.0000 ●" not in await screen.settle(lambda text: "Neighbours of “tea”" in text)
        gate.opened.set()
        text = await screen.settle(lambda text: "of 20 splits" in text)
        assert "fluke 1.0000 ○" in text and "coffee 1.0000 ●" in text
        assert "in the top 10 of both halves in 20 of 20 splits" in await screen.press("down")
