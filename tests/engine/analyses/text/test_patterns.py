"""Patterns in each analysis, against plain loops."""

import math
import random
from collections import Counter

import pytest
from pytest import approx

from wordkin import engine
from wordkin.corpus import from_texts
from wordkin.corpus.base.errors import InputError
from wordkin.engine import Workbench
from wordkin.engine.analyses.text.excerpts import sentences
from wordkin.engine.pipeline.places import term_meetings
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.vocabulary import row_of
from wordkin.engine.tables.matches import uses_inside_words
from wordkin.engine.worked import cells

WORDS = ["the", "whale", "whales", "ship", "white", "not", "funny", "sea", "king"]
_random = random.Random(2)
DOCUMENTS = [_random.choices(WORDS, k=_random.randint(1, 9)) for _ in range(120)]
PATTERNS = {
    "whale*": [["whale"], ["whales"]],
    '"not funny"': [["not", "funny"]],
    "the * ship": [["the", word, "ship"] for word in WORDS],
}


@pytest.fixture(scope="module")
def bench():
    return Workbench(from_texts(map(" ".join, DOCUMENTS)), window=2, min_pair_count=1, dims=4)


def hits(forms):
    for number, words in enumerate(DOCUMENTS):
        for i in range(len(words)):
            yield from ((number, i, i + len(form)) for form in forms if words[i : i + len(form)] == form)


def around(forms):
    return Counter(
        word for n, a, b in hits(forms) for word in DOCUMENTS[n][max(0, a - 2) : a] + DOCUMENTS[n][b : b + 2]
    )


@pytest.mark.parametrize("query", PATTERNS)
def test_lines_give_each_hit_with_its_document_and_position(bench, query):
    expected = [
        (n + 1, sum(map(len, DOCUMENTS[:n])) + a, " ".join(DOCUMENTS[n][a:b])) for n, a, b in hits(PATTERNS[query])
    ]
    assert [(line.doc, line.position, line.word) for line in engine.concordance(bench, query)] == expected
    following = [line.right.split()[:3] for line in engine.concordance(bench, query, "right")]
    assert following == sorted(following)


@pytest.mark.parametrize("query", PATTERNS)
def test_a_search_scores_a_pattern_as_one_word(bench, query):
    counts = Counter(n + 1 for n, _, _ in hits(PATTERNS[query]))
    assert {hit.doc: hit.score for hit in engine.search(bench, query, "count", None)} == counts
    weighted = engine.search(bench.using(tf="count", idf="classic"), query, "tfidf", None)
    idf = math.log(len(DOCUMENTS) / len(counts))
    assert {hit.doc: hit.score for hit in weighted} == approx({doc: n * idf for doc, n in counts.items()})
    assert all(hit.shares == approx({query: hit.score}) for hit in weighted)


@pytest.mark.parametrize("query", PATTERNS)
def test_collocates_stand_around_the_places(bench, query):
    met, times = around(PATTERNS[query]), len(list(hits(PATTERNS[query])))
    counts = Counter(word for words in DOCUMENTS for word in words)
    found = engine.collocates(bench, query, "logdice", None)
    assert {each.word: each.count for each in found} == met
    assert [each.score for each in found] == approx(
        [14 + math.log2(2 * met[each.word] / (times + counts[each.word])) for each in found]
    )
    shown = sentences(bench, term_meetings(bench, query, found[0].word))
    assert len(shown) == found[0].count
    for each in shown:
        roles = {role: text for text, role in each.parts}
        assert roles["word"].split() in PATTERNS[query] and roles["context"] == found[0].word


@pytest.mark.parametrize("query", PATTERNS)
def test_neighbours_share_the_contexts_of_the_places(bench, query):
    def cosine(a, b):
        return sum(a[word] * b[word] for word in a) / math.hypot(*a.values()) / math.hypot(*b.values())

    ours = around(PATTERNS[query])
    expected = {word: cosine(ours, around([[word]])) for word in WORDS if [word] not in PATTERNS[query]}
    found = engine.neighbours(bench.using(weighting="count"), query, top=None)
    assert {each.word: each.score for each in found} == approx(expected)


@pytest.mark.parametrize("space", ["context", "svd", "document"])
def test_a_pattern_with_one_form_has_that_words_vector(bench, space):
    tuned = bench.using(weighting="ppmi", smoothing=0.75, subsample=0.01, decay="linear", power=0.5, metric="cosine")
    word, pattern = (engine.neighbours(tuned, f"{each} - sea", space, None) for each in ("king", "kin*"))
    assert {each.word: each.score for each in pattern} == approx({each.word: each.score for each in word})
    explained = engine.explain(tuned, "sea + whale*", "king", space)
    assert sum(each.contribution for each in explained.contributions) == approx(explained.score)
    for column in range(len(WORDS)):
        own = cells.pair_steps(tuned, "ppmi", row_of(tuned, "king"), column)
        assert cells.pattern_steps(tuned, "ppmi", "kin*", column)[0][-8:] == own[0][-8:]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ('"whale"', "whale"),
        ('king -(whale* + "not funny")', 'king - whale* - "not funny"'),
        ("sea whale | ship", "sea + whale|ship"),
        ("the * ship", "the * ship"),
        ('12" ship', "12 + ship"),
    ],
)
def test_patterns_are_terms_of_arithmetic(bench, text, read):
    assert str(parse_query(bench, text)) == read


@pytest.mark.parametrize("analysis", [engine.concordance, engine.search, engine.collocates, engine.neighbours])
@pytest.mark.parametrize("query", ['"not funny', "wh?le", "(sea|ship)", "whale.*", "zebra*", "*", "sea |"])
def test_every_analysis_refuses_alike(bench, analysis, query):
    with pytest.raises(InputError):
        analysis(bench, query)


def test_uses_inside_longer_chinese_words_are_counted():
    bench = Workbench(from_texts(["改革 深化 改革开放", "体制改革 改革"], tokenizer="whitespace"))
    assert uses_inside_words(bench, "改革") == 2
    assert dict(engine.places(bench, "*改革*").forms) == {"改革": 2, "改革开放": 1, "体制改革": 1}
