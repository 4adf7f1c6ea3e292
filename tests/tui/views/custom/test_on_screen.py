from reference import INPUTS
from workbench_driver import menu, workbench


async def test_the_idf_tab_sorts_and_scores_side_by_side():
    async with workbench(tab="idf", query="数据") as screen:
        assert "idf = ln((1 + N)/(1 + df)) + 1" in screen.text
        text = await screen.press("ctrl+n")
        assert "4 1 .2500 .5447" in text and "8 1 .2000 .4357" in text
        text = await screen.press("ctrl+l", "f8", "f7", "f7", "end")
        assert "idf▼" in text and "idf(狗) = ln(12/4) = 1.0986" in text


async def test_the_svd_tab():
    async with workbench(tab="svd", size=(140, 40)) as screen:
        text, plot = screen.text, "".join(line[40:] for line in screen.lines[5:-5])
        assert all(
            part in text for part in ("7.8265 7.3538", "energy 26.6%", "1 狗 dog .0946", "overlap with counts: 3")
        )
        assert all(word in plot for word in screen.app.ui.session.request.base.corpus.words)
        assert "10 dimensions · energy 72.5%" in await screen.press(*["f8"] * 8)
        assert "word cosine" in await screen.press("f9")
        assert "3 6.5704" in await screen.press("ctrl+n", "ctrl+n")
        assert "of 500 dimensions exist" in await screen.press("ctrl+p", "dims", "enter", "500", "enter")


async def test_evidence_goes_down_to_the_sentences_and_back():
    async with workbench() as screen:
        assert "▶狗 1 1 .2041" in await screen.press("ctrl+e")
        text = await screen.press("enter")
        assert text.count("count(猫, 狗) = 1: 1 at distance 2") == 1 and "pets:3 1 猫 和 狗 都 是 宠物" in text
        assert "why 猫 and 骨头" in await screen.press("escape")
        assert "▶dimension 1" in await screen.press("f6", "ctrl+e")
        assert "in the window of 猫" in await screen.press("enter", "enter", "enter", "enter")


async def test_a_corpus_without_pairs_explains_itself():
    async with workbench(INPUTS / "word-list.txt", size=(140, 24), query="cat") as screen:
        for tab, expected in (("f3", "3 × 3"), ("f4", "cat 1 1 1.6931"), ("f5", "No two words share a document")):
            assert expected in await screen.press(tab)
        assert "No two words share a document" in await screen.press("f6")


async def test_groups_keywords_and_similar_documents(tickets):
    async with tickets as screen:
        assert "▶bill 2 0" in await screen.press("f4", "ctrl+l")
        assert "Keywords of web" in await screen.press("f7", "web", "enter")
        text = await screen.press("ctrl+l", "slow", "f12", "enter")
        assert "Documents like T3" in text and "T4 1.0000 duplicate" in text
        assert "› web · 2 documents" in await screen.press("ctrl+f", "web", "enter")


async def test_a_second_group_can_be_added(tickets):
    async with tickets as screen:
        assert "› web · 2 documents" in await screen.press("ctrl+f", "web", "enter")
        assert "› billing, web · 4 documents" in await screen.press("ctrl+f", "Add bill", "enter")
        assert "--group web --group billing" in " ".join((await screen.press("ctrl+r")).replace("│", " ").split())


async def test_collocates_lead_to_their_lines(tickets):
    async with tickets as screen:
        assert "logDice = 14 + log₂(" in await screen.press("login", *menu("collocates"))
        assert "tickets.csv:5 1 Login is slow!" in await screen.press("ctrl+e")


async def test_tf_times_idf_is_the_tf_idf_beside_it():
    """log₁₀(1 + 13) = 1.1461, and times log₁₀(37/21) that is .2819."""
    async with workbench(
        example="shakespeare", tab="idf", query="battle", views=["idf.main=search"], size=(140, 24)
    ) as screen:
        assert "Henry V 13 1.1461 .2819" in screen.text
