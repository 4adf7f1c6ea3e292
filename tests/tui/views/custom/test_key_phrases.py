from workbench_driver import workbench


def reviews(write):
    bad = "\n".join(f"a{i} special effects b{i} dull" for i in range(12))
    good = "\n".join(f"c{i} true story d{i} fine" for i in range(12))
    return write("neg.txt", bad), write("pos.txt", good)


def test_only_phrases_keeps_their_figures_and_ranks_them_anew(wordkin, write):
    asked = "keywords", "neg", *reviews(write), "--phrase-count", 5, "--top", 0
    among_words = {row["word"]: row["score"] for row in wordkin(*asked, "--phrases").rows}
    alone = wordkin(*asked, "--only-phrases")
    assert [(row["rank"], row["word"], row["count"]) for row in alone.rows] == [
        ("1", "special effects", "12"),
        ("2", "true story", "0"),
    ]
    assert "dull" in among_words and alone.column("score")[0] == among_words["special effects"]
    assert "has a count of 99" in wordkin(*asked, "--only-phrases", "--phrase-count", 99).err


async def test_the_view_after_the_keywords_has_only_phrases(write):
    view = {"tab": "idf", "views": ["idf.main=keywords"], "settings": {"phrase_count": 5}}
    async with workbench(*reviews(write), **view) as screen:
        text = await screen.press("f9")
        assert "Keywords of neg.txt" in text and "special effects" in text and "1 of 2 " in text
        assert "special effects in neg.txt · 12 lines" in await screen.press("ctrl+e")
