"""What a matrix shows first when it is arranged around a query."""

from collections.abc import Collection, Iterable
from itertools import zip_longest

import numpy as np

from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas import tfidf
from wordkin.engine.numeric.ranking import Ranking, rank
from wordkin.engine.numeric.sparse import row_cells
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.query import Query
from wordkin.engine.pipeline.rows import context_block
from wordkin.engine.pipeline.spaces import place
from wordkin.engine.pipeline.workbench import Workbench, stage

TELLING = 8  # words of a document


@stage(stages.frequencies, "tf", "log_base")
def telling_words(bench: Workbench, document: int) -> Ranking:
    """A document's top words by TF × classic IDF, which gives a word that is in every document no weight."""
    settings, counted = bench.settings, stages.frequencies(bench)
    columns, counts = row_cells(stages.bow(bench), document)
    idf = tfidf.idf(counted.df[columns], counted.documents, "classic", settings.log_base)
    weights = tfidf.tf(counts, counted.lengths[document], settings.tf, settings.log_base) * idf
    least = np.partition(weights, -TELLING)[-TELLING] if len(weights) > TELLING else 0
    kept = (weights > 0) & (weights >= least)
    best = rank(columns[kept], weights[kept])
    return Ranking(best.items[:TELLING], best.scores[:TELLING])


def telling_words_of(bench: Workbench, documents: Iterable[int], without: Collection[int]) -> list[int]:
    """The best word of each document, then the second best of each, and so on."""
    best = (telling_words(bench, document).items.tolist() for document in documents)
    rounds = zip_longest(*([word for word in words if word not in without] for words in best))
    return list(dict.fromkeys(word for words in rounds for word in words if word is not None))


def telling_contexts(bench: Workbench, query: Query, rows: Iterable[int], leading: int = 0) -> list[Array]:
    """The query's contexts, by what they add to its cosines with the words of `rows`, then by their own weight.

    That order is the last entry. Before it stands the one best context of each of the first `leading` rows.
    """
    space, terms = place(bench, "context", query)
    probe = space.mix(terms)
    chosen = np.fromiter(rows, int)
    lengths = space.lengths[chosen]
    contexts = np.flatnonzero(probe)
    contexts = contexts[np.argsort(-probe[contexts], kind="stable")]
    adds = context_block(bench, chosen.tolist(), contexts) * probe[contexts] / np.where(lengths, lengths, 1)[:, None]
    best = [contexts[[each.round(9).argmax()]] for each in adds[:leading]]
    return [*best, rank(contexts, adds.sum(axis=0)).items]
