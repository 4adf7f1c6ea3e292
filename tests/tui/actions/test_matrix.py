import numpy as np
import pytest
from workbench_driver import menu, workbench

from wordkin.tui.widgets.density_map import ink

GO_TO, PLOT = menu("go to"), menu("plot two")


async def test_the_matrix_explains_cells_and_zeros():
    async with workbench(views=["cooccurrence.main=matrix"]) as screen:
        assert "counts · 30 × 30 · 86.2% zeros" in screen.text and "猫 cat · 1 1 · 1 · 1 ·" in screen.text
        assert "count(猫, 喜欢) = 1" in await screen.press("ctrl+right")
        assert "window 3 would reach it" in await screen.press("right", "right")
        assert "猫 and 数据 never share a document" in await screen.press(*GO_TO, "数据", "enter")
        assert "ppmi(猫, 吃) = ln(1 × 140 / (6 × 6)) = 1.3581" in await screen.press("f7", *GO_TO, "吃", "enter")
        text = await screen.press("ctrl+p", "shift", "enter", "3", "enter", "left")
        assert "∘ .260" in text and "PPMI clipped" in text


async def test_the_matrix_transposes_and_maps():
    async with workbench(tab="bow") as screen:
        assert "12 × 30 · 85.6% zeros" in screen.text
        assert "tf-idf(猫) = 0.25 × 2.1787 = 0.5447" in await screen.press("f7", "f7")
        text = await screen.press("f12", "tra", "enter")
        assert "30 × 12" in text and "▶猫 cat .545 · .363" in text
        text = await screen.press("f12", "enter")
        assert "a character is 3 × 1 cells" in text and "100% of this tile" in text
        assert "is 2 × 1" in await screen.press("shift+up")
        assert "▶猫 cat .545" in await screen.press("shift+up", "shift+up")


@pytest.mark.parametrize("share", [0, 0.03, 0.5, 1])
def test_a_map_is_as_empty_as_its_matrix(share):
    tiles = [tile for row in ink(np.full((40, 80), share)) for tile in row]
    dots = sum((ord(tile) - 0x2800).bit_count() for tile in tiles if tile != " ")
    assert dots / (8 * len(tiles)) == pytest.approx(share, abs=0.003)


async def test_two_columns_of_a_count_table_as_vectors():
    async with workbench(views=["cooccurrence.main=matrix"]) as screen:
        assert "猫 (1, 1) and 喜欢 (0, 2): angle 45.0°" in await screen.press("right", *PLOT, "right", "down", *PLOT)
    async with workbench(example="cherry") as screen:
        assert "1 digital .9963" in screen.text
        text = await screen.press("ctrl+n", "up", "right", *PLOT, "right", *PLOT)
        assert "information (3982, 3325) and digital (1683, 1670): angle 4.9°, cosine 0.9963" in text
        assert "needs running text" in await screen.press("f2")
        assert "examples" in await screen.press("enter")
