import random
import textwrap

import pytest

from tests.reference import documents_of
from wordkin.corpus import InputError, from_texts, load
from wordkin.corpus.files import decode
from wordkin.corpus.text import licence
from wordkin.corpus.text.rejoin import unwrap

FERRY = """\
The ferry left the quay at seven with a load of sheep and a hand-
ful of passengers, none of whom had thought to ask the grey-haired
captain about the weather. By noon the wind had risen, and the grey-
haired man turned back.

Nobody on the island was surprised to hear of it, since the autumn
gales had come early in each of the last five years and the ferry
was older than the church.
"""
CHINESE = [
    "昨天晚上我和朋友一起去电影院看了一部１９９８年的历史电影，我们都觉得故事非常精彩，演员的表演也十分自然。",
    "今天早上天气突然变得很冷，妈妈提醒我出门的时候一定要多穿衣服，不要忘记带上雨伞和图书馆的借书证。",
]
BOOK = (
    "The Project Gutenberg eBook of Ferries\n\nAnyone may copy it.\n\n"
    "*** START OF THE PROJECT GUTENBERG EBOOK FERRIES AND\nTHEIR CREWS ***\n"
    f"{FERRY}\nEnd of Project Gutenberg's Ferries\n\n"
    "*** END OF THE PROJECT GUTENBERG EBOOK FERRIES ***\n\nDonations are welcome.\n"
)
WORDS = ["a", "the", "of", "river", "stone", "yesterday", "walked", "under", "remarkable", "sky", "and", "lantern"]


def line_of(corpus, word):
    position = corpus.tokens.tolist().index(corpus.ids[word])
    return int(corpus.source(int(corpus.document_at(position)), corpus.passage_at(position)).rpartition(":")[2])


def prose(rng):
    return " ".join(" ".join(rng.choices(WORDS, k=rng.randint(9, 25))).capitalize() + "." for _ in range(4))


def test_wrapped_text_is_read_in_paragraphs_and_each_word_keeps_its_line(write):
    path = write("a.txt", FERRY)
    corpus = load(path)
    assert (len(corpus), corpus.counts[corpus.ids["haired"]], "hand" in corpus.words) == (2, 2, False)
    assert [line_of(corpus, word) for word in ("handful", "passengers", "man", "church")] == [1, 2, 4, 8]
    assert corpus.report.notes == [f"{path}: read as paragraphs; 1 word rejoined; --unit line keeps the lines"]


@pytest.mark.parametrize("flags", [{"unit": "line"}, {"read_as": "text"}, {"read_as": "TXT"}])
def test_flags_keep_the_lines(write, flags):
    corpus = load(write("a.txt", FERRY), **flags)
    assert (len(corpus), "hand" in corpus.words, corpus.report.notes) == (7, True, [])


@pytest.mark.parametrize(("between", "indent"), [("\n\n", ""), ("\n", "    "), ("\r\n\r\n", "  ")])
@pytest.mark.parametrize("width", [40, 72, 100])
def test_wrapping_changes_no_document(write, between, indent, width):
    rng = random.Random(width)
    paragraphs = [prose(rng) for _ in range(12)]
    text = between.join(textwrap.fill(each, width, initial_indent=indent) for each in paragraphs)
    assert documents_of(load(write("a.txt", text))) == documents_of(from_texts(paragraphs))


@pytest.mark.parametrize("width", range(16, 22))
def test_chinese_is_cut_as_if_it_were_not_wrapped(write, width):
    lines = [f"\u3000\u3000{each}"[at : at + width] for each in CHINESE for at in range(0, len(each) + 2, width)]
    corpus = load(write("a.txt", "\n".join(lines)))
    assert documents_of(corpus) == documents_of(from_texts(CHINESE))
    assert "雨" in lines[line_of(corpus, "雨伞") - 1]


@pytest.mark.parametrize(
    "line",
    [
        lambda rng: " ".join(rng.choices(WORDS, k=10)),
        lambda rng: " ".join(rng.choices(WORDS, k=10)) + " .",
        lambda rng: " ".join(rng.choices(WORDS, k=rng.randint(3, 14))) + rng.choice(["", "", ".", "!"]),
        lambda rng: " ".join(rng.choices(WORDS, k=9)).capitalize() + rng.choice([",", "", "."]),
        lambda rng: "2024-05-01 12:00 " + " ".join(rng.choices(WORDS, k=8)),
        lambda rng: "".join(rng.choices("山水风月花鸟", k=16)) + rng.choice("，。"),
    ],
)
def test_lists_sentences_verse_and_logs_keep_their_lines(write, line):
    rng = random.Random(1)
    for count in (4, 12, 200):
        assert len(load(write("a.txt", "\n".join(line(rng) for _ in range(count))))) == count


def test_a_word_is_rejoined_across_blocks(write, monkeypatch):
    monkeypatch.setattr(decode, "BLOCK_BYTES", len(FERRY) + 1)
    corpus = load(write("a.txt", "\n" * (len(FERRY) + 1 - FERRY.index("ful")) + "\n".join([FERRY] * 4)))
    assert (len(corpus), corpus.counts[corpus.ids["handful"]]) == (8, 4)


def test_a_folder_gets_one_note_with_the_sum(write, tmp_path):
    for name in "abcde":
        write(f"{name}.txt", FERRY)
    corpus = load(tmp_path)
    [note] = corpus.report.notes
    assert len(corpus) == 5 and note.startswith("a.txt, b.txt, c.txt and 2 more: 5 words were rejoined")


@pytest.mark.parametrize(
    ("text", "joined", "count"),
    [
        ("a cup-\nboard", "a cupboard", 1),
        ("the sea and its boots, sea-\nboots", "the sea and its boots, sea-boots", 0),
        ("Anglo-\nSaxon e-\nmail", "Anglo-Saxon e-mail", 0),
        ("pre-\nand post-war", "pre- and post-war", 0),
        ("a thousand, a thous-\nand", "a thousand, a thousand", 1),
        ("un-\nbeliev\u00ad\nable\nnews", "unbelievable news", 2),
        ("wait--\nno, 1914-\n1918", "wait-- no, 1914- 1918", 0),
        ("我们学\n习，\n他们 read\nbooks", "我们学习，他们 read books", 0),
    ],
)
def test_unwrap(text, joined, count):
    assert unwrap([text, "", "next"]) == ([joined, "", "next"], count)


def test_the_gutenberg_licence_is_left_out_of_each_book(write):
    corpus = load(write("a.txt", BOOK * 2))
    assert documents_of(corpus) == documents_of(load(write("b.txt", FERRY))) * 2
    assert line_of(corpus, "ferry") == 7 and "licence was left out" in corpus.report.notes[0]
    assert "donations" in load(write("a.txt", BOOK), read_as="text").words


def test_text_that_is_no_licence_is_kept(write, monkeypatch):
    monkeypatch.setattr(licence, "REACH", 3)
    assert len(load(write("a.txt", "Project Gutenberg has books\none\n"))) == 2
    assert len(load(write("b.txt", "one\nEnd of the Project Gutenberg Etext\n" + "more\n" * 5))) == 6


def test_read_as_overrides_the_name_and_the_look(write):
    table = "id,text\n1,cat\n"
    assert load(write("a.csv", table), read_as="text").words == ["id", "text", "1", "cat"]
    assert load(write("a.txt", '{"text": "cat"}\n'), read_as=".jsonl").words == ["cat"]
    assert len(load(write("b.txt", "One\nTwo\n\nThree\nFour\n"), read_as="wrapped")) == 2
    with pytest.raises(InputError, match="--read-as must be one of text, wrapped, "):
        load(write("a.csv", table), read_as="wordstar")


def test_a_table_that_is_known_only_by_its_look_is_noted(write):
    path = write("a.txt", "id,text\n1,cat\n")
    assert [note.startswith(f"{path}: read as") for note in load(path).report.notes] == [True]
    assert not load(write("a.csv", "id,text\n1,cat\n")).report.notes


def test_an_index_gives_its_notes_once_and_keeps_them_in_its_stats(write, wordkin, tmp_path):
    index = tmp_path / "a.wk"
    assert "read as paragraphs" in wordkin("index", write("a.txt", FERRY), "-o", index).err
    stats = wordkin("stats", index)
    assert "read as paragraphs" in stats.out and not stats.err


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The files at Project Gutenberg were copied.\nEnd of it\n", False),
        ("Project Gutenberg has books.\nSMALL PRINT\n*** START OF THE PROJECT GUTENBERG EBOOK A ***\nb\n", True),
        ("a\nEnd of Project Gutenberg's Emma", True),
        ("Gutenberg\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS\n", True),
    ],
)
def test_only_a_line_that_starts_or_ends_a_book_is_a_marker(text, expected):
    assert licence.has_marker(text) == expected
