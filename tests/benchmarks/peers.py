"""The peers' jobs, each run as a process of its own: peers.py JOB CORPUS [VECTORS]."""

import re
import sys
import tempfile
from pathlib import Path

QUERY = "wine"


def _texts(corpus):
    """The lines of a file, or the files of a folder."""
    if Path(corpus).is_dir():
        yield from (path.read_text("utf-8") for path in sorted(Path(corpus).iterdir()))
    else:
        with Path(corpus).open(encoding="utf-8") as lines:
            yield from lines


def tantivy(corpus):
    import tantivy

    schema = tantivy.SchemaBuilder().add_text_field("text").build()
    index = tantivy.Index(schema)
    writer = index.writer()
    for text in _texts(corpus):
        writer.add_document(tantivy.Document(text=text))
    writer.commit()
    index.reload()
    print(index.searcher().search(index.parse_query(QUERY, ["text"]), 10).hits[0])


def bm25s(corpus):
    import bm25s

    model = bm25s.BM25()
    model.index(bm25s.tokenize(list(_texts(corpus)), stopwords=None, show_progress=False), show_progress=False)
    print(model.retrieve([[QUERY]], k=10, show_progress=False))


def scikit_learn(corpus):
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer()
    documents = vectorizer.fit_transform(_texts(corpus))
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
