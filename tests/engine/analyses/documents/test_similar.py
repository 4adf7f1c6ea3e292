import pytest
from pytest import approx
from reference import random_texts
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from wordkin import engine
from wordkin.corpus import from_texts
from wordkin.engine import Workbench


@pytest.mark.parametrize("seed", range(5))
def test_similar_documents_agree_with_scikit_learn(seed):
    texts = random_texts(seed)
    bench, vectorizer = Workbench(from_texts(texts)), TfidfVectorizer()
    documents = vectorizer.fit_transform(texts)
    for to, probe in ((1, documents[0]), ("w1 w2 w2 unseen", vectorizer.transform(["w1 w2 w2"]))):
        expected = {i: s for i, s in enumerate(cosine_similarity(probe, documents)[0], 1) if s > 0 and i != to}
        found = engine.similar(bench, to, None)
        assert {match.doc: match.score for match in found} == approx(expected)
        assert [sum(match.shared.values()) for match in found] == approx([match.score for match in found])


def test_only_the_same_tokens_in_the_same_order_are_duplicates():
    bench = Workbench(from_texts(["a b c", "A b, c!", "c b a", "a d"]))
    assert [(match.doc, match.duplicate) for match in engine.similar(bench, 1)] == [(2, True), (3, False), (4, False)]


def test_a_hash_is_a_number_even_where_ids_look_alike(wordkin, write):
    table = write("t.csv", "id,text\n#3,red wine\n#1,black tea\n#2,red ink\n#x,green tea\n")
    flags = (table, "--id-column", "id", "--text-column", "text")
    assert wordkin("similar", "#1", *flags).column("text") == ["red ink"]
    assert wordkin("similar", "#x", *flags).column("text") == ["black tea"]
