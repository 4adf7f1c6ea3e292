import json

import numpy as np
import pytest
from pytest import approx
from workbench_driver import workbench

from wordkin.engine import dimensions, matrix


@pytest.mark.parametrize("power", [0, 1])
def test_the_ends_are_those_of_a_dense_svd(pets, power):
    bench = pets.using(dims=3, power=power)
    ppmi = matrix(bench, "ppmi")
    u, s, _ = np.linalg.svd(ppmi.values.toarray().astype(float))
    found = dimensions(bench, words=3)
    assert [each.singular_value for each in found] == approx([7.8265, 7.3538, 6.5704], abs=5e-5)
    assert [each.energy for each in found] == approx((s**2 / np.sum(s**2))[:3], abs=1e-6)
    assert found[0].negative == {}
    for i in (1, 2):
        column = u[:, i] * s[i] ** power * np.sign(u[np.abs(u[:, i]).argmax(), i])
        assert list(found[i].positive.values()) == approx(np.sort(column)[::-1][:3], abs=1e-5)
        assert list(found[i].negative.values()) == approx(np.sort(column)[:3], abs=1e-5)
        for word, value in (found[i].positive | found[i].negative).items():
            assert value == approx(column[list(ppmi.rows).index(word)], abs=1e-5)


def test_the_command_has_a_row_for_each_dimension(wordkin):
    rows = json.loads(wordkin("dimensions", "--example", "pets", "--words", 2, "--format", "json").out)
    assert list(rows[0]) == ["dimension", "singular_value", "energy", "positive", "negative"]
    assert [(row["dimension"], len(row["positive"]), len(row["negative"])) for row in rows] == [(1, 2, 0), (2, 2, 2)]
    assert "from 1" in wordkin("dimensions", "--example", "pets", "--words", 0).err


async def test_enter_on_a_dimension_leads_to_its_words_and_their_contexts(pets):
    second = dimensions(pets)[1]
    highest, lowest = next(iter(second.positive)), next(iter(second.negative))
    async with workbench(example="pets", tab="svd", views=["svd.main=energy"]) as screen:
        await screen.press("down")
        text = await screen.press("enter")
        assert "the ends of dimension 2" in text and f"▶{highest} " in text and lowest in text and "猫" in text
        assert f"{highest} in dimension 2" in await screen.press("enter")
