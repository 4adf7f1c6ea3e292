import random

import pytest
from workbench_driver import menu, workbench

from wordkin import engine
from wordkin.corpus import from_texts, load
from wordkin.engine import Workbench
from wordkin.engine.layers import copies
from wordkin.engine.output.index import build_index

LONG = "the quick brown fox jumps over the lazy dog and runs far away into the dark green wood at night"
TEXTS = [LONG, "so long", "other words", "So long!", f"{LONG} again", "long so"]


def mutated(seed):
    draw = random.Random(seed)
    texts = [[f"w{draw.randrange(6)}" for _ in range(draw.randrange(40))] for _ in range(15)]
    for _ in range(45):
        text = list(draw.choice(texts))
        at = draw.randrange(len(text) + 1)
        text[at : at + draw.randrange(2)] = ["new"] * draw.randrange(2)
        texts.insert(draw.randrange(len(texts)), text)
    return texts


def jaccard(a, b):
    runs = [{tuple(text[i : i + 5]) for i in range(len(text) - 4)} for text in (a, b)]
    return 1 if a and a == b else len(runs[0] & runs[1]) / (len(runs[0] | runs[1]) or 1)


@pytest.mark.parametrize("threshold", [0.5, 0.8, 1])
@pytest.mark.parametrize("seed", range(5))
def test_the_pairs_are_those_of_comparing_all(seed, threshold):
    texts = mutated(seed)
    scores = [[jaccard(text, earlier) for earlier in texts[:i]] for i, text in enumerate(texts)]
    firsts = [next((j for j, score in enumerate(row) if score >= threshold), None) for row in scores]
    expected = [(i + 1, j + 1, pytest.approx(scores[i][j])) for i, j in enumerate(firsts) if j is not None]
    asked = engine.ask(Workbench(from_texts(map(" ".join, texts))), "duplicates", threshold=threshold)
    assert expected and [tuple(row[:3]) for row in asked.rows()] == expected


def test_a_footer_on_every_document_makes_no_candidates(monkeypatch):
    monkeypatch.setattr(copies, "_jaccard", None)
    corpus = from_texts(f"a{i} b{i} c{i} d{i} e{i} {LONG}" for i in range(300))
    assert not len(copies.find_copies(corpus).documents)


def test_copies_are_counted_and_dropped_everywhere(wordkin, write, tmp_path):
    path = write("a.txt", "\n".join(TEXTS))
    assert wordkin("duplicates", path).column("doc") == ["4", "5"]
    assert {"name": "exact copies", "value": "1"} in wordkin("stats", path).rows
    assert wordkin("concordance", "fox", path, "--drop-duplicates").column("doc") == ["1"]
    build_index(load(path), tmp_path / "a.wk", {}, {"drop_duplicates": True})
    assert len(load(tmp_path / "a.wk")) == 4


async def test_the_screen_shows_what_differs(write):
    async with workbench(write("a.txt", "\n".join(TEXTS))) as screen:
        assert "16 runs in both / 17 in either" in await screen.press(*menu("copies"), "down")
        assert "▶green wood at night · again" in await screen.press("ctrl+e")
