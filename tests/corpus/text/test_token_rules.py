import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import INPUTS, documents_of

from wordkin.corpus import InputError, from_texts, load
from wordkin.corpus.edits import Draft
from wordkin.engine import Workbench, concordance
from wordkin.engine.output.index import build_index


def tokens(text, **reading):
    return documents_of(from_texts([text], **reading))[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(see https://a.test/b?c=1&d=two), www.a.test.", "see https://a.test/b?c=1&d=two www.a.test"),
        ("http://a.test/Cat_(pet). Ann.Lee+x@mail.a.test, @home", "http://a.test/cat_(pet) ann.lee+x@mail.a.test home"),
        ("请访问https://a.test/b，了解更多情况", "请 访问 https://a.test/b 了解 更 多 情况"),
        ("L'eau qu’il n'y jusqu'à dell'arte c'è un'ora", "l eau qu il n y jusqu à dell arte c è un ora"),
        ("d'aujourd'hui don't o'clock d'ye all's ma'am", "d aujourd'hui don't o'clock d'ye all's ma'am"),
        ("Acme™ study¹² it² ³The 1998⁴ note① km² x³ CO₂", "acme study it the 1998 note km2 x3 co2"),
        ("in\u200bformation", "information"),
        ("แมว\u200bกิน", "แมว กิน"),
        ("⼈⺠ ⻓江 ⻄⻔", "人民 长江 西门"),
        ("他們認為聯合國應該繼續觀察", "他們 認為 聯合國 應該 繼續 觀察"),
    ],
)
def test_words(text, expected):
    assert tokens(text) == expected.split()


def test_a_link_past_the_limit_of_a_token_is_shortened():
    assert [len(word) for word in tokens("see http://a.test/" + "x" * 12_000 + " now")] == [3, 10_000, 3]


@pytest.mark.parametrize("code", ["tr", "TR", "tr_TR.UTF-8", "az"])
def test_turkish_case_rules_hold_for_text_and_queries(code):
    corpus = from_texts(["IŞIK ışık İSTANBUL", "ILIK istanbul"], language=code)
    assert documents_of(corpus) == [["ışık", "ışık", "istanbul"], ["ılık", "istanbul"]]
    assert corpus.cut("ILIK Işık") == ["ılık", "ışık"]


def test_a_language_is_given_by_its_code():
    with pytest.raises(InputError, match="such as tr for Turkish"):
        tokens("a", language="Turkish")


@pytest.mark.parametrize("reading", [{}, {"token_pattern": r"\w+"}])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C++, C# or AT&T in New York, cat&tom L'Oréal", "C++|C#|or|AT&T|in|New York|cat|tom|L'Oréal"),
        ("用C++和C#读马克·吐温。", "用|C++|和|C#|读|马克·吐温"),
    ],
)
def test_users_words_stay_whole_and_are_found_as_typed(write, text, expected, reading):
    words = write("words.txt", "# mine\r\nC++\r\nC#\r\nAT&T\r\nNew York\r\nl'oréal\r\n马克·吐温 3 nr\r\n")
    corpus = from_texts([text], user_words=str(words), **reading)
    assert documents_of(corpus)[0] == expected.lower().split("|")
    assert [text[start:stop] for start, stop in corpus.spans(0)] == expected.split("|")


@given(st.lists(st.sampled_from(["l'", "eau", "™", "¹", "\u200b", " ", "⺠", "I", "İ", "ﬁ", "@", "b.cc"]), max_size=12))
def test_each_token_is_found_in_its_original_spelling(parts):
    corpus = from_texts(["x " + "".join(parts)], language="tr")
    for word, (start, stop) in zip(documents_of(corpus)[0], corpus.spans(0), strict=True):
        assert word == corpus.reading.normalise(corpus.passage(0)[start:stop])


def test_a_version_1_index_keeps_its_rules_also_when_saved_again(tmp_path):
    old = load(INPUTS / "pets-v1.wk")
    for corpus in (old, build_index(old, tmp_path / "again.wk", {}, {})):
        assert corpus.cut("l'eau Acme™ a@b.test") == ["l'eau", "acmetm", "a", "b", "test"]
        edited = Draft(corpus).write(0, "Acme™ study¹ l'eau").corpus
        assert [edited.passage(0)[a:b] for a, b in edited.spans(0)] == ["Acme™", "study¹", "l'eau"]
        assert len(concordance(Workbench(edited), "l'eau")) == 1


def test_an_index_keeps_its_language_and_refuses_later_rules(tmp_path):
    saved = build_index(from_texts(["ILIK l'eau su"], language="tr"), tmp_path / "a.wk", {}, {})
    assert saved.cut("ILIK l'eau") == ["ılık", "l", "eau"]
    with zipfile.ZipFile(tmp_path / "a.wk") as source, zipfile.ZipFile(tmp_path / "b.wk", "w") as later:
        manifest = json.loads(source.read("wordkin-index.json"))
        manifest["reading"]["token_rules"] = 99
        later.writestr("wordkin-index.json", json.dumps(manifest))
        for name in source.namelist()[1:]:
            later.writestr(name, source.read(name))
    with pytest.raises(InputError, match="newer Wordkin"):
        load(tmp_path / "b.wk")


def test_texts_with_and_without_links_keep_their_order():
    texts = ["a b", "c@d.test e", "l'eau", "www.f.test"]
    assert documents_of(from_texts(texts)) == [["a", "b"], ["c@d.test", "e"], ["l", "eau"], ["www.f.test"]]
