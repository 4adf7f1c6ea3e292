import pytest
from rich.cells import cell_len
from workbench_driver import TABS, workbench

from wordkin.corpus.base.messages import set_language, tr
from wordkin.tui import tabs


@pytest.mark.parametrize("size", [(80, 24), (61, 17), (140, 40)])
async def test_columns_line_up_with_chinese_text(size):
    async with workbench(size=size) as screen:
        for tab in TABS:
            await screen.press(tab)
            assert {(cell_len(line), line[-1]) for line in screen.lines if line[0] == "│"} == {(size[0], "│")}


async def test_each_warning_has_a_whole_line_and_says_what_was_skipped(write, tmp_path):
    write("a.txt", "one two\n...\n!!!\nthree")
    (tmp_path / "b.txt").write_bytes("我们的猫喜欢吃鱼，他们的狗喜欢吃骨头。".encode("gbk") * 9)
    async with workbench(
        tmp_path / "a.txt", tmp_path / "b.txt", reading={"unit": "line", "tokenizer": "words"}
    ) as screen:
        lines = screen.text.splitlines()
        assert lines[-4] == "2 lines were skipped. The Corpus tab's report has more."
        assert lines[-3], "the arithmetic keeps its place"
        assert "set --encoding" in " ".join(lines)


@pytest.mark.parametrize("language", ["en", "zh"])
async def test_every_view_is_named_at_eighty_columns_and_two_keys_step_through_them(language):
    set_language(language)
    async with workbench() as screen:
        for tab in tabs.TABS.values():
            await screen.press(tab.key)
            assert len(tab.views) <= 6 and all(tr(view.label) in screen.lines[3] for view in tab.views)
            assert f"[{tr(tab.views[-1].label)}]" in await screen.press("ctrl+l")
            assert f"[{tr(tab.views[0].label)}]" in await screen.press("ctrl+n")


async def test_marks_are_explained_where_they_are_drawn():
    async with workbench(example="alice") as screen:
        text = await screen.press("left")
        marks = (
            "● holds in other samples",
            "◐ at",
            "○ seldom",
            "· never met",
            "∘ no more than",
            "▲▼ moved since window 5",
        )
        assert [mark for mark in marks if mark not in text] == []


async def test_only_the_controls_that_affect_a_view_are_shown():
    async with workbench() as screen:
        assert "window" in screen.lines[2] and "both sides" in screen.lines[2]
        await screen.press("f9", "f9")
        assert screen.lines[2].split()[-3:] == ["F9", "by", "document"] and "window" not in screen.lines[2]
        await screen.press("f3")
        assert "TF" not in screen.lines[2] and "F8 TF length" in await screen.press("f7")
        await screen.press("f4", "right")
        assert screen.app.ui.session.request.base.settings.window == 2


async def test_a_prompt_leaves_the_lesson_in_view():
    async with workbench() as screen:
        await screen.press("ctrl+g", "spot: word order", "enter")
        assert "ctrl+k on #6 and #7" in (await screen.press("ctrl+k")).replace(" │\n│ ", " ")
