from workbench_driver import workbench


async def test_the_matrix_explains_cells_and_zeros():
    async with workbench() as screen:
        assert "counts · 30 × 30 · 86.2% zeros" in screen.text and "猫 · 1 1 · 1 · 1 ·" in screen.text
        assert "count(猫, 喜欢) = 1" in await screen.press("tab", "ctrl+home", "n")
        assert "window 3 would reach it" in await screen.press("right", "right")
        assert "猫 and 数据 never share a document" in await screen.press("/", "数据", "enter")
        assert "ppmi(猫, 吃) = ln(1 × 140 / (6 × 6)) = 1.3581" in await screen.press("f7", "/", "吃", "enter")
        text = await screen.press("ctrl+p", "shift", "enter", "3", "enter", "left")
        assert "▶猫 · ∘ .260" in text and "PPMI clipped" in text


async def test_the_matrix_transposes_and_maps():
    async with workbench(tab="bow") as screen:
        assert "12 × 30 · 85.6% zeros" in screen.text
        assert "tf-idf(猫) = 0.25 × 2.1787 = 0.5447" in await screen.press("tab", "f7", "f7")
        text = await screen.press("t")
        assert "30 × 12" in text and "▶猫 .545 · .363" in text
        text = await screen.press("m")
        assert "map · tiles of 3 × 1" in text and "█≤100%" in text and "100% of this tile" in text
        assert "tiles of 2 × 1" in await screen.press("+")
        assert "▶猫 .545" in await screen.press("+", "+")


async def test_two_columns_of_a_count_table_as_vectors():
    async with workbench() as screen:
        assert "猫 (1, 1) and 喜欢 (0, 2): angle 45.0°" in await screen.press(
            "tab", "ctrl+home", "right", "v", "right", "down", "v"
        )
    async with workbench(example="cherry") as screen:
        assert "1 digital .9963" in screen.text
        text = await screen.press("tab", "right", "v", "right", "v")
        assert "information (3982, 3325) and digital (1683, 1670): angle 4.9°, cosine 0.9963" in text
        assert "needs running text" in await screen.press("f2")
