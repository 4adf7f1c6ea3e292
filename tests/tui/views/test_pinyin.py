import pytest
from pypinyin import lazy_pinyin
from workbench_driver import TABS, workbench

from wordkin.corpus import from_texts
from wordkin.engine import Workbench
from wordkin.engine.pipeline.pinyin import by_pinyin, lookup

WORDS = "骨头 骨头 骨头 共同 共同 共同 共同 古 古 骨 人民银行 行走 长 女儿 策略 西安 中国 銀行 卡拉ok 显著"


@pytest.fixture(scope="module")
def bench():
    return Workbench(from_texts([WORDS], tokenizer="whitespace"))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("gutou", ["骨头"]),
        ("GuTou", ["骨头"]),
        ("gt", ["共同", "骨头"]),
        ("gu", ["古", "骨", "骨头"]),
        ("rmyh", ["人民银行"]),
        ("yinhang", ["銀行"]),
        ("chang", ["长"]),
        ("zhang", ["长"]),
        ("nver", ["女儿"]),
        ("nüer", ["女儿"]),
        ("celue", ["策略"]),
        ("xi'an", ["西安", "显著"]),
        ("zhg", ["中国"]),
        ("kalaok", ["卡拉ok"]),
        ("xianzhu", ["显著"]),
        ("qqq", []),
    ],
)
def test_pinyin_finds_words(bench, typed, words):
    assert by_pinyin(bench, typed) == words


def test_stop_words_are_not_offered():
    assert by_pinyin(Workbench(from_texts(["猫 cat"]), stop_words=["猫"]), "mao") == []


def test_readings_agree_with_pypinyin(pets):
    table = lookup(pets)
    assert dict(zip(table.words, table.full.joined.split(), strict=True)) == {
        word: "".join(lazy_pinyin(word)) for word in pets.corpus.words
    }


async def test_one_enter_takes_the_word_in_every_tab():
    async with workbench(example="pets") as app:
        for tab in TABS:
            await app.press(tab, "gutou", "enter")
            assert app.app.ui.editor.text == "骨头"
        assert "words for gt" in await app.press("gt")


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (["mao", "enter", ",shui", "enter"], "猫, 水"),
        (["mao, shui", "enter", "enter"], "猫, 水"),
        (["gou - gu tou", "enter", "enter"], "狗 - 骨头"),
        (["sh", "down", "enter"], "水"),
    ],
)
async def test_pinyin_in_a_pin_and_in_arithmetic(keys, line):
    async with workbench(example="pets") as app:
        await app.press(*keys)
        assert app.app.ui.editor.text == line


async def test_a_wide_view_gives_way_to_the_offer():
    async with workbench(example="pets") as app:
        await app.click_on("windows")
        await app.press("escape")
        assert "words for gutou" in await app.press("gutou")
        assert "words for" not in await app.press("enter")
        assert (app.app.ui.editor.text, app.app.ui.view().name) == ("骨头", "windows")


async def test_a_word_of_the_corpus_wins(write):
    async with workbench(write("mixed.txt", "猫 喜欢 mao\n猫 喜欢 鱼\n")) as app:
        assert "words for" not in await app.press("mao", "enter")
        assert app.app.ui.editor.text == "mao"


async def test_english_offers_the_words_of_the_default_corpus():
    async with workbench() as app:
        assert len(app.app.ui.session.request.base.source.english) == 30
        assert "▶狗 dog 4" in await app.press("dogs")
        assert "Neighbours of “猫”" in await app.press("ctrl+u", "cat", "enter")
