import numpy as np
import pytest

from wordkin.corpus import InputError, from_texts
from wordkin.corpus.files.wordlists import built_in_stop_words, list_names
from wordkin.corpus.text.glyphs import lay_out
from wordkin.corpus.text.old_rules import SecondTokenizer
from wordkin.corpus.text.tokenise import Tokenizer
from wordkin.engine import Workbench, concordance, neighbours
from wordkin.engine.pipeline.vocabulary import vocabulary


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The U.S. and the U.S told us, e.g. a Ph.D.", "the u.s and the u.s told us e.g a ph.d"),
        ("z.B. т.е. the U.S.'s J.R.R.Tolkien", "z.b т.е the u.s.'s j.r.r tolkien"),
        ("R&D at AT&T's, rock&roll, you&me, a&lt;b", "r&d at at&t's rock roll you me a lt b"),
        (
            "It ended.Then it began.A day:in short, plan B.I've none",
            "it ended then it began a day in short plan b i've none",
        ),
        (
            "Lehrer:innen Schüler*innen Bürger_innen Autor*in Achtung:Innenstadt",
            "lehrer:innen schüler*innen bürger_innen autor*in achtung innenstadt",
        ),
        ("col·legi coŀlegi étudiant·e·s home·about", "col·legi col·legi étudiant·e·s home about"),
        ('צה"ל צה״ל ה"שלום" שָׁלוֹם', "צה״ל צה״ל ה שלום שלום"),
        ("كتاب كِتَاب كتـــاب أَكل", "كتاب كتاب كتاب أكل"),
        ("好.我.们", "好 我 们"),
    ],
)
def test_which_signs_stand_inside_a_word(text, words):
    assert Tokenizer().cut(text) == words.split()


def test_a_german_singular_needs_the_language():
    assert Tokenizer(language="de").cut("Lehrer:in Wo:in") == ["lehrer:in", "wo", "in"]


def test_the_rules_of_an_older_index_stay_as_they_were():
    assert SecondTokenizer().cut("U.S. R&D كِتَاب") == ["u", "s", "r", "d", "كِتَاب"]


@pytest.mark.parametrize(("typed", "written"), [("u.s.", "U.S"), ("كتاب", "كِتَـابٌ"), ("Schüler*innen", "Schüler*innen")])
def test_a_query_finds_the_word_as_it_was_written(typed, written):
    corpus = from_texts([f"وَ {written} end"])
    assert len(concordance(Workbench(corpus), typed)) == 1
    assert corpus.passage(0)[slice(*corpus.spans(0)[1])] == written


@pytest.mark.parametrize(("shift", "line"), [(0, "très"), (5, "tr`es")])
def test_a_grave_accent_above_a_letter_joins_it(shift, line):
    lefts = np.array([0, 5, 10, 10 + shift, 15 + shift], np.float32)
    boxes = np.column_stack([lefts, np.zeros(5), lefts + 5, np.full(5, 10)]).astype(np.float32)
    assert lay_out("tr`es", boxes, 600, 800).lines[0].text == line


def test_social_keeps_tags_names_and_each_emoji():
    text = "#Win @coach_1 😀😀👍🏽 🇫🇷 👩‍🔬 ❤️ a@b.org C# #1 ©2020 我爱北京#天气很好#"
    assert Tokenizer("social").cut(text) == (
        [
            "#win",
            "@coach_1",
            "😀",
            "😀",
            "👍🏽",
            "🇫🇷",
            "👩\u200d🔬",
            "❤",
            "a@b.org",
            "c",
            "1",
            "2020",
            "我",
            "爱",
            "北京",
            "#天气很好",
        ]
    )


@pytest.mark.parametrize("query", ["#win", "@win", "😀", "#w*", "lose|#win"])
def test_another_tokeniser_says_that_it_has_no_tags(query):
    texts = ["we #win 😀 @win", "we win or lose"]
    assert concordance(Workbench(from_texts(texts, tokenizer="social")), query)
    for analysis in (concordance, neighbours):
        with pytest.raises(InputError, match="needs --tokenizer social"):
            analysis(Workbench(from_texts(texts)), query)


def kept(text, stops):
    return set(vocabulary(Workbench(from_texts([text]), stop_words=stops)).words)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("german", "Der Mensch ist nicht gut", "mensch nicht gut"),
        ("DE", "die Katze und kein Hund", "katze kein hund"),
        ("fr", "l'état n'est pas le roi", "état n pas roi"),
        ("russian", "это не год и не жизнь", "не год жизнь"),
        ("numbers", "In 2019 1,200 or 4.50 of CO2 ٣", "in or of co2"),
        (["U.S.", "e.g."], "the U.S., e.g. us", "the us"),
        (["un*", "mr|mrs"], "Mr Sun undid Mrs Under", "sun"),
    ],
)
def test_stop_lists_and_patterns(name, text, words):
    assert kept(text, name) == set(words.split())


def test_there_are_lists_for_twenty_languages():
    assert sum(len(built_in_stop_words(name)) > 50 for name in list_names()) == 20


def test_a_stop_entry_that_matches_nothing_is_named_and_a_match_can_be_brought_back(wordkin, write):
    path = write("a.txt", "in 2019 and 2020")
    found = wordkin(
        "top-words", "1", path, "--stop-words", "numbers", "--no-stop", "2020", "--stop", "x*", "--stop", "yy"
    )
    assert set(found.column("word")) == {"in", "and", "2020"}
    assert "entry x* matches no word" in found.err
    assert "entry yy matches no word" in found.err
    assert "The lists are: english" in wordkin("stats", path, "--stop-words", "klingon").err


@pytest.mark.parametrize(
    ("pattern", "words"),
    [(r"\<\w+\>", "un café"), (r"(?-u)\w+", "un caf"), (r"[[:alpha:]]+", "un caf"), (r"\x{e9}|[\w&&[u]]", "u é")],
)
def test_a_pattern_for_rusts_regex_crate_means_the_same(pattern, words):
    assert Tokenizer(pattern=pattern).cut("un café") == words.split()
