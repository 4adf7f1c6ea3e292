from xml.etree import ElementTree

from workbench_driver import menu, workbench

from wordkin.tui.cli.main import run


def texts(path):
    return {each.text for each in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")}


async def test_a_document_without_the_querys_words_is_found_and_explained():
    async with workbench(example="deerwester", tab="svd") as screen:
        assert "▶c3 .9984 system user eps" in await screen.press("ctrl+l", "ctrl+l")
        assert "system: weight × (its row of U · q·U) / both lengths = 1 ×" in await screen.press("ctrl+e")
        assert "count(system) = 1 of the 4 tokens of c3" in await screen.press("enter")
        assert "▶c3 .9984" in await screen.press("f4", "ctrl+n", "f7")


async def test_the_dials_choose_the_matrix_and_show_its_zeros_filled_in():
    async with workbench(example="deerwester", tab="svd", query="human") as screen:
        assert "F7 of bag" in screen.text
        text = await screen.press("ctrl+n", "f9")
        assert "▶human 1.00 .162 · .400 · .379" in text and "80 zeros, of which 0 are left" in text
        assert "≈(human, c1) = Σ U·S·V = 0.2214 × 0.6595 +" in await screen.press("right")
        assert "TF-IDF beside rank 3" in await screen.press("f7", "f8")
        assert "rank 2" in await screen.press("shift+f8")


async def test_documents_are_marked_by_group_and_lead_to_their_top_words(tickets):
    async with tickets as screen:
        assert "● billing ■ web" in await screen.press("bill", "f6", "ctrl+l", "ctrl+l")
        assert "Top words of T" in await screen.press(*menu("top words"))


async def test_several_words_are_all_pinned_and_plotted_alone(tmp_path):
    async with workbench(query="猫, 水, 鱼，数据") as screen:
        assert [row[0][0] for row in screen.rows[4:7]] == ["▶", "◇", "◇"]
        assert "cos(猫, 数据)" in await screen.press("down", "down")
        await screen.press("f6", *menu("unit length"))
        points = screen.app.ui.pane.plot.plane.points
        assert [word for word, _, _ in points] == ["猫", "水", "鱼", "数据"]
        assert {round(x**2 + y**2, 9) for _, x, y in points} == {1}
    figure = ["--example", "pets-en", "--tab", "svd", "--figure", str(tmp_path / "a.svg")]
    assert run([*figure, "--query", "cats, water, zebra, data"]) == 0
    drawn = texts(tmp_path / "a.svg")
    assert (
        {"cats", "water", "data"} <= drawn and "dogs" not in drawn and any("left out: zebra" in each for each in drawn)
    )
