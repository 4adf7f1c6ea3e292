import pytest
from rich.cells import cell_len
from workbench_driver import TABS, workbench

from wordkin.tui.app.edges import fitting_views
from wordkin.tui.widgets.buttons import Choose
from wordkin.tui.widgets.dialogs import Prompt
from wordkin.tui.widgets.style import width_of


@pytest.mark.parametrize("size", [(80, 24), (61, 17), (140, 40)])
async def test_columns_line_up_with_chinese_text(size):
    async with workbench(size=size) as screen:
        for tab in TABS:
            await screen.press(tab)
            framed = [line for line in screen.lines if "││" in line]
            assert len({(cell_len(line), cell_len(line[: line.index("││")])) for line in framed}) == 1


@pytest.mark.parametrize("chosen", range(5))
def test_an_edge_too_short_for_its_views_names_the_chosen_one_and_the_next_and_counts_the_rest(chosen):
    names = ["近邻词语", "搭配词语", "各种义项", "常见短语", "两组对比"]
    line = fitting_views("^l", [(name, Choose("list", name)) for name in names], chosen, True, 30)
    text = "".join(segment.text for segment in line)
    assert width_of(line) <= 30 and f"[{names[chosen]}]" in text and names[(chosen + 1) % 5] in text and "+3" in text


async def test_one_key_gives_the_focused_pane_the_whole_screen():
    async with workbench(tab="corpus") as screen:
        text = await screen.press("f12")
        assert "concordance" in text and "││" not in text and "report" not in text
        text = await screen.press("tab")
        assert "report" in text and "concordance" not in text
        assert "││" in await screen.press("escape")


async def test_a_dialog_keeps_the_character_that_lies_on_the_border_between_the_panes():
    async with workbench() as screen:
        for text in ("猫" * 30, "a" + "猫" * 30):
            screen.app.ui.open_dialog(Prompt("title", text, print))
            assert text in await screen.press("left")


async def test_each_warning_has_a_whole_line_and_says_what_was_skipped(write, tmp_path):
    write("a.txt", "one two\n...\n!!!\nthree")
    (tmp_path / "b.txt").write_bytes("我们的猫喜欢吃鱼，他们的狗喜欢吃骨头。".encode("gbk") * 9)
    async with workbench(
        tmp_path / "a.txt", tmp_path / "b.txt", reading={"unit": "line", "tokenizer": "words"}
    ) as screen:
        lines = screen.text.splitlines()
        assert lines[-3:-1] == ["2 lines were skipped.", "F2, ctrl+n shows the load report."]
        assert "set --encoding" in " ".join(lines)


@pytest.mark.parametrize("width", [80, 140])
async def test_only_a_wide_footer_has_the_rarer_keys(width):
    async with workbench(size=(width, 24)) as screen:
        footer = screen.text.splitlines()[-1]
        assert "^e evidence" in footer
        assert ("F12 full" in footer) == ("^x stop word" in footer) == (width == 140)
        assert "F12 split" in await screen.press("f12")
