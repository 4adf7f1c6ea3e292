from workbench_driver import TABS, workbench


async def test_help_says_how_to_read_each_tab():
    async with workbench() as screen:
        for tab, phrase in zip(
            TABS, ("tokeniser", "Each row is a document", "df is", "context", "Singular"), strict=True
        ):
            assert phrase in await screen.press(tab, "?")


async def test_paging_through_help_skips_no_line():
    async with workbench(size=(80, 200)) as screen:
        await screen.press("?")
        whole = {line for line in screen.text.splitlines() if line.startswith("│")}
    async with workbench() as screen:
        seen = set()
        for key in ("?", *["pagedown"] * 6):
            seen.update((await screen.press(key)).splitlines())
    assert len(whole) > 30 and whole <= seen


async def test_the_menu_lists_actions_then_the_settings_of_the_tab_and_folds_the_rest():
    async with workbench(tab="svd") as screen:
        await screen.press("ctrl+p")
        ids = [entry.id for entry in screen.app.ui.dialog.matches]
        assert ids[0].startswith("action:") and ids[-1] == "more"
        assert "setting:dims" in ids and "setting:idf" not in ids
        assert f"1 of {len(ids)}" in screen.text
        assert "smoothing" in await screen.press("pagedown", "pagedown", "pagedown", "enter")
        assert "▶ idf" in await screen.press("escape", "ctrl+p", "idf")
