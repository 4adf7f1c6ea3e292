import pytest
from pytest import approx
from reference import random_texts
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from wordkin.corpus import from_texts
from wordkin.engine import Workbench, matrix


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("tf", ["count", "sublinear"])
def test_bag_of_words_and_tfidf_agree_with_scikit_learn(seed, tf):
    texts = random_texts(seed)
    bench = Workbench(from_texts(texts), tf=tf)
    words = matrix(bench, "bow").columns
    assert (matrix(bench, "bow").values != CountVectorizer(vocabulary=words).fit_transform(texts)).nnz == 0
    theirs = TfidfVectorizer(vocabulary=words, norm=None, sublinear_tf=tf == "sublinear").fit_transform(texts)
    assert matrix(bench, "tfidf").values.toarray() == approx(theirs.toarray())
