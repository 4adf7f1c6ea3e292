import pytest

from wordkin import engine
from wordkin.corpus import InputError, from_texts, load
from wordkin.engine import Workbench
from wordkin.engine.layers import lemmas

TEXTS = ["She Loved cats.", "He loves a cat, and I don't love the 1990s.", "They loved tax cuts, tax cuts, a tax cut."]


@pytest.fixture
def bench():
    return Workbench(from_texts(TEXTS, language="en"), lemmas=True)


def test_forms_are_merged_and_shown_as_written(bench):
    counts = {each.word: each.count for each in engine.terms(bench)}
    assert (counts["love"], counts["cat"], counts["don't"], counts["1990s"], counts["i"]) == (4, 2, 1, 1, 1)
    assert dict(engine.places(bench, "love").forms) == {"loved": 2, "loves": 1, "love": 1}
    assert [line.word for line in engine.concordance(bench, "loves")] == ["Loved", "loves", "love", "loved"]
    assert "love" not in [each.word for each in engine.terms(bench.using(stop_words=["loved"]))]


def test_a_phrase_of_lemmas_has_its_most_frequent_spelling(bench):
    both = bench.using(phrases=True, phrase_count=3)
    assert [(each.phrase, each.count) for each in engine.phrases(both)] == [("tax cuts", 3)]
    assert list(engine.places(both, "tax cuts").forms) == [("tax cuts", 2), ("tax cut", 1)]
    assert both.corpus.words_between(*both.corpus.offsets[2:]) == ["they", "love", *["tax cuts"] * 2, "a", "tax cuts"]
    assert len(engine.concordance(both, "tax cut")) == 3


def test_a_files_own_lemmas_need_no_simplemma(write, monkeypatch):
    monkeypatch.setattr(lemmas, "_installed", lambda: False)
    pairs = [("We", "we"), ("saw", "see"), ("a", "_"), ("saw", "saw"), ("sees", "see")]
    rows = (f"{n}\t{form}\t{lemma}\tX\t_\t_\t0\tdep\t_\t_\n" for n, (form, lemma) in enumerate(pairs, 1))
    bench = Workbench(load(write("a.conllu", "".join(rows))), lemmas=True)
    assert bench.corpus.words_between(0, 5) == ["we", "see", "a", "saw", "see"]
    assert [line.word for line in engine.concordance(bench, "sees")] == ["saw", "sees"]
    with pytest.raises(InputError, match="pip install simplemma"):
        Workbench(from_texts(TEXTS, language="en"), lemmas=True)


@pytest.mark.parametrize(("language", "message"), [("", "needs --language"), ("zh", "Choose from: ar")])
def test_a_missing_or_unknown_language_is_refused(language, message):
    with pytest.raises(InputError, match=message):
        Workbench(from_texts(TEXTS, language=language), lemmas=True)


@pytest.mark.parametrize("stored", [False, True])
def test_an_index_gives_the_layers_of_its_text(wordkin, write, tmp_path, stored):
    text, index = write("a.txt", "\n".join(TEXTS)), tmp_path / "a.wk"
    flags = ["--lemmas", "--language", "en", "--phrases", "--phrase-count", "3"]
    wordkin("index", text, "-o", index, *(flags if stored else []))
    for command in (["terms"], ["neighbours", "cats"]):
        expected = wordkin(*command, text, *flags).out
        assert "tax cuts" in expected
        assert wordkin(*command, index, *([] if stored else flags)).out == expected


@pytest.mark.parametrize("lemmas", [("saw", "see", "see"), ("see", "saw", "see")])
def test_a_typed_form_means_its_most_frequent_lemma(write, lemmas):
    rows = "".join(f"1\tsawn\t{lemma}\tX\t_\t_\t0\troot\t_\t_\n\n" for lemma in lemmas)
    assert Workbench(load(write("a.conllu", rows)), lemmas=True).lexicon.cut("sawn") == ["see"]
