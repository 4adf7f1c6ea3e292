"""The arithmetic of a word's weight in a document."""

from collections.abc import Callable

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.model.naming import document_name
from wordkin.engine.analyses.documents.scorings import SCORINGS, WordCounts, term_counter, tf_step
from wordkin.engine.formulas.notation import number as number
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.worked.scores import rarity_steps


def idf_steps(bench: Workbench, word: str) -> list[str]:
    counted = term_counter(bench, word)(0)
    return rarity_steps(bench, word, counted.df, counted.idf)


def scoring_steps(bench: Workbench, scoring: str, document: int, word: str) -> list[str]:
    """From a word's share of a document's search score back to its count."""
    return _steps_to_count(bench, SCORINGS[scoring].steps, document, word)


def document_steps(bench: Workbench, kind: str, document: int, word: str) -> list[str]:
    """A word in a document, as a cell of the matrix bow, tf or tfidf."""
    if kind == "tf":
        return _steps_to_count(bench, lambda name, counts: [tf_step(name, counts)], document, word)
    return scoring_steps(bench, "count" if kind == "bow" else kind, document, word)


def _steps_to_count(
    bench: Workbench, steps: Callable[[str, WordCounts], list[str]], document: int, word: str
) -> list[str]:
    counts = term_counter(bench, word)(document)
    count = counts.count
    name, where = brief(word), document_name(bench.corpus, document)
    if not count:
        return [tr("0: {word} does not occur in {document}", word=name, document=where), idf_steps(bench, word)[1]]
    counted = ngettext(
        "count({word}) = {times} of the {count:,} token of {document}",
        "count({word}) = {times} of the {count:,} tokens of {document}",
        int(counts.length),
        word=name,
        times=count,
        document=where,
    )
    return [*steps(name, counts), counted]
