import pytest
from pytest import approx
from reference import random_texts

from wordkin import engine
from wordkin.corpus import from_texts
from wordkin.engine import Workbench


@pytest.mark.parametrize("seed", range(5))
def test_bm25_agrees_with_gensim(seed):
    gensim = pytest.importorskip("gensim")
    tokens = [text.split() for text in random_texts(seed)]
    dictionary = gensim.corpora.Dictionary(tokens)
    model = gensim.models.LuceneBM25Model(dictionary=dictionary, k1=1.2, b=0.75)
    weights = [{dictionary[word]: weight for word, weight in model[dictionary.doc2bow(each)]} for each in tokens]
    hits = engine.search(Workbench(from_texts(random_texts(seed))), "w0 w3", "bm25", None)
    assert len(hits) == sum("w0" in each or "w3" in each for each in tokens)
    for hit in hits:
        assert hit.shares == approx({word: w for word, w in weights[hit.doc - 1].items() if word in ("w0", "w3")})
        assert hit.score == approx(sum(hit.shares.values()))
