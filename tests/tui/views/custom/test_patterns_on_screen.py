import pytest
from workbench_driver import menu, workbench

TEXT = "the white whale swam\nthe grey whale dived\ntwo whales swam\nthe white ship sank\na whaler sank\n"


@pytest.fixture
def sea(write):
    return write("sea.txt", TEXT)


async def test_every_tab_shows_the_forms_and_has_evidence(sea):
    async with workbench(sea, size=(140, 30), query="whale*", views=["idf.main=search"]) as screen:
        for key, evidence in {
            "f2": "document 1",
            "f4": "the score of",
            "f5": "why whale*",
        }.items():
            assert "whale* matches 3 forms" in await screen.press(key)
            assert evidence in await screen.press("ctrl+e")
            await screen.press("escape")


async def test_a_phrase_leads_from_its_neighbour_to_its_sentences(sea):
    async with workbench(sea, size=(140, 30), query="the * whale") as screen:
        assert "Neighbours of “the * whale”" in screen.text
        assert "count(the * whale, swam) = 1" in await screen.press("ctrl+e", "enter")
        assert "the white whale swam" in await screen.press("enter")


async def test_a_form_leads_to_its_lines(sea):
    async with workbench(sea, size=(140, 30), query="the * whale") as screen:
        assert "Forms of “the * whale”" in await screen.press(*menu("words"), "f7", "f7", "f7")
        assert '"the grey whale" · 1 line' in await screen.press("down", "enter")


async def test_a_half_typed_pattern_says_what_it_lacks(sea):
    async with workbench(sea, size=(140, 30), query="whale") as screen:
        assert "quotation mark is not closed" in await screen.press("ctrl+u", '"the white')
        assert "Neighbours of “the white”" in await screen.press('"')
