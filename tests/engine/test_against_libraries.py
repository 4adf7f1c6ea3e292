from collections import Counter

import numpy as np
import pytest
import reference
import scipy.io
import scipy.sparse
from gensim.corpora import Dictionary, MmCorpus
from gensim.models import KeyedVectors, LuceneBM25Model
from pytest import approx
from reference import random_texts
from scipy.stats import chi2_contingency
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from wordkin import engine
from wordkin.corpus import InputError, from_texts, load
from wordkin.engine import Workbench, matrix

SEEDS = range(5)


def keyed_vectors(bench):
    found = matrix(bench, "vectors")
    keyed = KeyedVectors(found.values.shape[1], dtype=float)
    keyed.add_vectors(found.rows, found.values.toarray())
    return keyed


@pytest.fixture
def reduced():
    return Workbench(from_texts(random_texts(3, 400, 40)), dims=6, metric="cosine", order="frequency")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("tf", ["count", "sublinear"])
def test_bag_of_words_and_tfidf_agree_with_scikit_learn(seed, tf):
    texts = random_texts(seed)
    bench = Workbench(from_texts(texts), tf=tf)
    words = matrix(bench, "bow").columns
    assert (matrix(bench, "bow").values != CountVectorizer(vocabulary=words).fit_transform(texts)).nnz == 0
    theirs = TfidfVectorizer(vocabulary=words, norm=None, sublinear_tf=tf == "sublinear").fit_transform(texts)
    assert matrix(bench, "tfidf").values.toarray() == approx(theirs.toarray())


@pytest.mark.parametrize("seed", SEEDS)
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


@pytest.mark.parametrize("seed", SEEDS)
def test_bm25_agrees_with_gensim(seed):
    tokens = [text.split() for text in random_texts(seed)]
    dictionary = Dictionary(tokens)
    model = LuceneBM25Model(dictionary=dictionary, k1=1.2, b=0.75)
    weights = [{dictionary[word]: weight for word, weight in model[dictionary.doc2bow(each)]} for each in tokens]
    hits = engine.search(Workbench(from_texts(random_texts(seed))), "w0 w3", "bm25", None)
    assert len(hits) == sum("w0" in each or "w3" in each for each in tokens)
    for hit in hits:
        assert hit.shares == approx({word: w for word, w in weights[hit.doc - 1].items() if word in ("w0", "w3")})
        assert hit.score == approx(sum(hit.shares.values()))


def g2(table):
    result = chi2_contingency(table, correction=False, lambda_="log-likelihood")
    return result.statistic * (1 if table[0][0] >= result.expected_freq[0][0] else -1)


@pytest.mark.parametrize("side", ["both", "left", "right"])
def test_collocates_agree_with_scipy_and_the_formulas(side):
    texts = random_texts(2, 80)
    words = reference.kept_words(texts)
    counts, w = reference.cooccurrence(texts, words, side=side), words.index("w2")
    bench = Workbench(from_texts(texts), side=side, decay="harmonic", min_pair_count=2)
    for measure in ("logdice", "pmi", "t", "g2"):
        expected = {}
        for c in np.flatnonzero(counts[w] >= 2):
            o, row, column, total = counts[w, c], counts[w].sum(), counts[:, c].sum(), counts.sum()
            e = row * column / total
            expected[words[c]] = {
                "logdice": 14 + np.log2(2 * o / (row + column)),
                "pmi": np.log2(o / e),
                "t": (o - e) / o**0.5,
                "g2": g2([[o, row - o], [column - o, total - row - column + o]]),
            }[measure]
        assert {each.word: each.score for each in engine.collocates(bench, "w2", measure, None)} == approx(expected)


def test_keywords_agree_with_scipy(write):
    ours, theirs = random_texts(1, words=30), random_texts(2, words=20)
    bench = Workbench(load(write("ours.txt", "\n".join(ours)), write("theirs.txt", "\n".join(theirs))))
    inside, outside = Counter(" ".join(ours).split()), Counter(" ".join(theirs).split())
    found = engine.keywords(bench.using(group="theirs"), "OURS", None)
    assert len(found) == len(inside + outside)
    for each in found:
        a, b = inside[each.word], outside[each.word]
        assert each.score == approx(g2([[a, b], [inside.total() - a, outside.total() - b]]))
        assert each.log_ratio == approx(np.log2((a or 0.5) / inside.total() / ((b or 0.5) / outside.total())))


def test_the_cosine_of_two_texts_agrees_with_scikit_learn():
    texts = ["the cat sat on the mat", "The dog sat, and sat."]
    for weighted, vectorizer in ((False, CountVectorizer()), (True, TfidfVectorizer())):
        expected = cosine_similarity(vectorizer.fit_transform(texts))[0, 1]
        assert engine.compare(*texts, weighted=weighted).score == approx(expected)


@pytest.mark.parametrize(
    "query", ["w1 - w2 + w3", "w1-w2+w3", "w1 -w2 +w3", "W3 w1 − w2", "w3 - w2+w1", "w1-w2 + w3", "w1 – (w2 — w3)"]
)
def test_word_arithmetic_agrees_with_gensim(reduced, query):
    expected = keyed_vectors(reduced).most_similar(["w1", "w3"], ["w2"])
    assert {each.word: each.score for each in engine.neighbours(reduced, query, "svd")} == approx(dict(expected), 1e-5)


@pytest.mark.parametrize("separator", ["\t", ",", " ", ";"])
def test_word_pair_ratings_agree_with_gensim(reduced, write, separator):
    random = np.random.default_rng(0)
    pairs = [(*(f"W{i}" for i in random.choice(45, 2, False)), str(random.integers(20) / 2)) for _ in range(80)]
    clean = write("clean.tsv", "\n".join(map("\t".join, pairs)))
    _, expected, missing = keyed_vectors(reduced).evaluate_word_pairs(clean)
    saved = write("saved.txt", "\r\n".join(["# ratings", *map(separator.join, [("a", "b", "mean"), *pairs])]))
    found = engine.evaluate(reduced, saved, "svd")
    assert (found.metric, found.total, found.unread) == ("spearman", 80, [])
    assert (found.score, found.coverage) == approx((expected.statistic, 1 - missing / 100), abs=1e-4)


def test_analogies_agree_with_gensim(reduced, write):
    random, keyed = np.random.default_rng(0), keyed_vectors(reduced)
    lines = [": section"]
    for number in range(300):
        a, b, c, d = (f"w{i}" for i in random.choice(40, 4, False))
        lines.append(f"{a} {b} {c} {keyed.most_similar([b, c], [a])[0][0] if number % 2 else d}")
    path = write("questions.txt", "\n".join(lines))
    score, sections = keyed.evaluate_word_analogies(path, restrict_vocab=35)
    found = engine.evaluate(reduced, path, "svd", restrict=35)
    assert (found.metric, found.used) == ("accuracy", len(sections[-1]["correct"] + sections[-1]["incorrect"]))
    assert 0.3 < found.score == approx(score)


@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_gensim_loads_exported_vectors(pets, tmp_path, name):
    engine.export(pets, "vectors", tmp_path / name)
    loaded = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name.endswith("bin"))
    assert len(loaded) == 30 and np.linalg.norm(loaded["猫"] - loaded["狗"]) == approx(0.0946, abs=5e-5)


def test_keys_with_spaces_still_load(tmp_path):
    bench = Workbench(from_texts(["new york is big", "old york is big"], token_pattern=r"new york|\w+"))
    engine.export(bench, "vectors", tmp_path / "v.txt")
    assert "new_york" in KeyedVectors.load_word2vec_format(tmp_path / "v.txt")


def test_projector_files_line_up_without_a_header(pets, tmp_path):
    vectors, metadata = engine.export(pets, "vectors", tmp_path / "v.tsv")
    loaded = dict(zip(metadata.read_text("utf-8").splitlines(), np.loadtxt(vectors, delimiter="\t"), strict=True))
    assert np.linalg.norm(loaded["猫"] - loaded["狗"]) == approx(0.0946, abs=5e-5)


@pytest.mark.parametrize("kind", ["bow", "tfidf", "cooccurrence", "ppmi"])
def test_scipy_and_gensim_load_exported_matrices(pets, tmp_path, kind):
    ours = matrix(pets, kind)
    market, rows, columns = engine.export(pets, kind, tmp_path / "a.mtx")
    assert [path.read_text("utf-8").splitlines() for path in (rows, columns)] == [ours.rows, ours.columns]
    by_gensim = np.zeros(ours.values.shape)
    for i, row in enumerate(MmCorpus(str(market))):
        for j, value in row:
            by_gensim[i, j] = value
    packed, sheet = (engine.export(pets, kind, tmp_path / name)[0] for name in ("b.npz", "c.csv"))
    table = np.genfromtxt(sheet, delimiter=",", encoding="utf-8-sig")[1:, 1:]
    for loaded in (scipy.io.mmread(market).toarray(), scipy.sparse.load_npz(packed).toarray(), by_gensim, table):
        assert np.array_equal(loaded, ours.values.toarray())


def test_a_large_matrix_is_refused_as_csv(tmp_path):
    with pytest.raises(InputError, match=r"\.mtx or \.npz"):
        engine.export(Workbench(from_texts([f"w{i}" for i in range(4000)])), "bow", tmp_path / "a.csv")
    assert not list(tmp_path.iterdir())
