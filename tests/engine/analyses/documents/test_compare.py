from pytest import approx
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from wordkin import engine


def test_the_cosine_of_two_texts_agrees_with_scikit_learn():
    texts = ["the cat sat on the mat", "The dog sat, and sat."]
    for weighted, vectorizer in ((False, CountVectorizer()), (True, TfidfVectorizer())):
        expected = cosine_similarity(vectorizer.fit_transform(texts))[0, 1]
        assert engine.compare(*texts, weighted=weighted).score == approx(expected)
