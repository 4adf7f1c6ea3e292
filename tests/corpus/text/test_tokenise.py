import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import INPUTS, documents_of

from wordkin.corpus import InputError, from_texts, load
from wordkin.corpus.text import segment
from wordkin.corpus.text.normalise import normalise
from wordkin.engine import Workbench, neighbours, search, terms


def tokens(text, **reading):
    return documents_of(from_texts([text], **reading))[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don’t owe a 'cat' $3.50. Ok?", "i don't owe a cat 3.50 ok"),
        ("ＣＡＴ ﬁsh co\u00adop ❤️ v1.2.3", "cat fish coop v1.2.3"),
        ("İstanbul 2,443.3 10,000 1998,1999", "istanbul 2,443.3 10,000 1998 1999"),
        ("cafe\u0301 CAFÉ", "café café"),
        ("बिल्ली मछली खाती है।", "बिल्ली मछली खाती है"),
        ("பூனை மீன் சாப்பிடுகிறது", "பூனை மீன் சாப்பிடுகிறது"),
        ("أَكَلَ الْقِطُّ السَّمَكَةَ", normalise("أَكَلَ الْقِطُّ السَّمَكَةَ")),
        ("می\u200cخورد", "می\u200cخورد"),
        ("计算机处理数据，程序也处理数据。", "计算机 处理 数据 程序 也 处理 数据"),
        ("中华人民共和国 成立 了 ， 1949年", "中华人民共和国 成立 了 1949年"),
        ("猫は魚が好きです。", "猫 は 魚 が 好き です"),
        ("แมวกินปลา", "แมว กิน ปลา"),
    ],
)
def test_the_default_tokeniser(text, expected):
    assert tokens(text) == expected.split()


def test_other_tokenisers():
    assert tokens("A b,c", tokenizer="whitespace", keep_case=True) == ["A", "b,c"]
    assert tokens("猫吃 ab!", tokenizer="chars") == ["猫", "吃", "a", "b"]
    assert tokens("计算机处理数据", tokenizer="words") == ["计算机处理数据"]
    assert tokens("处理数据 时 见", tokenizer="chinese")[:2] == ["处理", "数据"]


def test_a_token_pattern_keeps_identifiers_in_documents_and_queries():
    bench = Workbench(from_texts(["Got ERR-504 again", "err 504", "处理数据时ERR-504"], token_pattern=r"ERR-\d+|\w+"))
    assert {hit.doc for hit in search(bench, "ERR-504")} == {1, 3}
    assert neighbours(bench, "ERR-504")[0].word in {"got", "again", "处理", "数据", "时"}
    with pytest.raises(InputError, match="--token-pattern is not usable: missing \\)"):
        tokens("a", token_pattern="(")


def test_users_add_their_own_chinese_words(write):
    words = write("words.txt", "猫咪乐园 5 n\r\n卡拉OK，AI\r\nT恤")
    assert tokens("我买了shirt恤 said", user_words=str(words))[-3:] == ["shirt", "恤", "said"]
    assert "猫咪乐园" not in tokens("我们去猫咪乐园唱卡拉OK")
    assert {"猫咪乐园", "卡拉ok"} <= set(tokens("我们去猫咪乐园唱卡拉OK", user_words=str(words)))


def test_without_icu_the_report_says_what_to_install(monkeypatch):
    monkeypatch.setattr(segment, "icu_installed", lambda: False)
    monkeypatch.setattr("wordkin.corpus.text.tokenise.segmenter", segment.segmenter.__wrapped__)
    corpus = from_texts(["แมวกินปลา"])
    assert corpus.words == ["แมวกินปลา"] and "icu4py" in corpus.report.warnings()[0]


def test_queries_and_stop_words_go_through_the_same_normaliser(pets):
    bench = Workbench(load(INPUTS / "spellings.txt"), stop_words=["DON’T"])
    assert {term.word: term.count for term in terms(bench)} == {"cafés": 3, "cat": 2}
    assert search(bench, "Cafe\u0301s")[0].doc == 1
    assert pets.corpus.cut("猫喜欢吃鱼") == ["猫", "喜欢", "吃", "鱼"]


@given(st.text(st.sampled_from("aZ é\u0301ﬁİ’.3３猫吃\u00ad❤\ufe0f\u1100\u1161\u11a8,"), min_size=1, max_size=30))
def test_each_token_is_found_in_its_original_spelling(text):
    corpus = from_texts(["x " + text])
    for word, (start, stop) in zip(documents_of(corpus)[0], corpus.spans(0), strict=True):
        assert word in normalise(corpus.passage(0)[start:stop])


@pytest.mark.parametrize(
    ("text", "pattern", "spans"),
    [
        ("a category of cat here", r"\b\w{3}\b", [(14, 17)]),
        ("ﬁne Category, CAT", r"\b\w{3}\b|x*", [(14, 17)]),
        ("cat cat", r"(?m)cat$", [(4, 7)]),
        ("我喜欢熊猫和猫", r"\b猫\b", [(6, 7)]),
    ],
)
def test_a_token_is_marked_where_its_pattern_matched(text, pattern, spans):
    assert from_texts([text], token_pattern=pattern).spans(0) == spans
