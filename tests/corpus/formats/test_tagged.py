import pytest

from wordkin.corpus import load
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.edits import Draft
from wordkin.corpus.ingest import shards
from wordkin.corpus.model.corpus import NO_LEMMA


def conllu(*rows):
    """Rows are comments, blank, or "id form lemma [misc]"."""

    def line(row):
        if not row[:1].isdigit():
            return row
        number, form, lemma, misc = [*row.split(), "_"][:4]
        return "\t".join([number, form, lemma, "X", "_", "_", "0", "dep", "_", misc])

    return "\n".join(map(line, rows)) + "\n"


FRENCH = ["1 Il il", "2 va aller", "3-4 au _", "3 à à", "4 le le", "5 lendemain lendemain SpaceAfter=No", "6 . ."]
ENGLISH = ["1 Cats cat", "2-3 don't _", "2 do do", "3 n't not", "3.1 ghost ghost", "4 e-mail _ SpaceAfter=No", "5 ! !"]
TREEBANK = conllu("# sent_id = 1", "# text = Il va au lendemain.", *FRENCH, "", *ENGLISH)


def documents(corpus):
    return [" ".join(corpus.words_between(*corpus.offsets[at : at + 2])) for at in range(len(corpus))]


def lemmas(corpus):
    return " ".join("-" if at == NO_LEMMA else corpus.lemma_words[at] for at in corpus.lemmas)


def marked(corpus, passage):
    return [corpus.passage(passage)[start:stop] for start, stop in corpus.spans(passage)]


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_conllu_has_its_syntactic_words_and_reads_as_running_text(write, name, ending):
    corpus = load(write(name, TREEBANK.replace("\n", ending).encode()))
    assert documents(corpus) == ["il va à le lendemain", "cats do n't e-mail"]
    assert lemmas(corpus) == "il aller à le lendemain cat do not -"
    assert [corpus.text(0), corpus.text(1)] == ["Il va au lendemain.", "Cats don't e-mail!"]
    assert marked(corpus, 0) == ["Il", "va", "au", "au", "lendemain"]
    assert marked(corpus, 1) == ["Cats", "do", "n't", "e-mail"]
    assert corpus.source(1).endswith(f"{name}:11")
    assert any("CoNLL-U" in note for note in corpus.report.notes)


def test_a_bad_conllu_line_is_reported_and_a_file_of_them_is_refused(write):
    corpus = load(write("a.txt", conllu("1 cat\x01 cat", "oops", "2 eats eat", "3 a a", "4 fish fish", "5 . .")))
    assert documents(corpus) == ["cat eats a fish"]
    assert [skip.line for skip in corpus.report.skips] == [2]
    with pytest.raises(InputError, match="--read-as text"):
        load(write("b.conllu", "just some words\n"))


def test_a_token_beside_a_contraction_is_marked_with_its_apostrophe(write):
    corpus = load(
        write(
            "a.conllu",
            conllu("# text = L’eau du lac", "1 L’ le", "2 eau eau", "3-4 du _", "3 de de", "4 le le", "5 lac lac"),
        )
    )
    assert marked(corpus, 0) == ["L’", "eau", "du", "du", "lac"]


def test_a_query_is_cut_as_the_corpus_is(write):
    assert load(write("a.conllu", TREEBANK)).cut("Cats don't e-mail, dogs") == ["cats", "do", "n't", "e-mail", "dogs"]


def test_a_tokenizer_flag_cuts_the_running_text_anew(write):
    corpus = load(write("a.conllu", TREEBANK), tokenizer="words")
    assert documents(corpus) == ["il va au lendemain", "cats don't e mail"]
    assert not corpus.lemma_words


ROWS = [("Cats", "NNS", "cat"), ("saw", "VBD", "see"), ("AT&amp;T", "NP", "<unknown>"), (".", "SENT", ".")]
ROWS += [("Dogs", "NNS", "dog"), ("eat", "VBP", "eat"), (".", "SENT", ".")]


@pytest.mark.parametrize("name", ["a.vrt", "a.txt"])
@pytest.mark.parametrize("row", ["{0}\t{1}\t{2}", "{0}\t{2}\t{1}", "{0}\t{1}\t{2}-x"])
@pytest.mark.parametrize("structure", [True, False])
def test_a_vertical_file_has_its_lemmas_in_any_column(write, name, row, structure):
    lines = [row.format(*each) for each in ROWS]
    if structure:
        lines = ['<doc id="a b">', "<s>", *lines[:3], "<g/>", lines[3], "</s>", "<s>", *lines[4:], "</s>", "</doc>"]
    corpus = load(write(name, "\n".join(lines)))
    assert documents(corpus) == ["cats saw at&t", "dogs eat"]
    assert lemmas(corpus) == "cat see - dog eat"
    assert corpus.text(0) == "Cats saw AT&T."


@pytest.mark.parametrize(
    ("text", "words", "shown"),
    [
        ("He/PRP ca/MD n't/RB run/VB 5/CD km\\/h/NN ./.", "he ca n't run 5 km/h", "He can't run 5 km/h."),
        ("The/at jury/nn-tl and/or/cc ,/, said/vbd", "the jury and/or said", "The jury and/or, said"),
        ("-LRB-_-LRB- a_DT b_c_NN -RRB-_-RRB- runs_VBZ", "a b_c runs", "(a b_c) runs"),
        ("<s> Cats/NNS/cat eat/VBP/eat ./SENT/. </s>", "cats eat", "Cats eat."),
        (
            "19980101-01-001-001/m  [中央/n  电台/n]nt  高兴/a  地{de}/u  说/v  。/w",
            "中央 电台 高兴 地 说",
            "中央电台高兴地说。",
        ),
    ],
)
def test_tags_are_no_words(write, text, words, shown):
    corpus = load(write("a.txt", f"{text}\n{text}\n"))
    assert documents(corpus) == [words, words]
    assert corpus.text(1) == shown


@pytest.mark.parametrize(
    "text",
    [
        "and/or km/h his/her in/out",
        "src/main src/test docs/index usr/bin/env",
        "user_id user_name log_in go_to sign_in",
        "MAX_SIZE MIN_SIZE EUR_USD GBP_USD",
        "EUR/USD AC/DC TCP/IP I/O",
        "元/kg 米/s 公里/h 男/女",
        "We tag it cat/NN and eats/VBZ in this book.",
        "cat\tNOUN\neat\tVERB\nbig\tADJ",
    ],
)
def test_slashes_and_underscores_alone_make_no_tagged_text(write, text):
    corpus = load(write("a.txt", f"{text}\n{text}\n"))
    assert corpus.file(0).format == "text"


def test_a_tagged_line_is_one_document_unless_sentences_are_asked_for(write):
    path = write("a.txt", "Mr./NNP Cat/NNP eats/VBZ ./. " + "dogs/NNS " * 1200 + "\n")
    assert len(load(path)) == 1
    assert load(path).size == 1203
    assert documents(load(path, unit="sentence"))[0] == "mr. cat eats"


@pytest.mark.parametrize("block", [4, 1 << 20])
def test_lemmas_stay_with_their_tokens_among_plain_files_and_in_an_index(write, wordkin, tmp_path, monkeypatch, block):
    monkeypatch.setattr(shards, "BLOCK_BYTES", block)
    paths = [write("a.txt", "one two"), write("b.conllu", TREEBANK), write("c.txt", "three")]
    assert wordkin("index", *paths, "-o", tmp_path / "a.wk").status == 0
    for corpus in (load(*paths), load(tmp_path / "a.wk")):
        assert lemmas(corpus) == "- - il aller à le lendemain cat do not - -"
        assert marked(corpus, 1)[2:4] == ["au", "au"]
        assert lemmas(Draft(corpus).toggle_mute(0).corpus) == "il aller à le lendemain cat do not - -"
        assert not Draft(corpus).toggle_mute(1).corpus.lemma_words


def test_an_edit_keeps_the_tokens_and_lemmas_of_the_words_that_it_leaves(write):
    draft = Draft(load(write("a.conllu", TREEBANK)))
    corpus = draft.write(0, "Elle va au vallon.").write(2, "Dogs don't").corpus
    assert documents(corpus) == ["elle va à le vallon", "cats do n't e-mail", "dogs do n't"]
    assert lemmas(corpus) == "- aller à le - cat do not - - - -"
    assert marked(corpus, 0) == ["Elle", "va", "au", "au", "vallon"]
    assert lemmas(draft.write(1, "Big Cats don't e-mail!").toggle_mute(0).corpus) == "- cat do not -"


def test_an_edit_keeps_the_segmentation_of_tagged_chinese(write):
    draft = Draft(load(write("a.txt", "江/nr 泽民/nr 发表/v 讲话/n 。/w\n")))
    assert documents(draft.write(0, "江泽民昨天发表讲话。").corpus) == ["江 泽民 昨天 发表 讲话"]
