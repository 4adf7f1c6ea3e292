from workbench_driver import workbench

TEXT = "She loved a red wine.\nHe loves red wine.\nWe love wine.\n"


async def test_layers_are_switched_in_the_menu_and_show_what_they_merge(write):
    opening = {"tab": "corpus", "query": "loves", "settings": {"phrase_count": 2}}
    async with workbench(write("a.txt", TEXT), size=(120, 30), **opening) as screen:
        assert "language of the text" in await screen.press("ctrl+p", "lemmas", "enter")
        assert "no lemmas for" in await screen.press("xx", "enter")
        text = await screen.press("ctrl+u", "en", "enter")
        assert "loved 1, loves 1, love 1" in text and "3 lines" in text
        text = await screen.press("ctrl+p", "phrases", "enter", "ctrl+u", "wine")
        assert "counted apart: red wine 2" in text and "1 line" in text


async def test_the_list_of_phrases_works_out_a_score_and_leads_to_its_lines(write):
    opening = {
        "tab": "corpus",
        "query": "wine",
        "settings": {"phrase_count": 2},
        "views": ["corpus.main=words", "words=phrases"],
    }
    async with workbench(write("a.txt", TEXT), size=(120, 30), **opening) as screen:
        assert "NPMI(red wine) = ln(2·12 / (2·3)) / −ln(2/12) = 0.7737" in screen.text
        assert "red wine · 2 lines" in await screen.press("ctrl+e")


async def test_a_quoted_query_names_only_the_phrases_that_hold_all_of_it(write):
    opening = {"tab": "corpus", "query": '"love wine"', "settings": {"phrase_count": 2, "phrases": True}}
    async with workbench(write("a.txt", TEXT), size=(120, 30), **opening) as screen:
        assert "1 line" in screen.text and "counted apart" not in screen.text
        assert "counted apart: red wine 2" in await screen.press("ctrl+u", "win*")
