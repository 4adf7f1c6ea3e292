from workbench_driver import workbench


async def test_a_sense_leads_to_its_own_neighbours_and_lines():
    async with workbench(example="apple") as screen:
        text = await screen.press("ctrl+l", "ctrl+l")
        assert "7/12 occurrences = 58%" in text and "misses rare" in text and "neighbours: 小米" not in text
        assert "neighbours: 小米" in await screen.press("down")
        text = await screen.press("enter")
        assert "sense 2 of 苹果 · 5 lines" in text and "股价" in text and "香蕉" not in text
