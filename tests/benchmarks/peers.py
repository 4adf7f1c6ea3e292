"""The peers' jobs, each run as a process of its own: peers.py JOB CORPUS [VECTORS]."""

import re
import sys
import tempfile
from pathlib import Path

QUERY = "wine"


def scikit_learn(corpus):
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer()
    with Path(corpus).open(encoding="utf-8") as lines:
        documents = vectorizer.fit_transform(lines)
    print((documents @ vectorizer.transform([QUERY]).T).argmax())


def _bunch(corpus, folder):
    import hyperhyper

    return hyperhyper.Bunch(Path(folder) / "bunch", hyperhyper.Corpus.from_file(corpus, no_below=5))


def hyperhyper_ppmi(corpus):
    with tempfile.TemporaryDirectory() as folder:
        bunch = _bunch(corpus, folder)
        print(bunch.pmi(window=5, evaluate=False).most_similar(bunch.corpus.vocab.token2id[QUERY]))


def hyperhyper_svd(corpus, vectors):
    with tempfile.TemporaryDirectory() as folder:
        keyed = _bunch(corpus, folder).svd(dim=100, window=5, keyed_vectors=True, evaluate=False)
        keyed.save_word2vec_format(vectors, binary=True)


def skip_gram(corpus, vectors):
    from gensim.models import Word2Vec

    with Path(corpus).open(encoding="utf-8") as lines:
        sentences = [re.findall(r"\w+", line.lower()) for line in lines]
    Word2Vec(sentences, sg=1, epochs=5, workers=2).wv.save_word2vec_format(vectors, binary=True)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
