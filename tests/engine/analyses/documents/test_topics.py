import random

import numpy as np
import pytest
from scipy.optimize import nnls
from workbench_driver import menu, workbench

from wordkin import engine
from wordkin.corpus import InputError, from_texts
from wordkin.engine import Workbench

KINDS = ["sea"] * 60 + ["law"] * 40 + ["art"] * 30


def planted():
    draw = random.Random(0)
    return [
        " ".join(draw.choice([f"{kind}{draw.randrange(12)}", f"the{draw.randrange(3)}"]) for _ in range(30))
        for kind in KINDS
    ]


@pytest.fixture
def bench():
    return Workbench(from_texts(planted(), fields={"kind": KINDS}), by="kind")


def test_planted_topics_are_found_without_a_stop_list_and_are_stable(bench):
    found = engine.ask(bench, "topics", count=3).entries
    assert [{word[:3] for word in each.words.split(", ")} for each in found] == [{"sea"}, {"law"}, {"art"}]
    assert [each.share for each in found] == pytest.approx([60 / 130, 40 / 130, 30 / 130], abs=0.01)
    assert [each.stability for each in found] == [1, 1, 1]
    trend = {(row[0], row[1]): row[2] for row in engine.ask(bench, "topics", count=3, trend=True).rows()}
    assert trend["law", 2] > 0.97 and trend["law", 1] < 0.02
    assert [row[:2] for row in engine.ask(bench, "topics", count=3, each=True).rows() if row[2] > 0.5][59:61] == [
        [60, 1],
        [61, 2],
    ]


def test_topics_of_noise_are_not_stable():
    draw = random.Random(1)
    bench = Workbench(from_texts(" ".join(f"w{draw.randrange(200)}" for _ in range(30)) for _ in range(200)))
    assert max(each.stability for each in engine.ask(bench, "topics").entries) < 1


def test_a_weight_is_the_least_squares_one_and_splits_into_the_passages_words(bench):
    asked = engine.ask(bench, "topics", count=5)
    typical, model = asked.evidence(asked.entries[1]), asked.model
    for each in typical.entries[::7]:
        assert sum(typical.evidence(each).shares.values()) == pytest.approx(each.weight)
        assert nnls(model.words.T, model.cells[[each.passage]].toarray()[0])[0][1] == pytest.approx(each.weight)


def test_a_long_document_is_cut_and_a_short_corpus_is_refused(pets):
    asked = engine.ask(Workbench(from_texts([" ".join(planted() * 3)])), "topics", count=3, each=True)
    assert len(asked.model.weights) == 58 and np.sum([row[2] for row in asked.rows()]) == pytest.approx(1)
    with pytest.raises(InputError, match="Too little text"):
        engine.ask(pets, "topics").rows()


async def test_the_query_shows_its_topic_which_leads_to_passages_and_words(write):
    async with workbench(write("a.txt", "\n".join(planted())), query="art3") as screen:
        assert "art3: word" in await screen.press(*menu("topics"))
        assert "Typical of topic" in await screen.press("enter")
        assert "its value in the passage" in await screen.press("enter")
