import random

import pytest
from rich.cells import cell_len
from rich.text import Text

from wordkin.tui.common.wrapping import wrap_text
from wordkin.tui.widgets.style import BOLD, span, wrap


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("共有 30 个不同的词出现", 14, ["共有 30 个不同", "的词出现"]),
        ("猫喜欢吃鱼。狗也是", 10, ["猫喜欢吃", "鱼。狗也是"]),
        ("右边就是“猫”了", 10, ["右边就是", "“猫”了"]),
        ("奇异值分解（SVD）很快", 14, ["奇异值分解", "（SVD）很快"]),
        ("计算机处理\n\n数据", 8, ["计算机处", "理", "", "数据"]),
        ("next to 计算机", 12, ["next to", "计算机"]),
    ],
)
def test_chinese_fills_its_lines_and_punctuation_stays_with_its_word(text, width, lines):
    assert [line.plain.rstrip() for line in wrap_text(Text(text), width)] == lines


def test_nothing_is_lost_and_no_line_is_too_wide():
    rng = random.Random(0)
    for _ in range(200):
        text = "奇异值分解" + "".join(rng.choices(["猫", "骨头", " ", "。", "“", "”", "--word-order", "3.5"], k=20))
        width = rng.randint(2, 30)
        lines = [line.plain for line in wrap_text(Text(text), width)]
        assert max(map(cell_len, lines)) <= width
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_a_style_goes_on_after_a_break():
    lines = wrap([span("1 猫喜欢"), span("吃鱼", BOLD)], 10)
    assert [[each.text for each in line if each.style and each.style.bold] for line in lines] == [["吃"], ["鱼"]]
