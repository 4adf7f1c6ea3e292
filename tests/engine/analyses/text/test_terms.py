import random

from wordkin.corpus import from_texts
from wordkin.engine.analyses.text.terms import sample_word


def test_a_corpus_opens_on_a_subject_and_not_on_its_most_frequent_word():
    chance = random.Random(0)
    texts = [["must"] * 9 + ["whale"] * (12 * (i % 4 == 0)) + ["a"] * 190 for i in range(120)]
    assert sample_word(from_texts(" ".join(chance.sample(words, len(words))) for words in texts)) == "whale"
