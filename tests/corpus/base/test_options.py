from dataclasses import dataclass
from typing import Literal

import pytest

from wordkin.corpus.base.errors import SettingError
from wordkin.corpus.base.options import option, options_of

Colour = Literal["red", "green"]


@dataclass(frozen=True)
class Paint:
    colour: Colour = option("red", "The colour")
    finish: "Literal['matt', 'gloss']" = option("matt", "The finish")
    coats: int = option(2, "How many coats", limits=(1, 1000))
    water: float = option(0.5, "The share of water", limits=(0, 1))


def test_the_choices_of_an_option_are_the_values_of_its_literal_type():
    choices = {name: each.choices for name, each in options_of(Paint()).items()}
    assert choices == {"colour": ("red", "green"), "finish": ("matt", "gloss"), "coats": (), "water": ()}


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("colour", "Blue", '--colour must be one of red, green, not "blue"'),
        ("coats", "1.5", '--coats must be a whole number from 1 to 1,000, not "1.5"'),
        ("water", "{x}", '--water must be a number from 0 to 1, not "{x}"'),
    ],
)
def test_a_refused_value_is_told_what_is_allowed(name, typed, message):
    with pytest.raises(SettingError) as refusal:
        options_of(Paint)[name].parse(typed)
    assert str(refusal.value) == message
