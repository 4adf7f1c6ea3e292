import pytest
from rich.cells import cell_len
from workbench_driver import TABS, workbench


@pytest.mark.parametrize("size", [(80, 24), (61, 17), (140, 40)])
async def test_columns_line_up_with_chinese_text(size):
    async with workbench(size=size) as screen:
        for tab in TABS:
            await screen.press(tab)
            framed = [line for line in screen.lines if "││" in line]
            assert len({(cell_len(line), cell_len(line[: line.index("││")])) for line in framed}) == 1
