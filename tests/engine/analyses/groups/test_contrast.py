from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from wordkin import engine
from wordkin.corpus import InputError, from_texts, load
from wordkin.engine import Workbench, changes, contrast, matrix

TOPICS = {"river": "mud reed shore fish", "money": "loan cash rate debt", "sky": "sun rain wind star"}


def texts(count, topic, seed):
    """The company of bank is the topic's, and that of cloud is always the sky's."""
    random = np.random.default_rng(seed)

    def around(word, topic):
        return " ".join([*random.choice(TOPICS[topic].split(), 2), word, *random.choice(TOPICS[topic].split(), 2)])

    return [f"{around('bank', topic)} {around('cloud', 'sky')}" for _ in range(count)]


def grouped(**groups):
    names = [name for name, each in groups.items() for _ in each]
    corpus = from_texts([text for each in groups.values() for text in each], fields={"side": names})
    return Workbench(corpus, by="side")


def test_the_figures_are_those_of_dense_loops_over_every_split():
    a, b = texts(5, "river", 0), texts(6, "money", 1)
    bench = grouped(a=a, b=b)
    ppmi = matrix(bench, "ppmi")
    weights = ppmi.values.toarray()[list(ppmi.rows).index("cloud")]
    met = [Counter(text.split()[5:7] + text.split()[8:]) for text in a + b]
    vectors = np.array([[each[word] for word in ppmi.columns] for each in met]) * weights
    vectors *= (vectors > 0).sum(axis=0) > 1
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)

    def sides(chosen):
        first = vectors[list(chosen)].sum(axis=0)
        return [each / np.linalg.norm(each) for each in (first, vectors.sum(axis=0) - first)]

    ours, theirs = sides(range(5))
    every = np.array([np.dot(*sides(chosen)) for chosen in combinations(range(11), 5)])
    found = contrast(bench, "cloud", "a", top=None)
    assert found.cosine == pytest.approx(ours @ theirs)
    assert found.expected == pytest.approx(every.mean(), abs=0.01)
    assert found.p == pytest.approx(np.mean(every <= ours @ theirs + 1e-9), abs=0.05)
    assert found.drop == pytest.approx(found.expected - found.cosine)
    differences = {word: value for word, value in zip(ppmi.columns, ours - theirs, strict=True) if value}
    assert {each.context: each.difference for each in found.contexts} == pytest.approx(differences)
    assert sum(each.difference**2 for each in found.contexts) == pytest.approx(2 - 2 * found.cosine)


def test_a_planted_change_is_found_and_ranks_first():
    bench = grouped(a=texts(30, "river", 0), b=texts(20, "money", 1))
    found = contrast(bench, "ban*", "a")
    assert (found.cosine, found.p, found.units) == (pytest.approx(0), 0.001, (30, 20))
    assert {each.context for each in found.contexts if each.difference > 0} == set(TOPICS["river"].split())
    assert contrast(bench, "cloud", "a").p > 0.05
    ranked = changes(bench, "a", top=None)
    assert (ranked[0].word, ranked[0].p, ranked[0].count) == ("bank", 0.01, 50)
    assert f"of {len(ranked)}. Chance alone would give about 0." in engine.ask(bench, "changes", "a").notes()[0].text


def test_against_leaves_the_other_groups_out():
    bench = grouped(a=texts(20, "river", 0), b=texts(20, "river", 1), c=texts(20, "money", 2))
    assert contrast(bench, "bank", "a").p < 0.01 < contrast(bench, "bank", "a", "b").p
    assert contrast(bench.using(group="c"), "bank", "a", "b").units == (20, 20)
    assert {each.word: each.count for each in changes(bench, "a", "b", None)}["bank"] == 40


def test_the_lines_of_two_files_are_two_units_and_too_few(write):
    paths = [write(f"{topic}.txt", "\n".join(texts(30, topic, 0))) for topic in ("river", "money")]
    bench = Workbench(load(*paths, unit="line"))
    with pytest.raises(InputError, match=r"Too few files to tell: cloud has shared contexts in 1 of river\.txt and 1"):
        contrast(bench, "cloud", "river")
    with pytest.raises(InputError, match="Too few files"):
        contrast(bench, "bank", "river")
    with pytest.raises(InputError, match="Too little text"):
        changes(bench, "river")
