"""The fast path gives just the tokens of the plain rules."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkin.corpus import load
from wordkin.corpus.files import decode
from wordkin.corpus.ingest import lines as ingest_lines
from wordkin.corpus.ingest import runs
from wordkin.corpus.ingest.distinct import distinct_runs
from wordkin.corpus.text.old_rules import FirstTokenizer, SecondTokenizer
from wordkin.corpus.text.tokenise import Tokenizer

PIECES = [
    *[
        "a",
        "I",
        "in",
        "U",
        "s",
        "l",
        "d",
        "qu",
        "w",
        "www",
        "WWW",
        "http",
        "innen",
        "ph",
        "amp",
        "1",
        "23",
        "000",
        "eightchr",
        "ninechars",
    ],
    *" \t\n\r\0\x0b\x1c\x85\xa0\u2028\u3000    .,:*_'’\"@&;/-()#%+=?",
    *[
        "é",
        "é",
        "İ",
        "ı",
        "ΟΔΟΣ",
        "ß",
        "ﬁ",
        "²",
        "km",
        "™",
        "\xad",
        "\u200b",
        "\u200d",
        "·",
        "дом",
        "中国",
        "經濟",
        "，",
        "かな",
        "ไทย",
        "हिन्दी",
        "한국",
        "كِتَـاب",
        "צה",
        "ל",
        "😀",
        "🇫",
        "٣",
    ],
    *("://", "\x1b[31m", "x" * 50, "new york", "c++", "\ufdd0", "\ufdd1"),
]
TOKENIZERS = [
    *(Tokenizer(name) for name in ("words", "chinese", "icu", "whitespace", "chars", "social")),
    Tokenizer(keep_case=True),
    Tokenizer(language="tr"),
    Tokenizer(language="de"),
    Tokenizer(user_words=("c++", "new york")),
    Tokenizer("chinese", user_words=("new york", "中国a")),
    SecondTokenizer(),
    FirstTokenizer("chinese", user_words=("中国a",)),
]


@pytest.fixture(autouse=True)
def however_small(monkeypatch):
    monkeypatch.setattr(runs, "_SMALL", 0)


def check(texts, tokenizer):
    cut = runs.cut_all(*runs.encoded(texts), tokenizer)
    words = cut.words.strings()
    found = [[words[token] for token in each] for each in np.split(cut.tokens, np.cumsum(cut.counts)[:-1])]
    assert found == [tokenizer.cut(text) for text in texts]
    assert list(dict.fromkeys(words)) == list(dict.fromkeys(word for words in found for word in words))


@pytest.mark.parametrize("tokenizer", TOKENIZERS, ids=repr)
def test_on_pieces_of_many_scripts(tokenizer):
    draw = random.Random(0)
    check(["".join(draw.choices(PIECES, k=draw.randrange(14))) for _ in range(3000)], tokenizer)


def test_on_ascii_with_signs_between_letters():
    draw = random.Random(1)
    pieces = [*"aw1 .,:*_/-(=", "www", "innen", "in", "000", "://"]
    check(["".join(draw.choices(pieces, k=9)) for _ in range(20_000)], Tokenizer())


@given(st.lists(st.text(), min_size=1, max_size=5))
def test_on_any_text(texts):
    check(texts, Tokenizer())


def test_a_capital_may_compose_otherwise_than_its_small_letter():
    check(["I\u0307 i\u0307 J\u030c j\u030c" + " plain" * 30], Tokenizer())


@pytest.mark.parametrize("order", [1, -1])
def test_runs_of_every_length_are_told_apart_by_their_last_byte(order):
    words = [b"a" * size + end for size in range(60) for end in (b"a", b"b", b"\0")][::order] * 2
    stops = np.cumsum([len(word) + 1 for word in words]) - 1
    numbers, firsts = distinct_runs(b" ".join(words) + b" ", stops - list(map(len, words)), stops)
    assert (numbers.tolist(), firsts.tolist()) == (list(range(180)) * 2, list(range(180)))


@pytest.mark.parametrize("tokenizer", TOKENIZERS, ids=repr)
def test_on_a_few_odd_pieces_in_plain_text(tokenizer):
    draw = random.Random(2)
    for pieces in (PIECES, [piece for piece in PIECES if "\u0301" not in piece]):
        check(["Some plain WORDS i, I. " * 4 + "".join(draw.choices(pieces, k=6)) for _ in range(500)], tokenizer)


@pytest.mark.parametrize("unit", ["line", "file"])
def test_whole_lines_give_the_corpus_that_single_lines_do(write, monkeypatch, unit):
    draw = random.Random(3)
    lines = ["", " ", "\u3000\t", "...", "A cat", " é ", "long é " * 400, "a," * 3000, " " * 3000 + "x"]
    for name in "abc":
        folder = write(f"texts/{name}.txt", "\n".join(draw.choices(lines, k=60))).parent
    monkeypatch.setattr(decode, "BLOCK_BYTES", 9000)
    quick = load(folder, unit=unit, read_as="text")
    monkeypatch.setattr(ingest_lines, "_LONGEST_BLOCK", 0)
    plain = load(folder, unit=unit, read_as="text")
    assert (quick.words, quick.groups, quick.report) == (plain.words, plain.groups, plain.report)
    for name in plain.arrays:
        assert np.array_equal(quick.arrays[name], plain.arrays[name]), name


def test_chinese_lines_that_are_segmented_together_keep_their_own_tokens():
    simple = [
        "我们发展",
        "经济\n发展",
        "",
        "中国人民银行 ok",
        "朱镕基说话",
        "为什么这么多人怎么样",
        "著名作家显著",
    ] * 50
    check([*simple, "我們發展經濟", "干部后来", *simple], Tokenizer("chinese"))


def test_a_line_of_any_white_space_is_no_document(write):
    spaces = [each for each in map(chr, range(0x3100)) if each.isspace() and each not in "\r\n"]
    corpus = load(write("a.txt", "".join(f"word {number}\n{each * 2}\n" for number, each in enumerate(spaces))))
    assert (len(corpus), corpus.report.skipped) == (len(spaces), 0)


@pytest.mark.parametrize("tokenizer", [Tokenizer(), Tokenizer(keep_case=True), Tokenizer(language="tr")], ids=repr)
def test_words_of_every_length_keep_all_their_letters(tokenizer):
    check([f"{'aI9z' * 9:.{size}}{end} b" for size in range(36) for end in "Aa0"], tokenizer)


def test_a_stray_fence_in_the_text_joins_no_words():
    assert Tokenizer(user_words=("c++",)).cut("a\ufdd0b c c++ d\ufdd1") == ["a", "b", "c", "c++", "d"]
