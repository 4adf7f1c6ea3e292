from workbench_driver import workbench


async def test_two_periods_are_chosen_by_keyboard_and_a_change_leads_to_its_sentences(write):
    rows = [f"{1950 + i},{'cold' if i < 20 else 'trade'} war" for i in range(35)]
    source = write("talks.csv", "\n".join(["year,text", *rows]))
    async with workbench(source, query="war", views=["cooccurrence.main=contrast"]) as screen:
        assert "has only one" in screen.text
        text = await screen.press("enter", *"year@1970", "enter")
        assert "Used differently" in text and "p = .001, in 20 and 15 rows" in text
        assert "20 cold 0" in text and "0 trade 15" in text
        assert "in 15 and 20 rows" in await screen.press("f7", "down", "enter")
        assert "Words with p ≤ .05: 1 of 1" in await screen.press("f9")
        assert "Usage of “war”" in await screen.press("ctrl+e")
        assert "cold war" in await screen.press("ctrl+e")
