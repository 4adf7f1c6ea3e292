"""What people see first, with no flag: a word's neighbours, a search, and the documents like a document.

Each version of Wordkin is measured in a process of its own: first_lists.py JOB PATH prints its figures as JSON.
"""

import json
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from wordkin import engine
from wordkin.corpus import InputError, from_texts, load

sys.path.insert(0, str(Path(__file__).parent))
from wordnet import WordNet

QUERIES = 300
AUTHORS = ("austen", "chesterton", "shakespeare")


def documents(corpus):
    return [corpus.words_between(*corpus.offsets[i : i + 2]) for i in range(len(corpus))]


def ours(texts):
    bench = engine.Workbench(from_texts(map(" ".join, texts), tokenizer="whitespace"))

    def nearest(word):
        try:
            return [each.word for each in engine.neighbours(bench, word, top=30)]
        except InputError:
            return None

    return nearest


def skip_gram(texts):
    from gensim.models import Word2Vec

    pieces = [text[at : at + 10_000] for text in texts for at in range(0, len(text), 10_000)]  # gensim cuts longer ones
    vectors = Word2Vec(pieces, sg=1, epochs=5, workers=2).wv
    return lambda word: [each for each, _ in vectors.most_similar(word, topn=30)] if word in vectors else None


def hyperhyper(texts):
    import hyperhyper

    with tempfile.TemporaryDirectory() as folder:
        corpus = hyperhyper.Corpus.from_texts(list(map(" ".join, texts)), no_below=5, no_above=1.0)
        ppmi = hyperhyper.Bunch(Path(folder) / "bunch", corpus).pmi(window=5, evaluate=False)

    def nearest(word):
        if word not in corpus.vocab.token2id:
            return None
        found = ppmi.most_similar(corpus.vocab.token2id[word], n=31)
        return [corpus.vocab[each] for each, _ in found if each < len(corpus.vocab) and corpus.vocab[each] != word]

    return nearest


def neighbours(path, make=ours):
    """The share that WordNet relates, that of the 50 most frequent words, and the overlap of two halves."""
    corpus, wordnet = load(path), WordNet()
    ranked = [corpus.words[i] for i in np.argsort(-corpus.counts, kind="stable") if corpus.counts[i] >= 20]
    known = [word for word in ranked[100 : 5000 if corpus.size > 4e6 else 1500] if wordnet.knows(word)]
    asked = np.random.default_rng(0).permutation(sorted(known))[:QUERIES].tolist()
    texts = [text for i, text in enumerate(documents(corpus)) if corpus.file(i).name != "README"]
    lists = list(map(make(texts), asked))
    related = np.mean([wordnet.share_related(word, found or []) for word, found in zip(asked, lists, strict=True)])
    frequent = np.mean([each in ranked[:50] for found in lists for each in (found or [])[:10]])
    order = np.random.default_rng(0).permutation(len(texts))
    halves = [list(map(make([texts[i] for i in sorted(order[half::2])]), asked)) for half in (0, 1)]
    shared = np.mean([len(set(a[:10]) & set(b[:10])) / 10 for a, b in zip(*halves, strict=True) if a and b])
    return f"{related:.3f}; {shared:.0%}; {frequent:.1%}"


def cranfield(folder):
    """MAP over the top 100, on the abstracts alone."""
    texts = re.findall(r"(?s)<docno>(\d+)</docno>.*?<text>(.*?)</text>", (folder / "documents.xml").read_text())
    texts = [(number, text) for number, text in texts if text.strip()]
    bench = engine.Workbench(from_texts(text for _, text in texts))
    relevant = defaultdict(set)
    for query, _, document, grade in map(str.split, filter(str.strip, (folder / "qrels.txt").read_text().splitlines())):
        if int(grade) > 0:
            relevant[query].add(document)
    precisions = []
    for query, text in (line.split("\t") for line in (folder / "queries.tsv").read_text().splitlines()):
        hits = engine.search(bench, " ".join(re.findall(r"\w+", text)), top=100)
        ranks = [hit.rank for hit in hits if texts[hit.doc - 1][0] in relevant[query]]
        precisions.append(sum(found / rank for found, rank in enumerate(ranks, 1)) / len(relevant[query]))
    return f"{np.mean(precisions):.3f}"


def authors(folder):
    bench = engine.Workbench(load(*sorted(folder.glob("*.txt"))))
    names = [Path(bench.corpus.source(i)).name.partition("-")[0] for i in range(len(bench.corpus))]
    same = [names[engine.similar(bench, i + 1)[0].doc - 1] == name for i, name in enumerate(names) if name in AUTHORS]
    return f"{sum(same)} of {len(same)}"


if __name__ == "__main__":
    job, path, *peer = sys.argv[1:]
    print(json.dumps(globals()[job](Path(path), *map(globals().get, peer))))
