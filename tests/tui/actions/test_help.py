from workbench_driver import TABS, workbench


async def test_help_says_how_to_read_each_tab():
    async with workbench() as screen:
        for tab, phrase in zip(
            TABS, ("tokeniser", "Each row is a document", "df is", "context", "Singular"), strict=True
        ):
            assert phrase in await screen.press(tab, "?")
