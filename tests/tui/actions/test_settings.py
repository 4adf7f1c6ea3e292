from reference import INPUTS
from workbench_driver import workbench


async def test_settings_change_inside_the_app_and_other_files_open(write):
    async with workbench(size=(110, 24)) as screen:
        assert "from 1 to 25" in await screen.press("ctrl+p", "window", "enter", "99", "enter")
        assert "PPMI" in await screen.press("escape", "ctrl+p", "preset", "enter", "tuned", "enter", "f3", "f5")
        assert "no such file" in await screen.press("ctrl+o", "missing.txt", "enter")
        assert "holds no words" in await screen.press("ctrl+u", str(INPUTS / "no-words.txt"), "enter")
        assert "1 document · 3 tokens · 2 words" in await screen.press(
            "ctrl+o", str(write("a b.txt", "A a b")), "enter"
        )
        assert "3 words" in await screen.press("ctrl+p", "keep case", "enter")
