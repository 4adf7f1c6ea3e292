"""A typed text or a document as weights of words, which is how either is compared with the documents."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas import tfidf
from wordkin.engine.numeric.sparse import row_lengths
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.patterns import is_pattern
from wordkin.engine.pipeline.places import place_documents, term_idf, term_postings
from wordkin.engine.pipeline.vocabulary import vocabulary, word_rows
from wordkin.engine.pipeline.workbench import Workbench, stage


def held_terms(bench: Workbench, terms: list[str]) -> tuple[dict[str, int], list[str]]:
    """The words and patterns that some document holds, each with its count among `terms`, and the others."""
    row = word_rows(bench)

    def is_held(term: str) -> bool:
        if row(term) >= 0 or not is_pattern(bench.lexicon, term):
            return row(term) >= 0
        try:
            place_documents(bench, term)
        except InputError:
            return False
        return True

    counts = Counter(terms)
    known = {term: count for term, count in counts.items() if is_held(term)}
    if not known:
        term_postings(bench, terms[-1])  # raises with the cause
    return known, [term for term in counts if term not in known]


def text_weights(bench: Workbench, counts: Mapping[str, int]) -> dict[str, float]:
    """The TF-IDF of a text's terms, as if it were one more document that changed no IDF."""
    settings = bench.settings
    tf = tfidf.tf(list(counts.values()), sum(counts.values()), settings.tf, settings.log_base)
    return {term: each * term_idf(bench, term) for term, each in zip(counts, tf.tolist(), strict=True)}


@stage(stages.tfidf_matrix)
def tfidf_lengths(bench: Workbench) -> Array:
    return row_lengths(stages.tfidf_matrix(bench))


def by_word(bench: Workbench, columns: Array, values: Array) -> dict[str, float]:
    words = vocabulary(bench).words
    kept = np.flatnonzero(values)
    return largest_first(zip((words[column] for column in columns[kept]), values[kept].tolist(), strict=True))


def largest_first(pairs: Iterable[tuple[str, float]]) -> dict[str, float]:
    return dict(sorted(pairs, key=lambda pair: (round(pair[1], 9), pair[0]), reverse=True))
