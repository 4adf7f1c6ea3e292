"""Topics, duplicates and classifying, each beside its peers. Times leave out reading the text."""

import time
from collections import defaultdict
from itertools import combinations

import numpy as np

from wordkin import engine
from wordkin.corpus import from_texts, load
from wordkin.corpus.files.wordlists import built_in_stop_words
from wordkin.corpus.model.subset import take
from wordkin.engine.analyses.documents.topic_model import passages, topic_model, usual_count
from wordkin.engine.analyses.groups.classifier import confusion, folds
from wordkin.engine.layers.copies import find_copies


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def bench_on(texts, **fields):
    return engine.Workbench(from_texts(map(" ".join, texts), fields=fields or None, tokenizer="whitespace"))


def cut(corpus, offsets):
    return [corpus.words_between(*offsets[i : i + 2]) for i in range(len(offsets) - 1)]


def npmi(topics, texts):
    """The mean over each topic's pairs of words, by the passages that hold them; −1 for a pair that never meets."""
    holders = defaultdict(set)
    for number, text in enumerate(texts):
        for word in text:
            holders[word].add(number)

    def of_pair(a, b):
        both, first, second = (len(each) / len(texts) for each in (holders[a] & holders[b], holders[a], holders[b]))
        return np.log(both / (first * second)) / -np.log(both) if both else -1

    return np.mean([of_pair(a, b) for topic in topics for a, b in combinations(topic, 2)])


def nmf(texts, count):
    from sklearn.decomposition import NMF
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(analyzer=list, min_df=5, max_features=10_000)
    fitted = NMF(count, init="nndsvda", max_iter=500, random_state=0).fit(vectorizer.fit_transform(texts))
    return vectorizer.get_feature_names_out()[np.argsort(-fitted.components_)[:, :10]].tolist()


def lda(texts, count):
    import tomotopy

    model = tomotopy.LDAModel(k=count, min_df=5, seed=0)
    for text in filter(None, texts):
        model.add_doc(text)
    model.train(300, workers=1)
    return [[word for word, _ in model.get_topic_words(topic, 10)] for topic in range(count)]


def topics(folder):
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    stopped = ENGLISH_STOP_WORDS | built_in_stop_words("english") | built_in_stop_words("chinese")
    for name in ("state_union", "movie_reviews", "peoples-daily.txt"):
        whole = engine.Workbench(load(folder / name))
        _, seconds = timed(lambda whole=whole: topic_model(whole, usual_count(whole)))
        inside = np.random.default_rng(0).permutation(len(whole.corpus)) % 2
        halves = [engine.Workbench(take(whole.corpus, np.flatnonzero(inside == each))) for each in (0, 1)]
        taught, held = (cut(half.corpus, passages(half).offsets) for half in halves)
        count = usual_count(halves[0])
        found, others = (engine.ask(half, "topics", count=count).entries for half in halves)
        ours, theirs = ([set(each.words.split(", ")) for each in half] for half in (found, others))
        recur = [
            max(len(words & other) for other in theirs) >= 5
            for words, each in zip(ours, found, strict=True)
            if each.stability == 1
        ]
        plain = [[word for word in text if word not in stopped] for text in taught]
        scores = (f"{npmi(each, held):.3f}" for each in (ours, nmf(plain, count), lda(plain, count)))
        yield name, count, *scores, f"{sum(recur)} of {len(recur)}", f"{seconds:.1f} s"


def runs_of(text):
    return {" ".join(text[i : i + 5]) for i in range(len(text) - 4)} or {" ".join(text)}


def by_minhash(texts):
    from datasketch import MinHash, MinHashLSH

    index, found = MinHashLSH(threshold=0.8), set()
    for number, sketch in enumerate(MinHash.generator([run.encode() for run in runs_of(text)] for text in texts)):
        found |= {number} if index.query(sketch) else set()
        index.insert(number, sketch, check_duplication=False)
    return found


def exactly(texts):
    """Each document against every earlier one with which it shares a run."""
    sets, holders, found = list(map(runs_of, texts)), defaultdict(list), {}
    for number, runs in enumerate(sets):
        earlier = sorted({other for run in runs for other in holders[run]})
        alike = (other for other in earlier if len(runs & sets[other]) >= 0.8 * len(runs | sets[other]) - 1e-9)
        if (original := next(alike, None)) is not None:
            found[number] = original
        for run in runs:
            holders[run].append(number)
    return found


def duplicates(path):
    corpus = load(path)
    texts = cut(corpus, corpus.offsets)
    (ours, seconds), (sketched, peer), exact = (
        timed(lambda: find_copies(corpus)),
        timed(lambda: by_minhash(texts)),
        exactly(texts),
    )
    same = dict(zip(ours.documents.tolist(), ours.originals.tolist(), strict=True)) == exact
    yield (
        f"Copies in {path.name}",
        f"{len(ours.documents):,}, {'the same as' if same else 'NOT'} the exact pairs, in {seconds:.1f} s",
        f"datasketch: recall {len(sketched & exact.keys()) / len(exact):.2f}, in {peer:.0f} s",
    )


def classifying(folder):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.model_selection import PredefinedSplit, cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    corpus = load(folder / "movie_reviews")
    texts, labels = cut(corpus, corpus.offsets), np.array(list(map(corpus.group, range(len(corpus)))))
    for title, kinds in (("movie_reviews", labels), ("shuffled labels", np.random.default_rng(0).permutation(labels))):
        bench = bench_on(texts, kind=kinds.tolist()).using(by="kind")
        cells, seconds = timed(lambda bench=bench: confusion(bench))
        peer, split = (
            make_pipeline(TfidfVectorizer(analyzer=list, sublinear_tf=True), LinearSVC()),
            PredefinedSplit(folds(bench).folds),
        )
        theirs = cross_val_score(peer, texts, kinds, cv=split).mean()
        yield (
            f"Accuracy, {title}",
            f"{np.trace(cells) / cells.sum():.3f} in {seconds:.1f} s",
            f"LinearSVC: {theirs:.3f}",
        )
